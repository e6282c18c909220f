/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-cluster-words.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "present/text/plumb-plan-words.h"

#define ROUNDING_SHARE 1e-9

static char *
word_wait (double seconds)
{
  return plumb_format_duration (seconds < 60 ? round (seconds) : 60 * round (seconds / 60));
}

/* In whole units, where the cluster has them. */
static char *
word_cores (const PlumbPlan *plan, double cores)
{
  const guint metric = plan->model->cluster_metrics[PLUMB_CLUSTER_CORES];
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  const double unit =
      resource != NULL && resource->limit.unit_size > 0 ? resource->limit.unit_size : 1;

  cores = unit * fmax (ceil (cores / unit - ROUNDING_SHARE), 1);

  return resource != NULL ? plumb_word_size (plan, resource, cores)
                          : plumb_word_value (plan->model->table, metric, cores);
}

static const PlumbReplayedPartition *
find_busiest (const PlumbJobReplay *replay)
{
  const PlumbReplayedPartition *busiest = replay->partitions;

  for (guint i = 1; i < replay->n_partitions; i++)
    if (replay->partitions[i].table.bare_utilisation > busiest->table.bare_utilisation)
      busiest = &replay->partitions[i];

  return busiest;
}

static char *
tell_wait (const PlumbPlan *plan, double factor, const char *load)
{
  const PlumbJobReplay *replay = plan->model->replay;
  const double seconds = plan->estimates[plan->model->cluster_metrics[PLUMB_CLUSTER_WAIT]].value;
  g_autofree char *size = word_cores (plan, plan->cluster.planned_cores);
  g_autofree char *seen = word_wait (replay->seen_wait);
  g_autofree char *wait = NULL;

  if (isnan (seconds)
      && !plumb_allocation_is_overloaded (replay, factor,
                                          plumb_cluster_plan_get_size (&plan->cluster)))
    /* Translators: a multiple such as “1.5×”, a size such as “64 nodes”, and a duration. */
    return g_strdup_printf (_ ("With %s the jobs on %s, the cluster is so full that "
                               "the queue may grow without end; in the log the mean wait was %s."),
                            load, size, seen);
  if (isnan (seconds) && replay->n_partitions > 1)
    /* Translators: a multiple such as “1.5×”, a size such as “64 nodes”, names of queues, and a
     * duration. */
    return g_strdup_printf (
        _ ("With %s the jobs on %s, the queue for “%s” grows without end; in the log the mean wait was %s."),
        load, size, find_busiest (replay)->name, seen);
  if (isnan (seconds))
    /* Translators: a multiple such as “1.5×”, a size such as “64 nodes”, and a duration. */
    return g_strdup_printf (
        _ ("With %s the jobs on %s, the queue grows without end; in the log the mean wait was %s."),
        load, size, seen);

  wait = word_wait (seconds);

  /* Translators: a multiple such as “1.5×”, a size such as “64 nodes”, and two durations. */
  return g_strdup_printf (_ ("With %s the jobs on %s, the mean wait is %s; in the log it was %s."),
                          load, size, wait, seen);
}

static char *
tell_size (const PlumbPlan *plan)
{
  const PlumbEstimate *need = &plan->estimates[plan->model->cluster_metrics[PLUMB_CLUSTER_CORES]];
  g_autofree char *objective = word_wait (plan->cluster.objective_seconds);
  g_autofree char *expected = word_cores (plan, need->value);
  g_autofree char *cautious = word_cores (plan, need->cautious);

  if (!plumb_cluster_plan_can_keep_wait (&plan->cluster))
    /* Translators: a duration. */
    return g_strdup_printf (
        _ ("No size keeps it within %s, since jobs wait longer even for idle nodes."), objective);

  /* Translators: a duration, and two sizes such as “64 nodes”. */
  return g_strdup_printf (_ ("Keeping it within %s takes %s, or %s to be safe."), objective,
                          expected, cautious);
}

static char *
tell_refusal (const PlumbJobReplay *replay)
{
  g_autofree char *period = plumb_format_duration (replay->period_seconds);
  g_autofree char *needed = plumb_format_duration (
      ceil (replay->needed_seconds / PLUMB_SECONDS_PER_DAY) * PLUMB_SECONDS_PER_DAY);
  g_autofree char *seen = word_wait (replay->seen_wait);
  g_autofree char *replayed = word_wait (replay->replayed_wait);

  if (replay->verdict == PLUMB_REPLAY_TOO_SHORT)
    /* Translators: two durations. */
    return g_strdup_printf (
        _ ("The log cannot say how long more jobs would wait: it covers %s, and a replay of its "
           "jobs needs at least %s."),
        period, needed);

  if (replay->verdict == PLUMB_REPLAY_OTHER_TIMES)
    /* Translators: a duration. */
    return g_strdup_printf (
        _ ("The log cannot say how long more jobs would wait: its jobs waited %s on average, but "
           "not when a replay runs out of room. Quotas, dependencies or an outage may have held them."),
        seen);

  /* Translators: two durations. */
  return g_strdup_printf (
      _ ("The log cannot say how long more jobs would wait: its jobs waited %s on average, and %s "
         "in a replay. Quotas, dependencies or priorities may decide rather than room."),
      seen, replayed);
}

