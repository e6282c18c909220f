/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "io/plumb-input.h"
#include "jobs/logs/plumb-event.h"
#include "jobs/logs/plumb-log-options.h"
#include "jobs/logs/plumb-log-summary.h"

#define PLUMB_LOG_MAX_LINE_BYTES (16 << 20)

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

/* @lines are whole lines. An unknown one is counted; only a pattern that is too slow fails, a
 * damaged XML or JSON document, or cancelling. */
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

/* Whether it is a batch system's own log, which tells when jobs waited and ran. */
gboolean plumb_log_is_from_scheduler (const PlumbInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLogReader, plumb_log_reader_free)
