/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-path.h"

/* Follows the least-angle path of @path's response among @candidates, for at most @max_steps.
 *
 * @weights, unless NULL, gets the weights of the path's columns where it stops: at the point where
 * one more would enter or, if none would, at their least-squares fit. */
void plumb_lar (const PlumbCorrelations *correlations,
                const guint *candidates,
                guint n_candidates,
                guint max_steps,
                PlumbPath *path,
                double *weights);
