/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/readers/plumb-log-format.h"

/* Times, ids and host names, as several formats write them. */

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

/* The first host of a Slurm host list, as "a3b1" of "a[3-5,8]b[1-2],c7". It lives in @buffer. */
#define PLUMB_LOG_MAX_HOST_BYTES 256

PlumbSlice plumb_log_get_first_host (PlumbSlice list, char buffer[PLUMB_LOG_MAX_HOST_BYTES]);
