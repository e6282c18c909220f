/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-verify.h"

/* The metric has too many gaps to be placed, and may pair with any other. */
#define PLUMB_GROUP_UNKNOWN 0

/* It pairs with none of those that were placed. */
#define PLUMB_GROUP_ALONE G_MAXUINT

/* Finds the subnets among @metrics, which must be active, without trying every pair. Rarely it
 * misses the only link between two. Returns the number of a group for each metric of the table, or
 * NULL when cancelled. */
guint *plumb_pair_groups_find (const PlumbVerifier *verifier,
                               const guint *metrics,
                               guint n_metrics,
                               const PlumbMonitor *monitor,
                               GError **error);
