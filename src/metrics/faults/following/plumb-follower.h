/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "metrics/faults/incidents/plumb-strays.h"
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

/* The rows that were set aside for their times since this was last asked. */
PlumbStretch plumb_follower_take_strays (PlumbFollower *self);

/* Checks the rows that were waiting for slower series, or after a jump in time. */
void plumb_follower_finish (PlumbFollower *self);

/* The time of the last row checked, or NaN. */
double plumb_follower_get_time (const PlumbFollower *self);
PlumbTracker *plumb_follower_get_tracker (const PlumbFollower *self);

/* Adds members for the samples that it keeps. The tracker is saved apart. */
void plumb_follower_save (const PlumbFollower *self, PlumbJsonWriter *json);
gboolean plumb_follower_restore (PlumbFollower *self, JsonObject *object, GError **error);

/* Of the first rows, or of later ones for as long as it is poor. NULL until there are enough. */
const PlumbCoverage *plumb_follower_get_coverage (const PlumbFollower *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFollower, plumb_follower_free)
