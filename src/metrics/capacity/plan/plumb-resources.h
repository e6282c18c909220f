/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"

/* The PlumbResource of a plan that is complete but for them: those that are short, those at risk,
 * then the rest, each in the order in which they run out. */
GArray *plumb_resources_assess (const PlumbPlan *plan);

/* The one that is expected to run out first. There must be some. */
const PlumbResource *plumb_resources_find_first (const GArray *resources);
