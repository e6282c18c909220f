/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "ui/capacity/plumb-planner.h"

#define PLUMB_TYPE_BUDGET_DIALOG (plumb_budget_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbBudgetDialog, plumb_budget_dialog, PLUMB, BUDGET_DIALOG, AdwWindow)

/* The current plan's purchases, and the frozen plan against what came. */
void plumb_budget_dialog_present (GtkWidget *parent, PlumbPlanner *planner);
