/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit-rows.h"
#include "metrics/relations/fit/plumb-fit.h"

/* Fits rows in which a relation did not shift, and fills in their columns. @self has the metric's
 * mean and deviation, and room for coefficients. It gets those of least squares, and the bend. */
void plumb_period_fit_start (PlumbFit *self, PlumbFitRows *rows);

/* Then gives @self its final coefficients, its shape and all that ranges need but the spikes.
 * Fails, and changes nothing, if the values are too few. */
gboolean plumb_period_fit_finish (PlumbFit *self, const PlumbFitRows *rows);

void plumb_period_fit_count_spikes (PlumbFit *self, const PlumbFitRows *rows);

/* Whether what @self leaves unexplained rises steadily with time. */
gboolean plumb_period_fit_leaks (const PlumbFit *self, const PlumbFitRows *rows);
