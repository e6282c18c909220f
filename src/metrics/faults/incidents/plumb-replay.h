/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/prepare/plumb-prepare.h"

/* Prepares new @samples as @recipe prepared @baseline. Rows with stray times are left out. Errors
 * name the samples' sources. */
PlumbTable *plumb_replay (const PlumbTable *baseline,
                          const PlumbRecipe *recipe,
                          const PlumbSamples *samples,
                          const PlumbMonitor *monitor,
                          GError **error);

/* @samples, with the names that differ from the baseline's only by letter case spelt its way. */
PlumbSamples *plumb_replay_match_names (const PlumbTable *baseline, const PlumbSamples *samples);

/* How far before a row the samples that it is made from can lie, in seconds. */
double plumb_replay_get_lead_in (const PlumbRecipe *recipe);
