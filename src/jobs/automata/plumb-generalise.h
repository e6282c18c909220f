/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "jobs/automata/plumb-code-length.h"

typedef struct
{
  PlumbModelScore score;
  gboolean all_pairs;
  guint32 n_symbols;
  PlumbSampleSize sample;
  guint64 max_steps; /* After this much work, no more states are merged. Zero sets no limit. */
} PlumbSearch;

/* Blue-fringe, for a prefix tree, and then minimisation. */
PlumbDfa *plumb_generalise_tree (const PlumbDfa *tree,
                                 const PlumbSearch *search,
                                 const PlumbMonitor *monitor,
                                 GError **error);

/* The general learner, for any DFA: minimises, and merges pairs of states until none pays. */
PlumbDfa *plumb_generalise (const PlumbDfa *dfa,
                            const PlumbSearch *search,
                            const PlumbMonitor *monitor,
                            GError **error);
