/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-paths.h"

/* The options of every command that reads job logs: fields, time range, filters, zone, site and
 * patterns. */
typedef struct _PlumbTraceArguments PlumbTraceArguments;

/* Adds the options to @context, which must be parsed while the result lives. */
PlumbTraceArguments *plumb_trace_arguments_new (GOptionContext *context);
void plumb_trace_arguments_free (PlumbTraceArguments *self);

/* Turns the files at @paths into traces, with progress, and notes on unknown lines. */
PlumbTraces *plumb_trace_arguments_read (PlumbTraceArguments *self,
                                         const char *const *paths,
                                         GError **error);

/* The first half of that, and the options for the second, which are known once it has succeeded. */
PlumbJobs *plumb_trace_arguments_read_jobs (PlumbTraceArguments *self,
                                            const char *const *paths,
                                            GError **error);
const PlumbPathOptions *plumb_trace_arguments_get_path_options (const PlumbTraceArguments *self);

/* Reads a time as --from does, once logs have been read. */
gboolean plumb_trace_arguments_parse_time (const PlumbTraceArguments *self,
                                           const char *text,
                                           double *seconds,
                                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTraceArguments, plumb_trace_arguments_free)
