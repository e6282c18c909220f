/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-workload.h"

#define PLUMB_MAX_FORECAST_DATES 4000

/* Far beyond any plan, and far enough below the largest double that sums of squares stay finite. */
#define PLUMB_MAX_FORECAST_VALUE 1e100

typedef enum
{
  PLUMB_FORECAST_MULTIPLE, /* Of the observed peak. */
  PLUMB_FORECAST_VALUE,
  PLUMB_FORECAST_GROWTH, /* In percent a month, compounded on the observed peak. */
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

typedef struct
{
  double value, low, high;
} PlumbForecastValue;

extern const char *const plumb_forecast_kind_names[];

/* For a workload that a scenario does not mention: its observed peak. */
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

/* The workload @months after the table's last row. */
PlumbForecastValue plumb_forecast_evaluate (const PlumbForecast *self,
                                            const PlumbTable *table,
                                            const PlumbWorkload *workload,
                                            double months);

static inline gboolean
plumb_forecast_is_dated (const PlumbForecast *self)
{
  return self->kind != PLUMB_FORECAST_MULTIPLE && self->kind != PLUMB_FORECAST_VALUE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbForecast, plumb_forecast_clear)
