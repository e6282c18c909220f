/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-drift.h"

/* The drift of a metric as it is filling now: also past clean-ups, or only since lately. @values
 * has one for each of the table's rows. */
PlumbDrift plumb_filling_measure (const PlumbTable *table, const double *values);
