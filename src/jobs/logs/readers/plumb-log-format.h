/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "jobs/logs/plumb-event.h"
#include "jobs/logs/plumb-log-options.h"
#include "jobs/logs/plumb-log-summary.h"

typedef struct _PlumbLogReader PlumbLogReader;

/* One kind of log. One that is read has a name, a title, and @read_line or @read_text. One that is
 * only recognised has a title and advice. */
typedef struct
{
  const char *name;
  const char *title; /* Marked for translation, as is the advice. */
  const char *advice;
  gboolean is_from_scheduler;
  gsize state_size;

  /* One of the two: a line that only this format has, or a test of the first lines together. A
   * format that has such lines is written by a program, and is read without being decoded. */
  gboolean (*is_typical_line) (PlumbSlice line);
  gboolean (*recognise) (PlumbSlice head, const PlumbLogOptions *options);

  /* For a format that can also read what is no job log at all: whether this is surely one. */
  gboolean (*is_unmistakable) (PlumbSlice head);

  gboolean (*prepare) (PlumbLogReader *reader, PlumbSlice beginning, GError **error);

  /* Returns whether the line is known. It is not blank. */
  gboolean (*read_line) (PlumbLogReader *reader, PlumbSlice line);

  /* For a document in which lines mean nothing: takes its next piece. One that ends
   * inside a record is refused. */
  void (*read_text) (PlumbLogReader *reader, PlumbSlice text);

  void (*finish) (PlumbLogReader *reader);
  void (*clear) (PlumbLogReader *reader);
} PlumbLogFormat;

/* A day on which the log's zone keeps one offset. Asking GLib for each time would be slow. */
#define PLUMB_LOG_N_ZONE_DAYS 64

typedef struct
{
  gint64 day; /* Since 1970; zero while it is unused. */
  gint64 offset_seconds;
} PlumbLogZoneDay;

/* A job's stay in a queue and on its nodes, which an accounting table tells in one row. */
typedef struct
{
  PlumbEvent last; /* With all that is known. Its kind says how far the job got. */
  gint64 submit_time;
  gint64 start_time;
  gboolean has_started;
} PlumbLogAttempt;

struct _PlumbLogReader
{
  const PlumbLogFormat *format;
  gpointer state; /* The format's own, zero at first. */
  gboolean is_inside_record;
  GError *error; /* Set by a format to stop the reading. */

  PlumbLogOptions options;
  PlumbTimeFormat time_format;
  double previous_seconds;
  PlumbLogZoneDay zone_days[PLUMB_LOG_N_ZONE_DAYS];
  gint64 last_date; /* As 20240305. It has one offset all day. */
  gint64 last_midnight_seconds;
  PlumbLogSummary *summary;
  PlumbEventFunc func;
  gpointer user_data;
  const PlumbMonitor *monitor;
};

extern const PlumbLogFormat plumb_log_format_abbadingo;
extern const PlumbLogFormat plumb_log_format_blah;
extern const PlumbLogFormat plumb_log_format_event_table;
extern const PlumbLogFormat plumb_log_format_globus;
extern const PlumbLogFormat plumb_log_format_grid_engine;
extern const PlumbLogFormat plumb_log_format_htcondor;
extern const PlumbLogFormat plumb_log_format_htcondor_json;
extern const PlumbLogFormat plumb_log_format_jobcomp;
extern const PlumbLogFormat plumb_log_format_pattern;
extern const PlumbLogFormat plumb_log_format_pautomac;
extern const PlumbLogFormat plumb_log_format_pbs;
extern const PlumbLogFormat plumb_log_format_plain;
extern const PlumbLogFormat plumb_log_format_sacct;
extern const PlumbLogFormat plumb_log_format_sacct_incomplete;
extern const PlumbLogFormat plumb_log_format_sacct_json;
extern const PlumbLogFormat plumb_log_format_slurmctld;
extern const PlumbLogFormat plumb_log_format_swf;
extern const PlumbLogFormat plumb_log_format_xes;

/* Adds the log's site, and passes the event on. */
void plumb_log_reader_emit (PlumbLogReader *self, PlumbEvent *event);

/* The same for each of the attempt's events. */
void plumb_log_reader_emit_attempt (PlumbLogReader *self, const PlumbLogAttempt *attempt);
