/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-dfa.h"

/* The product of the length and the number of edges into junctions, past which counting stops. */
#define PLUMB_SENTENCES_MAX_WORK (1 << 24)

/* log2 of the number of accepted sentences of at most @max_length symbols: minus infinity for none,
 * and NaN where counting would take too long. */
double plumb_sentences_count (const PlumbDfa *dfa, guint32 max_length);
