/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-slice.h"

#define PLUMB_LOG_MAX_SHOWN_LINES 100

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
  const char *advice; /* For a kind that is known but not read: what to do instead. */
  guint64 n_lines;
  guint64 n_events;
  guint64 n_unknown_lines;
  GArray *unknown_lines; /* PlumbUnknownLine: the first PLUMB_LOG_MAX_SHOWN_LINES. */
} PlumbLogSummary;

PlumbLogSummary *plumb_log_summary_new (const char *name, const char *format, const char *title);
PlumbLogSummary *plumb_log_summary_ref (const PlumbLogSummary *self);
void plumb_log_summary_unref (PlumbLogSummary *self);

void plumb_log_summary_add_unknown (PlumbLogSummary *self, guint64 number, PlumbSlice line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLogSummary, plumb_log_summary_unref)
