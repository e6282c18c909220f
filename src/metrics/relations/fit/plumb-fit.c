/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/fit/plumb-fit-private.h"

#include <math.h>

#include "stats/plumb-sums.h"

void
plumb_fit_init_empty (PlumbFit *self, const PlumbMetric *metric, PlumbOutcome outcome)
{
  *self = (PlumbFit){ .outcome = outcome,
                      .peak = metric->max,
                      .knee_load = NAN,
                      .knee_value = NAN,
                      .utilisation = PLUMB_NO_METRIC,
                      .mean = metric->mean,
                      .deviation = metric->deviation,
                      .floor = metric->min >= 0 ? 0 : -INFINITY };
}

void
plumb_fit_measure_peak (PlumbFit *self, const PlumbTable *table, const double *values)
{
  double peak = plumb_find_extremes (&values[self->first_row], table->n_rows - self->first_row).max;

  self->peak = isfinite (peak) ? peak : self->peak;
}

void
plumb_fit_clear (PlumbFit *self)
{
  g_clear_pointer (&self->relation, plumb_relation_unref);
  g_clear_pointer (&self->coefficients, g_free);
  g_clear_pointer (&self->tasks, g_free);
  g_clear_pointer (&self->growth, plumb_fit_free);
  if (self->queue != NULL)
    {
      plumb_fit_clear (&self->queue->fit);
      plumb_basis_free (self->queue->basis);
      g_clear_pointer (&self->queue, g_free);
    }
}

void
plumb_fit_free (PlumbFit *self)
{
  plumb_fit_clear (self);
  g_free (self);
}
