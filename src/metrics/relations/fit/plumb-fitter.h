/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit.h"

/* What fits are made with. One thread may use it for many. */
typedef struct
{
  const PlumbBasis *basis;
  const PlumbTable *table;
  const PlumbMonitor *monitor;
  const GArray *edits;      /* NULL, or the PlumbShiftEdit that concern the metric. */
  gboolean seeks_no_shifts; /* There are then only those that the edits add. */

  /*< private >*/
  double *space; /* On long tables, fresh memory for each fit would cost as much as the work. */
} PlumbFitter;

void plumb_fitter_clear (PlumbFitter *self);

/* Fits @metric, which must vary. The outcome is that it follows, is unrelated or has too few. */
void plumb_fit_init (PlumbFit *self, PlumbFitter *fitter, guint metric);

/* Fits @series, which stands for the metric @response but is none of the table's. */
void plumb_fit_init_for_series (PlumbFit *self,
                                PlumbFitter *fitter,
                                guint response,
                                const PlumbMetric *series);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbFitter, plumb_fitter_clear)
