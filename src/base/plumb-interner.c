/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-interner.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct
{
  gconstpointer data; /* Once the key is stored, its bytes follow it in the same allocation. */
  gsize size;
  guint32 hash;
  guint32 id;
} Key;

struct _PlumbInterner
{
  GHashTable *set;
  GPtrArray *keys; /* By id. */
  guint64 seed;
};

static guint
get_hash (gconstpointer key)
{
  return ((const Key *) key)->hash;
}

static gboolean
are_equal (gconstpointer first, gconstpointer second)
{
  const Key *a = first, *b = second;

  return a->size == b->size && (a->size == 0 || memcmp (a->data, b->data, a->size) == 0);
}

static Key
make_key (const PlumbInterner *self, gconstpointer data, gsize size)
{
  return (Key){ data, size, (guint32) XXH3_64bits_withSeed (data, size, self->seed) };
}

PlumbInterner *
plumb_interner_new (void)
{
  PlumbInterner *self = g_new (PlumbInterner, 1);

  self->set = g_hash_table_new (get_hash, are_equal);
  self->keys = g_ptr_array_new_with_free_func (g_free);
  /* With a random seed, nobody can write a file whose strings all collide. The ids do not depend
   * on it. */
  self->seed = g_random_int ();
  return self;
}

void
plumb_interner_free (PlumbInterner *self)
{
  g_hash_table_unref (self->set);
  g_ptr_array_unref (self->keys);
  g_free (self);
}

guint32
plumb_interner_add (PlumbInterner *self, gconstpointer data, gsize size)
{
  Key wanted = make_key (self, data, size);
  Key *key = g_hash_table_lookup (self->set, &wanted);

  if (key != NULL)
    return key->id;

  key = g_malloc0 (sizeof *key + size + 1);
  *key = (Key){ key + 1, size, wanted.hash, self->keys->len };
  if (size > 0)
    memcpy (key + 1, data, size);

  g_ptr_array_add (self->keys, key);
  g_hash_table_add (self->set, key);
  return key->id;
}

gboolean
plumb_interner_find (const PlumbInterner *self, gconstpointer data, gsize size, guint32 *id)
{
  Key wanted = make_key (self, data, size);
  const Key *key = g_hash_table_lookup (self->set, &wanted);

  *id = key != NULL ? key->id : G_MAXUINT32;
  return key != NULL;
}

guint32
plumb_interner_get_length (const PlumbInterner *self)
{
  return self->keys->len;
}

gconstpointer
plumb_interner_get (const PlumbInterner *self, guint32 id)
{
  return ((const Key *) self->keys->pdata[id])->data;
}

gsize
plumb_interner_get_size (const PlumbInterner *self, guint32 id)
{
  return ((const Key *) self->keys->pdata[id])->size;
}
