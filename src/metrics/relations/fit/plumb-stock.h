/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fitter.h"

/* Whether @metric rises in nearly every row, as what is only added to does. */
gboolean plumb_metric_is_stock (const PlumbTable *table, guint metric);

/* If the fitted @metric is such a one, and its level does not simply follow the given metrics,
 * gives the fit its growth, if that does. Its relation then has the metric's own past as the last
 * input. */
void plumb_fit_try_stock (PlumbFit *self, PlumbFitter *fitter, guint metric);
