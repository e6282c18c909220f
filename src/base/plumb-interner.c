/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A hash table with linear probing, whose strings lie in blocks. GHashTable needs an allocation for
 * each string and more misses of the cache for each look-up, with which reading a million jobs took
 * a sixth longer. */

#include "config.h"

#include "base/plumb-interner.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/plumb-memory.h"

#define FIRST_SLOTS 16
#define FIRST_BLOCK_BYTES 256
#define MAX_BLOCK_BYTES (1 << 20)

typedef struct
{
  guint32 hash;
  guint32 number; /* One more than the id; zero while the slot is free. */
} Slot;

typedef struct
{
  const char *data;
  gsize size;
} Entry;

struct _PlumbInterner
{
  Slot *slots;
  gsize n_slots;  /* A power of two, and at least twice the number of entries. */
  Entry *entries; /* By id. */
  guint32 n_entries;
  guint64 seed;

  GPtrArray *blocks;
  gsize block_bytes;
  char *room; /* What is left of the last block. */
  gsize room_bytes;
};

PlumbInterner *
plumb_interner_new (void)
{
  PlumbInterner *self = g_new (PlumbInterner, 1);

  *self = (PlumbInterner){
    .slots = g_new0 (Slot, FIRST_SLOTS),
    .n_slots = FIRST_SLOTS,
    .entries = g_new (Entry, FIRST_SLOTS / 2),
    /* With a random seed, nobody can write a file whose strings all collide. The ids do not depend
     * on it. */
    .seed = g_random_int (),
    .blocks = g_ptr_array_new_with_free_func (g_free),
    .block_bytes = FIRST_BLOCK_BYTES,
  };
  return self;
}

void
plumb_interner_free (PlumbInterner *self)
{
  g_free (self->slots);
  g_free (self->entries);
  g_ptr_array_unref (self->blocks);
  g_free (self);
}

static guint32
get_hash (const PlumbInterner *self, gconstpointer data, gsize size)
{
  return (guint32) XXH3_64bits_withSeed (data, size, self->seed);
}

/* The string's slot, or the free one that it would get. */
static Slot *
find_slot (const PlumbInterner *self, gconstpointer data, gsize size, guint32 hash)
{
  for (gsize at = hash;; at++)
    {
      Slot *slot = &self->slots[at & (self->n_slots - 1)];
      const Entry *entry;

      if (slot->number == 0)
        return slot;

      entry = &self->entries[slot->number - 1];
      if (slot->hash == hash && entry->size == size
          && (size == 0 || memcmp (entry->data, data, size) == 0))
        return slot;
    }
}

static void
grow (PlumbInterner *self)
{
  g_autofree Slot *old = self->slots;
  gsize n_old = self->n_slots;

  self->n_slots *= 2;
  self->slots =
      memset (plumb_alloc_large (self->n_slots, sizeof (Slot)), 0, self->n_slots * sizeof (Slot));
  self->entries = g_renew (Entry, self->entries, self->n_slots / 2);
  plumb_prefer_huge_pages (self->entries);

  for (gsize i = 0; i < n_old; i++)
    if (old[i].number != 0)
      {
        gsize at = old[i].hash;

        while (self->slots[at & (self->n_slots - 1)].number != 0)
          at++;
        self->slots[at & (self->n_slots - 1)] = old[i];
      }
}

static const char *
store (PlumbInterner *self, gconstpointer data, gsize size)
{
  gsize needed = (size / sizeof (guint32) + 1) * sizeof (guint32);
  char *copy;

  if (needed > self->room_bytes)
    {
      self->room_bytes = MAX (needed, self->block_bytes);
      self->room = g_malloc (self->room_bytes);
      self->block_bytes = MIN (2 * self->block_bytes, MAX_BLOCK_BYTES);
      g_ptr_array_add (self->blocks, self->room);
    }

  copy = self->room;
  if (size > 0)
    memcpy (copy, data, size);
  copy[size] = '\0';
  self->room += needed;
  self->room_bytes -= needed;
  return copy;
}

guint32
plumb_interner_add (PlumbInterner *self, gconstpointer data, gsize size)
{
  guint32 hash = get_hash (self, data, size);
  Slot *slot = find_slot (self, data, size, hash);

  if (slot->number != 0)
    return slot->number - 1;

  self->entries[self->n_entries++] = (Entry){ store (self, data, size), size };
  *slot = (Slot){ hash, self->n_entries };
  if (self->n_entries == self->n_slots / 2)
    grow (self);

  return self->n_entries - 1;
}

void
plumb_interner_prefetch (const PlumbInterner *self, gconstpointer data, gsize size)
{
  __builtin_prefetch (&self->slots[get_hash (self, data, size) & (self->n_slots - 1)]);
}

gboolean
plumb_interner_find (const PlumbInterner *self, gconstpointer data, gsize size, guint32 *id)
{
  guint32 number = find_slot (self, data, size, get_hash (self, data, size))->number;

  *id = number != 0 ? number - 1 : G_MAXUINT32;
  return number != 0;
}

guint32
plumb_interner_get_length (const PlumbInterner *self)
{
  return self->n_entries;
}

gconstpointer
plumb_interner_get (const PlumbInterner *self, guint32 id)
{
  return self->entries[id].data;
}

gsize
plumb_interner_get_size (const PlumbInterner *self, guint32 id)
{
  return self->entries[id].size;
}
