/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-budget-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "present/text/plumb-plan-words.h"

#define MIN_TELLING_MARGIN 1.1

#define MAX_WITH_CENTS 1000
#define MAX_WITH_ALL_DIGITS 1e15

char *
plumb_word_money (const PlumbPlanning *planning, double amount)
{
  const char *currency = plumb_planning_get_currency (planning);
  int n_decimals = amount >= MAX_WITH_CENTS || fabs (amount - round (amount)) < 0.005 ? 0 : 2;
  g_autofree char *number = amount < MAX_WITH_ALL_DIGITS
                                ? g_strdup_printf ("%'.*f", n_decimals, amount)
                                : plumb_format_value (amount, NULL);

  if (currency == NULL || !isfinite (amount))
    return g_steal_pointer (&number);
  if (g_utf8_strlen (currency, -1) > 1)
    return g_strconcat (number, " ", currency, NULL);

  /* Translators: a currency's sign and an amount. For “40 €”, write “%2$s %1$s”. */
  return g_strdup_printf (C_ ("money", "%1$s%2$s"), currency, number);
}

char *
plumb_word_payment (const PlumbPlanning *planning, const PlumbPrice *price, double amount)
{
  g_autofree char *money = plumb_word_money (planning, amount);

  /* Translators: %s is an amount of money. */
  return price->is_monthly ? g_strdup_printf (_ ("%s a month"), money) : g_steal_pointer (&money);
}

char *
plumb_word_lead_time (double days)
{
  double months = days * PLUMB_SECONDS_PER_DAY / PLUMB_SECONDS_PER_MONTH;
  guint n = (guint) ceil (days);

  if (months == round (months))
    return g_strdup_printf (ngettext ("%u month", "%u months", (guint) months), (guint) months);
  if (n % 7 == 0)
    return g_strdup_printf (ngettext ("%u week", "%u weeks", n / 7), n / 7);

  return g_strdup_printf (ngettext ("%u day", "%u days", n), n);
}

char *
plumb_word_addition (const PlumbPlan *plan, const PlumbResource *resource, double amount)
{
  g_autofree char *share = plumb_word_share (amount / resource->installed);

  if (plumb_resource_is_relative (resource, plan))
    /* Translators: %s is a percentage of what there is today. */
    return g_strdup_printf (_ ("%s more"), share);

  return amount == resource->limit.unit_size && resource->limit.unit_name == NULL
                 && !plan->is_pooled[resource->metric]
             ? plumb_word_value (plan->model->table, resource->metric, amount)
             : plumb_word_size (plan, resource, amount);
}

char *
plumb_word_purpose (const PlumbPlan *plan, const char *const *names, const PlumbPurchase *purchase)
{
  const PlumbTable *table = plan->model->table;
  const PlumbResource *resource = purchase->resource;
  double added = purchase->is_planned ? resource->planned - resource->installed : 0;
  double usable = (resource->limit.capacity - added) * resource->limit.target;
  gboolean is_expected = resource->need.value > usable;
  double most = fmax (resource->need.cautious, plumb_plan_get_past_need (plan, resource->metric));
  g_autofree char *allowed = plumb_word_value (table, resource->metric, usable);
  g_autofree char *need = NULL;

  if (isinf (most))
    most = resource->required * resource->limit.target;
  need = plumb_word_value (table, resource->metric, is_expected ? resource->need.value : most);
  if (!(most > usable))
    return g_strdup (_ ("The forecast does not call for it"));

  if (resource->objective != PLUMB_NO_METRIC)
    {
      const PlumbResource *objective = plumb_plan_get_resource (plan, resource->objective);
      g_autofree char *name = plumb_word_dup_name (table, names, resource->objective);
      g_autofree char *limit =
          objective != NULL
              ? plumb_word_value (table, objective->metric, plumb_resource_get_usable (objective))
              : NULL;

      if (limit != NULL)
        /* Translators: a latency and its objective, such as “250 ms”. */
        return g_strdup_printf (_ ("Keeps %s within %s"), name, limit);
    }

  /* The amount goes by the cautious need, and would seem too large beside the expected one. */
  if (is_expected && most > MIN_TELLING_MARGIN * resource->need.value)
    {
      g_autofree char *cautious = plumb_word_value (table, resource->metric, most);

      return g_strdup_printf (_ ("Will need %s, and may need %s; the target allows %s"), need,
                              cautious, allowed);
    }

  return g_strdup_printf (is_expected ? _ ("Will need %s; the target allows %s")
                                      : _ ("May need %s; the target allows %s"),
                          need, allowed);
}

