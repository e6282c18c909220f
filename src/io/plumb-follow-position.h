/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Enough to go on where an earlier run stopped. The numbers use all their bits. */
typedef struct
{
  guint64 inode;
  guint64 offset;      /* Just after the last line returned. */
  guint64 fingerprint; /* Of the bytes before the offset. */
  gint64 time; /* When the log had last been changed as it was read, in microseconds; or 0. */
} PlumbFollowPosition;
