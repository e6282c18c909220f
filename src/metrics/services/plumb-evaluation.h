/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-table.h"

/* What a user's formula gives. */
typedef struct
{
  GBytes *values;  /* One for each row. A gap in any term, or a division by zero, is a gap. */
  GArray *sources; /* The metrics used, as guint. There is at least one. */
  char *unit;      /* NULL where unknown. */
} PlumbEvaluation;

/* Computes @formula from the first @n_metrics of @table. */
PlumbEvaluation *plumb_evaluation_new (const char *formula,
                                       const PlumbTable *table,
                                       guint n_metrics,
                                       const PlumbMonitor *monitor,
                                       GError **error);
void plumb_evaluation_free (PlumbEvaluation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbEvaluation, plumb_evaluation_free)
