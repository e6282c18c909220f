/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-layers.h"
#include "jobs/automata/plumb-model-merge.h"

/* The congruent merge of some sources, an array of PlumbPickedSource that it sorts and rids of
 * repeats. */
PlumbModel *plumb_model_merge_picks (GArray *picks,
                                     const PlumbModelOptions *options,
                                     const PlumbMonitor *monitor,
                                     GError **error);
