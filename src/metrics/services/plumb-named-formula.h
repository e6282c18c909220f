/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/services/plumb-evaluation.h"

/* A metric that the user has added. */
typedef struct
{
  char *name;
  char *formula; /* It can use the formulas that come before it. */
} PlumbNamedFormula;

/* As plumb_evaluation_new(). Where the formula gives no unit, the end of the name may. */
PlumbEvaluation *plumb_named_formula_evaluate (const PlumbNamedFormula *self,
                                               const PlumbTable *table,
                                               guint n_metrics,
                                               const PlumbMonitor *monitor,
                                               GError **error);

/* Appends its metric. That has no sources and only gaps if the table lacks a metric that it uses,
 * as later data may. Fails only when cancelled. */
gboolean plumb_named_formula_append (const PlumbNamedFormula *self,
                                     PlumbTable *table,
                                     const PlumbMonitor *monitor,
                                     GError **error);

/* Fails, with the cause, unless it could be computed when it was appended to @table. */
gboolean plumb_named_formula_check (const PlumbNamedFormula *self,
                                    const PlumbTable *table,
                                    GError **error);

/* Fails if another formula uses @metric. */
gboolean plumb_formula_check_unused (const PlumbTable *table, guint metric, GError **error);

/* Whether the formula of @metric may be called @name. A new one's index is past the last. */
gboolean plumb_formula_check_name (const PlumbTable *table,
                                   guint metric,
                                   const char *name,
                                   GError **error);
