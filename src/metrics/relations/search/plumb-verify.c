/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A relation is an invariant if its fitness passes the threshold
 *
 *   - when each of five blocks of rows is predicted from the other four (cross-validation), and
 *   - on the other four themselves, which a relation resting on one shared spike does not,
 *
 * and if it explains more than time alone does, since any two slow drifts fit each other. All fits
 * come from per-block sums, so the cost after measuring those is O(variables³). */

#include "config.h"

#include "metrics/relations/search/plumb-verify.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/plumb-prediction.h"
#include "stats/plumb-independent-rows.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-vector.h"

/* Shares of a sum of squares below this are rounding. */
#define ROUNDING_SHARE 1e-12

/* A value this many standard deviations from the mean is a spike. */
#define SPIKE_DEVIATIONS 3

#define MIN_GAIN 0.2
#define MAX_SHARE_OF_DETRENDED 0.25
#define MIN_DETRENDED_SHARE 1e-6

/* A relation must do much better than a line through time, and nothing explains a metric that is
 * itself such a line. */
double
plumb_verifier_get_max_share (const PlumbVerifier *self, guint response)
{
  double detrended_share = self->detrended_shares[response];

  return detrended_share < MIN_DETRENDED_SHARE
             ? 0
             : MIN (self->max_residual_share, MAX_SHARE_OF_DETRENDED * detrended_share);
}

G_ALWAYS_INLINE static inline gboolean
cross_validate (const PlumbVerifier *self,
                const PlumbMoments *moments,
                gsize n,
                guint response,
                const PlumbRelationFit *whole)
{
  double error = 0;
  PlumbRelationFit fit;

  if (whole->error >= whole->variation * plumb_verifier_get_max_share (self, response))
    return FALSE;

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    {
      if (!plumb_relation_fit_without (moments, n, block, &fit)
          || fit.error >= self->max_residual_share * fit.variation)
        return FALSE;
      error += plumb_least_squares_measure_error (fit.swept, n, moments->blocks[block]);
    }

  return error < self->max_residual_share * whole->variation;
}

/* Whether the relation holds on the rows in which the response has no spike. */
static gboolean
holds_when_calm (const PlumbVerifier *self, const PlumbMetric *response, const double *residuals)
{
  double reach = SPIKE_DEVIATIONS * response->deviation;
  double n = 0, sum = 0, squares = 0, error = 0;

  for (guint row = 0; row < self->table->n_rows; row++)
    {
      double offset = response->values[row] - response->mean;

      if (fabs (offset) <= reach && !isnan (residuals[row]))
        {
          n++;
          sum += offset;
          squares += offset * offset;
          error += residuals[row] * residuals[row];
        }
    }

  return error < self->max_residual_share * (squares - sum * sum / n);
}

/* An autocorrelated residual is worth fewer independent rows than it has. Without this correction,
 * a few random walks out of thousands would fit any other. Likewise a few spikes can be pieced
 * together from those of other metrics, so a fit that rests on them has only that many rows. */
static double
count_independent_rows (const PlumbVerifier *self,
                        const PlumbRelationDraft *relation,
                        const PlumbRelationFit *fit)
{
  const PlumbTable *table = self->table;
  const PlumbMetric *response = &table->metrics[relation->response];
  double n_rows = fit->n_rows / table->window_rows, n_informative;
  g_autoptr (PlumbRelation) fitted = NULL;
  g_autofree double *residuals = NULL;

  if (fit->error <= ROUNDING_SHARE * fit->variation)
    return n_rows;

  fitted = plumb_relation_new (relation);
  residuals = g_new (double, table->n_rows);
  plumb_relation_find_residuals (fitted, table, residuals);

  n_informative = plumb_count_informative_rows (response->values, table->n_rows, response->mean,
                                                response->deviation);
  if (n_informative < n_rows && !holds_when_calm (self, response, residuals))
    n_rows = n_informative;

  return fmin (plumb_count_independent_rows (residuals, table->n_rows), n_rows);
}

/* Sets @gain to how much that input lowers ln(RSS). */
static guint
find_weakest_input (const PlumbRelationFit *fit, guint n_inputs, double *gain)
{
  double least_loss = INFINITY;
  guint weakest = 0;

  for (guint i = 0; i < n_inputs; i++)
    {
      double loss = plumb_sweep_get_loss (fit->swept, n_inputs + 2, i + 1);

      if (loss < least_loss)
        {
          least_loss = loss;
          weakest = i;
        }
    }

  *gain = log1p (least_loss / (fit->error + ROUNDING_SHARE * fit->variation));

  return weakest;
}

static gboolean
pass_paper_test (const PlumbVerifier *self,
                 const PlumbMoments *moments,
                 const PlumbRelationFit *whole,
                 PlumbRelationDraft *relation)
{
  const guint last_block = PLUMB_N_FOLDS - 1;
  PlumbRelationFit fit;

  if (!plumb_relation_fit_without (moments, moments->n_variables, last_block, &fit)
      || fit.error >= self->max_residual_share * fit.variation)
    return FALSE;

  fit.error += plumb_least_squares_measure_error (fit.swept, moments->n_variables,
                                                  moments->blocks[last_block]);
  fit.variation = whole->variation;
  fit.n_rows = whole->n_rows;
  plumb_relation_fit_apply (self->table, &fit, relation);

  return fit.error < self->max_residual_share * fit.variation;
}

