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
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/plumb-prediction.h"
#include "metrics/relations/search/plumb-sweep.h"

#define N_CELLS (PLUMB_MAX_VARIABLES * PLUMB_MAX_VARIABLES)
#define NO_BLOCK PLUMB_N_FOLDS

/* Shares of a sum of squares below this are rounding. */
#define ROUNDING_SHARE 1e-12

#define MIN_GAIN 0.2
#define MAX_SHARE_OF_DETRENDED 0.25
#define MIN_DETRENDED_SHARE 1e-6

typedef struct
{
  double swept[N_CELLS];
  double n_rows;
  double variation; /* Of the response about its mean. */
  double error;
} Fit;

/* Inlined, so that the compiler unrolls it for pairs, of which there can be many millions. */
G_ALWAYS_INLINE static inline gboolean
fit_without (const PlumbMoments *moments, gsize n, guint left_out, Fit *fit)
{
  double variations[PLUMB_MAX_VARIABLES] = { 0 };
  double squares;

  memset (fit->swept, 0, n * n * sizeof (double));
  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    for (gsize i = 0; block != left_out && i < n * n; i++)
      fit->swept[i] += moments->blocks[block][i];

  fit->n_rows = fit->swept[0];
  if (fit->n_rows < n - 1 + PLUMB_MIN_SPARE_ROWS)
    return FALSE;

  squares = fit->swept[n * n - 1];
  for (gsize i = 1; i < n - 1; i++)
    variations[i] = fit->swept[i * n + i];

  plumb_sweep (fit->swept, n, 0);
  fit->variation = fit->swept[n * n - 1];

  for (gsize i = 1; i < n - 1; i++)
    {
      if (!(fit->swept[i * n + i] > PLUMB_MIN_OWN_SHARE * variations[i]))
        return FALSE;
      plumb_sweep (fit->swept, n, i);
    }

  fit->error = MAX (fit->swept[n * n - 1], 0);

  return fit->variation > PLUMB_MIN_OWN_SHARE * squares;
}

G_ALWAYS_INLINE static inline double
measure_error_on (const PlumbMoments *moments, gsize n, guint block, const Fit *fit)
{
  double weights[PLUMB_MAX_VARIABLES];
  double error = 0;

  for (gsize i = 0; i < n; i++)
    weights[i] = i < n - 1 ? fit->swept[i * n + n - 1] : -1;

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      error += weights[i] * weights[j] * moments->blocks[block][i * n + j];

  return MAX (error, 0);
}

static double
get_max_share (const PlumbVerifier *self, guint response)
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
                const Fit *whole)
{
  double error = 0;
  Fit fit;

  if (whole->error >= whole->variation * get_max_share (self, response))
    return FALSE;

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    {
      if (!fit_without (moments, n, block, &fit)
          || fit.error >= self->max_residual_share * fit.variation)
        return FALSE;
      error += measure_error_on (moments, n, block, &fit);
    }

  return error < self->max_residual_share * whole->variation;
}

/* Sets the weights in the metrics' own units. */
static void
describe (const PlumbTable *table, const Fit *fit, PlumbRelationDraft *relation)
{
  const PlumbMetric *response = &table->metrics[relation->response];
  gsize n = relation->n_inputs + 2;

  relation->intercept = response->mean + fit->swept[n - 1] * response->deviation;
  for (guint i = 0; i < relation->n_inputs; i++)
    {
      const PlumbMetric *input = &table->metrics[relation->inputs[i].metric];

      relation->inputs[i].weight =
          fit->swept[(i + 1) * n + n - 1] * response->deviation / input->deviation;
      relation->intercept -= relation->inputs[i].weight * input->mean;
    }

  relation->fitness = 1 - sqrt (fit->error / fit->variation);
  relation->residual_deviation = response->deviation * sqrt (fit->error / (fit->n_rows - (n - 1)));
}

PLUMB_VECTORISED static double
measure_persistence (const double *residuals, gsize n_rows, double scale)
{
  double squares = 0, products = 0;

#pragma omp simd reduction(+ : squares, products)
  for (gsize row = 1; row < n_rows; row++)
    {
      double residual = residuals[row] * scale;
      double product = residual * residuals[row - 1] * scale;

      squares += isnan (product) ? 0 : residual * residual;
      products += isnan (product) ? 0 : product;
    }

  return squares > 0 ? CLAMP (products / squares, 0, 1) : 0;
}

/* A residual that wanders is worth fewer rows than it has: given enough random walks to choose
 * from, a few of them fit any other. */
static double
count_independent_rows (const PlumbTable *table, const PlumbRelationDraft *relation, const Fit *fit)
{
  const PlumbMetric *response = &table->metrics[relation->response];
  g_autofree double *residuals = g_new (double, table->n_rows);
  double persistence = 0;

  if (fit->error > ROUNDING_SHARE * fit->variation)
    {
      g_autoptr (PlumbRelation) fitted = plumb_relation_new (relation);

      plumb_relation_find_residuals (fitted, table, residuals);
      persistence = measure_persistence (residuals, table->n_rows, 1 / response->deviation);
    }

  return fit->n_rows * MIN ((1 - persistence) / (1 + persistence), 1.0 / table->window_rows);
}

