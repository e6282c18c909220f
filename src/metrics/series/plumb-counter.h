/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_COUNTER_RANGE 4294967296.0

/* Whether a fall from @previous to @value is that of a 32-bit counter which ran over, and rose by
 * an amount in keeping with its last rise and its largest. */
gboolean plumb_counter_wraps (double previous, double value, double last_rise, double largest_rise);

/* Whether the values are those of 32 bits that were read with a sign: whole, within that range, and
 * at some time in its lowest quarter. */
gboolean plumb_counter_is_signed (const double *values, gsize length);
void plumb_counter_drop_sign (double *values, gsize length);

/* Undoes wraps, and removes the samples that a collector got wrong. @values has no gaps. Returns
 * how many samples are left. */
gsize plumb_counter_mend (double *times, double *values, gsize length);

/* Turns the values into the increase since the first, and returns how often they fell. After a fall
 * that is no restart the increase is unknown: @breaks counts those places up to each sample. */
guint plumb_counter_undo_resets (const double *times, double *values, gsize length, double *breaks);
