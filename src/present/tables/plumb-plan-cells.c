/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-plan-cells.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/text/plumb-budget-words.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"

static const PlumbTone tones[PLUMB_N_VERDICTS] = {
  PLUMB_TONE_DANGER, PLUMB_TONE_WARNING, PLUMB_TONE_PLAIN, PLUMB_TONE_GOOD, PLUMB_TONE_GOOD,
};

static char *
join_caveats (const PlumbPlan *plan, guint metric)
{
  g_auto (GStrv) caveats = plumb_describe_caveats (plan, metric);

  return caveats[0] != NULL ? g_strjoinv (" ", caveats) : NULL;
}

static char *
compare_with_peak (double need, double peak)
{
  g_autofree char *multiple = plumb_word_factor (need / peak);

  /* Translators: %s is a multiple, such as “1.5×”. */
  return need > peak && peak > 0 ? g_strdup_printf (_ ("the need is %s this peak"), multiple)
                                 : NULL;
}

static char *
word_coverage (const PlumbBacktest *backtest, guint metric)
{
  g_autofree char *coverage = plumb_word_share (backtest->results[metric].coverage);

  return g_strdup_printf (_ ("%s of busy rows in range"), coverage);
}

static PlumbCell
get_use (const PlumbResource *resource)
{
  PlumbGauge gauge = plumb_resource_get_gauge (resource);

  return (PlumbCell){ plumb_word_use (resource), NULL, gauge.tone, !isnan (gauge.expected), gauge };
}

static PlumbCell
get_outlook (const PlumbPlan *plan, const char *const *names, const PlumbResource *resource)
{
  PlumbCell cell = get_use (resource);
  g_autofree char *advice = plumb_word_advice (plan, names, resource);
  g_autofree char *date = isfinite (fmin (resource->months.expected, resource->months.cautious))
                              ? plumb_word_run_out (plan, resource)
                              : NULL;
  g_autofree char *size = plumb_word_size (plan, resource, resource->planned);
  g_autofree char *outlook =
      date != NULL ? g_strjoin (" · ", date, advice, NULL) : g_strdup (advice);
  /* Translators: %s is the capacity in a scenario, such as “5 replicas”. */
  g_autofree char *own = g_strdup_printf (_ ("With %s"), size);

  cell.detail = resource->planned != resource->installed ? g_strjoin (" · ", own, outlook, NULL)
                                                         : g_steal_pointer (&outlook);

  return cell;
}

/* Takes both strings. */
static PlumbCell
get_run_out (char *expected, char *cautious)
{
  char *detail =
      g_str_equal (expected, cautious) ? NULL : g_strdup_printf (_ ("cautious: %s"), cautious);

  g_free (cautious);

  return (PlumbCell){ expected, detail };
}

static PlumbCell
get_capacity (const PlumbPlan *plan, const PlumbResource *resource)
{
  g_autofree char *target = plumb_word_share (resource->limit.target);
  g_autofree char *today = plumb_word_size (plan, resource, resource->installed);
  g_autoptr (GPtrArray) details = g_ptr_array_new_null_terminated (2, g_free, TRUE);

  if (resource->planned != resource->installed)
    /* Translators: %s is a capacity. */
    g_ptr_array_add (details, g_strdup_printf (_ ("today %s"), today));
  if (resource->objective != PLUMB_NO_METRIC && resource->limit.target < 1)
    g_ptr_array_add (details, g_strdup_printf (_ ("target %s for an objective"), target));
  else if (resource->limit.target < 1)
    g_ptr_array_add (details, g_strdup_printf (_ ("target %s"), target));

  return (PlumbCell){ plumb_word_size (plan, resource, resource->limit.capacity),
                      details->len > 0 ? g_strjoinv (", ", (GStrv) details->pdata) : NULL };
}

static PlumbCell
get_price (const PlumbPlan *plan, const PlumbResource *resource)
{
  const PlumbLimit *limit = &resource->limit;
  g_autofree char *unit = plumb_word_addition (plan, resource, limit->unit_size);

  return (PlumbCell){ plumb_word_payment (plan->planning, &limit->price, limit->price.amount),
                      /* Translators: what a price buys, such as “1 replica”. */
                      g_strdup_printf (C_ ("price", "for %s"), unit) };
}

static PlumbCell
get_advice (const PlumbPlan *plan, const char *const *names, const PlumbResource *resource)
{
  g_autofree char *shortfall =
      plumb_word_value (plan->model->table, resource->metric, resource->shortfall);
  char *advice = plumb_word_advice (plan, names, resource);

  if (advice == NULL)
    return (PlumbCell){ g_strdup (resource->verdict == PLUMB_VERDICT_FITS
                                      ? _ ("Keep")
                                      : plumb_word_reason (resource->need.outcome)) };

  return (PlumbCell){ advice, resource->shortfall > 0 && !resource->is_objective
                                  ? g_strdup_printf (_ ("short by %s"), shortfall)
                                  : NULL };
}