/* By Little's law, which holds whatever the scheduler does. */
static char *
tell_work (const PlumbPlan *plan, double factor, const char *load)
{
  const guint metric = plan->model->cluster_metrics[PLUMB_CLUSTER_CORES];
  const double cores = factor * plan->model->replay->busy_cores;
  g_autofree char *amount = plumb_word_value (plan->model->table, metric, round (cores));
  g_autofree char *share = plumb_word_share (cores / plan->cluster.planned_cores);
  g_autofree char *size = word_cores (plan, plan->cluster.planned_cores);

  if (plan->model->replay->lacks_jobs)
    /* Translators: a multiple such as “1.5×”, “300 cores”, a percentage, and a size such as “64
     * nodes”. */
    return g_strdup_printf (_ ("On average, %s the jobs keep at least %s busy, which is %s of %s."),
                            load, amount, share, size);

  /* Translators: a multiple such as “1.5×”, “300 cores”, a percentage, and a size such as “64
   * nodes”. */
  return g_strdup_printf (_ ("On average, %s the jobs keep %s busy, which is %s of %s."), load,
                          amount, share, size);
}

/* What can be said of the size without a replay. NULL if the work fits. */
static char *
tell_least_size (const PlumbPlan *plan, double factor)
{
  const double cores = factor * plan->model->replay->busy_cores;
  g_autofree char *size = word_cores (plan, cores);

  return cores > plan->cluster.planned_cores
             /* Translators: a size such as “64 nodes”. */
             ? g_strdup_printf (_ ("Even with no core idle, that takes %s."), size)
             : NULL;
}

char *
plumb_describe_cluster (const PlumbPlan *plan)
{
  const PlumbJobReplay *replay = plan->model->replay;
  g_autofree char *load = NULL, *first = NULL, *second = NULL, *third = NULL;
  double factor;

  if (replay == NULL)
    return NULL;

  factor = plumb_cluster_plan_get_load (&plan->cluster, &plan->demand->load);
  load = plumb_word_factor (factor);
  first = replay->verdict == PLUMB_REPLAY_HOLDS ? tell_wait (plan, factor, load)
                                                : tell_refusal (replay);
  second =
      replay->verdict == PLUMB_REPLAY_HOLDS ? tell_size (plan) : tell_work (plan, factor, load);
  third = replay->verdict == PLUMB_REPLAY_HOLDS ? NULL : tell_least_size (plan, factor);

  return g_strjoin (" ", first, second, third, NULL);
}

static void
tell_partitions (const PlumbPlan *plan, double factor, GPtrArray *sentences)
{
  const PlumbJobReplay *replay = plan->model->replay;
  const PlumbAllocation needed =
      plumb_allocate_for_wait (replay, factor, plan->cluster.objective_seconds);

  for (guint i = 0; i < replay->n_partitions; i++)
    {
      const PlumbReplayedPartition *partition = &replay->partitions[i];
      const double n_nodes = ceil (needed.sizes[i] * partition->n_nodes - ROUNDING_SHARE);

      if (n_nodes > partition->n_nodes)
        /* Translators: names of queues, and two numbers of nodes. */
        g_ptr_array_add (sentences,
                         g_strdup_printf (_ ("The nodes of “%s” grow from %'u to %'.0f."),
                                          partition->name, partition->n_nodes, n_nodes));
    }
}

static void
tell_cores (const PlumbPlan *plan, GPtrArray *sentences)
{
  const PlumbJobReplay *replay = plan->model->replay;
  const double factor = plumb_cluster_plan_get_load (&plan->cluster, &plan->demand->load);
  g_autofree char *load = plumb_word_factor (factor);
  g_autofree char *seen = word_cores (plan, replay->size.cores - 1);

  if (replay->n_partitions > 1)
    tell_partitions (plan, factor, sentences);
  g_ptr_array_add (sentences, tell_work (plan, factor, load));
  if (replay->is_full && plan->cluster.installed_cores > 1.05 * replay->size.cores)
    /* Translators: a size such as “64 nodes”. */
    g_ptr_array_add (sentences,
                     g_strdup_printf (_ ("Jobs waited although they only ever ran on %s, "
                                         "so the rest counts as not theirs."),
                                      seen));
}

void
plumb_describe_replay (const PlumbPlan *plan, guint metric, GPtrArray *sentences)
{
  const PlumbCapacityModel *model = plan->model;
  g_autofree char *objective = NULL;
  guint n_weeks;

  if (model->fits[metric].outcome != PLUMB_OUTCOME_REPLAYED)
    return;

  objective = word_wait (plan->cluster.objective_seconds);
  n_weeks = (guint) round (model->replay->period_seconds / PLUMB_SECONDS_PER_DAY / 7);
  if (metric == model->cluster_metrics[PLUMB_CLUSTER_WAIT])
    g_ptr_array_add (
        sentences,
        g_strdup_printf (ngettext ("The mean over all jobs, from a replay of %u week of the log.",
                                   "The mean over all jobs, from a replay of %u weeks of the log.",
                                   n_weeks),
                         n_weeks));
  else if (!plumb_cluster_plan_can_keep_wait (&plan->cluster))
    g_ptr_array_add (sentences, g_strdup (_ ("This is what leaves no job waiting for room.")));
  else
    /* Translators: a duration. */
    g_ptr_array_add (
        sentences, g_strdup_printf (_ ("This is what keeps the mean wait within %s."), objective));

  if (metric == model->cluster_metrics[PLUMB_CLUSTER_CORES])
    tell_cores (plan, sentences);
}

char *
plumb_describe_replay_assumptions (const PlumbPlan *plan)
{
  const PlumbJobReplay *replay = plan->model->replay;
  g_autofree char *seen = NULL, *replayed = NULL;

  if (replay == NULL || replay->verdict != PLUMB_REPLAY_HOLDS)
    return NULL;

  seen = word_wait (replay->seen_wait);
  replayed = word_wait (replay->replayed_wait);

  /* Translators: two durations. */
  return g_strdup_printf (
      _ ("The log’s jobs waited %s on average, and %s in a calibrated replay. More jobs are like them, and come at the same hours of the week, however long they wait. Nodes are added where jobs wait longest, and are like those there."),
      seen, replayed);
}
