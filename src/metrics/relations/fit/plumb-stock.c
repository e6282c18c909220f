/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The level of a stock is the sum of all its history, but its rise from row to row may follow the
 * load. That rise gets the ordinary fit, to which a clean-up is a gap. Takes O(rows) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-stock.h"

#include <math.h>
#include <string.h>

#include "metrics/relations/fit/plumb-fit-private.h"
#include "metrics/relations/plumb-relation-private.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

#define N_PROBES 32
#define MIN_RISING_SHARE 0.75

/* A fall of this many usual rises is a clean-up, and less is noise. */
#define CLEAN_UP_RISES 3

gboolean
plumb_metric_is_stock (const PlumbTable *table, guint metric)
{
  const double *values = table->metrics[metric].values;
  guint n_rising = 0, n_probes = 0;

  if (table->metrics[metric].kind == PLUMB_KIND_COUNTER || table->n_rows <= N_PROBES)
    return FALSE;

  /* The probes are spaced unevenly, so as not to fall in step with a cycle. */
  for (guint i = 1; i <= N_PROBES; i++)
    {
      guint row = 1 + (guint) (fmod (i * G_SQRT2, 1) * (table->n_rows - 1));

      n_rising += values[row] > values[row - 1];
      n_probes += !isnan (values[row] - values[row - 1]);
    }

  return n_rising > MIN_RISING_SHARE * n_probes;
}

/* Fills in the rises per second. Averaging spreads a clean-up over a window of rows. */
static PlumbStock
measure_rises (const PlumbTable *table, const double *values, double *rises)
{
  PlumbStock stock = { values[0] };
  double bound;

  rises[0] = NAN;
  for (guint row = 1; row < table->n_rows; row++)
    {
      rises[row] = (values[row] - values[row - 1]) / table->step_seconds;
      stock.level = isnan (values[row]) ? stock.level : values[row];
    }

  bound = plumb_quantile (rises, table->n_rows, 0.5);
  for (guint row = 1, next_free = 0; row < table->n_rows; row++)
    if (rises[row] < -CLEAN_UP_RISES * bound)
      {
        stock.n_clean_ups += row >= next_free;
        stock.cleaned_per_second += (bound - rises[row]) / (table->n_rows - 1);
        next_free = row + table->window_rows + 1;
        rises[row] = NAN;
      }

  return stock;
}

/* Turns a relation of the rise per second into one of the level. */
static PlumbRelation *
accumulate (const PlumbRelation *rise, double step_seconds)
{
  g_autoptr (PlumbRelation) scaled = plumb_relation_copy (rise);
  PlumbRelation *level =
      plumb_relation_allocate (PLUMB_RELATION_OVERLAY, rise->response, rise->n_inputs + 1);
  PlumbRelationParts *parts = level->parts = g_steal_pointer (&scaled->parts);

  level->intercept = rise->intercept * step_seconds;
  level->fitness = rise->fitness;
  level->residual_deviation = rise->residual_deviation * step_seconds;
  for (guint i = 0; i < rise->n_inputs; i++)
    level->inputs[i] =
        (PlumbTerm){ rise->inputs[i].metric, 0, rise->inputs[i].weight * step_seconds };
  level->inputs[rise->n_inputs] = (PlumbTerm){ rise->response, 1, 1 };
  if (parts == NULL)
    return level;

  parts->knee_weight *= step_seconds;
  for (guint i = 0; i < parts->n_calendar_terms; i++)
    parts->calendar_terms[i].offset *= step_seconds;
  if (parts->earlier != NULL)
    {
      g_autoptr (PlumbRelation) earlier = parts->earlier;

      parts->earlier = accumulate (earlier, step_seconds);
    }

  return level;
}

static void
fit_growth (PlumbFit *self, PlumbFitter *fitter, guint metric)
{
  const PlumbTable *table = fitter->table;
  g_autofree double *rises = g_new (double, table->n_rows);
  const PlumbStock stock = measure_rises (table, table->metrics[metric].values, rises);
  const PlumbSummary summary = plumb_summarise (rises, table->n_rows);
  const PlumbMetric series = { .values = rises,
                               .mean = summary.mean,
                               .deviation = summary.deviation,
                               .min = summary.min,
                               .max = summary.max };
  PlumbFit growth;

  if (!(summary.deviation > 1e-6 * fabs (summary.mean)))
    return;

  plumb_fit_init_for_series (&growth, fitter, metric, &series);
  if (!plumb_fit_rises_with_load (&growth))
    {
      plumb_fit_clear (&growth);
      return;
    }

  plumb_fit_clear (self);
  plumb_fit_init_empty (self, &table->metrics[metric], PLUMB_OUTCOME_UNRELATED);
  self->growth = g_memdup2 (&growth, sizeof growth);
  self->stock = stock;
  self->relation = accumulate (growth.relation, table->step_seconds);
}

void
plumb_fit_try_stock (PlumbFit *self, PlumbFitter *fitter, guint metric)
{
  if ((self->outcome != PLUMB_OUTCOME_FOLLOWS || self->drift.is_rising)
      && plumb_metric_is_stock (fitter->table, metric))
    fit_growth (self, fitter, metric);
}
