/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* How a series was sampled. */
typedef struct
{
  double step_seconds; /* The median distance between its values; 0 if it has fewer than two. */
  gboolean is_regular; /* Nearly all distances are close to that. */
} PlumbSpacing;

PlumbSpacing plumb_spacing_measure (const PlumbSeries *series);

/* Moves the two times apart until they enclose the series. */
void plumb_spacing_widen_span (const PlumbSeries *series,
                               double *first_seconds,
                               double *last_seconds);

/* The times of the first and the last sample of any series. */
void plumb_spacing_get_span (const PlumbSamples *samples,
                             double *first_seconds,
                             double *last_seconds);
