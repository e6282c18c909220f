/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-plan-words.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-isolate.h"
#include "io/plumb-format.h"
#include "metrics/relations/plumb-formula.h"
#include "metrics/capacity/plan/plumb-limits.h"
#include "metrics/capacity/plan/plumb-quantity.h"

#define MAX_WORDED_LINKS 8
#define MAX_DAY_SECONDS 2e11
#define LEAST_GROWTH 1.01
#define NEGLIGIBLE_TERM_SHARE 1e-6

const char *
plumb_word_name (const PlumbTable *table, const char *const *names, guint metric)
{
  return names != NULL ? names[metric] : table->metrics[metric].name;
}

GString *
plumb_word_append_name (GString *line,
                        const PlumbTable *table,
                        const char *const *names,
                        guint metric)
{
  /* Full names get no invisible marks, because users copy them from the terminal into options. */
  if (names == NULL)
    return g_string_append (line, table->metrics[metric].name);

  plumb_append_isolated (line, names[metric]);

  return line;
}

char *
plumb_word_dup_name (const PlumbTable *table, const char *const *names, guint metric)
{
  return g_string_free (plumb_word_append_name (g_string_new (NULL), table, names, metric), FALSE);
}

const char *
plumb_word_verdict (PlumbVerdict verdict)
{
  static const char *const words[PLUMB_N_VERDICTS] = {
    N_ ("Short"), N_ ("At risk"), N_ ("Cannot say"), N_ ("Fits"), N_ ("Oversized"),
  };

  return _ (words[verdict]);
}

const char *
plumb_word_reason (PlumbOutcome outcome)
{
  static const char *const reasons[] = {
    [PLUMB_OUTCOME_BEYOND_BEND] = N_ ("Already bending in the data"),
    [PLUMB_OUTCOME_OVERLOADED] = N_ ("Its queue may grow without end at this load"),
    [PLUMB_OUTCOME_UNSEEN_MIX] = N_ ("The workloads never moved in this mix"),
    [PLUMB_OUTCOME_FILLS] = N_ ("Builds up over time; with a limit it gets a date"),
    [PLUMB_OUTCOME_UNRELATED] = N_ ("Does not follow the workloads"),
    [PLUMB_OUTCOME_CONSTANT] = N_ ("Never changed in the data"),
    [PLUMB_OUTCOME_TOO_FEW] = N_ ("Has too few values"),
    [PLUMB_OUTCOME_INDIRECT] = N_ ("Planned through a total or a percentile"),
    [PLUMB_OUTCOME_NO_LOG] = N_ ("Needs the scheduler’s log itself, to replay its jobs"),
    [PLUMB_OUTCOME_SHORT_LOG] = N_ ("The log is too short to replay its jobs"),
    [PLUMB_OUTCOME_UNEXPLAINED_WAITS] = N_ ("A replay of the jobs does not give their waits"),
    [PLUMB_OUTCOME_PART_OF_CLUSTER] =
        N_ ("Only a whole cluster’s size and wait are planned, from its submissions alone"),
    [PLUMB_OUTCOME_ENDED] = N_ ("Ended before the data does"),
    [PLUMB_OUTCOME_NEGATIVE] =
        N_ ("Negative values cannot be held against a limit until their sign is turned round"),
  };

  return reasons[outcome] != NULL ? _ (reasons[outcome]) : NULL;
}

const char *
plumb_word_unit (const PlumbMetric *metric)
{
  const char *unit = plumb_metric_get_unit (metric);

  return g_strcmp0 (unit, "cores") == 0 ? C_ ("unit of processor time", "cores") : unit;
}

char *
plumb_word_value (const PlumbTable *table, guint metric, double value)
{
  if (value == 1 && g_strcmp0 (plumb_metric_get_unit (&table->metrics[metric]), "cores") == 0)
    return g_strdup (C_ ("unit of processor time", "1 core"));

  return plumb_format_value (value, plumb_word_unit (&table->metrics[metric]));
}

