/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"
#include "project/plumb-project.h"

#include <gtk/gtk.h>

/* Adds win.add-formula, and win.edit-formula, win.remove-formula and win.turn-sign, which take a
 * metric's name. */
void plumb_formula_actions_install (GtkApplicationWindow *window, PlumbProject *project);

/* Replaces the items of @section with those of these actions that apply to @metric. */
void plumb_formula_actions_fill_menu (GMenu *section, const PlumbMetric *metric);
