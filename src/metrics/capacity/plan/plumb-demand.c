/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-demand.h"

#include <math.h>

#define STEPS_PER_DOUBLING 3
#define MONTHLY_MONTHS 18
#define QUARTER_MONTHS 3
#define N_HALVINGS 4
#define N_DOUBLINGS 10

/* A few seconds: the time in which the load of an event sets in. */
#define INSTANT_MONTHS 1e-6

typedef struct
{
  const PlumbPlanEvent *event;
  double from, to; /* In months from now. */
} Occurrence;

static const PlumbForecast *
get_forecast (const PlumbCapacityModel *model, const PlumbScenario *scenario, guint position)
{
  return plumb_scenario_get_forecast (
      scenario, model->table->metrics[model->workloads[position].metric].name);
}

/* The ends of ranges and the means are no mix that anyone has forecast, so they are not judged as
 * one. */
static void
locate_beside (const PlumbDemand *self,
               const PlumbBasis *basis,
               const double *values,
               PlumbLoad *load)
{
  plumb_basis_locate (basis, values, load);
  load->is_seen = self->load.is_seen;
}

static void
locate_means (PlumbDemand *self, const PlumbBasis *basis)
{
  double values[PLUMB_MAX_WORKLOADS], lows[PLUMB_MAX_WORKLOADS], highs[PLUMB_MAX_WORKLOADS];

  for (guint i = 0; i < basis->n_given; i++)
    {
      values[i] = self->means[i].value;
      lows[i] = self->means[i].low;
      highs[i] = self->means[i].high;
    }

  locate_beside (self, basis, values, &self->mean_load);
  locate_beside (self, basis, lows, &self->low_mean_load);
  locate_beside (self, basis, highs, &self->high_mean_load);
}

static void
locate (PlumbDemand *self, const PlumbBasis *basis)
{
  double values[PLUMB_MAX_WORKLOADS], lows[PLUMB_MAX_WORKLOADS], highs[PLUMB_MAX_WORKLOADS],
      tops[PLUMB_MAX_WORKLOADS];

  self->has_range = self->has_event_top = FALSE;
  for (guint i = 0; i < basis->n_given; i++)
    {
      values[i] = self->values[i].value;
      lows[i] = self->values[i].low;
      highs[i] = self->values[i].high;
      tops[i] = self->values[i].cautious;
      self->has_range |= lows[i] != highs[i];
      self->has_event_top |= tops[i] != highs[i];
    }

  plumb_basis_locate (basis, values, &self->load);
  locate_means (self, basis);
  if (self->has_event_top)
    locate_beside (self, basis, tops, &self->cautious_load);
  if (self->has_range)
    {
      locate_beside (self, basis, lows, &self->low_load);
      locate_beside (self, basis, highs, &self->high_load);
    }
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  double first = *(const double *) a, second = *(const double *) b;

  return (first > second) - (first < second);
}

static double
get_months_until (const PlumbCapacityModel *model, double seconds)
{
  return (seconds - plumb_capacity_model_get_now (model)) / PLUMB_SECONDS_PER_MONTH;
}

static PlumbEventEffect
get_effect (const PlumbCapacityModel *model,
            const PlumbScenario *scenario,
            const PlumbPlanEvent *event)
{
  PlumbEventEffect effect = PLUMB_RAISES_NOTHING;

  for (guint i = 0; i < model->n_workloads; i++)
    effect =
        MAX (effect, plumb_forecast_get_effect (get_forecast (model, scenario, i), event->status));

  return effect;
}

static GArray *
list_occurrences (const PlumbCapacityModel *model,
                  const PlumbScenario *scenario,
                  const GArray *events)
{
  GArray *occurrences = g_array_new (FALSE, FALSE, sizeof (Occurrence));

  for (guint i = 0; i < events->len; i++)
    {
      const PlumbPlanEvent *event = &g_array_index (events, PlumbPlanEvent, i);

      /* A noisy workload has many lone surges. Beyond the horizon they would only cost time. */
      double end = fmax (scenario->horizon_months, event->status == PLUMB_EVENT_SEEN_ONCE
                                                       ? PLUMB_MONTHS_PER_YEAR
                                                       : PLUMB_OUTLOOK_MONTHS);

      if (get_effect (model, scenario, event) == PLUMB_RAISES_NOTHING)
        continue;

      for (guint years = 0; years == 0 || event->next.is_yearly; years++)
        {
          PlumbDate date = plumb_plan_event_get_date (event, years);
          Occurrence occurrence = {
            event,
            get_months_until (model, plumb_date_get_time (date)),
            get_months_until (model, plumb_date_get_time (date + (int) event->next.n_days)),
          };

          if (!(occurrence.from < end) || date > PLUMB_LAST_DATE)
            break;
          g_array_append_val (occurrences, occurrence);
        }
    }

  return occurrences;
}

