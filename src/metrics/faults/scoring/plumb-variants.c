/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The new normal. Adding an accepted period to the baseline would not do: the robust fits would
 * take it for an outage. Instead, each check that the period breaks gets a second right answer,
 * fitted on the rows that are out, so that both the old behaviour and the new pass. A relation is
 * scaled or shifted, whichever fits better; a level is shifted; a change gets room for the jump; a
 * series that vanished is no longer expected. Two passes over the period, O(checks) a row. */

#include "config.h"

#include "metrics/faults/scoring/plumb-variants.h"

#include <math.h>

#include "base/plumb-parallel-static.h"
#include "metrics/faults/scoring/plumb-scorer.h"

/* The accepted rows end up within this share of the limit. */
#define HEADROOM 0.7

typedef struct
{
  double count;
  double residuals, products, expected_squares;
  PlumbVariant variant;
} Fit;

typedef void (*RowFunc) (Fit *fit, const PlumbWatchCheck *check, double value, double expected);

typedef struct
{
  const PlumbWatch *watch;
  Fit *fits;
  RowFunc func;
  PlumbScorer *scorer;
  const PlumbShard *shards;
  const PlumbCheckedRow *batch;
  guint n_rows;
} Visit;

static void
add_to_sums (Fit *fit, const PlumbWatchCheck *check, double value, double expected)
{
  fit->count++;
  fit->residuals += value - expected;
  fit->products += (value - expected) * expected;
  fit->expected_squares += expected * expected;
}

static void
widen_scale (Fit *fit, const PlumbWatchCheck *check, double value, double expected)
{
  PlumbVariant *variant = &fit->variant;
  double residual = value - variant->gain * expected - variant->offset;

  variant->scale = fmax (variant->scale, fabs (residual) / (HEADROOM * check->limit));
}

static void
visit_shard (gsize item, guint worker, gpointer user_data)
{
  const Visit *visit = user_data;
  const PlumbWatchCheck *checks = visit->watch->checks;

  for (guint index = 0; index < visit->n_rows; index++)
    {
      const PlumbCheckedRow *row = &visit->batch[index];

      plumb_scorer_check (visit->scorer, &visit->shards[item], index);
      for (PlumbCheckKind kind = 0; kind <= PLUMB_CHECK_RELATION; kind++)
        {
          const PlumbIndices own =
              plumb_shard_get_checks (&visit->shards[item], visit->watch, kind);

          for (gsize i = own.first; i < own.end; i++)
            if (fabs (row->deviations[i]) > checks[i].limit)
              visit->func (&visit->fits[i], &checks[i], row->values[checks[i].metric],
                           plumb_scorer_get_expected (visit->scorer, i));
        }
    }
}

static gboolean
visit_rows_out (const PlumbWatch *watch,
                const PlumbTable *period,
                Fit *fits,
                RowFunc func,
                const PlumbMonitor *monitor,
                GError **error)
{
  g_autoptr (PlumbScorer) scorer = plumb_scorer_new (watch, PLUMB_NO_CHECK);
  g_autofree const double **columns = plumb_watch_find_columns (watch, period);
  const PlumbRows rows = { columns, period->start_seconds, period->step_seconds };
  guint n_shards;
  Visit visit = { watch, fits, func, scorer, plumb_scorer_get_shards (scorer, &n_shards) };

  for (guint row = 0; row < period->n_rows && !plumb_monitor_is_cancelled (monitor);
       row += visit.n_rows)
    {
      visit.n_rows = MIN (PLUMB_BATCH_ROWS, period->n_rows - row);
      visit.batch = plumb_scorer_read (scorer, &rows, row, visit.n_rows);
      plumb_parallel_for_static (n_shards, visit_shard, &visit);
    }

  return plumb_monitor_check (monitor, error);
}

static PlumbVariant
choose_variant (const Fit *fit, const PlumbWatchCheck *check, guint index)
{
  PlumbVariant variant = { .check = index, .gain = 1, .scale = check->scale };
  double explained_by_gain = fit->products * fit->products / fit->expected_squares;
  double explained_by_offset = fit->residuals * fit->residuals / fit->count;

  if (check->kind == PLUMB_CHECK_RELATION && explained_by_gain > explained_by_offset)
    variant.gain += fit->products / fit->expected_squares;
  else if (check->kind != PLUMB_CHECK_CHANGE)
    variant.offset = fit->residuals / fit->count;

  return variant;
}

static void
expect_no_absentees (PlumbWatch *watch, const PlumbTable *period, const Fit *fits)
{
  g_autofree const double **columns = plumb_watch_find_columns (watch, period);

  for (guint metric = 0; metric < watch->n_metrics; metric++)
    {
      guint index = plumb_watch_get_check (watch, PLUMB_CHECK_PRESENCE, metric);

      if (columns[metric] == NULL || fits[index].count >= watch->checks[index].patience)
        watch->checks[index].alarms = FALSE;
    }
}

gboolean
plumb_variants_learn (PlumbWatch *watch,
                      const PlumbTable *period,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autofree Fit *fits = g_new0 (Fit, watch->n_checks);

  if (!visit_rows_out (watch, period, fits, add_to_sums, monitor, error))
    return FALSE;

  for (guint i = 0; i < watch->n_checks; i++)
    fits[i].variant = choose_variant (&fits[i], &watch->checks[i], i);

  if (!visit_rows_out (watch, period, fits, widen_scale, monitor, error))
    return FALSE;

  for (guint i = 0; i < watch->n_checks; i++)
    if (watch->checks[i].kind != PLUMB_CHECK_PRESENCE && fits[i].count > 0)
      g_array_append_val (watch->variants, fits[i].variant);

  expect_no_absentees (watch, period, fits);

  return TRUE;
}
