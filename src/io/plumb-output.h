/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-file-tag.h"

/* A file being replaced. Until it is committed, readers see the old content, whatever happens to
 * the process or the disk; freeing it uncommitted leaves no trace. */
typedef struct _PlumbOutput PlumbOutput;

/* @tag names the only version of the file that may be replaced, or is NULL for any. If another is
 * there, opening or committing fails with G_IO_ERROR_WRONG_ETAG. A commit updates @tag, which must
 * last until then. */
PlumbOutput *plumb_output_open (const char *path, PlumbFileTag *tag, GError **error);
gboolean plumb_output_write (PlumbOutput *self, gconstpointer data, gsize size, GError **error);

/* Waits until the disk has what was written so far. The commit does so anyway. */
gboolean plumb_output_sync (PlumbOutput *self, GError **error);
gboolean plumb_output_commit (PlumbOutput *self, GError **error);
void plumb_output_free (PlumbOutput *self);

/* All three steps, for content that is at hand. */
gboolean plumb_output_replace_version (const char *path,
                                       PlumbFileTag *tag,
                                       gconstpointer data,
                                       gsize size,
                                       GError **error);

/* The same for whichever version is there, which suits files that hold no work of the user's. */
gboolean plumb_output_replace (const char *path, gconstpointer data, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbOutput, plumb_output_free)
