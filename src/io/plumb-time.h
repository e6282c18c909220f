/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-stamp.h"

/* How one file writes its times. With all members zero, only times that have one reading parse. */
typedef struct
{
  PlumbDateOrder date_order;
  PlumbEpochUnit epoch_unit;
  GTimeZone *zone; /* Borrowed. For times that name none; NULL is this computer's. */
} PlumbTimeFormat;

/* The values of the options --date-order and --epoch, indexed by PlumbDateOrder and PlumbEpochUnit.
 */
extern const char *const plumb_date_order_names[];
extern const char *const plumb_epoch_unit_names[];

/* Reads Unix seconds from a number, or from a date with or without a time and a zone: ISO 8601,
 * 3/26/2015 10:42 PM, 26.03.15 22:42, 07-DEC-2012 13:18:32, Thu Mar 26 22:42:00 UTC 2015 and
 * their like. @length may be -1.
 *
 * @seconds is read too. Leave the time of the row before in it, or NAN: in the hour that repeats
 * when summer time ends, that decides which of the two is meant. */
gboolean plumb_time_parse (const PlumbTimeFormat *format,
                           const char *text,
                           gssize length,
                           double *seconds);

/* Converts a time on the wall clock of @zone, given as if that were UTC, to Unix seconds.
 * @previous_seconds decides the hour that repeats, as above. */
double plumb_time_from_wall_clock (GTimeZone *zone, double wall_seconds, double previous_seconds);

/* One time at a time, an hourly series cannot tell that its clock has gone back, and so has the
 * hour that repeats twice and then a gap. This moves the second of them into the gap. */
void plumb_time_mend_repeated_hour (GTimeZone *zone, double *times, gsize n_times);

/* Parsing in two steps, for many times. The first, which threads can share, leaves a time that
 * names no zone on the wall clock. The second converts those in place, passing over NaN, and
 * returns the index of the first that the zone's clocks skipped, or else @n_times. It decides the
 * hour that repeats by the step of each time's series, whose number is in @series unless that is
 * NULL. */
gboolean plumb_time_parse_wall (const PlumbTimeFormat *format,
                                const char *text,
                                gssize length,
                                double *seconds,
                                gboolean *is_wall);
gsize plumb_time_convert_wall (GTimeZone *zone,
                               double *times,
                               const guint8 *is_wall,
                               gsize n_times,
                               const guint32 *series,
                               guint n_series);

/* "UTC", "local", "Europe/Berlin", "+05:30", "UTC-8", or an abbreviation with one meaning. */
GTimeZone *plumb_time_zone_parse (const char *name, GError **error);

/* The commonest place whose clocks show the abbreviation @name for part of the year, or NULL. */
GTimeZone *plumb_time_zone_find_place (const char *name);

/* Whether the clocks of @zone have the offset of the abbreviation @name, in winter or in summer. */
gboolean plumb_time_zone_shows (GTimeZone *zone, const char *name);
