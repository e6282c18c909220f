/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Items grouped by a small key, as edges are by their source or their target. */
typedef struct
{
  guint32 *first; /* The items of key k lie in @items from first[k] up to first[k + 1]. */
  guint32 *items; /* Rising within each key. */
} PlumbIndex;

/* The key of item i is the guint32 at @key_offset in the i-th record of @record_size bytes. */
PlumbIndex plumb_index_build (gconstpointer records,
                              guint32 n_records,
                              gsize record_size,
                              gsize key_offset,
                              guint32 n_keys);
void plumb_index_clear (PlumbIndex *self);

#define plumb_index_by(records, n_records, Type, member, n_keys)                                   \
  plumb_index_build (records, n_records, sizeof (Type), G_STRUCT_OFFSET (Type, member), n_keys)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbIndex, plumb_index_clear)
