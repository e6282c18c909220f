/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-workload.h"

#define PLUMB_MAX_FORECAST_DATES 4000

/* Far beyond any plan, and far enough below the largest double that sums of squares stay finite. */
#define PLUMB_MAX_FORECAST_VALUE 1e100

typedef enum
{
  PLUMB_FORECAST_MULTIPLE, /* Of today's peak. */
  PLUMB_FORECAST_VALUE,
  PLUMB_FORECAST_GROWTH, /* In percent a month, compounded on today's peak. */
  PLUMB_FORECAST_TABLE,
  PLUMB_FORECAST_TREND,
} PlumbForecastKind;

typedef struct
{
  double seconds;
  double value;
} PlumbDatedValue;

/* What one workload is expected to be. */
typedef struct
{
  PlumbForecastKind kind;
  double amount; /* Of a multiple, a value or a growth. */
  PlumbPeak peak;
  GArray *dates; /* Of a table: PlumbDatedValue, in rising order. Immutable; else NULL. */
} PlumbForecast;

/* A workload at one moment. */
typedef struct
{
  double value, low, high; /* Its peak, and the 95% range of that. */
  double cautious;         /* The high end, or the very top of an event that the peak leaves out. */
  double busy_day;         /* The peak of a usual busy day, which events multiply. */
  double mean;             /* Over day and night, which is what fills a disk. */
} PlumbForecastValue;

typedef enum
{
  PLUMB_EVENT_SEEN_ONCE,
  PLUMB_EVENT_YEARLY,
  PLUMB_EVENT_CONFIRMED,
  PLUMB_EVENT_ADDED,
  PLUMB_EVENT_DISMISSED,
} PlumbEventStatus;

/* Which figures an event raises. Each includes those before it. */
typedef enum
{
  PLUMB_RAISES_NOTHING,
  PLUMB_RAISES_CAUTIOUS,
  PLUMB_RAISES_RANGE,
  PLUMB_RAISES_VALUE,
} PlumbEventEffect;

extern const char *const plumb_forecast_kind_names[];
extern const char *const plumb_event_status_names[];

/* For a workload that a scenario does not mention: today's peak. */
extern const PlumbForecast plumb_forecast_default;

PlumbForecast plumb_forecast_copy (const PlumbForecast *self);
void plumb_forecast_clear (PlumbForecast *self);

/* Fails where the history of @workload cannot support this kind of forecast. */
gboolean plumb_forecast_check (const PlumbForecast *self,
                               const PlumbTable *table,
                               const PlumbWorkload *workload,
                               GError **error);

/* The peak that @self starts from: its own or, for a workload that is so rare that this is zero,
 * the next that is not. */
PlumbPeak plumb_forecast_get_peak (const PlumbForecast *self, const PlumbWorkload *workload);

/* The workload @months after the table's last row, events aside. */
PlumbForecastValue plumb_forecast_evaluate (const PlumbForecast *self,
                                            const PlumbTable *table,
                                            const PlumbWorkload *workload,
                                            double months);

PlumbEventEffect plumb_forecast_get_effect (const PlumbForecast *self, PlumbEventStatus status);

/* Raises @value for an event of @n_days, with @factor times the load of a usual busy day. */
void plumb_forecast_add_event (const PlumbForecast *self,
                               const PlumbWorkload *workload,
                               PlumbEventEffect effect,
                               double factor,
                               guint n_days,
                               PlumbForecastValue *value);

static inline PlumbForecastValue
plumb_forecast_value_scale (PlumbForecastValue self, double factor)
{
  return (PlumbForecastValue){ factor * self.value,    factor * self.low,      factor * self.high,
                               factor * self.cautious, factor * self.busy_day, factor * self.mean };
}

static inline gboolean
plumb_forecast_is_dated (const PlumbForecast *self)
{
  return self->kind != PLUMB_FORECAST_MULTIPLE && self->kind != PLUMB_FORECAST_VALUE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbForecast, plumb_forecast_clear)