char *
plumb_word_range (const PlumbTable *table, guint metric, double low, double high)
{
  g_autofree char *from = plumb_word_value (table, metric, low);
  g_autofree char *to = plumb_word_value (table, metric, high);
  char *from_unit = strchr (from, ' ');

  if (g_str_equal (from, to))
    return g_steal_pointer (&from);
  if (isinf (high))
    /* Translators: a range of values without an upper end. */
    return g_strdup_printf (_ ("%s or more"), from);
  if (from_unit != NULL && g_strcmp0 (from_unit, strchr (to, ' ')) == 0)
    *from_unit = '\0';

  /* Translators: a range of values. */
  return g_strdup_printf (_ ("%s to %s"), from, to);
}

char *
plumb_word_share (double share)
{
  return plumb_format_value (fabs (share) >= 0.1 ? round (100 * share) : round (1000 * share) / 10,
                             "%");
}

char *
plumb_word_miss (double share)
{
  g_autofree char *size = plumb_word_share (fabs (share));

  return g_strconcat (!isfinite (share) || round (1000 * share) == 0 ? ""
                      : share < 0                                    ? "−"
                                                                     : "+",
                      size, NULL);
}

char *
plumb_word_factor (double factor)
{
  g_autofree char *number = plumb_format_value (round (100 * factor) / 100, NULL);

  if (isinf (factor))
    return g_strdup (_ ("over 1000×"));

  return g_strconcat (number, isnan (factor) ? "" : "×", NULL);
}

char *
plumb_word_day (double seconds)
{
  g_autoptr (GDateTime) time =
      g_date_time_new_from_unix_local ((gint64) CLAMP (seconds, 0, MAX_DAY_SECONDS));

  /* Translators: a date, for g_date_time_format(). */
  return g_date_time_format (time, _ ("%-d %b %Y"));
}

char *
plumb_word_date (const PlumbPlan *plan, double months)
{
  guint years = (guint) (fmax (PLUMB_OUTLOOK_MONTHS, plan->scenario->horizon_months) / 12);

  if (isnan (months))
    return plumb_format_value (NAN, NULL);
  if (isinf (months))
    return g_strdup_printf (ngettext ("not in %u year", "not in %u years", years), years);
  if (months == 0)
    return g_strdup (_ ("at the start"));
  if (plan->model->table->has_clock)
    return plumb_word_day (plumb_plan_get_time (plan, months));

  return g_strdup_printf (_ ("in %.1f months"), months);
}

char *
plumb_word_run_out (const PlumbPlan *plan, const PlumbResource *resource)
{
  double months = resource->months.expected;
  g_autofree char *day = plumb_word_date (plan, months);
  g_autofree char *risky_day = plumb_word_date (plan, resource->months.cautious);
  g_autofree char *factor = plumb_word_factor (resource->factor.expected);

  if (plumb_resource_has_dated_risk (resource, plan))
    /* Translators: %s is a date. */
    return g_strdup_printf (resource->is_objective ? _ ("May break %s") : _ ("May run out %s"),
                            risky_day);
  if (resource->is_objective && months > 0 && isfinite (months) && plan->model->table->has_clock)
    /* Translators: %s is a date. */
    return g_strdup_printf (_ ("Breaks %s"), day);
  if (resource->is_objective && isfinite (resource->factor.expected))
    /* Translators: %s is a multiple of the forecast, such as “1.5×”. */
    return g_strdup_printf (_ ("Breaks at %s"), factor);

  if (months == 0)
    return g_strdup (_ ("Runs out at the start"));
  if (isfinite (months) && plan->model->table->has_clock)
    /* Translators: %s is a date. */
    return g_strdup_printf (_ ("Runs out %s"), day);
  if (isfinite (months))
    return g_strdup_printf (_ ("Runs out in %.1f months"), months);

  /* Translators: %s is a multiple of the forecast, such as “1.5×”. */
  return isfinite (resource->factor.expected) ? g_strdup_printf (_ ("Runs out at %s"), factor)
                                              : NULL;
}

