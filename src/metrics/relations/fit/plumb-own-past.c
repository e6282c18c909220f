/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A first-order ARX model. Any slow metric is well predicted by its last value, and noise in that
 * value biases least squares. So the model is fitted and judged by its simulated output, which
 * never sees the response: for a given a, that is a straight line in the smoothed input. A ternary
 * search finds a. Takes O(rows) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-own-past.h"

#include <math.h>

#include "metrics/relations/plumb-relation-fit.h"

#define MIN_MEMORY 0.1
#define MAX_MEMORY 0.99
#define N_NARROWINGS 14

/* Smoothing helps any noisy input a little. Real inertia leaves less than this of the error. */
#define MAX_ERROR_SHARE 0.2

/* The start of a simulation is forgotten after this many time constants. */
#define SETTLING_CONSTANTS 5

static PlumbLineFit
simulate (const PlumbTable *table, const PlumbRelationDraft *draft, double memory, double *smooth)
{
  const PlumbMetric *response = &table->metrics[draft->response];
  const PlumbMetric *input = &table->metrics[draft->inputs[0].metric];
  const guint lag = draft->inputs[0].lag;
  const double n_settling = fmin (SETTLING_CONSTANTS / (1 - memory), table->n_rows / 4.0);
  PlumbPairSums sums;
  double state = NAN;

  for (guint row = 0; row < table->n_rows; row++)
    {
      double value = row >= lag ? input->values[row - lag] - input->mean : NAN;

      if (!isnan (value))
        state = isnan (state) ? value : memory * state + (1 - memory) * value;
      smooth[row] = row < n_settling || isnan (value) ? NAN : state;
    }

  sums = plumb_sum_pairs (smooth, response->values, table->n_rows, 0, response->mean);

  return plumb_line_fit (&sums);
}

PlumbRelation *
plumb_own_past_fit (const PlumbTable *table,
                    guint response,
                    guint input,
                    double min_fitness,
                    double *simulated)
{
  PlumbRelationDraft best = { .fitness = min_fitness };
  double low = MIN_MEMORY, high = MAX_MEMORY, static_error;
  PlumbLineFit line;

  for (guint lag = 0; lag <= 1; lag++)
    {
      PlumbRelationDraft draft = {
        PLUMB_RELATION_OVERLAY, response, 2, { { input, lag }, { response, 1 } }
      };

      if (plumb_relation_draft_fit (table, &draft) && draft.fitness > best.fitness
          && draft.inputs[1].weight > MIN_MEMORY && draft.inputs[1].weight < MAX_MEMORY)
        best = draft;
    }
  if (best.n_inputs == 0)
    return NULL;

  for (guint i = 0; i < N_NARROWINGS; i++)
    {
      const double lower = low + 0.45 * (high - low), upper = high - 0.45 * (high - low);

      if (simulate (table, &best, lower, simulated).explained
          > simulate (table, &best, upper, simulated).explained)
        high = upper;
      else
        low = lower;
    }

  static_error = 1 - simulate (table, &best, 0, simulated).explained;
  line = simulate (table, &best, low, simulated);
  if (!isfinite (line.slope) || !(1 - line.explained < MAX_ERROR_SHARE * static_error))
    return NULL;

  for (guint row = 0; row < table->n_rows; row++)
    simulated[row] = table->metrics[response].mean + line.intercept + line.slope * simulated[row];

  best.inputs[0].weight = (1 - low) * line.slope;
  best.inputs[1].weight = low;
  best.intercept =
      (1 - low)
      * (table->metrics[response].mean + line.intercept - line.slope * table->metrics[input].mean);
  best.fitness = 1 - sqrt (fmax (1 - line.explained, 0));

  return plumb_relation_new (&best);
}
