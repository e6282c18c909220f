/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* For each of the metric indices in @matches: PLUMB_NO_METRIC if it belongs in their sum, or else a
 * metric of the family that measures the same quantity and is summed in its place. */
guint *plumb_repeats_find (const PlumbTable *table, const GArray *matches);

/* What tells a repeat from its original, or the reverse: its family, or else its whole name. */
char *plumb_repeats_name (const PlumbTable *table, guint metric, guint other);
