/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "io/plumb-mapping.h"

/* A file on disk is mapped; what comes from a pipe or an archive has to fit in memory. */
#define PLUMB_INPUT_MAX_FILE_BYTES (G_GUINT64_CONSTANT (16) << 30)
#define PLUMB_INPUT_MAX_UNPACKED_BYTES (G_GUINT64_CONSTANT (2) << 30)
#define PLUMB_INPUT_MAX_TEXT_BYTES (512 << 20)

/* The content of one file, unpacked if it was compressed or alone in a zip or tar archive. The
 * bytes do not end in a NUL. Every error of these functions names the file. */
typedef struct
{
  char *name; /* For messages, in UTF-8. */
  GBytes *bytes;
  char *encoding;              /* What the bytes were converted from; NULL until they are text. */
  const PlumbMapping *mapping; /* NULL unless the bytes are the file itself. */
} PlumbInput;

/* A @path of "-" is standard input. */
PlumbInput *plumb_input_open (const char *path, const PlumbMonitor *monitor, GError **error);
PlumbInput *plumb_input_new_for_bytes (const char *name,
                                       GBytes *bytes,
                                       const PlumbMonitor *monitor,
                                       GError **error);
void plumb_input_free (PlumbInput *self);

/* Turns the bytes into valid UTF-8, with no byte order mark. @encoding is NULL to detect it. */
gboolean plumb_input_decode (PlumbInput *self,
                             const char *encoding,
                             const PlumbMonitor *monitor,
                             GError **error);

/* Says that a part of the bytes will not be needed soon, so that a huge file is never resident as
 * a whole. The part stays readable. Any thread may call it. */
void plumb_input_release (const PlumbInput *self, const char *start, gsize size);

/* To be asked after reading the bytes, however that went: fails if the file was cut short
 * meanwhile. That cause replaces any that @error holds already. */
gboolean plumb_input_check_whole (const PlumbInput *self, GError **error);

/* Opens and decodes in one step, into memory, up to PLUMB_INPUT_MAX_TEXT_BYTES. */
GBytes *plumb_input_read_text (const char *path, const char *encoding, GError **error);

/* What messages call the file at @path. */
char *plumb_input_get_display_name (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbInput, plumb_input_free)