static gboolean
has_monthly_price (const PlumbBudget *budget)
{
  for (guint i = 0; i < budget->purchases->len; i++)
    if (plumb_budget_get_purchase (budget, i)->resource->limit.price.is_monthly)
      return TRUE;

  return FALSE;
}

static void
tell_cost (GString *text, const PlumbBudget *budget)
{
  const PlumbPlan *plan = budget->plan;
  guint n_priced = budget->purchases->len - budget->n_unpriced;
  g_autofree char *total = plumb_word_money (plan->planning, budget->total_cost);

  if (n_priced > 0)
    g_string_append_printf (
        text, ngettext ("%u purchase costs %s.", "%u purchases cost %s in all.", n_priced),
        n_priced, total);
  if (has_monthly_price (budget))
    g_string_append_printf (text, " %s", _ ("Monthly prices count up to the horizon."));
  if (n_priced > 0 && budget->n_unpriced > 0)
    g_string_append_c (text, ' ');
  if (budget->n_unpriced > 0)
    g_string_append_printf (text,
                            ngettext ("%u purchase has no price yet.",
                                      "%u purchases have no price yet.", budget->n_unpriced),
                            budget->n_unpriced);
}

static gboolean
has_room (const PlumbPlan *plan)
{
  for (guint i = 0; i < plan->resources->len; i++)
    if (g_array_index (plan->resources, PlumbResource, i).verdict < PLUMB_VERDICT_FITS)
      return FALSE;

  return plan->resources->len > 0;
}

char *
plumb_describe_budget (const PlumbBudget *budget)
{
  const PlumbPlan *plan = budget->plan;
  g_autofree char *day = NULL;
  GString *text;
  double months;

  if (budget->purchases->len == 0)
    return g_strdup (has_room (plan) ? _ ("Nothing needs to be bought.") : "");

  text = g_string_new (NULL);
  tell_cost (text, budget);
  months = plumb_budget_get_purchase (budget, 0)->order_months;
  if (months <= 0)
    {
      g_string_append_printf (text, " %s", _ ("The first order is due now."));
    }
  else if (isfinite (months) && plan->model->table->has_clock)
    {
      day = plumb_word_date (plan, months);
      g_string_append_printf (g_string_append_c (text, ' '), _ ("The first order is due by %s."),
                              day);
    }

  return g_string_free (text, FALSE);
}

char *
plumb_describe_objective (const PlumbPlan *plan,
                          const char *const *names,
                          const PlumbResource *objective)
{
  const PlumbTable *table = plan->model->table;
  gboolean is_risk = objective->verdict == PLUMB_VERDICT_AT_RISK;
  double months = is_risk ? objective->months.cautious : objective->months.expected;
  g_autofree char *name = plumb_word_dup_name (table, names, objective->metric);
  g_autofree char *limit =
      plumb_word_value (table, objective->metric, plumb_resource_get_usable (objective));
  g_autofree char *load = plumb_word_load (plan, names, objective->factor.expected);
  g_autofree char *day = plumb_word_date (plan, months);

  if (!(objective->factor.expected > 0) || isinf (objective->factor.expected))
    return NULL;

  if (months > 0 && isfinite (months) && table->has_clock)
    /* Translators: a latency, its objective, a load and a date. */
    return g_strdup_printf (is_risk
                                ? _ ("%s breaks its objective of %s at %s, which may come on %s.")
                                : _ ("%s breaks its objective of %s at %s, on %s."),
                            name, limit, load, day);

  /* Translators: a latency, its objective and a load. */
  return g_strdup_printf (_ ("%s breaks its objective of %s at %s."), name, limit, load);
}
