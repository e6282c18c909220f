/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-budget-listings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/tables/plumb-plan-cells.h"
#include "present/text/plumb-budget-words.h"
#include "present/text/plumb-demand-words.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"

enum
{
  ORDER_RESOURCE,
  ORDER_AMOUNT,
  ORDER_DATE,
  ORDER_COST,
  ORDER_PURPOSE,
};

enum
{
  TOTAL_SCENARIO,
  TOTAL_OUTCOME,
  TOTAL_PLANNED,
  TOTAL_LACKING,
  TOTAL_COST,
};

/* The purchases for one resource, or for the same resource of a service's replicas. */
typedef struct
{
  const PlumbPurchase *first;
  guint n_purchases;
  double amount, n_units, payment, cost;
} Order;

typedef struct
{
  PlumbBudget *budget;
  const char *const *names;
  GArray *orders;
} Purchases;

static void
free_purchases (gpointer data)
{
  Purchases *self = data;

  plumb_budget_free (self->budget);
  g_array_unref (self->orders);
  g_free (self);
}

static GArray *
gather_orders (const PlumbBudget *budget)
{
  const PlumbTable *table = budget->plan->model->table;
  GArray *orders = g_array_new (FALSE, TRUE, sizeof (Order));
  g_autofree guint *numbers = g_new0 (guint, 2 * (gsize) table->n_metrics);

  for (guint i = 0; i < budget->purchases->len; i++)
    {
      const PlumbPurchase *purchase = plumb_budget_get_purchase (budget, i);
      guint metric = purchase->resource->metric, total = table->metrics[metric].total, own = 0;
      guint *number = total < table->n_metrics ? &numbers[2 * total + purchase->is_planned] : &own;
      Order *order;

      if (*number == 0)
        *number = g_array_append_vals (orders, &(Order){ purchase }, 1)->len;
      order = &g_array_index (orders, Order, *number - 1);
      order->n_purchases++;
      order->amount += purchase->amount;
      order->n_units += purchase->n_units;
      order->payment += purchase->payment;
      order->cost += purchase->cost;
    }

  return orders;
}

static PlumbCell
get_resource (const Purchases *self, const Order *order)
{
  guint n_others = order->n_purchases - 1;

  return (PlumbCell){ g_strdup (plumb_word_name (self->budget->plan->model->table, self->names,
                                                 order->first->resource->metric)),
                      n_others > 0 ? g_strdup_printf (
                          ngettext ("and %u other replica", "and %u other replicas", n_others),
                          n_others)
                                   : NULL };
}

static PlumbCell
get_date (const PlumbPlan *plan, const PlumbPurchase *purchase)
{
  double lead_days = purchase->resource->limit.lead_days;
  g_autofree char *needed = plumb_word_date (plan, purchase->needed_months);
  g_autofree char *lead = plumb_word_lead_time (lead_days);
  PlumbCell cell = { 0 };

  if (purchase->order_months <= 0)
    cell = (PlumbCell){ g_strdup (C_ ("order by", "Now")), NULL, PLUMB_TONE_DANGER };
  else
    cell.text = plumb_word_date (plan, purchase->order_months);

  if (lead_days > 0 && purchase->needed_months > 0 && isfinite (purchase->needed_months))
    /* Translators: a lead time and a date. */
    cell.detail = g_strdup_printf (_ ("takes %s, needed %s"), lead, needed);
  else if (lead_days > 0)
    /* Translators: %s is a lead time, such as “6 weeks”. */
    cell.detail = g_strdup_printf (_ ("takes %s"), lead);

  return cell;
}

static PlumbCell
get_cost (const PlumbPlanning *planning, const Order *order)
{
  const PlumbPrice *price = &order->first->resource->limit.price;
  g_autofree char *each = plumb_word_money (planning, price->amount);
  PlumbCell cell = { 0 };

  if (isnan (order->cost))
    return (PlumbCell){ g_strdup (_ ("No price")) };

  cell.text = plumb_word_money (planning, order->cost);
  if (price->is_monthly)
    cell.detail = plumb_word_payment (planning, price, order->payment);
  else if (order->n_units != 1)
    /* Translators: %s is the price of one unit. */
    cell.detail = g_strdup_printf (_ ("%s each"), each);

  return cell;
}

/* Under an autoscaler, some of the replicas to buy have run before, at busier hours. */
static char *
word_circumstance (const PlumbPlan *plan, const PlumbPurchase *purchase)
{
  const PlumbCensus *census =
      plumb_capacity_model_get_census (plan->model, purchase->resource->metric);

  if (census != NULL && census->n_most_at_once > census->n_alive)
    return plumb_describe_alive (census);

  return purchase->event != NULL ? g_strdup (plumb_word_event_name (purchase->event)) : NULL;
}

