/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

/* A file larger than the first of these is read from a copy on disk. What comes from a pipe or an
 * archive has to fit in memory. */
#define PLUMB_INPUT_MAX_RESIDENT_BYTES (256 << 20)
#define PLUMB_INPUT_MAX_FILE_BYTES (G_GUINT64_CONSTANT (16) << 30)
#define PLUMB_INPUT_MAX_UNPACKED_BYTES (G_GUINT64_CONSTANT (2) << 30)
#define PLUMB_INPUT_MAX_TEXT_BYTES (512 << 20)

/* The content of one file, unpacked if it was compressed or alone in a zip or tar archive. The
 * bytes do not end in a NUL, and no later change to the file affects them. Every error of these
 * functions names the file. */
typedef struct
{
  char *name; /* For messages, in UTF-8. */
  GBytes *bytes;
  char *encoding;      /* What the bytes were converted from; NULL until they are text. */
  gboolean is_on_disk; /* The bytes are mapped from a temporary copy of the file. */
} PlumbInput;

/* A @path of "-" is standard input. */
PlumbInput *plumb_input_open (const char *path, const PlumbMonitor *monitor, GError **error);

/* For recognising a format: only the first megabyte is read, unless the file has to be unpacked. */
PlumbInput *plumb_input_open_start (const char *path, GError **error);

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

/* Opens and decodes in one step, up to PLUMB_INPUT_MAX_TEXT_BYTES. */
GBytes *plumb_input_read_text (const char *path, const char *encoding, GError **error);

/* What messages call the file at @path. */
char *plumb_input_get_display_name (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbInput, plumb_input_free)
