/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plain memory as a GVariant, for state that only the same build reads back. */

#pragma once

#include <glib.h>
#include <string.h>

static inline GVariant *
plumb_pack (gconstpointer data, gsize size)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, data, size, 1);
}

/* Copies the child at @index of @parent to @data. */
static inline void
plumb_unpack (GVariant *parent, gsize index, gpointer data, gsize size)
{
  g_autoptr (GVariant) bytes = g_variant_get_child_value (parent, index);

  g_return_if_fail (g_variant_get_size (bytes) == size);

  if (size > 0)
    memcpy (data, g_variant_get_data (bytes), size);
}

static inline GVariant *
plumb_pack_array (GArray *array)
{
  return plumb_pack (array->data, (gsize) array->len * g_array_get_element_size (array));
}

static inline void
plumb_unpack_array (GVariant *parent, gsize index, GArray *array)
{
  g_autoptr (GVariant) bytes = g_variant_get_child_value (parent, index);

  g_array_append_vals (array, g_variant_get_data (bytes),
                       g_variant_get_size (bytes) / g_array_get_element_size (array));
}
