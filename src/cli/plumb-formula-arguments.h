/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/services/plumb-metric-edits.h"

/* The options --formula and --negate. */
typedef struct
{
  GStrv formulas;
  GStrv negated;
} PlumbFormulaArguments;

void plumb_formula_arguments_add (PlumbFormulaArguments *self, GOptionContext *context);
void plumb_formula_arguments_clear (PlumbFormulaArguments *self);

/* A formula replaces one of the same name. Only a table can tell whether it is sound. */
gboolean plumb_formula_arguments_apply (const PlumbFormulaArguments *self,
                                        PlumbMetricEdits *edits,
                                        GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbFormulaArguments, plumb_formula_arguments_clear)
