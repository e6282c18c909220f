/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-jobs.h"

/* One log of a project: its whole content, so that it can be read again in another way. */
typedef struct
{
  char *name;
  GBytes *packed; /* Compressed, unless it is small. */
  PlumbLogOptions options;
} PlumbLog;

/* Immutable once it is shared. */
typedef struct
{
  GArray *logs; /* PlumbLog */
} PlumbLogs;

/* A copy of @source, which may be NULL, to change. The contents are shared. */
PlumbLogs *plumb_logs_copy (const PlumbLogs *source);
PlumbLogs *plumb_logs_ref (const PlumbLogs *self);
void plumb_logs_unref (PlumbLogs *self);

/* @self may be NULL. */
guint plumb_logs_get_length (const PlumbLogs *self);
PlumbLog *plumb_logs_get (const PlumbLogs *self, guint index);

/* Adds a copy of @log, unless its content is there already. Returns its position. */
guint plumb_logs_add (PlumbLogs *self, const PlumbLog *log);

/* Reads and packs the files at @paths. It takes long. */
PlumbLogs *plumb_logs_load (const char *const *paths, const PlumbMonitor *monitor, GError **error);

PlumbInput *plumb_log_open (const PlumbLog *self, const PlumbMonitor *monitor, GError **error);

PlumbJobs *plumb_logs_read_jobs (const PlumbLogs *self,
                                 const PlumbMonitor *monitor,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLogs, plumb_logs_unref)
