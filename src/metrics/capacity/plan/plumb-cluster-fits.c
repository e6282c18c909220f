/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A cluster's metrics may well pass for following its submissions, since they share the hours of
 * the day. Such a fit says nothing about more jobs, so it makes way for the replay. */

#include "config.h"

#include "metrics/capacity/plan/plumb-cluster-fits.h"

#include "metrics/relations/fit/plumb-fit.h"

/* Those of a cluster's metrics that are given, and how many of them count submissions. */
static guint
count_given (const GArray *fits, const PlumbTable *table, guint *n_submissions)
{
  guint n_given = 0;

  *n_submissions = 0;
  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (g_array_index (fits, PlumbFit, metric).outcome == PLUMB_OUTCOME_GIVEN
        && plumb_cluster_has_metric (table->metrics[metric].name))
      {
        n_given++;
        *n_submissions += g_str_has_prefix (table->metrics[metric].name,
                                            plumb_cluster_metric_names[PLUMB_CLUSTER_SUBMITTED]);
      }

  return n_given;
}

static PlumbOutcome
judge (const PlumbJobReplay *replay)
{
  return replay->verdict == PLUMB_REPLAY_HOLDS       ? PLUMB_OUTCOME_REPLAYED
         : replay->verdict == PLUMB_REPLAY_TOO_SHORT ? PLUMB_OUTCOME_SHORT_LOG
                                                     : PLUMB_OUTCOME_UNEXPLAINED_WAITS;
}

void
plumb_cluster_find_metrics (const PlumbTable *table, guint *metrics)
{
  for (guint i = 0; i < PLUMB_N_CLUSTER_METRICS; i++)
    metrics[i] = plumb_table_find (table, plumb_cluster_metric_names[i]);
}

gboolean
plumb_cluster_fits_replace (GArray *fits,
                            const PlumbTable *table,
                            const guint *metrics,
                            const PlumbJobReplay *replay)
{
  const guint submitted = metrics[PLUMB_CLUSTER_SUBMITTED];
  const gboolean has_jobs = replay != NULL && replay->size.cores > 0
                            && metrics[PLUMB_CLUSTER_CORES] != PLUMB_NO_METRIC
                            && metrics[PLUMB_CLUSTER_WAIT] != PLUMB_NO_METRIC;
  guint n_submissions;
  const gboolean is_whole =
      count_given (fits, table, &n_submissions) == 1 && submitted != PLUMB_NO_METRIC
      && g_array_index (fits, PlumbFit, submitted).outcome == PLUMB_OUTCOME_GIVEN;

  for (guint metric = 0; metric < table->n_metrics && n_submissions > 0; metric++)
    {
      PlumbFit *fit = &g_array_index (fits, PlumbFit, metric);
      const gboolean is_answered =
          metric == metrics[PLUMB_CLUSTER_CORES] || metric == metrics[PLUMB_CLUSTER_NODES]
          || metric == metrics[PLUMB_CLUSTER_GPUS] || metric == metrics[PLUMB_CLUSTER_WAIT];

      if (fit->outcome == PLUMB_OUTCOME_GIVEN
          || !plumb_cluster_has_metric (table->metrics[metric].name))
        continue;

      plumb_fit_clear (fit);
      plumb_fit_init_empty (fit, &table->metrics[metric],
                            !has_jobs                 ? PLUMB_OUTCOME_NO_LOG
                            : is_whole && is_answered ? judge (replay)
                                                      : PLUMB_OUTCOME_PART_OF_CLUSTER);
    }

  return has_jobs && is_whole;
}
