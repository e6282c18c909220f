/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-tracker.h"
#include "metrics/faults/scoring/plumb-coverage.h"
#include "metrics/prepare/plumb-recipe.h"

/* Checks batches of raw samples as they come. It finds what checking them all at once would, and
 * keeps only the few samples that the next row needs. */
typedef struct _PlumbFollower PlumbFollower;

PlumbFollower *plumb_follower_new (PlumbWatch *watch,
                                   PlumbRecipe *recipe,
                                   PlumbIncidentFunc func,
                                   gpointer user_data);
void plumb_follower_free (PlumbFollower *self);

/* Samples that are no newer than those before are ignored. */
gboolean plumb_follower_push (PlumbFollower *self, const PlumbSamples *batch, GError **error);

/* Checks the rows that were waiting for slower series. */
void plumb_follower_finish (PlumbFollower *self);

/* Of the first rows; NULL until there are enough to check. */
const PlumbCoverage *plumb_follower_get_coverage (const PlumbFollower *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFollower, plumb_follower_free)
