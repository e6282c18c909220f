/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-budget.h"

#include <math.h>

#define ROUNDING_SHARE 1e-9

/* An amount that is bought with no unit is this much above the need, so that the need is then
 * within the target and not on it. */
#define HEADROOM_SHARE 1e-3

/* Where the cautious date is unknown, the expected one is the latest that can be justified. */
static double
get_needed_months (const PlumbPlan *plan, PlumbRunOut months, gboolean is_planned)
{
  double needed = fmin (months.cautious, months.expected);

  /* Only the observed peak can ask for what the forecast does not, and that has come already. */
  return !is_planned && needed > plan->scenario->horizon_months ? 0 : needed;
}

static const PlumbPlanEvent *
find_event (const PlumbPlan *plan, const PlumbResource *resource, double months)
{
  const PlumbDemand *demands = &g_array_index (plan->timeline, PlumbDemand, 0);

  /* A stock runs out by all the load before, whatever is on that day. */
  if (!plumb_fit_has_estimates (&plan->model->fits[resource->metric]))
    return NULL;

  for (guint step = 1; step < plan->timeline->len && months > 0; step++)
    if (demands[step].position > months)
      return demands[step].event;

  return NULL;
}

static void
add_purchase (PlumbBudget *self, const PlumbResource *resource, gboolean is_planned, double amount)
{
  const PlumbLimit *limit = &resource->limit;
  double horizon = self->plan->scenario->horizon_months;
  double needed = get_needed_months (
      self->plan, is_planned ? resource->installed_months : resource->months, is_planned);
  PlumbPurchase purchase = {
    .resource = resource,
    .is_planned = is_planned,
    .amount = amount,
    .n_units = limit->unit_size > 0 ? amount / limit->unit_size : NAN,
    .needed_months = needed,
    .order_months = needed - limit->lead_days * PLUMB_SECONDS_PER_DAY / PLUMB_SECONDS_PER_MONTH,
    .event = find_event (self->plan, resource, needed),
  };

  purchase.payment = limit->price.amount > 0 ? purchase.n_units * limit->price.amount : NAN;
  purchase.cost = purchase.payment;
  if (limit->price.is_monthly)
    purchase.cost *= needed <= horizon ? ceil (horizon - needed - ROUNDING_SHARE) : horizon;
  g_array_append_val (self->purchases, purchase);

  if (isnan (purchase.cost))
    {
      self->n_unpriced++;
      return;
    }

  self->total_cost += purchase.cost;
  self->planned_cost += is_planned ? purchase.cost : 0;
}

static double
measure_lack (const PlumbResource *resource)
{
  double lack = resource->required - resource->planned, unit = resource->limit.unit_size;

  if (resource->verdict > PLUMB_VERDICT_AT_RISK || !(lack > 0))
    return 0;

  return unit > 0 ? unit * ceil (lack / unit - ROUNDING_SHARE)
                  : lack + HEADROOM_SHARE * resource->required;
}

/* An objective is kept through its cause, and replicas are bought as part of their pool. */
static gboolean
can_be_bought (const PlumbPlan *plan, const PlumbResource *resource)
{
  return !resource->is_objective && !plumb_plan_is_replica (plan, resource->metric);
}

static int
compare_orders (gconstpointer a, gconstpointer b)
{
  double first = fmin (((const PlumbPurchase *) a)->order_months, G_MAXDOUBLE);
  double second = fmin (((const PlumbPurchase *) b)->order_months, G_MAXDOUBLE);

  return (first > second) - (first < second);
}

PlumbBudget *
plumb_budget_new (const PlumbPlan *plan)
{
  PlumbBudget *self = g_new0 (PlumbBudget, 1);

  self->plan = plan;
  self->purchases = g_array_new (FALSE, FALSE, sizeof (PlumbPurchase));
  for (guint i = 0; i < plan->resources->len; i++)
    {
      const PlumbResource *resource = &g_array_index (plan->resources, PlumbResource, i);
      double lack = measure_lack (resource);

      if (!can_be_bought (plan, resource))
        continue;
      if (resource->planned > resource->installed * (1 + ROUNDING_SHARE))
        add_purchase (self, resource, TRUE, resource->planned - resource->installed);
      if (lack > 0)
        add_purchase (self, resource, FALSE, lack);
    }
  g_array_sort (self->purchases, compare_orders);

  return self;
}

void
plumb_budget_free (PlumbBudget *self)
{
  g_array_unref (self->purchases);
  g_free (self);
}

void
plumb_budget_apply (const PlumbBudget *self, PlumbScenario *scenario)
{
  for (guint i = 0; i < self->purchases->len; i++)
    {
      const PlumbPurchase *purchase = plumb_budget_get_purchase (self, i);

      if (!purchase->is_planned)
        plumb_scenario_set_capacity (
            scenario, self->plan->model->table->metrics[purchase->resource->metric].name,
            purchase->resource->planned + purchase->amount);
    }
}
