/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A fingerprint covers this many bytes, or all that there are. */
#define PLUMB_FINGERPRINT_BYTES 1024

/* One of the files that a rotated log passes through, open for reading: the live one or a copy. */
typedef struct
{
  int fd;
  GBytes *unpacked; /* The content of a compressed copy, or NULL. */
  guint64 inode;
  gboolean is_regular;
} PlumbGeneration;

/* When a file was last changed, in microseconds since the Unix epoch, and its size then. */
typedef struct
{
  gint64 time;
  guint64 size;
} PlumbFileChange;

/* A @path of "-" is standard input. */
PlumbGeneration *plumb_generation_open (const char *path, GError **error);
PlumbGeneration *plumb_generation_unpack (const char *path, GError **error);
void plumb_generation_free (PlumbGeneration *self);

/* As pread(). */
gssize plumb_generation_read (const PlumbGeneration *self,
                              guint8 *into,
                              gsize size,
                              guint64 offset);

PlumbFileChange plumb_generation_get_change (const PlumbGeneration *self);

/* A hash of the bytes just before @offset; 0 if there are none, or the file is shorter. */
guint64 plumb_generation_take_fingerprint (const PlumbGeneration *self, guint64 offset);

/* Fails with the cause that errno @number names. */
void plumb_generation_set_error (const char *path, int number, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbGeneration, plumb_generation_free)
