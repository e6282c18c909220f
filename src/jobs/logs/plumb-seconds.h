/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* For an array of doubles. Nothing is added unless both times are known, and in order. */
void plumb_seconds_add (GArray *seconds, gint64 from_time, gint64 to_time);

/* Reorders them. NaN if there are none. */
double plumb_seconds_get_median (GArray *seconds);
