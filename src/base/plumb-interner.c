/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-interner.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define FIRST_N_SLOTS 64

typedef struct
{
  gsize offset;
  gsize size;
} Entry;

/* The hash is kept beside the id, so that a miss touches no other memory. */
typedef struct
{
  guint32 hash;
  guint32 id_plus_one;
} Slot;

struct _PlumbInterner
{
  GString *bytes;
  GArray *entries;
  Slot *slots; /* Open addressing, at most half full. */
  gsize n_slots;
  guint64 seed;
};

static Slot *
find_slot (const PlumbInterner *self, gconstpointer data, gsize size, guint32 hash)
{
  for (gsize i = hash;; i++)
    {
      Slot *slot = &self->slots[i & (self->n_slots - 1)];

      if (slot->id_plus_one == 0)
        return slot;
      if (slot->hash == hash && plumb_interner_get_size (self, slot->id_plus_one - 1) == size
          && (size == 0
              || memcmp (plumb_interner_get (self, slot->id_plus_one - 1), data, size) == 0))
        return slot;
    }
}

static void
grow (PlumbInterner *self)
{
  gsize n_slots = 2 * self->n_slots;
  Slot *slots = g_new0 (Slot, n_slots);

  for (gsize i = 0; i < self->n_slots; i++)
    if (self->slots[i].id_plus_one != 0)
      {
        gsize at = self->slots[i].hash & (n_slots - 1);

        while (slots[at].id_plus_one != 0)
          at = (at + 1) & (n_slots - 1);
        slots[at] = self->slots[i];
      }

  g_free (self->slots);
  self->slots = slots;
  self->n_slots = n_slots;
}

PlumbInterner *
plumb_interner_new (void)
{
  PlumbInterner *self = g_new (PlumbInterner, 1);

  self->bytes = g_string_new (NULL);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->slots = g_new0 (Slot, FIRST_N_SLOTS);
  self->n_slots = FIRST_N_SLOTS;
  /* No file can be made to collide on purpose; the ids do not depend on the seed. */
  self->seed = g_random_int ();
  return self;
}

void
plumb_interner_free (PlumbInterner *self)
{
  g_string_free (self->bytes, TRUE);
  g_array_unref (self->entries);
  g_free (self->slots);
  g_free (self);
}

guint32
plumb_interner_add (PlumbInterner *self, gconstpointer data, gsize size)
{
  guint32 hash = (guint32) XXH3_64bits_withSeed (data, size, self->seed);
  Slot *slot = find_slot (self, data, size, hash);
  Entry entry = { self->bytes->len, size };

  if (slot->id_plus_one != 0)
    return slot->id_plus_one - 1;

  g_string_append_len (self->bytes, data, (gssize) size);
  g_string_append_len (self->bytes, "\0\0\0",
                       (gssize) (sizeof (guint32) - size % sizeof (guint32)));
  g_array_append_val (self->entries, entry);
  *slot = (Slot){ hash, self->entries->len };

  if (2 * (gsize) self->entries->len > self->n_slots)
    grow (self);
  return self->entries->len - 1;
}

gboolean
plumb_interner_find (const PlumbInterner *self, gconstpointer data, gsize size, guint32 *id)
{
  guint32 hash = (guint32) XXH3_64bits_withSeed (data, size, self->seed);
  const Slot *slot = find_slot (self, data, size, hash);

  *id = slot->id_plus_one - 1;
  return slot->id_plus_one != 0;
}

guint32
plumb_interner_get_length (const PlumbInterner *self)
{
  return self->entries->len;
}

gconstpointer
plumb_interner_get (const PlumbInterner *self, guint32 id)
{
  return self->bytes->str + g_array_index (self->entries, Entry, id).offset;
}

gsize
plumb_interner_get_size (const PlumbInterner *self, guint32 id)
{
  return g_array_index (self->entries, Entry, id).size;
}
