/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-demand.h"

#include <math.h>

#define STEPS_PER_DOUBLING 3
#define MONTHLY_MONTHS 18
#define QUARTER_MONTHS 3
#define N_HALVINGS 4
#define N_DOUBLINGS 10

static const PlumbForecast *
get_forecast (const PlumbCapacityModel *model, const PlumbScenario *scenario, guint position)
{
  return plumb_scenario_get_forecast (
      scenario, model->table->metrics[model->workloads[position].metric].name);
}

static void
locate (PlumbDemand *self, const PlumbBasis *basis)
{
  double values[PLUMB_MAX_WORKLOADS], lows[PLUMB_MAX_WORKLOADS], highs[PLUMB_MAX_WORKLOADS];

  self->has_range = FALSE;
  for (guint i = 0; i < basis->n_given; i++)
    {
      values[i] = self->values[i].value;
      lows[i] = self->values[i].low;
      highs[i] = self->values[i].high;
      self->has_range |= lows[i] != highs[i];
    }

  plumb_basis_locate (basis, values, &self->load);
  if (!self->has_range)
    return;

  /* The ends of the ranges are no mix that anyone has forecast, so they are not judged as one. */
  plumb_basis_locate (basis, lows, &self->low_load);
  plumb_basis_locate (basis, highs, &self->high_load);
  self->low_load.is_seen = self->high_load.is_seen = self->load.is_seen;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  double first = *(const double *) a, second = *(const double *) b;

  return (first > second) - (first < second);
}

static GArray *
list_months (const PlumbCapacityModel *model, const PlumbScenario *scenario)
{
  GArray *months = g_array_new (FALSE, FALSE, sizeof (double));
  double end = fmax (PLUMB_OUTLOOK_MONTHS, scenario->horizon_months);

  for (guint month = 0; month <= end; month += month < MONTHLY_MONTHS ? 1 : QUARTER_MONTHS)
    g_array_append_vals (months, &(double){ month }, 1);
  g_array_append_val (months, scenario->horizon_months);

  for (guint i = 0; i < model->n_workloads; i++)
    {
      const GArray *dates = get_forecast (model, scenario, i)->dates;

      for (guint j = 0; dates != NULL && j < dates->len; j++)
        {
          double month = (g_array_index (dates, PlumbDatedValue, j).seconds
                          - plumb_capacity_model_get_now (model))
                         / PLUMB_SECONDS_PER_MONTH;

          if (month > 0 && month < end)
            g_array_append_val (months, month);
        }
    }

  g_array_sort (months, compare_doubles);

  return months;
}

GArray *
plumb_course_through_time (const PlumbCapacityModel *model, const PlumbScenario *scenario)
{
  g_autoptr (GArray) months = list_months (model, scenario);
  GArray *course = g_array_sized_new (FALSE, FALSE, sizeof (PlumbDemand), months->len);

  for (guint step = 0; step < months->len; step++)
    {
      PlumbDemand demand = { .position = g_array_index (months, double, step) };

      if (step > 0 && demand.position == g_array_index (months, double, step - 1))
        continue;

      for (guint i = 0; i < model->n_workloads; i++)
        demand.values[i] = plumb_forecast_evaluate (get_forecast (model, scenario, i), model->table,
                                                    &model->workloads[i], demand.position);
      locate (&demand, model->basis);
      g_array_append_val (course, demand);
    }

  return course;
}

GArray *
plumb_course_through_growth (const PlumbCapacityModel *model,
                             const PlumbDemand *demand,
                             guint *unit)
{
  GArray *course = g_array_new (FALSE, FALSE, sizeof (PlumbDemand));

  *unit = N_HALVINGS * STEPS_PER_DOUBLING + 1;
  for (guint step = 0; step <= *unit + N_DOUBLINGS * STEPS_PER_DOUBLING; step++)
    {
      double factor = step > 0 ? exp2 (((double) step - *unit) / STEPS_PER_DOUBLING) : 0;
      PlumbDemand grown = { .position = factor };

      for (guint i = 0; i < model->n_workloads; i++)
        grown.values[i] =
            (PlumbForecastValue){ factor * demand->values[i].value, factor * demand->values[i].low,
                                  factor * demand->values[i].high };
      locate (&grown, model->basis);
      g_array_append_val (course, grown);
    }

  return course;
}

PlumbEstimate
plumb_demand_estimate (const PlumbDemand *self, const PlumbCapacityModel *model, guint metric)
{
  const PlumbFit *fit = &model->fits[metric];
  PlumbEstimate estimate, low, high;

  if (fit->outcome == PLUMB_OUTCOME_GIVEN)
    {
      const PlumbForecastValue *given =
          &self->values[plumb_basis_find_given (model->basis, metric)];

      return (PlumbEstimate){ fit->outcome, given->value, given->low, given->high, given->high };
    }

  estimate = plumb_fit_estimate (fit, model->basis, &self->load);
  if (!self->has_range || isnan (estimate.value))
    return estimate;

  low = plumb_fit_estimate (fit, model->basis, &self->low_load);
  high = plumb_fit_estimate (fit, model->basis, &self->high_load);
  if (isnan (high.value))
    return high;

  estimate.low = fmin (estimate.low, fmin (low.low, high.low));
  estimate.high = fmax (estimate.high, fmax (low.high, high.high));
  estimate.cautious = fmax (estimate.cautious, fmax (low.cautious, high.cautious));

  return estimate;
}
