/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A relation with further terms faces the same tests as a pair. The pair is what its latest period
 * makes of the inputs, and that plus the real residual. So neither the jump of a shift nor a
 * nightly task counts as variation that was explained. */

#include "config.h"

#include "metrics/relations/search/plumb-verify-fit.h"

#include <math.h>

#include "metrics/relations/fit/plumb-own-past.h"
#include "metrics/relations/plumb-prediction.h"
#include "stats/plumb-blocks.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-robust.h"

/* Outages lie in at most so many of the blocks of time. Spikes that come more often are the way of
 * the metric, and count against it. */
#define MAX_OUTAGE_BLOCKS 4
#define OUTAGE_DEVIATIONS 2.0

/* What has gone on for this long when the data ends is a shift. */
#define MAX_OPEN_OUTAGE_SECONDS (3 * 86400.0)

static guint
hide_spikes (double *residuals, gsize first, gsize end, double deviation)
{
  guint count = 0;

  for (gsize row = first; row < end; row++)
    if (fabs (residuals[row]) > PLUMB_SPIKE_SIGMAS * deviation)
      {
        residuals[row] = NAN;
        count++;
      }

  return count;
}

/* Returns how many rows became gaps. */
static guint
hide_outages (double *residuals, guint n_rows, double least_deviation)
{
  const double usual = fmax (plumb_robust_measure_scale (residuals, n_rows, NULL), least_deviation);
  PlumbSums blocks[PLUMB_N_TIME_BLOCKS];
  guint count = 0;

  plumb_sum_blocks (residuals, n_rows, 0, PLUMB_N_TIME_BLOCKS, blocks);
  for (guint i = 0; i < MAX_OUTAGE_BLOCKS; i++)
    {
      guint worst = 0;

      for (guint block = 1; block < PLUMB_N_TIME_BLOCKS; block++)
        if (blocks[block].squares > blocks[worst].squares)
          worst = block;

      if (blocks[worst].squares > blocks[worst].count * pow (OUTAGE_DEVIATIONS * usual, 2))
        count += hide_spikes (residuals, plumb_block_start (worst, PLUMB_N_TIME_BLOCKS, n_rows),
                              plumb_block_start (worst + 1, PLUMB_N_TIME_BLOCKS, n_rows), usual);
      blocks[worst].squares = 0;
    }

  return count;
}

static void
set_column (PlumbTable *table, guint index, const double *values)
{
  g_autoptr (GBytes) bytes = g_bytes_new (values, table->n_rows * sizeof *values);

  plumb_table_set_metric (table, index, "", NULL, PLUMB_KIND_GAUGE, bytes);
}

/* A copy of @relation with the fitness of the pair, if that holds. Spoils @residuals. */
static PlumbRelation *
verify (const PlumbVerifier *self,
        const PlumbRelation *relation,
        const double *predicted,
        double *residuals)
{
  const guint n_rows = self->table->n_rows;
  g_autoptr (PlumbTable) pair = plumb_table_new (2, n_rows, 0, 1);
  g_autoptr (PlumbVerifier) verifier = NULL;
  const PlumbSums errors = plumb_sum (residuals, n_rows, 0);
  const double variance = errors.squares / errors.count;
  PlumbRelationDraft draft;
  PlumbRelation *verified;

  if (plumb_verifier_knows_by_definition (self, relation->response, relation->inputs,
                                          relation->n_inputs))
    return NULL;

  for (guint row = 0; row < n_rows; row++)
    residuals[row] += predicted[row];
  pair->window_rows = self->table->window_rows;
  set_column (pair, 0, residuals);
  set_column (pair, 1, predicted);
  if (pair->metrics[0].status != PLUMB_METRIC_ACTIVE
      || pair->metrics[1].status != PLUMB_METRIC_ACTIVE
      || !(variance < self->max_residual_share * pow (pair->metrics[0].deviation, 2)))
    return NULL;

  verifier = plumb_verifier_new (pair, 1 - sqrt (self->max_residual_share), NULL, NULL);
  verifier->n_candidates = self->n_candidates;
  if (!plumb_verify_pair (verifier, 0, 1, &draft))
    return NULL;

  verified = plumb_relation_copy (relation);
  plumb_relation_set_quality (verified, 1 - sqrt (variance) / pair->metrics[0].deviation,
                              sqrt (variance));

  return verified;
}

