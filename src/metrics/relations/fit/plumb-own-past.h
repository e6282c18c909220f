/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"

/* Fits response = a × its last value + b × input + c, for a metric that follows its input with
 * inertia, as a temperature or a load average does. NULL unless one step of it reaches
 * @min_fitness. Fills @simulated with what the input alone makes of each row, by which the fitness
 * is measured. */
PlumbRelation *plumb_own_past_fit (const PlumbTable *table,
                                   guint response,
                                   guint input,
                                   double min_fitness,
                                   double *simulated);
