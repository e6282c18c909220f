/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* Whether a series is a gauge or a counter, by what its source says, its name and its shape. */
PlumbKind plumb_kind_judge (const PlumbSeries *series);

/* The unit of the prepared values: the source's or the one in the name, per second for a counter.
 * NULL where it is unknown. */
char *plumb_kind_get_unit (const PlumbSeries *series, PlumbKind kind);
