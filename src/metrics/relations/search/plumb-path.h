/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-correlations.h"

/* Forward selection overshoots to this multiple of the inputs that an invariant may have. */
#define PLUMB_OVERSHOOT 3
#define PLUMB_MAX_PATH (PLUMB_OVERSHOOT * PLUMB_MAX_INPUTS)

/* Single precision cannot tell a smaller share of a variance from none. */
#define PLUMB_ROUNDING_SHARE 1e-5

/* Inputs proposed for a response, as columns of a PlumbCorrelations, in the order of their choice.
 */
typedef struct
{
  guint response;
  guint length;
  guint columns[PLUMB_MAX_PATH];
  double residual_share; /* What their least-squares fit leaves of the response's variance. */
} PlumbPath;

/* In both, an input must lower ln(RSS) by @needed_gain to stay. */

/* The paper's trimming: cuts the path after the last input that does. */
void plumb_path_trim (PlumbPath *self, const PlumbCorrelations *correlations, double needed_gain);

/* Backward elimination: drops the weakest input until all do and at most @max_inputs are left.
 * Returns whether every input that went had failed to earn its place. */
gboolean plumb_path_eliminate (PlumbPath *self,
                               const PlumbCorrelations *correlations,
                               double needed_gain,
                               guint max_inputs);
