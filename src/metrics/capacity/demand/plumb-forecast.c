/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/demand/plumb-forecast.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"

const char *const plumb_forecast_kind_names[] = {
  "multiple", "value", "growth", "table", "trend", NULL,
};

const char *const plumb_event_status_names[] = {
  "seen-once", "yearly", "confirmed", "added", "dismissed", NULL,
};

const PlumbForecast plumb_forecast_default = { PLUMB_FORECAST_MULTIPLE, 1, PLUMB_PEAK_P95, NULL };

/* Runs straight from @today to the first date and between dates, and stays at the last. */
static double
interpolate (const GArray *dates, PlumbDatedValue today, double seconds)
{
  const PlumbDatedValue *points = (const PlumbDatedValue *) dates->data;
  guint next = 0, end = dates->len;
  PlumbDatedValue before;

  while (next < end)
    {
      guint middle = (next + end) / 2;

      if (points[middle].seconds <= seconds)
        next = middle + 1;
      else
        end = middle;
    }

  before = next > 0 ? points[next - 1] : today;
  if (next == dates->len)
    return before.value;

  return before.value
         + (points[next].value - before.value) * (seconds - before.seconds)
               / (points[next].seconds - before.seconds);
}

static PlumbForecastValue
follow_trend (const PlumbTrend *trend, PlumbPeak peak, double months)
{
  PlumbTrendValue month = plumb_trend_get_peak (trend, peak, fmax (months, 1));
  double level = plumb_trend_get_level (trend, months);

  /* The first month leads up from the last one's peak. If that was higher, it is over. */
  if (months < 1)
    {
      double start = fmin (exp (trend->last_peaks[peak]), month.value);

      month.value = start + months * (month.value - start);
      month.low = fmin (month.low, month.value);
      month.high = start + months * (month.high - start);
    }

  return (PlumbForecastValue){ month.value, month.low, month.high,
                               month.high,  level,     level * exp (trend->mean_offset) };
}

PlumbForecast
plumb_forecast_copy (const PlumbForecast *self)
{
  PlumbForecast copy = *self;

  if (copy.dates != NULL)
    g_array_ref (copy.dates);

  return copy;
}

void
plumb_forecast_clear (PlumbForecast *self)
{
  g_clear_pointer (&self->dates, g_array_unref);
}

gboolean
plumb_forecast_check (const PlumbForecast *self,
                      const PlumbTable *table,
                      const PlumbWorkload *workload,
                      GError **error)
{
  const PlumbMetric *metric = &table->metrics[workload->metric];

  if (self->kind == PLUMB_FORECAST_TREND && !(workload->peaks[PLUMB_PEAK_MAX] > 0))
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                 _ ("“%s” has no trend, since it was never above zero in its last month"),
                 metric->name);
  else if (self->kind == PLUMB_FORECAST_TREND && !workload->trend.is_known)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                 _ ("A trend for “%s” needs at least %d days of dated history"), metric->name,
                 PLUMB_MIN_TREND_DAYS);
  else if (self->kind == PLUMB_FORECAST_TABLE && !table->has_clock)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("A table by date for “%s” needs metrics with times"), metric->name);
  else
    return TRUE;

  return FALSE;
}

PlumbPeak
plumb_forecast_get_peak (const PlumbForecast *self, const PlumbWorkload *workload)
{
  PlumbPeak peak = self->peak;

  while (peak < PLUMB_PEAK_MAX && workload->peaks[peak] == 0)
    peak++;

  return peak;
}

PlumbForecastValue
plumb_forecast_evaluate (const PlumbForecast *self,
                         const PlumbTable *table,
                         const PlumbWorkload *workload,
                         double months)
{
  PlumbPeak peak = plumb_forecast_get_peak (self, workload);
  PlumbDatedValue today = { plumb_table_get_time (table, table->n_rows - 1),
                            workload->peaks[peak] };
  double value = self->amount, multiple;

  switch (self->kind)
    {
    case PLUMB_FORECAST_TREND:
      return follow_trend (&workload->trend, peak, months);

    case PLUMB_FORECAST_MULTIPLE:
      value = today.value * self->amount;
      break;

    case PLUMB_FORECAST_GROWTH:
      value = today.value * pow (1 + self->amount / 100, months);
      break;

    case PLUMB_FORECAST_TABLE:
      value = interpolate (self->dates, today, today.seconds + months * PLUMB_SECONDS_PER_MONTH);
      break;

    case PLUMB_FORECAST_VALUE:
      break;
    }

  multiple = today.value != 0 ? value / today.value : 1;

  return (PlumbForecastValue){
    value, value, value, value, multiple * workload->busy_day, multiple * workload->mean
  };
}

PlumbEventEffect
plumb_forecast_get_effect (const PlumbForecast *self, PlumbEventStatus status)
{
  gboolean is_trend = self->kind == PLUMB_FORECAST_TREND;

  /* A value or a table is the planner's own word on the peak, so the history adds nothing to it. */
  gboolean is_relative =
      self->kind == PLUMB_FORECAST_MULTIPLE || self->kind == PLUMB_FORECAST_GROWTH;

  switch (status)
    {
    case PLUMB_EVENT_SEEN_ONCE:
      return is_trend ? PLUMB_RAISES_RANGE : PLUMB_RAISES_NOTHING;
    case PLUMB_EVENT_YEARLY:
      return is_trend      ? PLUMB_RAISES_VALUE
             : is_relative ? PLUMB_RAISES_CAUTIOUS
                           : PLUMB_RAISES_NOTHING;
    case PLUMB_EVENT_CONFIRMED:
    case PLUMB_EVENT_ADDED:
      return PLUMB_RAISES_VALUE;
    case PLUMB_EVENT_DISMISSED:
      break;
    }

  return PLUMB_RAISES_NOTHING;
}

void
plumb_forecast_add_event (const PlumbForecast *self,
                          const PlumbWorkload *workload,
                          PlumbEventEffect effect,
                          double factor,
                          guint n_days,
                          PlumbForecastValue *value)
{
  /* The event's rows are the month's highest, and this share of them lies above the month's peak.
   * A short event fits above it altogether, and then shows only in the cautious figure. */
  double above = (1 - plumb_peak_shares[plumb_forecast_get_peak (self, workload)])
                 * fmax (PLUMB_DAYS_PER_MONTH / n_days, 1);
  double top = factor * value->busy_day;
  double peak = above < 1 ? top * plumb_workload_get_shape (workload, 1 - above) : 0;
  double margin = value->low > 0 ? value->value / value->low : 1;

  if (effect >= PLUMB_RAISES_CAUTIOUS)
    value->cautious = fmax (value->cautious, top * margin);
  if (effect >= PLUMB_RAISES_RANGE)
    value->high = fmax (value->high, peak * margin);
  if (effect == PLUMB_RAISES_VALUE)
    {
      value->value = fmax (value->value, peak);
      value->low = fmax (value->low, peak / margin);
      value->busy_day = top;
      value->mean *= factor;
    }
}
