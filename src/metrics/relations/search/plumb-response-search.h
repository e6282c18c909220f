/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-proposals.h"

/* The invariants of one response, as PlumbRelationDraft. @row has its correlations with every
 * column. */
GArray *plumb_response_search (const PlumbOverlayContext *context,
                               guint response,
                               const float *row);
