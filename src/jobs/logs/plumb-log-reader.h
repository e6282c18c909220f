/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "io/plumb-input.h"
#include "io/plumb-time.h"
#include "jobs/logs/plumb-event.h"

#define PLUMB_LOG_MAX_LINE_BYTES (16 << 20)
#define PLUMB_LOG_MAX_SHOWN_LINES 100

/* What the user says about one log. All may be zero. */
typedef struct
{
  char *site;
  char *gateway; /* For a gatekeeper log, which does not name its own host. */
  char *zone;
  char *encoding;
  char *columns; /* The titles of an event table's case, activity and time, with commas. */
  GStrv patterns;
  PlumbDateOrder date_order;
  PlumbEpochUnit epoch_unit;
  gint64 written_seconds; /* When the log was last written, for dates without a year; 0 is now. */
} PlumbLogOptions;

void plumb_log_options_copy (PlumbLogOptions *self, const PlumbLogOptions *source);
void plumb_log_options_clear (PlumbLogOptions *self);

typedef struct
{
  guint64 number; /* From 1. */
  char *text;     /* UTF-8, shortened. */
} PlumbUnknownLine;

/* How the reading of one log went. */
typedef struct
{
  char *name;
  const char *format; /* Such as "pbs"; NULL if the content is of no known kind. */
  const char *title;  /* The same for people. */
  guint64 n_lines;
  guint64 n_events;
  guint64 n_unknown_lines;
  GArray *unknown_lines; /* PlumbUnknownLine: the first PLUMB_LOG_MAX_SHOWN_LINES. */
} PlumbLogSummary;

PlumbLogSummary *plumb_log_summary_ref (const PlumbLogSummary *self);
void plumb_log_summary_unref (PlumbLogSummary *self);

/* Turns the lines of one log into events, as they come. */
typedef struct _PlumbLogReader PlumbLogReader;

/* Chooses the format by @beginning, which is as much of the log as there is so far, and learns the
 * header and the way of writing times from it. It gives no events yet: feed the lines from the
 * start, or from where an earlier reader was between records. @monitor must outlive it. */
PlumbLogReader *plumb_log_reader_new (const char *name,
                                      PlumbSlice beginning,
                                      const PlumbLogOptions *options,
                                      PlumbEventFunc func,
                                      gpointer user_data,
                                      const PlumbMonitor *monitor,
                                      GError **error);
void plumb_log_reader_free (PlumbLogReader *self);

/* @lines are whole lines. An unknown one is counted; only a pattern that is too slow fails, or
 * cancelling. */
gboolean plumb_log_reader_feed (PlumbLogReader *self, PlumbSlice lines, GError **error);

/* False while lines are held back, because their record is not complete. */
gboolean plumb_log_reader_is_between_records (const PlumbLogReader *self);

/* Tells the reader that the log has ended. */
void plumb_log_reader_finish (PlumbLogReader *self);

const PlumbLogSummary *plumb_log_reader_get_summary (const PlumbLogReader *self);

/* Decodes a whole file, and takes all the steps above. It stops early once @func has set
 * @has_enough, which may be NULL. */
PlumbLogSummary *plumb_log_read (PlumbInput *input,
                                 const PlumbLogOptions *options,
                                 PlumbEventFunc func,
                                 gpointer user_data,
                                 const gboolean *has_enough,
                                 const PlumbMonitor *monitor,
                                 GError **error);

/* Turns the bytes into text, if the format needs that. */
gboolean plumb_log_decode (PlumbInput *input,
                           const PlumbLogOptions *options,
                           const PlumbMonitor *monitor,
                           GError **error);

/* Whether the file is about jobs, rather than a table of metrics or the like. */
gboolean plumb_log_is_recognised (const PlumbInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLogSummary, plumb_log_summary_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLogReader, plumb_log_reader_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbLogOptions, plumb_log_options_clear)
