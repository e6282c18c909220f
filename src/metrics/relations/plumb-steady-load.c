/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An invariant shows only where metrics move together by more than their noise. Of the load's
 * variance, the part that lasts from one independent row to the next is its covariance with itself
 * a window later, and the rest is noise. */

#include "config.h"

#include "metrics/relations/plumb-steady-load.h"

#include "metrics/services/plumb-role.h"
#include "stats/plumb-sums.h"

/* Of the mean. Noise of 2% in two metrics leaves a smaller variation a fitness below 0.5. */
#define MIN_VARIATION 0.05

/* With fewer, most metrics are in none, and so little can be seen. */
#define MAX_INVARIANTS_PER_METRIC 0.25

/* Of the metrics that are best named as a load, the largest. */
static guint
find_load (const PlumbTable *table)
{
  guint load = PLUMB_NO_METRIC, best_rank = G_MAXUINT, rank;

  for (guint i = 0; i < table->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[i];

      if (metric->status != PLUMB_METRIC_ACTIVE || metric->replica != NULL
          || plumb_metric_role_judge (table, i, &rank) != PLUMB_METRIC_ROLE_LOAD)
        continue;

      if (rank < best_rank || (rank == best_rank && metric->mean > table->metrics[load].mean))
        {
          load = i;
          best_rank = rank;
        }
    }

  return load;
}

static gboolean
hardly_varies (const PlumbTable *table, const PlumbMetric *load)
{
  const guint lag = MIN (table->window_rows, table->n_rows);
  const PlumbPairSums sums = plumb_sum_pairs (load->values, load->values + lag, table->n_rows - lag,
                                              load->mean, load->mean);
  const double lasting = sums.xy / sums.count, noise = pow (load->deviation, 2) - lasting;

  return lasting < fmax (noise, pow (MIN_VARIATION * load->mean, 2));
}

guint
plumb_network_find_steady_load (const PlumbNetwork *network, const gboolean *restates)
{
  const PlumbTable *table = network->table;
  const guint load = find_load (table);
  guint n_news = 0, n_active = 0;

  if (load == PLUMB_NO_METRIC || !hardly_varies (table, &table->metrics[load]))
    return PLUMB_NO_METRIC;

  for (guint i = 0; i < network->n_invariants; i++)
    n_news += !restates[i];
  for (guint i = 0; i < table->n_metrics; i++)
    n_active += table->metrics[i].status == PLUMB_METRIC_ACTIVE;

  return n_news < MAX_INVARIANTS_PER_METRIC * n_active ? load : PLUMB_NO_METRIC;
}
