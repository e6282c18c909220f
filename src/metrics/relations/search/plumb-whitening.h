/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-correlations.h"

/* Maps all columns linearly, which keeps every relation among them, to vectors of length 1 in which
 * what most of them share counts for little. Variation below @noise_share of a column's is not
 * amplified. Sets @n_dimensions, which is at least @min_dimensions. NULL when cancelled. */
float *plumb_whiten (const PlumbCorrelations *correlations,
                     double noise_share,
                     guint min_dimensions,
                     guint *n_dimensions,
                     const PlumbMonitor *monitor,
                     GError **error);