static char *
word_unscaled_forecast (const PlumbPlan *plan, guint position)
{
  const PlumbWorkload *workload = &plan->model->workloads[position];
  const PlumbForecast *forecast = plumb_scenario_get_forecast (
      plan->scenario, plan->model->table->metrics[workload->metric].name);
  PlumbPeak peak = plumb_forecast_get_peak (forecast, workload);
  const char *percentile = peak != PLUMB_PEAK_MAX ? plumb_peak_names[peak] : NULL;
  double growth = 100 * plumb_trend_get_yearly_growth (&workload->trend);

  switch (forecast->kind)
    {
    case PLUMB_FORECAST_MULTIPLE:
      if (percentile == NULL)
        return g_strdup_printf (_ ("%g× its maximum"), forecast->amount);
      /* Translators: %s is a percentile, “p95” or “p99”. */
      return g_strdup_printf (_ ("%g× its %s"), forecast->amount, percentile);
    case PLUMB_FORECAST_GROWTH:
      if (percentile == NULL)
        return g_strdup_printf (_ ("%+g%% a month from its maximum"), forecast->amount);
      /* Translators: %s is a percentile, “p95” or “p99”. */
      return g_strdup_printf (_ ("%+g%% a month from its %s"), forecast->amount, percentile);
    case PLUMB_FORECAST_TREND:
      if (!plumb_trend_is_tested (&workload->trend))
        return g_strdup_printf (
            _ ("the trend, %+.0f%% in a year; so short a history may hide growth"), growth);
      if (percentile == NULL)
        return g_strdup_printf (_ ("the trend of its maximum, %+.0f%% in a year"), growth);
      /* Translators: %s is a percentile, “p95” or “p99”. */
      return g_strdup_printf (_ ("the trend of its %s, %+.0f%% in a year"), percentile, growth);
    case PLUMB_FORECAST_TABLE:
      return g_strdup_printf (
          ngettext ("a table of %u date", "a table of %u dates", forecast->dates->len),
          forecast->dates->len);
    case PLUMB_FORECAST_VALUE:
      break;
    }

  return g_strdup (_ ("a given value"));
}

char *
plumb_word_forecast (const PlumbPlan *plan, guint position)
{
  g_autofree char *forecast = word_unscaled_forecast (plan, position);

  if (plan->scenario->scale == 1)
    return g_steal_pointer (&forecast);

  /* Translators: %s is a forecast, such as “3× its p95”. */
  return g_strdup_printf (_ ("%s, times %g"), forecast, plan->scenario->scale);
}

char *
plumb_word_load (const PlumbPlan *plan, const char *const *names, double factor)
{
  guint workload = plan->model->workloads[0].metric;
  g_autofree char *multiple = plumb_word_factor (factor);
  g_autofree char *name = plumb_word_dup_name (plan->model->table, names, workload);
  g_autofree char *value =
      plumb_word_value (plan->model->table, workload, factor * plan->demand->values[0].value);

  if (isnan (factor))
    return g_steal_pointer (&multiple);
  if (plan->model->n_workloads > 1 || isinf (factor))
    /* Translators: %s is a multiple, such as “1.5×”. */
    return g_strdup_printf (_ ("%s this forecast"), multiple);

  return g_strconcat (name, " = ", value, NULL);
}

/* Planners name their units in the plural. */
static char *
word_one (const char *units)
{
  gboolean is_regular =
      g_str_has_suffix (units, "s") && !g_regex_match_simple ("(ss|[sxi]es|[cs]hes)$", units, 0, 0);

  return is_regular ? g_strdup_printf ("1 %.*s", (int) strlen (units) - 1, units)
                    : g_strconcat ("1 ", units, NULL);
}

