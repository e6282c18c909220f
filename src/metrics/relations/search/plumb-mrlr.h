/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-proposals.h"

/* Each offers one path a run for @response. @row has its correlations with every column. */
void plumb_propose_by_mrlr (PlumbProposals *proposals, guint response, const float *row);
void plumb_propose_by_lar (PlumbProposals *proposals, guint response);
