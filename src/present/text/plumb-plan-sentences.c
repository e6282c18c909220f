/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-plan-sentences.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "metrics/series/plumb-labels.h"
#include "metrics/services/plumb-repeats.h"
#include "present/text/plumb-cluster-words.h"
#include "present/text/plumb-demand-words.h"
#include "present/text/plumb-fit-sentences.h"
#include "present/text/plumb-plan-words.h"

#define WEAK_FIT_SHARE 0.5

static void add_sentence (GPtrArray *sentences, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_sentence (GPtrArray *sentences, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (sentences, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static GStrv
finish (GPtrArray *sentences)
{
  g_ptr_array_add (sentences, NULL);

  return (GStrv) g_ptr_array_free (sentences, FALSE);
}

static char *
join (GPtrArray *sentences)
{
  g_auto (GStrv) all = finish (sentences);

  return g_strjoinv (" ", all);
}

static char *
tell_first (const PlumbPlan *plan, const char *const *names, const PlumbResource *first)
{
  double months = first->months.expected;
  g_autofree char *name = plumb_word_dup_name (plan->model->table, names, first->metric);
  g_autofree char *day = plumb_word_date (plan, months);
  g_autofree char *factor = plumb_word_factor (first->factor.expected);

  if (months == 0)
    return g_strdup_printf (_ ("%s is over its target from the start of the plan."), name);
  if (isfinite (months) && plan->model->table->has_clock)
    /* Translators: a resource and a date. */
    return g_strdup_printf (_ ("First to run out: %s, on %s."), name, day);
  if (isfinite (months))
    return g_strdup_printf (_ ("First to run out: %s, in %.1f months."), name, months);
  if (isfinite (first->factor.expected))
    /* Translators: a resource, and a multiple such as “1.5×”. */
    return g_strdup_printf (_ ("First to run out: %s, at %s this forecast."), name, factor);

  return NULL;
}

/* Of the resources at risk, the one that may run out soonest within the horizon, or NULL. */
static const PlumbResource *
find_first_risk (const PlumbPlan *plan)
{
  const PlumbResource *first = NULL;

  for (guint i = 0; i < plan->resources->len; i++)
    {
      const PlumbResource *resource = &g_array_index (plan->resources, PlumbResource, i);

      if (plumb_resource_has_dated_risk (resource, plan)
          && (first == NULL || resource->months.cautious < first->months.cautious))
        first = resource;
    }

  return first;
}

/* An expected date alone would reassure where the cautious one is months sooner. */
static void
tell_run_outs (GPtrArray *sentences, const PlumbPlan *plan, const char *const *names)
{
  const PlumbResource *first = plumb_plan_find_first_to_run_out (plan);
  const PlumbResource *risk = find_first_risk (plan);
  const gboolean is_short = first->verdict == PLUMB_VERDICT_SHORT;
  char *expected = risk == NULL || is_short ? tell_first (plan, names, first) : NULL;
  g_autofree char *name = NULL, *day = NULL, *expected_day = NULL;

  if (expected != NULL)
    g_ptr_array_add (sentences, expected);
  if (risk == NULL)
    return;

  name = plumb_word_dup_name (plan->model->table, names, risk->metric);
  day = plumb_word_date (plan, risk->months.cautious);
  expected_day = plumb_word_date (plan, first->months.expected);
  if (!is_short)
    /* Translators: a resource and a date. */
    add_sentence (sentences, _ ("First that may run out: %s, on %s."), name, day);
  else if (risk->months.cautious < first->months.expected && !g_str_equal (day, expected_day))
    /* Translators: a resource and a date. */
    add_sentence (sentences,
                  risk->is_objective ? _ ("%s may break sooner, on %s.")
                                     : _ ("%s may run out sooner, on %s."),
                  name, day);
}

static void
tell_verdicts (GPtrArray *sentences, const PlumbPlan *plan)
{
  guint counts[PLUMB_N_VERDICTS] = { 0 }, n = plan->resources->len, count;

  for (guint i = 0; i < n; i++)
    counts[g_array_index (plan->resources, PlumbResource, i).verdict]++;

  if (!plan->demand->load.is_seen)
    add_sentence (sentences,
                  _ ("These workloads always moved together, so the data cannot say what "
                     "another mix needs. Keep their ratio, or give only one of them."));
  else if (n == 0)
    add_sentence (sentences, _ ("Set limits to see what runs out first."));
  else if (n == 1 && counts[PLUMB_VERDICT_SHORT] == 1)
    add_sentence (sentences, _ ("The one resource with a limit falls short."));
  else if ((count = counts[PLUMB_VERDICT_SHORT]) > 0)
    add_sentence (
        sentences,
        ngettext ("%u of %u resources falls short.", "%u of %u resources fall short.", count),
        count, n);
  else if (counts[PLUMB_VERDICT_AT_RISK] + counts[PLUMB_VERDICT_UNKNOWN] == 0)
    add_sentence (sentences, _ ("Every resource with a limit has room."));

  if ((count = counts[PLUMB_VERDICT_AT_RISK]) > 0)
    add_sentence (sentences,
                  ngettext ("%u resource is at risk.", "%u resources are at risk.", count), count);
  if ((count = counts[PLUMB_VERDICT_UNKNOWN]) > 0 && plan->demand->load.is_seen)
    add_sentence (sentences,
                  ngettext ("For %u resource the data cannot say.",
                            "For %u resources the data cannot say.", count),
                  count);
}

static gboolean
has_only_cluster (const PlumbPlan *plan)
{
  for (guint i = 0; i < plan->resources->len; i++)
    if (!plumb_cluster_has_metric (
            plan->model->table->metrics[g_array_index (plan->resources, PlumbResource, i).metric]
                .name))
      return FALSE;

  return plan->model->replay != NULL;
}

char *
plumb_describe_headline (const PlumbPlan *plan, const char *const *names)
{
  GPtrArray *sentences = g_ptr_array_new ();
  const gboolean is_told = has_only_cluster (plan);

  if (plan->model->replay != NULL)
    g_ptr_array_add (sentences, plumb_describe_cluster (plan));
  if (!is_told)
    tell_verdicts (sentences, plan);
  if (plan->resources->len > 0 && (!is_told || plan->is_dated))
    tell_run_outs (sentences, plan, names);

  return join (sentences);
}

char *
plumb_describe_window (const PlumbTable *table)
{
  g_autofree char *duration = plumb_format_duration (table->window_rows * table->step_seconds);

  if (!table->has_clock)
    return g_strdup_printf (ngettext ("Values and peaks are averaged over %u row.",
                                      "Values and peaks are averaged over %u rows.",
                                      table->window_rows),
                            table->window_rows);

  /* Translators: %s is a duration, such as “5 min”. */
  return g_strdup_printf (_ ("Values and peaks are averaged over %s."), duration);
}

char *
plumb_describe_reach (const PlumbPlan *plan)
{
  g_autofree char *reach = plumb_word_factor (plan->reach);

  if (plan->reach <= 1)
    return g_strdup (_ ("No workload exceeds the most that was observed."));

  /* Translators: %s is a multiple, such as “1.5×”. */
  return g_strdup_printf (_ ("The forecast reaches %s the highest load that was observed."), reach);
}

char *
plumb_describe_backtest (const PlumbBacktest *backtest)
{
  g_autofree char *ratio = plumb_word_factor (backtest->load_ratio);
  g_autofree char *error = plumb_word_share (backtest->median_error);
  g_autofree char *coverage = plumb_word_share (backtest->coverage);
  GPtrArray *sentences;

  if (backtest->n_tested == 0)
    return g_strdup (_ ("The quiet rows alone gave no estimate that could be tested."));

  sentences = g_ptr_array_new ();
  add_sentence (
      sentences,
      ngettext ("Fitted on the quiet rows and tested on the busiest, %u metric had an error "
                "of %s, and %s of its busy values lay inside their ranges.",
                "Fitted on the quiet rows and tested on the busiest, %u metrics had a median "
                "error of %s, and %s of the busy values lay inside their ranges.",
                backtest->n_tested),
      backtest->n_tested, error, coverage);
  if (!isnan (backtest->load_ratio))
    /* Translators: %s is a multiple, such as “1.5×”. */
    add_sentence (sentences, _ ("The busy rows had %s the load of the quiet ones."), ratio);

  return join (sentences);
}

static void
tell_fit (GPtrArray *sentences, const PlumbTable *table, guint metric, const PlumbFit *fit)
{
  g_autofree char *spike = plumb_word_value (table, metric, fit->spike);
  g_autofree char *explained = plumb_word_share (fit->explained);

  if (fit->n_spikes == 1)
    add_sentence (sentences, _ ("Spiked once, by %s."), spike);
  else if (fit->n_spikes > 1)
    add_sentence (
        sentences,
        ngettext ("Spiked %u time, by %s.", "Spiked %u times, by up to %s.", fit->n_spikes),
        fit->n_spikes, spike);
  if (fit->outcome == PLUMB_OUTCOME_FOLLOWS && fit->explained < WEAK_FIT_SHARE)
    add_sentence (sentences, _ ("The workloads explain only %s of its variation."), explained);
  if (fit->drift.is_rising)
    g_ptr_array_add (sentences, plumb_describe_rise (table, metric, fit));
}

char *
plumb_describe_alive (const PlumbCensus *census)
{
  GPtrArray *sentences = g_ptr_array_new ();

  add_sentence (sentences,
                ngettext ("%u replica is alive at the end of the data.",
                          "%u replicas are alive at the end of the data.", census->n_alive),
                census->n_alive);
  if (census->n_most_at_once > census->n_alive)
    add_sentence (
        sentences,
        ngettext ("Up to %u ran at once.", "Up to %u ran at once.", census->n_most_at_once),
        census->n_most_at_once);

  return join (sentences);
}

char *
plumb_describe_repeats (const PlumbTable *table, const PlumbCensus *census)
{
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *sentences = g_ptr_array_new ();

  for (guint i = census->replicas->len - census->n_repeats; i < census->replicas->len; i++)
    {
      const PlumbReplica *repeat = plumb_census_get (census, i);
      char *family = plumb_labels_get_family (table->metrics[repeat->metric].name);
      g_autofree char *name = plumb_repeats_name (table, repeat->metric, repeat->original);
      g_autofree char *original = plumb_repeats_name (table, repeat->original, repeat->metric);

      if (g_hash_table_add (told, family))
        /* Translators: both are names of metrics. */
        add_sentence (sentences,
                      _ ("“%s” is left out of the sum, because it measures the same as “%s”."),
                      name, original);
    }

  return join (sentences);
}

GStrv
plumb_describe_caveats (const PlumbPlan *plan, guint metric)
{
  GPtrArray *sentences = g_ptr_array_new ();
  const PlumbTable *table = plan->model->table;
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  const PlumbCensus *census = plumb_capacity_model_get_census (plan->model, metric);
  char *risk = resource != NULL ? plumb_describe_event_risk (plan, resource) : NULL;

  if (census != NULL && census->n_alive + census->n_repeats < census->replicas->len)
    g_ptr_array_add (sentences, plumb_describe_alive (census));
  if (census != NULL && census->n_repeats > 0)
    g_ptr_array_add (sentences, plumb_describe_repeats (table, census));
  if (risk != NULL)
    g_ptr_array_add (sentences, risk);
  plumb_describe_replay (plan, metric, sentences);
  plumb_describe_fit (plan->model, metric, sentences);
  tell_fit (sentences, table, metric, &plan->model->fits[metric]);
  if (resource != NULL
      && plumb_plan_get_past_need (plan, metric) >= plumb_resource_get_usable (resource))
    add_sentence (sentences, _ ("Its observed peak has already reached the target."));
  if (resource != NULL && resource->is_steady)
    add_sentence (sentences, _ ("Steady: even if load caused all of its variation, it would stay "
                                "within half its target."));
  if (resource != NULL && plan->is_pooled[metric] && resource->need.cautious < resource->need.high)
    add_sentence (sentences, _ ("Sized for its busiest hour. The range is for single rows, which "
                                "the room above the target must absorb."));
  if (plan->shares[metric] < 1)
    add_sentence (sentences, _ ("Shares its work with the added replicas."));
  if (plan->shares[metric] > 1)
    add_sentence (sentences, _ ("Takes its share of the work of the lost replicas."));

  return finish (sentences);
}

static void
tell_data (GPtrArray *sentences, const PlumbTable *table)
{
  g_autofree char *from = plumb_format_time (table->start_seconds);
  g_autofree char *to = plumb_format_time (plumb_table_get_time (table, table->n_rows - 1));
  g_autofree char *window = plumb_describe_window (table);

  if (table->has_clock)
    add_sentence (sentences, _ ("The data runs from %s to %s."), from, to);
  add_sentence (sentences, "%s %s", window, _ ("Shorter bursts can be higher."));
}

static void
tell_ended (GPtrArray *sentences, const PlumbCapacityModel *model)
{
  guint n_ended = 0;

  for (guint i = 0; i < model->table->n_metrics; i++)
    n_ended += model->fits[i].outcome == PLUMB_OUTCOME_ENDED;

  if (n_ended > 0)
    add_sentence (
        sentences,
        ngettext ("%u metric ended before the data does, and is not counted as a resource.",
                  "%u metrics ended before the data does, and are not counted as resources.",
                  n_ended),
        n_ended);
}

static void
tell_horizon (GPtrArray *sentences, const PlumbPlan *plan)
{
  double months = plan->scenario->horizon_months;
  g_autofree char *day = plumb_word_day (plumb_plan_get_time (plan, months));
  g_autofree char *horizon =
      plan->model->table->has_clock
          ? g_strdup_printf (_ ("The horizon is %s."), day)
          : g_strdup_printf (ngettext ("The horizon is %g month ahead.",
                                       "The horizon is %g months ahead.", (gulong) ceil (months)),
                             months);

  add_sentence (
      sentences, "%s %s", horizon,
      plan->is_dated
          ? _ ("Needs are the highest up to then.")
          : _ ("The forecast has no dates, but what grows with time is carried on to then."));
}

GStrv
plumb_describe_assumptions (const PlumbPlan *plan)
{
  GPtrArray *sentences = g_ptr_array_new ();
  const PlumbScenario *scenario = plan->scenario;
  char *replay = plumb_describe_replay_assumptions (plan);

  tell_data (sentences, plan->model->table);
  tell_ended (sentences, plan->model);
  g_ptr_array_add (sentences, plumb_describe_reach (plan));
  tell_horizon (sentences, plan);
  if (scenario->lost_pool != NULL)
    add_sentence (sentences,
                  ngettext ("The pool “%s” has lost %u replica, and the others share its work.",
                            "The pool “%s” has lost %u replicas, and the others share their work.",
                            scenario->n_lost),
                  scenario->lost_pool, scenario->n_lost);

  if (replay != NULL)
    g_ptr_array_add (sentences, replay);
  add_sentence (sentences,
                _ ("All workloads peak together, and each unit of work costs what it did "
                   "in the data. New software, hardware or caching would change that."));
  add_sentence (sentences,
                _ ("Ranges are at 95%%. A cautious figure takes the top of the range, or "
                   "more if a spike, a recurring task or an event calls for it."));
  add_sentence (sentences, _ ("Recommended sizes keep both the cautious need and the observed peak "
                              "within the target. Demand over 100%% is shown as it is."));

  return finish (sentences);
}
