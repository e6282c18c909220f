/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-metric-parts.h"
#include "project/plumb-state.h"

/* A series that only rises may be a counter or a disk that fills. Where that is in doubt, the size
 * of its limit tells: a limit is set either on the level or on the rate.
 *
 * Returns new prepare options if giving @capacity, as it was typed, to the metrics that match
 * @pattern shows that some were misjudged, and otherwise NULL. @changes gets a sentence for each.
 */
PlumbPrepareOptions *plumb_limit_settle_kinds (const PlumbState *state,
                                               const char *pattern,
                                               const char *capacity,
                                               GPtrArray *changes);
