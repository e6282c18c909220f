/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <string.h>

/* Appends to a GArray in a hot loop. g_array_append_val() costs 70 instructions for each element,
 * which made it a seventh of the work on a million jobs.
 *
 * The array is borrowed, and must have no terminator or clear function. It may be read, appended to
 * and shortened in the usual ways meanwhile, but its data must not be stolen. */
typedef struct
{
  GArray *array;
  guint capacity; /* The elements for which it is known to have room. Zero at first. */
} PlumbAppender;

void plumb_appender_grow (PlumbAppender *self);

static inline void
plumb_appender_add (PlumbAppender *self, gconstpointer element, gsize size)
{
  if (G_UNLIKELY (self->array->len >= self->capacity))
    plumb_appender_grow (self);

  memcpy (self->array->data + size * self->array->len++, element, size);
}

static inline void
plumb_appender_shorten (PlumbAppender *self, guint length)
{
  self->array->len = MIN (length, self->array->len);
}

/* As with g_array_append_val(), @value must have the type of the elements. */
#define plumb_append(appender, value) plumb_appender_add (appender, &(value), sizeof (value))