char *
plumb_word_size (const PlumbPlan *plan, const PlumbResource *resource, double capacity)
{
  const PlumbLimit *limit = &resource->limit;
  double n_units = limit->unit_size > 0 ? capacity / limit->unit_size : NAN;
  g_autofree char *count = plumb_format_value (n_units, NULL);
  g_autofree char *unit = plumb_word_value (plan->model->table, resource->metric, limit->unit_size);

  if (!(fabs (n_units - round (n_units)) < 1e-6))
    return plumb_word_value (plan->model->table, resource->metric, capacity);
  if (g_strcmp0 (limit->unit_name, PLUMB_NODES_UNIT) == 0)
    return g_strdup_printf (ngettext ("%'.0f node", "%'.0f nodes", MIN (round (n_units), G_MAXINT)),
                            n_units);
  if (limit->unit_name != NULL && round (n_units) == 1)
    return word_one (limit->unit_name);
  if (limit->unit_name != NULL)
    return g_strconcat (count, " ", limit->unit_name, NULL);
  if (plumb_capacity_model_get_census (plan->model, resource->metric) != NULL)
    return g_strdup_printf (ngettext ("%s replica", "%s replicas", MIN (round (n_units), G_MAXINT)),
                            count);

  return limit->unit_size == 1 || (limit->unit_size == capacity && capacity == resource->installed)
             ? plumb_word_value (plan->model->table, resource->metric, capacity)
             : g_strconcat (count, " × ", unit, NULL);
}

/* @growth is a multiple of today's size. */
static char *
word_relative_size (double growth)
{
  g_autofree char *factor = plumb_word_factor (fmax (growth, LEAST_GROWTH));

  /* Translators: %s is a multiple, such as “1.5×”. */
  return g_strdup_printf (_ ("%s its size"), factor);
}

/* NULL if there is no shortfall that the data could measure. */
static char *
word_grown_size (const PlumbPlan *plan, const PlumbResource *resource)
{
  if (!(resource->recommended > resource->planned))
    return NULL;

  return plumb_resource_is_relative (resource, plan) && resource->recommended > resource->installed
             ? word_relative_size (resource->recommended / resource->installed)
             : plumb_word_size (plan, resource, resource->recommended);
}

static char *
advise_on_objective (const PlumbPlan *plan,
                     const char *const *names,
                     const PlumbResource *objective)
{
  gboolean has_cause = objective->cause != PLUMB_NO_METRIC;
  const PlumbResource *cause = has_cause ? plumb_plan_get_resource (plan, objective->cause) : NULL;
  g_autofree char *size = NULL, *name = NULL;

  if (isinf (objective->cause_growth))
    return g_strdup (_ ("Missed even without load"));
  if (cause != NULL)
    size = word_grown_size (plan, cause);
  else if (objective->cause_growth > 1)
    size = word_relative_size (objective->cause_growth);
  if (size == NULL)
    return NULL;

  if (!has_cause)
    /* Translators: %s is a size, such as “1.5× its size”. */
    return g_strdup_printf (_ ("Grow what serves it to %s"), size);

  name = plumb_word_dup_name (plan->model->table, names, objective->cause);

  /* Translators: a resource, and a size such as “5 replicas”. */
  return g_strdup_printf (_ ("Grow %s to %s"), name, size);
}

char *
plumb_word_advice (const PlumbPlan *plan, const char *const *names, const PlumbResource *resource)
{
  g_autofree char *size = NULL;

  if (resource->verdict == PLUMB_VERDICT_OVERSIZED)
    {
      size = plumb_word_size (plan, resource, resource->recommended);
      return g_strdup_printf (_ ("Could shrink to %s"), size);
    }

  if (resource->verdict > PLUMB_VERDICT_AT_RISK)
    return NULL;
  if (resource->is_objective)
    return advise_on_objective (plan, names, resource);

  size = word_grown_size (plan, resource);

  return size != NULL ? g_strdup_printf (_ ("Grow to %s"), size) : NULL;
}

char *
plumb_word_use (const PlumbResource *resource)
{
  g_autofree char *share = plumb_word_share (resource->need.value / resource->limit.capacity);
  const char *verdict = plumb_word_verdict (resource->verdict);

  return isnan (resource->need.value) ? g_strdup (verdict)
                                      : g_strjoin (" · ", share, verdict, NULL);
}

/* The significant digits to show of @intercept: four, or more if it is so large that rounding it
 * would hide how much @metric varies. */
