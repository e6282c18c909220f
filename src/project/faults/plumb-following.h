/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/following/plumb-feed.h"
#include "project/plumb-project.h"

/* Keeps a project's checked samples up to date from a feed, forgetting the oldest. It stops when
 * the user checks other data, or undoes its start.
 *
 * Signals: changed, when it starts or stops or its problem changes;
 *          incident-opened (PlumbDetection *, PlumbIncident *), for the latest of a batch. */
#define PLUMB_TYPE_FOLLOWING (plumb_following_get_type ())
G_DECLARE_FINAL_TYPE (PlumbFollowing, plumb_following, PLUMB, FOLLOWING, GObject)

/* The project's own, which lives as long as it does. */
PlumbFollowing *plumb_following_get (PlumbProject *project);

/* Takes a reference to @feed. */
void plumb_following_start (PlumbFollowing *self, PlumbFeed *feed);
void plumb_following_stop (PlumbFollowing *self);

/* NULL while nothing is followed. */
const char *plumb_following_get_name (PlumbFollowing *self);

/* Why no news is coming or some was set aside, or NULL. */
const char *plumb_following_get_problem (PlumbFollowing *self);
