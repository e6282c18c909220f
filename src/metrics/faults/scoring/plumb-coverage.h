/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

/* How much of what is watched some data lets us check. */
typedef struct
{
  guint n_metrics, n_metrics_checked;
  guint n_relations, n_relations_checked;
  GPtrArray *missing; /* The names of the expected metrics that have no value at all. */
  GPtrArray *unknown; /* The names of the data's metrics that the baseline lacks. */
} PlumbCoverage;

/* Fails if nothing can be checked. @source names the data. */
PlumbCoverage *plumb_coverage_new (const PlumbWatch *watch,
                                   const PlumbTable *table,
                                   const char *source,
                                   GError **error);
void plumb_coverage_free (PlumbCoverage *self);

/* Whether most of the metrics, or most of the relations, cannot be checked. */
gboolean plumb_coverage_is_poor (const PlumbCoverage *self);

/* A sentence or two. */
char *plumb_coverage_describe (const PlumbCoverage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCoverage, plumb_coverage_free)
