/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"

/* Capacity to add to one resource, all at once. Months count from the end of the data. */
typedef struct
{
  const PlumbResource *resource;
  gboolean is_planned; /* The scenario has it already. Otherwise the scenario lacks it. */
  double amount;
  double n_units; /* NaN where any amount can be bought. */

  /* When the cautious need meets the target without it, and the lead time before that, which may
   * be in the past. NaN under a forecast without dates, and infinite if it is never needed. */
  double needed_months;
  double order_months;
  const PlumbPlanEvent *event; /* The one that it is needed for, or NULL. */

  /* Paid once or each month, as the price is, and in all up to the horizon. NaN without a price. */
  double payment;
  double cost;
} PlumbPurchase;

/* What a plan buys. It borrows the plan. */
typedef struct
{
  const PlumbPlan *plan;
  GArray *purchases; /* PlumbPurchase, the first to order first. */

  /* Up to the horizon, of the purchases that have a price. */
  double planned_cost;
  double total_cost;
  guint n_unpriced;
} PlumbBudget;

PlumbBudget *plumb_budget_new (const PlumbPlan *plan);
void plumb_budget_free (PlumbBudget *self);

/* Gives @scenario the capacities that result from every purchase. */
void plumb_budget_apply (const PlumbBudget *self, PlumbScenario *scenario);

static inline const PlumbPurchase *
plumb_budget_get_purchase (const PlumbBudget *self, guint position)
{
  return &g_array_index (self->purchases, PlumbPurchase, position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbBudget, plumb_budget_free)