static guint
find_weakest_input (const Fit *fit, guint n_inputs, double *gain)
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
                 const Fit *whole,
                 PlumbRelationDraft *relation)
{
  const guint last_block = PLUMB_N_FOLDS - 1;
  Fit fit;

  if (!fit_without (moments, moments->n_variables, last_block, &fit)
      || fit.error >= self->max_residual_share * fit.variation)
    return FALSE;

  fit.error += measure_error_on (moments, moments->n_variables, last_block, &fit);
  fit.variation = whole->variation;
  fit.n_rows = whole->n_rows;
  describe (self->table, &fit, relation);

  return fit.error < self->max_residual_share * fit.variation;
}

/* One input in the same row makes a pair, and those are all known. */
static gboolean
is_overlay (const PlumbRelationDraft *relation)
{
  return relation->n_inputs > 1 || (relation->n_inputs == 1 && relation->inputs[0].lag > 0);
}

PLUMB_VECTORISED static void
measure_detrended_share (gsize index, guint worker, gpointer user_data)
{
  PlumbVerifier *self = user_data;
  const PlumbMetric *metric = &self->table->metrics[index];
  const int n_rows = self->table->n_rows;
  double count = n_rows - metric->n_gaps, times = 0, squares = 0, products = 0;

  if (metric->status != PLUMB_METRIC_ACTIVE)
    return;

#pragma omp simd reduction(+ : times, squares, products)
  for (int row = 0; row < n_rows; row++)
    {
      double offset = metric->values[row] - metric->mean;
      double time = isnan (offset) ? 0.0 : row;

      times += time;
      squares += time * time;
      products += isnan (offset) ? 0 : time * offset;
    }

  products /= metric->deviation;
  self->detrended_shares[index] =
      1 - products * products / (count * (squares - times * times / count));
}

PlumbVerifier *
plumb_verifier_new (const PlumbTable *table,
                    double threshold,
                    const PlumbMonitor *monitor,
                    GError **error)
{
  g_autoptr (PlumbVerifier) self = g_new0 (PlumbVerifier, 1);

  self->table = table;
  self->max_residual_share = (1 - threshold) * (1 - threshold);
  self->detrended_shares = g_new0 (double, table->n_metrics);
  for (guint i = 0; i < table->n_metrics; i++)
    self->n_candidates += table->metrics[i].status == PLUMB_METRIC_ACTIVE;

  if (!plumb_parallel_for (table->n_metrics, measure_detrended_share, self, monitor,
                           _ ("Measuring trends"), error))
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
plumb_verifier_get_pair_limit (const PlumbVerifier *self, guint response, double n_rows)
{
  return fmin (get_max_share (self, response),
               exp (-plumb_verifier_get_needed_gain (self, n_rows / self->table->window_rows)));
}

gboolean
plumb_verify_pair (const PlumbVerifier *self, guint a, guint b, PlumbRelationDraft *relation)
{
  const gsize n = 3;
  const double lead = self->table->metrics[a].deviation - self->table->metrics[b].deviation;
  const gboolean a_responds = lead != 0 ? lead > 0 : a > b;
  PlumbMoments moments;
  Fit whole;

  *relation = (PlumbRelationDraft){
    PLUMB_RELATION_PAIRWISE, a_responds ? a : b, 1, { { a_responds ? b : a } }
  };
  plumb_moments_measure (&moments, self->table, relation);

  if (!fit_without (&moments, n, NO_BLOCK, &whole)
      || !cross_validate (self, &moments, n, relation->response, &whole)
      || whole.error
             >= whole.variation
                    * plumb_verifier_get_pair_limit (self, relation->response, whole.n_rows))
    return FALSE;

  describe (self->table, &whole, relation);

  return TRUE;
}

gboolean
plumb_verify_overlay (const PlumbVerifier *self, PlumbTest test, PlumbRelationDraft *relation)
{
  PlumbMoments moments;
  Fit whole;

  relation->kind = PLUMB_RELATION_OVERLAY;
  if (is_overlay (relation))
    plumb_moments_measure (&moments, self->table, relation);

  while (is_overlay (relation) && fit_without (&moments, moments.n_variables, NO_BLOCK, &whole)
         && whole.error < self->max_residual_share * whole.variation)
    {
      double gain;
      guint weakest = find_weakest_input (&whole, relation->n_inputs, &gain);

      if (test == PLUMB_TEST_PAPER)
        return pass_paper_test (self, &moments, &whole, relation);

      describe (self->table, &whole, relation);
      if (gain >= plumb_verifier_get_needed_gain (
              self, count_independent_rows (self->table, relation, &whole)))
        return cross_validate (self, &moments, moments.n_variables, relation->response, &whole);

      plumb_moments_drop_input (&moments, relation, weakest);
    }

  return FALSE;
}

gboolean
plumb_fit (const PlumbTable *table, PlumbRelationDraft *relation)
{
  PlumbMoments moments;
  Fit whole;

  plumb_moments_measure (&moments, table, relation);
  if (!fit_without (&moments, moments.n_variables, NO_BLOCK, &whole))
    return FALSE;

  describe (table, &whole, relation);

  return TRUE;
}
