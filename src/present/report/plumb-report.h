/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"
#include "metrics/capacity/review/plumb-frozen-plan.h"

typedef enum
{
  PLUMB_REPORT_PDF,
  PLUMB_REPORT_HTML,
  PLUMB_REPORT_CSV,
  PLUMB_REPORT_JSON,
} PlumbReportFormat;

typedef struct
{
  PlumbPlan *plan;
  const char *const *names; /* What to call each metric. */
  const char *subject;      /* What was planned for, such as the project's name. May be NULL. */
  gboolean compares;        /* Whether to set the planning's other scenarios beside this one. */
  PlumbFrozenPlan *frozen;  /* An earlier plan to hold against the data. May be NULL. */
  PlumbReportFormat format;
} PlumbReport;

/* Also their file extensions. */
extern const char *const plumb_report_format_names[];

/* Runs a backtest too, where the data allows one. */
gboolean plumb_report_write (const PlumbReport *self,
                             const char *path,
                             const PlumbMonitor *monitor,
                             GError **error);

gboolean plumb_report_format_from_path (const char *path, PlumbReportFormat *format);