static PlumbCell
get_order_cell (gconstpointer data, guint row, guint id)
{
  const Purchases *self = data;
  const PlumbPlan *plan = self->budget->plan;
  const Order *order = &g_array_index (self->orders, Order, row);

  switch (id)
    {
    case ORDER_RESOURCE:
      return get_resource (self, order);
    case ORDER_AMOUNT:
      return (PlumbCell){ plumb_word_addition (plan, order->first->resource, order->amount),
                          order->first->is_planned ? g_strdup (_ ("bought in this scenario"))
                                                   : NULL };
    case ORDER_DATE:
      return get_date (plan, order->first);
    case ORDER_COST:
      return get_cost (plan->planning, order);
    default:
      return (PlumbCell){ plumb_word_purpose (plan, self->names, order->first),
                          word_circumstance (plan, order->first) };
    }
}

PlumbListing *
plumb_listing_of_purchases (const PlumbPlan *plan, const char *const *names)
{
  static const PlumbListingSource source = { get_order_cell, NULL, free_purchases };
  const PlumbColumn columns[] = {
    { ORDER_RESOURCE, _ ("Resource") }, { ORDER_AMOUNT, C_ ("column", "Buy") },
    { ORDER_DATE, _ ("Order by") },     { ORDER_COST, _ ("Cost") },
    { ORDER_PURPOSE, _ ("Why") },
  };
  Purchases *self = g_new (Purchases, 1);

  self->budget = plumb_budget_new (plan);
  self->names = names;
  self->orders = gather_orders (self->budget);

  return plumb_listing_new (&source, self, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (self->orders->len));
}

/* The worst verdict, and how many resources have it. */
static PlumbCell
get_outcome (const PlumbPlan *plan)
{
  guint counts[PLUMB_N_VERDICTS] = { 0 };
  PlumbVerdict worst = PLUMB_VERDICT_SHORT;

  for (guint i = 0; i < plan->resources->len; i++)
    counts[g_array_index (plan->resources, PlumbResource, i).verdict]++;
  while (worst < PLUMB_VERDICT_FITS && counts[worst] == 0)
    worst++;

  return (PlumbCell){ worst == PLUMB_VERDICT_FITS
                          ? g_strdup (plumb_word_verdict (worst))
                          /* Translators: as in “Short: 2 of 5”. */
                          : g_strdup_printf (_ ("%s: %u of %u"), plumb_word_verdict (worst),
                                             counts[worst], plan->resources->len),
                      NULL, plumb_plan_get_tone (plan) };
}

/* A sum that leaves out purchases without a price is only a lower bound. */
static char *
word_sum (const PlumbBudget *budget, gboolean with_planned, gboolean with_lacking)
{
  g_autofree char *money = NULL;
  gboolean lacks_price = FALSE;
  double sum = 0;

  for (guint i = 0; i < budget->purchases->len; i++)
    {
      const PlumbPurchase *purchase = plumb_budget_get_purchase (budget, i);

      if (purchase->is_planned ? with_planned : with_lacking)
        {
          lacks_price |= isnan (purchase->cost);
          sum += fmax (purchase->cost, 0);
        }
    }

  money = plumb_word_money (budget->plan->planning, sum);
  if (!lacks_price)
    return g_steal_pointer (&money);

  /* Translators: %s is an amount of money. */
  return sum > 0 ? g_strdup_printf (_ ("over %s"), money) : g_strdup (_ ("No price"));
}

static PlumbCell
get_total_cell (gconstpointer data, guint row, guint id)
{
  const PlumbPlan *plan = ((const PlumbPlan *const *) data)[row];
  g_autoptr (PlumbBudget) budget = NULL;

  if (id == TOTAL_SCENARIO)
    return (PlumbCell){ g_strdup (plan->scenario->name) };
  if (id == TOTAL_OUTCOME)
    return get_outcome (plan);

  budget = plumb_budget_new (plan);

  return (PlumbCell){ word_sum (budget, id != TOTAL_LACKING, id != TOTAL_PLANNED) };
}

PlumbListing *
plumb_listing_of_totals (const PlumbPlan *const *plans, guint n_plans)
{
  static const PlumbListingSource source = { get_total_cell };
  const PlumbColumn columns[] = {
    { TOTAL_SCENARIO, _ ("Scenario") }, { TOTAL_OUTCOME, _ ("Outcome") },
    { TOTAL_PLANNED, _ ("Bought") },    { TOTAL_LACKING, _ ("Still to buy") },
    { TOTAL_COST, _ ("Total cost") },
  };

  return plumb_listing_new (&source, (gpointer) plans, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (n_plans));
}

PlumbCell
plumb_cell_of_total (const PlumbPlan *plan)
{
  g_autoptr (PlumbBudget) budget = plumb_budget_new (plan);
  g_autofree char *planned = word_sum (budget, TRUE, FALSE);

  return (PlumbCell){ word_sum (budget, TRUE, TRUE),
                      /* Translators: %s is an amount of money. */
                      g_strdup_printf (_ ("bought: %s"), planned) };
}
