/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The events of about five jobs. */
#define PLUMB_WINDOW_MAX_STRAYS 20

/* Finds where a manager's window ends. It starts as all zeros, and times are in microseconds. */
typedef struct
{
  gint64 times[2 * PLUMB_WINDOW_MAX_STRAYS + 1]; /* The latest, from the last one down. */
  guint n_times;
} PlumbWindowEnd;

/* @time may be PLUMB_STEP_NO_TIME. */
void plumb_window_end_add (PlumbWindowEnd *self, gint64 time, gint64 now);

/* PLUMB_STEP_NO_TIME while no event tells. */
gint64 plumb_window_end_get (const PlumbWindowEnd *self, gint64 window_length, gint64 now);
