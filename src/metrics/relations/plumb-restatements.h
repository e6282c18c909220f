/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

/* For each invariant, whether it is a restatement: one that relates a quantity only to itself, in
 * another unit, as another statistic, or as a total. Such an invariant holds by definition, so it
 * serves to check data but tells people nothing. */
gboolean *plumb_network_find_restatements (const PlumbNetwork *network);
