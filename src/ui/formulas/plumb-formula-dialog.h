/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#include <adwaita.h>

/* Adds a metric by a formula, or edits one, with a chart of what the formula gives so far. */
#define PLUMB_TYPE_FORMULA_DIALOG (plumb_formula_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbFormulaDialog, plumb_formula_dialog, PLUMB, FORMULA_DIALOG, AdwWindow)

/* @edited is a formula's metric in @table, or PLUMB_NO_METRIC to add one. */
void plumb_formula_dialog_present (GtkWidget *parent, PlumbTable *table, guint edited);