/* A single input without a lag makes a pair, which the pairwise search has tried already. */
static gboolean
is_overlay (const PlumbRelationDraft *relation)
{
  return relation->n_inputs > 1 || (relation->n_inputs == 1 && relation->inputs[0].lag > 0);
}

typedef struct
{
  PlumbVerifier *verifier;
  const double *row_numbers;
} Detrending;

static void
measure_detrended_share (gsize index, guint worker, gpointer user_data)
{
  const Detrending *job = user_data;
  const PlumbTable *table = job->verifier->table;
  const PlumbMetric *metric = &table->metrics[index];
  PlumbPairSums sums;

  if (metric->status != PLUMB_METRIC_ACTIVE)
    return;

  sums = plumb_sum_pairs (job->row_numbers, metric->values, table->n_rows,
                          plumb_skip_gaps (metric->values, 0, table->n_rows), metric->mean);
  job->verifier->detrended_shares[index] = 1 - plumb_line_fit (&sums).explained;
}

PlumbVerifier *
plumb_verifier_new (const PlumbTable *table,
                    double threshold,
                    const PlumbMonitor *monitor,
                    GError **error)
{
  g_autoptr (PlumbVerifier) self = g_new0 (PlumbVerifier, 1);
  g_autofree double *row_numbers = g_new (double, table->n_rows);

  self->table = table;
  self->max_residual_share = (1 - threshold) * (1 - threshold);
  self->detrended_shares = g_new0 (double, table->n_metrics);
  for (guint i = 0; i < table->n_metrics; i++)
    self->n_candidates += table->metrics[i].status == PLUMB_METRIC_ACTIVE;
  for (guint row = 0; row < table->n_rows; row++)
    row_numbers[row] = row;

  if (!plumb_parallel_for (table->n_metrics, measure_detrended_share,
                           &(Detrending){ self, row_numbers }, monitor, _ ("Measuring trends"),
                           error))
    return NULL;

  return g_steal_pointer (&self);
}

void
plumb_verifier_free (PlumbVerifier *self)
{
  g_free (self->detrended_shares);
  g_free (self);
}

double
plumb_verifier_get_needed_gain (const PlumbVerifier *self, double n_independent_rows)
{
  double n_rows = MAX (n_independent_rows, 1);

  return fmax (MIN_GAIN, 1.5 * log (n_rows * self->n_candidates * self->n_candidates) / n_rows);
}

double
plumb_verifier_get_chance_limit (const PlumbVerifier *self, double n_rows)
{
  return exp (-plumb_verifier_get_needed_gain (self, n_rows / self->table->window_rows));
}

gboolean
plumb_verifier_knows_by_definition (const PlumbVerifier *self,
                                    guint response,
                                    const PlumbTerm *inputs,
                                    guint n_inputs)
{
  for (guint i = 0; i < n_inputs; i++)
    for (guint j = i + 1; j <= n_inputs; j++)
      {
        guint a = inputs[i].metric, b = j < n_inputs ? inputs[j].metric : response;

        if (a != b && plumb_table_derives_from (self->table, MAX (a, b), MIN (a, b)))
          return TRUE;
      }

  return FALSE;
}

gboolean
plumb_verify_pair (const PlumbVerifier *self, guint a, guint b, PlumbRelationDraft *relation)
{
  const gsize n = 3;
  const double lead = self->table->metrics[a].deviation - self->table->metrics[b].deviation;
  const gboolean a_responds = lead != 0 ? lead > 0 : a > b;
  PlumbMoments moments;
  PlumbRelationFit whole;

  *relation = (PlumbRelationDraft){
    PLUMB_RELATION_PAIRWISE, a_responds ? a : b, 1, { { a_responds ? b : a } }
  };
  plumb_moments_measure (&moments, self->table, relation);

  if (!plumb_relation_fit_without (&moments, n, PLUMB_NO_FOLD, &whole)
      || !cross_validate (self, &moments, n, relation->response, &whole)
      || whole.error >= whole.variation * plumb_verifier_get_chance_limit (self, whole.n_rows))
    return FALSE;

  plumb_relation_fit_apply (self->table, &whole, relation);

  return TRUE;
}

gboolean
plumb_verify_overlay (const PlumbVerifier *self, PlumbTest test, PlumbRelationDraft *relation)
{
  PlumbMoments moments;
  PlumbRelationFit whole;

  relation->kind = PLUMB_RELATION_OVERLAY;
  if (is_overlay (relation))
    plumb_moments_measure (&moments, self->table, relation);

  while (is_overlay (relation)
         && plumb_relation_fit_without (&moments, moments.n_variables, PLUMB_NO_FOLD, &whole)
         && whole.error < self->max_residual_share * whole.variation)
    {
      double gain;
      guint weakest = find_weakest_input (&whole, relation->n_inputs, &gain);

      if (test == PLUMB_TEST_PAPER)
        return pass_paper_test (self, &moments, &whole, relation);

      plumb_relation_fit_apply (self->table, &whole, relation);
      if (gain
          >= plumb_verifier_get_needed_gain (self, count_independent_rows (self, relation, &whole)))
        return cross_validate (self, &moments, moments.n_variables, relation->response, &whole);

      plumb_moments_drop_input (&moments, relation, weakest);
    }

  return FALSE;
}
