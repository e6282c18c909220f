/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/demand/plumb-forecast.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/relations/fit/plumb-drift.h"

const char *const plumb_forecast_kind_names[] = {
  "multiple", "value", "growth", "table", "trend", NULL,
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
follow_trend (const PlumbTrend *trend, double peak, double months)
{
  double growth = 1 + trend->growth_per_month * months, margin = trend->growth_margin * months;

  return (PlumbForecastValue){ peak * fmax (growth, 0), peak * fmax (growth - margin, 0),
                               peak * fmax (growth + margin, 0) };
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

  if (self->kind == PLUMB_FORECAST_TREND && !workload->trend.is_known)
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
  double value = self->amount;

  switch (self->kind)
    {
    case PLUMB_FORECAST_TREND:
      return follow_trend (&workload->trend, workload->trend_peaks[peak], months);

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

  return (PlumbForecastValue){ value, value, value };
}
