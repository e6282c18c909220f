/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-appender.h"

#include "base/plumb-memory.h"

#define LEAST_GROWTH 16

/* An array keeps its storage when it is shortened. Growing by little leaves it to GLib when to
 * double that. */
void
plumb_appender_grow (PlumbAppender *self)
{
  guint length = self->array->len;

  self->capacity = length + MIN (LEAST_GROWTH + length / 16, G_MAXUINT - length);
  g_array_set_size (self->array, self->capacity);
  g_array_set_size (self->array, length);
  plumb_prefer_huge_pages (self->array->data);
}
