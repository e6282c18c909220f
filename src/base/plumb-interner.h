/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Gives each distinct string of bytes a number, counting from zero in the order of addition. The
 * strings need no terminator, and may hold NULs. */
typedef struct _PlumbInterner PlumbInterner;

PlumbInterner *plumb_interner_new (void);
void plumb_interner_free (PlumbInterner *self);

guint32 plumb_interner_add (PlumbInterner *self, gconstpointer data, gsize size);
gboolean plumb_interner_find (const PlumbInterner *self,
                              gconstpointer data,
                              gsize size,
                              guint32 *id);
/* A hint that the string will be asked for soon. */
void plumb_interner_prefetch (const PlumbInterner *self, gconstpointer data, gsize size);

guint32 plumb_interner_get_length (const PlumbInterner *self);

/* The bytes are followed by a NUL, are aligned for guint32, and last as long as the interner. */
gconstpointer plumb_interner_get (const PlumbInterner *self, guint32 id);
gsize plumb_interner_get_size (const PlumbInterner *self, guint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbInterner, plumb_interner_free)
