/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#define PLUMB_DAY_SECONDS 86400
#define PLUMB_WEEK_SECONDS (7 * PLUMB_DAY_SECONDS)
#define PLUMB_EVERY_DAY 0x7f
#define PLUMB_MAX_CALENDAR_TERMS 8

/* What a recurring task, such as a nightly backup, adds to a metric. Its times are on the wall
 * clock of the data's zone, so it keeps its hour across summer time. */
typedef struct
{
  guint weekdays;       /* On which it starts: bit 0 is Monday. */
  guint start_seconds;  /* After midnight. */
  guint length_seconds; /* At most a day. It may run past midnight. */
  double offset;
} PlumbCalendarTerm;

/* The zone of @table. NULL stands for UTC, and for a zone that this computer does not know. */
GTimeZone *plumb_calendar_open_zone (const PlumbTable *table);

/* The seconds since Monday's midnight on the wall clock of @zone, which is UTC if NULL. */
guint plumb_calendar_locate (GTimeZone *zone, double seconds);

/* The same for each row of @table. */
guint *plumb_calendar_locate_rows (const PlumbTable *table, GTimeZone *zone);

/* Whether the task runs at that second of the week, if it may be @slack_seconds early or late. */
gboolean plumb_calendar_term_covers (const PlumbCalendarTerm *self,
                                     guint week_second,
                                     guint slack_seconds);

/* Such as “daily 02:00–04:00” or “Sat, Sun 01:00–03:00”. */
char *plumb_calendar_term_to_string (const PlumbCalendarTerm *self);
