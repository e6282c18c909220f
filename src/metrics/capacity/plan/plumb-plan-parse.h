/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-planning.h"

/* Reads what planners type, the same in the window and on the command line. */

/* “1.2k”, “3x”, “3x p99”, “+5%/month”, “5%/month max”, “trend”, or lines of dates and values.
 * Where @text names no peak, that of @forecast stays. On failure, @forecast is unchanged. */
gboolean plumb_forecast_parse (PlumbForecast *forecast,
                               const PlumbMetric *metric,
                               const char *text,
                               GError **error);

/* The amount for the kind that @forecast has. Its sign, such as x or %, may be left out. */
gboolean plumb_forecast_parse_amount (PlumbForecast *forecast,
                                      const PlumbMetric *metric,
                                      const char *text,
                                      GError **error);

/* Rows of a date and a value, as typed, pasted from a spreadsheet or read from CSV. Of several
 * columns of values, the one whose heading is the name of @metric is taken. */
GArray *plumb_forecast_parse_dates (const PlumbMetric *metric, const char *text, GError **error);

GArray *plumb_forecast_read_dates (const PlumbMetric *metric, const char *path, GError **error);

/* Each sets its part of @limit, which is meant for metrics like @metric. A target is a percentage.
 * A unit is a size, with or without a name: “16 GiB”, “1 cores”, “500 licences”; empty for none. */
gboolean plumb_limit_parse_capacity (PlumbLimit *limit,
                                     const PlumbMetric *metric,
                                     const char *text,
                                     GError **error);
gboolean plumb_limit_parse_target (PlumbLimit *limit, const char *text, GError **error);
gboolean plumb_limit_parse_unit (PlumbLimit *limit,
                                 const PlumbMetric *metric,
                                 const char *text,
                                 GError **error);

/* Text for an entry, which reads back as @value does to ten digits, or to all
 * of a whole number. @metric may be NULL. */
char *plumb_format_for_entry (double value, const PlumbMetric *metric);
