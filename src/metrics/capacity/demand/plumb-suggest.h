/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* The indices of the few metrics that look most like the system's workloads, the likeliest first.
 * Empty if nothing follows anything. */
GArray *plumb_suggest_workloads (const PlumbTable *table);
