/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Waiting times are kept in buckets. Bucket 0 is a wait that is not known and bucket 1 is no wait.
 * From 2 on, bucket b is centred on 2^((b - 22) / 2) seconds: from a millisecond to two years. */
#define PLUMB_WAIT_UNKNOWN 0
#define PLUMB_WAIT_NONE 1
#define PLUMB_N_WAITS 75

/* A negative number of seconds is an unknown wait. */
guint8 plumb_wait_from_seconds (double seconds);

/* Where in its bucket a wait lies, in 256ths from the centre. */
gint8 plumb_wait_get_place (double seconds);
double plumb_wait_to_seconds (guint8 wait, gint8 place);

/* The median of a histogram in seconds, or a negative number if it holds no known wait. */
double plumb_waits_get_median (const double counts[PLUMB_N_WAITS]);