static GArray *
list_months (const PlumbCapacityModel *model,
             const PlumbScenario *scenario,
             const GArray *occurrences)
{
  GArray *months = g_array_new (FALSE, FALSE, sizeof (double));
  double end = fmax (PLUMB_OUTLOOK_MONTHS, scenario->horizon_months);
  guint late_step = QUARTER_MONTHS;

  /* Quarters would step over the top of a season. */
  for (guint i = 0; i < model->n_workloads; i++)
    if (get_forecast (model, scenario, i)->kind == PLUMB_FORECAST_TREND
        && model->workloads[i].trend.outlook.season_weight > 0)
      late_step = 1;

  for (guint month = 0; month <= end; month += month < MONTHLY_MONTHS ? 1 : late_step)
    g_array_append_vals (months, &(double){ month }, 1);
  g_array_append_val (months, scenario->horizon_months);

  for (guint i = 0; i < occurrences->len; i++)
    {
      const Occurrence *occurrence = &g_array_index (occurrences, Occurrence, i);
      double edges[] = { occurrence->from, occurrence->from + INSTANT_MONTHS,
                         occurrence->to - INSTANT_MONTHS, occurrence->to };

      for (gsize j = 0; j < G_N_ELEMENTS (edges); j++)
        if (edges[j] > 0)
          g_array_append_val (months, edges[j]);
    }

  for (guint i = 0; i < model->n_workloads; i++)
    {
      const GArray *dates = get_forecast (model, scenario, i)->dates;

      for (guint j = 0; dates != NULL && j < dates->len; j++)
        {
          double month =
              get_months_until (model, g_array_index (dates, PlumbDatedValue, j).seconds);

          if (month > 0 && month < end)
            g_array_append_val (months, month);
        }
    }

  g_array_sort (months, compare_doubles);

  return months;
}

static void
add_event (PlumbDemand *self,
           const PlumbCapacityModel *model,
           const PlumbScenario *scenario,
           const PlumbPlanEvent *event)
{
  self->event = event;
  for (guint i = 0; i < model->n_workloads; i++)
    {
      const PlumbForecast *forecast = get_forecast (model, scenario, i);

      plumb_forecast_add_event (
          forecast, &model->workloads[i], plumb_forecast_get_effect (forecast, event->status),
          plumb_plan_event_get_factor (event, i), event->next.n_days, &self->values[i]);
    }
}

/* The mean is taken to be as uncertain as the peak is on its low side, which no event touches. */
static PlumbMeanLoad
get_mean (const PlumbForecastValue *value)
{
  double margin = value->low > 0 ? value->value / value->low : 1;

  return (PlumbMeanLoad){ value->mean, value->mean / margin, value->mean * margin };
}

static void
extend_means (PlumbDemand *self, const PlumbDemand *before, guint n_workloads)
{
  double kept = before != NULL ? before->position / self->position : 0;

  for (guint i = 0; i < n_workloads; i++)
    {
      PlumbMeanLoad to = get_mean (&self->values[i]);
      PlumbMeanLoad from = before != NULL ? get_mean (&before->values[i]) : to;
      PlumbMeanLoad past = before != NULL ? before->means[i] : to;

      self->means[i] = (PlumbMeanLoad){
        kept * past.value + (1 - kept) * (from.value + to.value) / 2,
        kept * past.low + (1 - kept) * (from.low + to.low) / 2,
        kept * past.high + (1 - kept) * (from.high + to.high) / 2,
      };
    }
}

GArray *
plumb_course_through_time (const PlumbCapacityModel *model,
                           const PlumbScenario *scenario,
                           const GArray *events)
{
  g_autoptr (GArray) occurrences = list_occurrences (model, scenario, events);
  g_autoptr (GArray) months = list_months (model, scenario, occurrences);
  GArray *course = g_array_sized_new (FALSE, FALSE, sizeof (PlumbDemand), months->len);

  for (guint step = 0; step < months->len; step++)
    {
      PlumbDemand demand = { .position = g_array_index (months, double, step) };
      const PlumbDemand *before =
          step > 0 ? &g_array_index (course, PlumbDemand, course->len - 1) : NULL;

      if (before != NULL && demand.position == before->position)
        continue;

      for (guint i = 0; i < model->n_workloads; i++)
        demand.values[i] = plumb_forecast_value_scale (
            plumb_forecast_evaluate (get_forecast (model, scenario, i), model->table,
                                     &model->workloads[i], demand.position),
            scenario->scale);

      for (guint i = 0; i < occurrences->len; i++)
        {
          const Occurrence *occurrence = &g_array_index (occurrences, Occurrence, i);

          if (occurrence->from < demand.position && demand.position < occurrence->to)
            add_event (&demand, model, scenario, occurrence->event);
        }

      extend_means (&demand, before, model->n_workloads);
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
        {
          PlumbMeanLoad mean = demand->means[i];

          grown.values[i] = plumb_forecast_value_scale (demand->values[i], factor);
          grown.means[i] =
              (PlumbMeanLoad){ factor * mean.value, factor * mean.low, factor * mean.high };
        }
      locate (&grown, model->basis);
      g_array_append_val (course, grown);
    }

  return course;
}

