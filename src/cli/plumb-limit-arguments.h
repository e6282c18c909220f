/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"
#include "project/plumb-state.h"

/* The options of a plan that describe its resources. It starts as all zeros. */
typedef struct
{
  GStrv limits;
  GStrv targets;
  GStrv units;
  GStrv prices;
  GStrv lead_times;
  GStrv capacities;
  gboolean buys;
} PlumbLimitArguments;

void plumb_limit_arguments_add (PlumbLimitArguments *self, GOptionContext *context);
void plumb_limit_arguments_clear (PlumbLimitArguments *self);
gboolean plumb_limit_arguments_make_changes (const PlumbLimitArguments *self);

/* Lets the limits settle which rising series are counters. This comes before the model. */
gboolean plumb_limit_arguments_settle_kinds (const PlumbLimitArguments *self,
                                             PlumbState *state,
                                             GError **error);

/* Edits the limits, and the capacities of the current scenario. */
gboolean plumb_limit_arguments_apply (const PlumbLimitArguments *self,
                                      PlumbPlanning *planning,
                                      PlumbCapacityModel *model,
                                      GError **error);