PlumbRelation *
plumb_verify_fit (const PlumbVerifier *self, const PlumbFit *fit)
{
  const PlumbTable *table = self->table;
  const PlumbRelation *relation = fit->relation;
  const PlumbFit *rule = fit->growth != NULL ? fit->growth : fit;
  g_autoptr (PlumbRelation) latest = NULL;
  g_autofree double *predicted = NULL, *residuals = NULL;
  guint n_hidden;

  /* A knee is only two lines laid along some curve. */
  if (rule->outcome != PLUMB_OUTCOME_FOLLOWS || !isnan (rule->knee_value) || rule->drift.is_rising
      || 1 - rule->explained > 2 * self->max_residual_share)
    return NULL;

  latest = plumb_relation_dup_period (relation, INFINITY);
  if (latest->parts != NULL)
    latest->parts->n_calendar_terms = 0;
  latest->n_inputs -= fit->growth != NULL;

  predicted = g_new (double, table->n_rows);
  residuals = g_new (double, table->n_rows);
  plumb_relation_predict (latest, table, predicted);
  plumb_relation_find_residuals (relation, table, residuals);

  /* Clean-ups may come at any rate. */
  if (fit->growth != NULL)
    n_hidden =
        1
        + hide_spikes (residuals, 0, table->n_rows,
                       relation->residual_deviation + fabs (plumb_mean (predicted, table->n_rows)));
  else
    n_hidden =
        hide_outages (residuals, table->n_rows,
                      PLUMB_ROUNDING_DEVIATIONS * table->metrics[relation->response].deviation);

  return n_hidden > 0 || relation->parts != NULL ? verify (self, relation, predicted, residuals)
                                                 : NULL;
}

/* In so many of the last rows that an outage may hide half of them. */
static double
count_recent_values (const PlumbTable *table, const double *residuals)
{
  const guint n_rows = table->has_clock
                           ? fmin (2 * MAX_OPEN_OUTAGE_SECONDS / table->step_seconds, table->n_rows)
                           : table->n_rows;

  return plumb_sum (residuals + table->n_rows - n_rows, n_rows, 0).count;
}

PlumbRelation *
plumb_verify_despite_outage (const PlumbVerifier *self, const PlumbRelation *relation)
{
  const PlumbTable *table = self->table;
  const double rounding = PLUMB_ROUNDING_DEVIATIONS * table->metrics[relation->response].deviation;
  g_autofree double *predicted = g_new (double, 2 * (gsize) table->n_rows);
  double *residuals = predicted + table->n_rows;
  double n_recent;

  plumb_relation_find_residuals (relation, table, residuals);
  n_recent = count_recent_values (table, residuals);
  if (hide_outages (residuals, table->n_rows, rounding) == 0
      || 2 * count_recent_values (table, residuals) < n_recent)
    return NULL;

  plumb_relation_predict (relation, table, predicted);

  return verify (self, relation, predicted, residuals);
}

PlumbRelation *
plumb_verify_own_past (const PlumbVerifier *self, guint response, guint input)
{
  const PlumbTable *table = self->table;
  const double threshold = 1 - sqrt (self->max_residual_share);
  g_autofree double *simulated = g_new (double, 2 * (gsize) table->n_rows);
  g_autoptr (PlumbRelation) relation =
      plumb_own_past_fit (table, response, input, threshold, simulated);
  double *residuals = simulated + table->n_rows;

  if (relation == NULL || relation->fitness <= threshold)
    return NULL;

  for (guint row = 0; row < table->n_rows; row++)
    residuals[row] = table->metrics[response].values[row] - simulated[row];

  return verify (self, relation, simulated, residuals);
}
