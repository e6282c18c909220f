/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-dfa.h"

/* The smallest DFA of the same language, with the counts summed. With @keep_start, the start stays
 * a state of its own even if another is equivalent to it. */
PlumbDfa *plumb_dfa_minimise (const PlumbDfa *dfa, gboolean keep_start);
