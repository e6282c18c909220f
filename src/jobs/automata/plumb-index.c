/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-index.h"

PlumbIndex
plumb_index_build (gconstpointer records,
                   guint32 n_records,
                   gsize record_size,
                   gsize key_offset,
                   guint32 n_keys)
{
  PlumbIndex self = { g_new0 (guint32, (gsize) n_keys + 1),
                      g_new0 (guint32, (gsize) n_records + 1) };

  for (guint32 i = 0; i < n_records; i++)
    self.first[G_STRUCT_MEMBER (guint32, records, i * record_size + key_offset)]++;
  for (guint32 key = 0; key < n_keys; key++)
    self.first[key + 1] += self.first[key];
  for (guint32 i = n_records; i-- > 0;)
    self.items[--self.first[G_STRUCT_MEMBER (guint32, records, i * record_size + key_offset)]] = i;

  return self;
}

void
plumb_index_clear (PlumbIndex *self)
{
  g_clear_pointer (&self->first, g_free);
  g_clear_pointer (&self->items, g_free);
}
