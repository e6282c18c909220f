/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-limit-arguments.h"
#include "metrics/capacity/plan/plumb-plan.h"
#include "project/plumb-state-file.h"

/* The options that describe a plan. It starts as all zeros. */
typedef struct
{
  char *scenario;
  GStrv forecasts;
  GStrv workloads;
  char *peak;
  char *scale;
  GStrv events;
  GStrv removed_events;
  char *horizon;
  GStrv pools;
  char *loss;
  PlumbLimitArguments resources;
  char *commentary;
} PlumbPlanArguments;

void plumb_plan_arguments_add (PlumbPlanArguments *self, GOptionContext *context);
void plumb_plan_arguments_clear (PlumbPlanArguments *self);

/* Whether any option but --scenario was given. */
gboolean plumb_plan_arguments_make_changes (const PlumbPlanArguments *self);

/* Whether they give workloads without --scenario, which are then the only ones. */
gboolean plumb_plan_arguments_stand_alone (const PlumbPlanArguments *self);

/* Applies the options to the choices in @state, and settles the model. The changes go into a
 * scenario called @name, which becomes the current one. @name is NULL for changes that are
 * not meant to be kept; only those can stand alone. */
gboolean plumb_plan_arguments_apply (const PlumbPlanArguments *self,
                                     PlumbState *state,
                                     const char *name,
                                     GError **error);

/* Applies the options, and plans the current scenario. */
PlumbPlan *plumb_plan_arguments_plan (const PlumbPlanArguments *self,
                                      PlumbState *state,
                                      GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbPlanArguments, plumb_plan_arguments_clear)
