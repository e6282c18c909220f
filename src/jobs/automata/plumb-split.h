/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-generalise.h"

/* Takes @dfa, which was learnt from @tree. Returns it, or a much shorter description of the same
 * sample if its paths are long and splitting states finds one. Only the frequency score does. */
PlumbDfa *plumb_split_states (PlumbDfa *dfa,
                              const PlumbDfa *tree,
                              const PlumbSearch *search,
                              const PlumbMonitor *monitor,
                              GError **error);
