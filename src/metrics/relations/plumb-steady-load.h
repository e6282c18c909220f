/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

/* The metric that best shows the load, if it hardly varied and few invariants were found.
 * Otherwise PLUMB_NO_METRIC. @restates is from plumb_network_find_restatements(). */
guint plumb_network_find_steady_load (const PlumbNetwork *network, const gboolean *restates);
