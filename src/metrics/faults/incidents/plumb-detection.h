/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"
#include "metrics/faults/incidents/plumb-strays.h"
#include "metrics/faults/scoring/plumb-coverage.h"

/* A table, held against a watch. Immutable. */
typedef struct
{
  PlumbWatch *watch;
  PlumbTable *table;
  char *source;
  PlumbCoverage *coverage;
  PlumbStretch strays; /* The rows that were set aside for their times. */

  double *scores;       /* For each row; NaN where nothing is known of it. */
  double *checked;      /* For each row, the share of the expected metrics that it has. */
  GPtrArray *incidents; /* PlumbIncident, in the order of opening. */
  GArray *shifts;       /* PlumbShift: what settled incidents left behind, and was not undone. */
} PlumbDetection;

/* @table must have been prepared with the baseline's recipe. Messages call it @source. */
PlumbDetection *plumb_detect (PlumbWatch *watch,
                              PlumbTable *table,
                              const char *source,
                              const PlumbMonitor *monitor,
                              GError **error);
PlumbDetection *plumb_detection_ref (PlumbDetection *self);
void plumb_detection_unref (PlumbDetection *self);

/* Answers "what changed here?": the period as an incident, with every metric that moved in it as
 * a suspect. Fails if no row of the period can be checked. */
PlumbIncident *plumb_explain_period (PlumbWatch *watch,
                                     const PlumbTable *table,
                                     double from_seconds,
                                     double to_seconds,
                                     const PlumbMonitor *monitor,
                                     GError **error);

/* Fills each array with a value for every row of @table: what @check expected, and the band
 * outside which a row is out. Fails only when cancelled. */
gboolean plumb_trace_check (const PlumbWatch *watch,
                            const PlumbTable *table,
                            guint check,
                            double *expected,
                            double *lows,
                            double *highs,
                            const PlumbMonitor *monitor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbDetection, plumb_detection_unref)