PlumbDemand *
plumb_course_dup_busiest (const GArray *timeline,
                          const PlumbCapacityModel *model,
                          double horizon_months)
{
  const PlumbBasis *basis = model->basis;
  const PlumbDemand *first = &g_array_index (timeline, PlumbDemand, 0), *end, *busiest = first;
  PlumbDemand *self;
  double most = -INFINITY;

  /* Of equally busy moments, the last counts. */
  for (end = first; end < first + timeline->len && end->position <= horizon_months; end++)
    {
      double load = 0;

      for (guint i = 0; i < basis->n_given; i++)
        load += end->values[i].value / hypot (basis->mean[i], basis->deviation[i]);
      if (load >= most)
        {
          busiest = end;
          most = load;
        }
    }

  self = g_memdup2 (busiest, sizeof *busiest);
  for (const PlumbDemand *other = first; other < end; other++)
    for (guint i = 0; i < basis->n_given; i++)
      {
        PlumbForecastValue *value = &self->values[i];

        /* A table without a range is the planner's word on which peaks come together. */
        if (other->values[i].low < other->values[i].high)
          {
            value->low = fmin (value->value, fmax (value->low, other->values[i].low));
            value->high = fmax (value->high, other->values[i].high);
          }
        value->cautious =
            fmax (value->cautious, other->event != NULL ? other->values[i].cautious : value->high);
        self->means[i] = other->means[i];
      }
  locate (self, basis);

  return self;
}

static void
widen (PlumbEstimate *self, PlumbEstimate other)
{
  self->low = fmin (self->low, other.low);
  self->high = isnan (other.value) ? INFINITY : fmax (self->high, other.high);
  self->cautious = isnan (other.value) ? INFINITY : fmax (self->cautious, other.cautious);
}

PlumbEstimate
plumb_demand_estimate (const PlumbDemand *self, const PlumbCapacityModel *model, guint metric)
{
  const PlumbFit *fit = &model->fits[metric];
  PlumbEstimate estimate;

  if (fit->outcome == PLUMB_OUTCOME_GIVEN)
    {
      const PlumbForecastValue *given =
          &self->values[plumb_basis_find_given (model->basis, metric)];

      return (PlumbEstimate){ fit->outcome, given->value, given->low, given->high,
                              given->cautious };
    }

  estimate = plumb_fit_estimate (fit, model->basis, &self->load);
  if (isnan (estimate.value))
    return estimate;

  if (self->has_range)
    {
      widen (&estimate, plumb_fit_estimate (fit, model->basis, &self->low_load));
      widen (&estimate, plumb_fit_estimate (fit, model->basis, &self->high_load));
    }
  if (self->has_event_top)
    {
      PlumbEstimate with_top = estimate;

      widen (&with_top, plumb_fit_estimate (fit, model->basis, &self->cautious_load));
      estimate.cautious = with_top.cautious;
    }

  return estimate;
}

const PlumbTrendBacktest *
plumb_demand_get_backtest (const PlumbCapacityModel *model,
                           const PlumbScenario *scenario,
                           guint position)
{
  const PlumbWorkload *workload = &model->workloads[position];

  return &workload->trend.backtests[plumb_forecast_get_peak (
      get_forecast (model, scenario, position), workload)];
}

/* The rate that was seen lately, plus what the fit makes of the change in load since. That keeps
 * whatever the load does not explain, such as clean-ups or a new source of growth. */
static double
get_rate (const PlumbCapacityModel *model, const PlumbFit *fit, const PlumbLoad *load)
{
  double means[PLUMB_MAX_WORKLOADS];
  PlumbLoad today;

  for (guint i = 0; i < model->n_workloads; i++)
    means[i] = model->workloads[i].mean;
  plumb_basis_locate (model->basis, means, &today);
  today.is_seen = TRUE;

  return fit->drift.recent_per_month
         + PLUMB_SECONDS_PER_MONTH
               * (plumb_fit_estimate (fit->growth, model->basis, load).value
                  - plumb_fit_estimate (fit->growth, model->basis, &today).value);
}

PlumbEstimate
plumb_demand_estimate_rise (const PlumbDemand *self,
                            const PlumbCapacityModel *model,
                            guint metric,
                            double months)
{
  const PlumbFit *fit = &model->fits[metric];
  const PlumbDrift *drift = &fit->drift;
  double rate = drift->per_month, fall = drift->per_month_margin, rise = fall, high;

  if (fit->growth != NULL)
    {
      rate = get_rate (model, fit, &self->mean_load);
      fall = fmax (fall, rate - get_rate (model, fit, &self->low_mean_load));
      rise = fmax (rise, get_rate (model, fit, &self->high_mean_load) - rate);
    }

  high = drift->level + drift->level_margin + (rate + rise) * months;

  return (PlumbEstimate){
    isnan (rate) ? plumb_fit_estimate (fit->growth, model->basis, &self->mean_load).outcome
                 : PLUMB_OUTCOME_FILLS,
    drift->level + rate * months, drift->level - drift->level_margin + (rate - fall) * months, high,
    high
  };
}
