/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-basis.h"

/* In standard units, less than this is rounding. */
#define PLUMB_NO_VARIANCE 1e-9

/* Fills in the directions and the terms of @self, from one standardised column for each given
 * metric. */
gboolean plumb_basis_find_components (PlumbBasis *self,
                                      const double *columns,
                                      const PlumbMonitor *monitor,
                                      GError **error);

/* Fills in its instruments, once it has terms. */
gboolean plumb_basis_find_instruments (PlumbBasis *self,
                                       const PlumbMonitor *monitor,
                                       GError **error);
