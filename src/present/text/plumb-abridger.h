/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Fits any of a set of lines into little room, by leaving out words that it can do without. Once
 * the lines are added, any thread may use it. */
typedef struct _PlumbAbridger PlumbAbridger;

typedef gboolean (*PlumbFitsFunc) (const char *text, gpointer data);

PlumbAbridger *plumb_abridger_new (void);
void plumb_abridger_free (PlumbAbridger *self);

/* Returns the abridger's own copy of @text. Adding a line again changes nothing. */
const char *plumb_abridger_add (PlumbAbridger *self, const char *text);

/* @text, with “…” in place of whole words if it does not fit. The result cannot be read as another
 * of the lines, so it may still be too long. A line that was not added stays whole. */
char *plumb_abridger_fit (const PlumbAbridger *self,
                          const char *text,
                          PlumbFitsFunc fits,
                          gpointer data);

/* For text whose font is not known. @max_chars is a GUINT_TO_POINTER(). */
gboolean plumb_fits_chars (const char *text, gpointer max_chars);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbAbridger, plumb_abridger_free)
