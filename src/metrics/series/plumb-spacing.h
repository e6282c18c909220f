/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* How a series was sampled. */
typedef struct
{
  double step_seconds; /* Between its values, for most of the time; 0 if it has fewer than two. */
  gboolean is_regular; /* Nearly all distances are close to that. */
} PlumbSpacing;

PlumbSpacing plumb_spacing_measure (const PlumbSeries *series);

/* For each of @times, the collector's interval when it took that sample. NULL if that never strays
 * far from @step_seconds. */
double *plumb_spacing_find_intervals (const double *times, gsize length, double step_seconds);

/* Moves the two times apart until they enclose the series. */
void plumb_spacing_widen_span (const PlumbSeries *series,
                               double *first_seconds,
                               double *last_seconds);

/* The times of the first and the last sample of any series. */
void plumb_spacing_get_span (const PlumbSamples *samples,
                             double *first_seconds,
                             double *last_seconds);