static int
count_digits (double intercept, const PlumbMetric *metric)
{
  return (int) fmin (fmax (ceil (log10 (fabs (intercept) / metric->deviation)) + 1, 4),
                     DBL_DECIMAL_DIG);
}

typedef struct
{
  const PlumbTable *table;
  const char *const *names;
} Naming;

static void
append_name (GString *text, const char *name, gconstpointer data)
{
  const Naming *naming = data;

  plumb_word_append_name (text, naming->table, naming->names,
                          plumb_table_find (naming->table, name));
}

static gboolean
is_negligible (const PlumbFormulaTerm *term, const PlumbTable *table, const PlumbMetric *response)
{
  const double size =
      term->kind == PLUMB_FORMULA_INPUT ? table->metrics[term->metric].deviation : 1;

  return fabs (term->coefficient) * size < NEGLIGIBLE_TERM_SHARE * response->deviation
         && (term->kind == PLUMB_FORMULA_INPUT || term->kind == PLUMB_FORMULA_CONSTANT);
}

char *
plumb_word_formula (const PlumbCapacityModel *model,
                    const char *const *names,
                    guint metric,
                    const char *separator)
{
  const PlumbFit *fit = &model->fits[metric];
  const PlumbMetric *target = &model->table->metrics[metric];
  PlumbFormula formula;
  double intercept = 0;
  GString *text;

  /* A bend in several workloads has no formula. */
  if (fit->outcome != PLUMB_OUTCOME_FOLLOWS || (!isnan (fit->knee_value) && isnan (fit->knee_load)))
    return NULL;

  formula = plumb_relation_get_formula (fit->relation, model->table);
  for (const PlumbFormulaTerm *term = formula.terms; term < formula.terms + formula.n_terms; term++)
    if (term->kind == PLUMB_FORMULA_CONSTANT && !is_negligible (term, model->table, target))
      intercept = term->coefficient;

  text = g_string_new (NULL);
  plumb_word_append_name (text, model->table, names, metric);
  g_string_append_printf (text, " = %s%.*g", intercept < 0 ? "−" : "",
                          count_digits (intercept, target), fabs (intercept));
  for (const PlumbFormulaTerm *term = formula.terms; term < formula.terms + formula.n_terms; term++)
    if (term->kind != PLUMB_FORMULA_CONSTANT && !is_negligible (term, model->table, target))
      {
        g_string_append_printf (text, "%s%s %.4g", separator, term->coefficient < 0 ? "−" : "+",
                                fabs (term->coefficient));
        plumb_formula_term_append (term, text, model->table, append_name,
                                   &(Naming){ model->table, names });
      }

  return g_string_free (text, FALSE);
}

char *
plumb_word_route (const PlumbCapacityModel *model, const char *const *names, guint metric)
{
  g_autoptr (GArray) links = plumb_capacity_model_get_route (model, metric);
  guint first = links->len - MIN (links->len, MAX_WORDED_LINKS);
  GString *text = g_string_new (first > 0 ? "…" : "");

  for (guint i = first; i < links->len; i++)
    {
      const PlumbRouteLink *link = &g_array_index (links, PlumbRouteLink, i);
      g_autoptr (GString) name =
          plumb_word_append_name (g_string_new (NULL), model->table, names, link->metric);
      g_autoptr (GString) sources = g_string_new (NULL);

      for (guint j = 0; j < link->n_sources; j++)
        plumb_word_append_name (g_string_append (sources, j > 0 ? ", " : ""), model->table, names,
                                link->sources[j]);

      g_string_append (text, text->len > 0 ? "\n" : "");
      g_string_append_printf (
          text, link->invariant != NULL ? _ ("%s → %s (invariant)") : _ ("%s → %s (direct fit)"),
          sources->str, name->str);
    }

  return g_string_free (text, FALSE);
}

char *
plumb_word_backtest_error (const PlumbBacktest *backtest, guint metric)
{
  double error = backtest != NULL ? backtest->results[metric].error : NAN;

  return isnan (error) ? NULL : plumb_word_miss (error);
}
