/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"
#include "present/text/plumb-row-names.h"
#include "project/capacity/plumb-capacity-parts.h"
#include "project/plumb-project.h"

/* The current plan, shared by the widgets of the Capacity view. The planner owns all that its
 * getters return.
 *
 * Signals: changed; and outdated, which asks for a refresh when work in a thread has ended. */
#define PLUMB_TYPE_PLANNER (plumb_planner_get_type ())
G_DECLARE_FINAL_TYPE (PlumbPlanner, plumb_planner, PLUMB, PLANNER, GObject)

PlumbPlanner *plumb_planner_new (PlumbProject *project);

/* Catches up with the project. */
void plumb_planner_refresh (PlumbPlanner *self);

/* A plan for many metrics is made in a thread, and until then the getters return the one before.
 * Its positions of events must not be used for an edit, since they may have moved. */
gboolean plumb_planner_is_behind (PlumbPlanner *self);

PlumbProject *plumb_planner_get_project (PlumbPlanner *self);

/* Neither is ever NULL. */
const PlumbSetup *plumb_planner_get_setup (PlumbPlanner *self);
PlumbPlanning *plumb_planner_get_planning (PlumbPlanner *self);

/* The model's table or, without one, the project's; and a short name for each of its metrics. */
PlumbTable *plumb_planner_get_table (PlumbPlanner *self);
const char *const *plumb_planner_get_names (PlumbPlanner *self);
PlumbRowNames *plumb_planner_get_row_names (PlumbPlanner *self);

/* The short name for a full one, which is returned if there is no such metric. */
const char *plumb_planner_shorten (PlumbPlanner *self, const char *name);

/* Each may be NULL. The backtest belongs to the plan's model, and the error says why there is no
 * plan. */
PlumbCapacityModel *plumb_planner_get_model (PlumbPlanner *self);
PlumbPlan *plumb_planner_get_plan (PlumbPlanner *self);
const PlumbBacktest *plumb_planner_get_backtest (PlumbPlanner *self);
const GError *plumb_planner_get_error (PlumbPlanner *self);

/* Each takes an edited copy, and makes an undo step. Edits to one @field in a row share a step. */
void plumb_planner_edit_setup (PlumbPlanner *self, const char *label, PlumbSetup *setup);
void plumb_planner_edit (PlumbPlanner *self,
                         const char *label,
                         const char *field,
                         PlumbPlanning *planning);
