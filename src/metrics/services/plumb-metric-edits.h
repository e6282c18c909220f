/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/services/plumb-named-formula.h"

/* The metrics that the user has added or turned round. Immutable once shared. */
typedef struct
{
  GArray *formulas;   /* PlumbNamedFormula */
  GPtrArray *negated; /* Names or patterns. A service's total stands for all its replicas. */
} PlumbMetricEdits;

/* A copy of @original to edit, or none if it is NULL. */
PlumbMetricEdits *plumb_metric_edits_new (const PlumbMetricEdits *original);
PlumbMetricEdits *plumb_metric_edits_ref (PlumbMetricEdits *self);
void plumb_metric_edits_unref (PlumbMetricEdits *self);

/* NULL if there is none of that name. */
const PlumbNamedFormula *plumb_metric_edits_find_formula (const PlumbMetricEdits *self,
                                                          const char *name);

/* Replaces the formula that is called @old_name, or adds one if there is none. */
void plumb_metric_edits_set_formula (PlumbMetricEdits *self,
                                     const char *old_name,
                                     const char *name,
                                     const char *formula);
void plumb_metric_edits_remove_formula (PlumbMetricEdits *self, const char *name);

/* Only what is measured and its totals have a sign of their own. */
gboolean plumb_metric_can_turn_sign (const PlumbMetric *metric);

/* Turns @metric round, or back. @table is the one that these edits gave. */
void plumb_metric_edits_turn_sign (PlumbMetricEdits *self, const PlumbTable *table, guint metric);

/* Turns round those from @first_metric on that are to be, and with a total its replicas. */
void plumb_metric_edits_negate (const PlumbMetricEdits *self,
                                PlumbTable *table,
                                guint first_metric);

/* Fails, with the cause, unless every edit has taken effect in the @table that they gave. */
gboolean plumb_metric_edits_check (const PlumbMetricEdits *self,
                                   const PlumbTable *table,
                                   GError **error);

static inline gboolean
plumb_metric_edits_are_empty (const PlumbMetricEdits *self)
{
  return self->formulas->len == 0 && self->negated->len == 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbMetricEdits, plumb_metric_edits_unref)
