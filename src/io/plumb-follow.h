/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-follow-position.h"

#define PLUMB_FOLLOW_MAX_LINE_BYTES (16 << 20)

/* Reads the lines of a file as it grows, by polling, which also works on network file systems. */
typedef struct _PlumbFollow PlumbFollow;

/* Starts at @position, or at the beginning if that is NULL. Whenever the file has been rotated, the
 * rest of it and any later copies are read first, provided that they are in the same folder. A
 * @path of "-" is standard input. */
PlumbFollow *plumb_follow_new (const char *path,
                               const PlumbFollowPosition *position,
                               GError **error);
void plumb_follow_free (PlumbFollow *self);

/* Returns the next whole lines, a few megabytes at most, or no bytes if there are none yet. It
 * never waits. @is_start tells whether they are the first of a file, as they are again after
 * rotation or truncation. A line that a file was left with half written is dropped.
 *
 * Fails with G_IO_ERROR_CLOSED at the end of a pipe. After any other error, such as a line beyond
 * the limit, reading may go on. */
GBytes *plumb_follow_read (PlumbFollow *self, gboolean *is_start, GError **error);

PlumbFollowPosition plumb_follow_get_position (const PlumbFollow *self);

/* Goes back to an earlier @position in the file that is being read. */
void plumb_follow_rewind (PlumbFollow *self, const PlumbFollowPosition *position);

/* The first whole lines of the file that is being read; none for a pipe. */
GBytes *plumb_follow_peek_start (const PlumbFollow *self, GError **error);

/* Whether lines may have been lost at a rotation since the last call, or since the start. */
gboolean plumb_follow_take_gap (PlumbFollow *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFollow, plumb_follow_free)
