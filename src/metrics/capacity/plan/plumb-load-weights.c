/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-load-weights.h"

#include <math.h>

void
plumb_plan_weigh_workloads (const PlumbPlan *plan, const PlumbFit *fit, double *weights)
{
  const PlumbBasis *basis = plan->model->basis;
  double total = 0;

  if (fit->utilisation != PLUMB_NO_METRIC)
    fit = &plan->model->fits[fit->utilisation];

  /* If the fit gives no costs, each workload is weighted by the inverse of its usual size. */
  for (guint i = 0; i < basis->n_given; i++)
    weights[i] = 1 / hypot (basis->mean[i], basis->deviation[i]);
  if (fit->outcome == PLUMB_OUTCOME_FOLLOWS)
    plumb_fit_get_weights (fit, basis, weights);

  for (guint i = 0; i < basis->n_given; i++)
    total += weights[i] * plan->demand->values[i].value;
  for (guint i = 0; i < basis->n_given; i++)
    weights[i] = total != 0 ? weights[i] / total : 0;
}
