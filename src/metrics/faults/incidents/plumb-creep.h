/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-scorer.h"

/* Call it once a stint. @origins holds where each check stood, as far as anyone has been told; NaN
 * takes its standing for that. @durations holds for how many seconds each has been far from there.
 * Updates both, and says whether a check has crept. */
gboolean plumb_creep_follow (const PlumbScorer *scorer, float *origins, float *durations);
