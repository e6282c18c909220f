/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"

/* Turns rows into scores and incidents as they come, in memory that does not grow with them. */
typedef struct _PlumbTracker PlumbTracker;

typedef struct
{
  double score;   /* How unusual the row is. NaN where nothing is known of it. */
  double checked; /* The share of the expected metrics that it has. */
} PlumbRowScore;

/* Called as each incident opens, and again as it closes. */
typedef void (*PlumbIncidentFunc) (PlumbIncident *incident, gpointer user_data);

/* @func may be NULL. */
PlumbTracker *plumb_tracker_new (PlumbWatch *watch, PlumbIncidentFunc func, gpointer user_data);
void plumb_tracker_free (PlumbTracker *self);

/* Takes the next row. @table must have been prepared with the baseline's recipe. */
PlumbRowScore plumb_tracker_step (PlumbTracker *self, const PlumbTable *table, guint row);

/* Takes a row that has no values. */
void plumb_tracker_step_gap (PlumbTracker *self, double seconds);

/* The incidents that have not closed, as they stand: PlumbIncident, the oldest first. */
GPtrArray *plumb_tracker_list_open (const PlumbTracker *self);

/* The PlumbShift that settled incidents left behind and that were not undone, the oldest first. */
GArray *plumb_tracker_list_shifts (const PlumbTracker *self);

/* All that it has learnt and follows. Only the same watch, in the same release, can restore it. */
GBytes *plumb_tracker_save (const PlumbTracker *self);

/* For a tracker that has taken no row yet. A failure leaves it as it was. */
gboolean plumb_tracker_restore (PlumbTracker *self, GBytes *saved, GError **error);

/* Gathers evidence from all further rows, and makes of it an incident of the caller's choosing,
 * whose suspects are every metric that moved, and so may be none. */
void plumb_tracker_begin_inquiry (PlumbTracker *self);
PlumbIncident *plumb_tracker_conclude_inquiry (PlumbTracker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTracker, plumb_tracker_free)