PlumbCell
plumb_plan_get_cell (const PlumbPlan *plan,
                     const PlumbBacktest *backtest,
                     const char *const *names,
                     guint metric,
                     PlumbPlanFact fact)
{
  const PlumbTable *table = plan->model->table;
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  PlumbEstimate estimate = plan->estimates[metric];
  PlumbEstimate need = resource != NULL ? resource->need : estimate;
  double peak = plan->model->fits[metric].peak;

  g_assert (resource != NULL || fact < PLUMB_FACT_USE);

  switch (fact)
    {
    case PLUMB_FACT_NAME:
      return (PlumbCell){ g_strdup (plumb_word_name (table, names, metric)) };
    case PLUMB_FACT_NAME_AND_CAVEATS:
      return (PlumbCell){ g_strdup (plumb_word_name (table, names, metric)),
                          join_caveats (plan, metric) };
    case PLUMB_FACT_VALUE:
      return (PlumbCell){ plumb_word_value (table, metric, estimate.value) };
    case PLUMB_FACT_RANGE:
      return (PlumbCell){ plumb_word_range (table, metric, estimate.low, estimate.high) };
    case PLUMB_FACT_ESTIMATE:
      return plumb_cell_of_estimate (table, metric, estimate);
    case PLUMB_FACT_NEED:
      return plumb_cell_of_estimate (table, metric, need);
    case PLUMB_FACT_NEED_OR_REASON:
      return isnan (need.value) ? (PlumbCell){ g_strdup (plumb_word_reason (need.outcome)) }
                                : plumb_cell_of_estimate (table, metric, need);
    case PLUMB_FACT_PEAK:
      return (PlumbCell){ plumb_word_value (table, metric, peak) };
    case PLUMB_FACT_PEAK_AND_NEED:
      return (PlumbCell){ plumb_word_value (table, metric, peak),
                          compare_with_peak (need.value, peak) };
    case PLUMB_FACT_OUTLOOK:
      return resource != NULL ? get_outlook (plan, names, resource)
                              : plumb_cell_of_estimate (table, metric, estimate);
    case PLUMB_FACT_BACKTEST_ERROR:
      return (PlumbCell){ plumb_word_backtest_error (backtest, metric) };
    case PLUMB_FACT_BACKTEST_ERROR_AND_COVERAGE:
      return (PlumbCell){ plumb_word_backtest_error (backtest, metric),
                          word_coverage (backtest, metric) };
    case PLUMB_FACT_USE:
      return get_use (resource);
    case PLUMB_FACT_CAPACITY:
      return get_capacity (plan, resource);
    case PLUMB_FACT_FACTOR:
      return get_run_out (plumb_word_factor (resource->factor.expected),
                          plumb_word_factor (resource->factor.cautious));
    case PLUMB_FACT_BREAKING_LOAD:
      return (PlumbCell){ plumb_word_load (plan, names, resource->factor.expected) };
    case PLUMB_FACT_PRICE:
      return get_price (plan, resource);
    case PLUMB_FACT_DATE:
      return get_run_out (plumb_word_date (plan, resource->months.expected),
                          plumb_word_date (plan, resource->months.cautious));
    case PLUMB_FACT_ADVICE:
      return get_advice (plan, names, resource);
    }

  g_assert_not_reached ();
}

PlumbCell
plumb_cell_of_estimate (const PlumbTable *table, guint metric, PlumbEstimate estimate)
{
  return (PlumbCell){ plumb_word_value (table, metric, estimate.value),
                      estimate.low < estimate.high
                          ? plumb_word_range (table, metric, estimate.low, estimate.high)
                          : NULL };
}

PlumbGauge
plumb_resource_get_gauge (const PlumbResource *resource)
{
  double expected = resource->need.value / resource->limit.capacity;
  double cautious = resource->need.cautious / resource->limit.capacity;

  /* A cautious need without bound fills the bar. */
  return (PlumbGauge){ expected, isinf (cautious) ? fmax (expected, 1) : cautious,
                       resource->limit.target, tones[resource->verdict] };
}

PlumbTone
plumb_plan_get_tone (const PlumbPlan *plan)
{
  PlumbVerdict worst = plan->resources->len > 0 ? PLUMB_VERDICT_FITS : PLUMB_VERDICT_UNKNOWN;

  for (guint i = 0; i < plan->resources->len; i++)
    worst = MIN (worst, g_array_index (plan->resources, PlumbResource, i).verdict);

  return tones[worst];
}
