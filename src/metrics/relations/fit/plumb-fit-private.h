/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit.h"

struct _PlumbQueue
{
  /* The latency on its stretch, 1 / (1 − utilisation / pole). */
  PlumbBasis *basis;
  PlumbFit fit;

  double pole, pole_margin;
  double busiest;           /* The highest utilisation that was seen. */
  const PlumbFit *resource; /* Borrowed: how the utilisation follows the given metrics. */
  guint metric;             /* The utilisation, or the load that stands for one. */
};

/* Sets the peak from the first row of the latest period on. */
void plumb_fit_measure_peak (PlumbFit *self, const PlumbTable *table, const double *values);

void plumb_fit_free (PlumbFit *self);
