/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/readers/plumb-log-format.h"

/* Times, ids and numbers, as several formats write them. */

typedef struct
{
  gint64 year; /* Zero where the log gives none. */
  gint64 month;
  gint64 day;
  gint64 hour;
  gint64 minute;
  gint64 second;
} PlumbLogDate;

/* Unix seconds as if the zone were UTC. Fails for a member that is out of range. */
gboolean plumb_log_date_to_wall_clock (const PlumbLogDate *date, gint64 *seconds);

/* Each gives microseconds, by the log's zone, or PLUMB_STEP_NO_TIME. A date without a year gets the
 * one that brings it nearest to the time before it; the first precedes the log's last writing. */
gint64 plumb_log_reader_resolve_date (PlumbLogReader *self, PlumbLogDate date);
gint64 plumb_log_reader_parse_time (PlumbLogReader *self, PlumbSlice text);

/* Removes a time as syslog writes it, "Mar 18 20:21:00". */
gboolean plumb_log_cut_syslog_date (PlumbSlice *text, PlumbLogDate *date);

/* Shortens "123.head.example.org" to "123.head", since logs differ in how they name the server. */
PlumbSlice plumb_log_shorten_batch_id (PlumbSlice id);

/* A number of cores or the like; zero for any other text. */
guint32 plumb_log_parse_count (PlumbSlice text);

/* A number that is out of range becomes unknown. */
PlumbJobExit plumb_log_make_exit (gint64 code, gint64 signal);
