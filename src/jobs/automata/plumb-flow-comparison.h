/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-flow-changes.h"
#include "jobs/automata/plumb-model.h"
#include "jobs/logs/plumb-path-options.h"

/* Two periods or two sets of logs, and what changed between them. Immutable. */
typedef struct
{
  PlumbJobPeriod periods[PLUMB_N_SIDES];
  guint32 n_jobs[PLUMB_N_SIDES]; /* Those with a step in the period. */
  GArray *changes;               /* PlumbFlowChange */
  guint n_tests;
} PlumbFlowComparison;

PlumbFlowComparison *plumb_flow_comparison_new (const PlumbTraces *before,
                                                const PlumbTraces *after,
                                                const PlumbMonitor *monitor,
                                                GError **error);

/* Of the steps before @until with those from @since on, within the range of @options. Both are Unix
 * seconds, or NaN for the middle of the logs. */
PlumbFlowComparison *plumb_flow_comparison_new_split (const PlumbTraces *traces,
                                                      const PlumbPathOptions *options,
                                                      double until,
                                                      double since,
                                                      const PlumbMonitor *monitor,
                                                      GError **error);
PlumbFlowComparison *plumb_flow_comparison_ref (const PlumbFlowComparison *self);
void plumb_flow_comparison_unref (PlumbFlowComparison *self);

/* The jobs of both sides, to learn the model that they are drawn on. */
PlumbTraces *plumb_flow_comparison_join (const PlumbFlowComparison *self,
                                         const PlumbMonitor *monitor,
                                         GError **error);

/* For each edge of @model, how often it was crossed on one side. */
double *plumb_flow_comparison_count_edges (const PlumbFlowComparison *self,
                                           const PlumbModel *model,
                                           PlumbSide side);

/* The edges of @model that a change concerns, as rising guint32. */
GArray *plumb_flow_change_find_edges (const PlumbFlowChange *self, const PlumbModel *model);

static inline const PlumbFlowChange *
plumb_flow_comparison_get_change (const PlumbFlowComparison *self, guint index)
{
  return &g_array_index (self->changes, PlumbFlowChange, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFlowComparison, plumb_flow_comparison_unref)
