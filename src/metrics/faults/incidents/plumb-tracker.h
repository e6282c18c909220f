/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"
#include "metrics/faults/scoring/plumb-scorer.h"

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

/* Takes the next row. The caller must go on with those after it up to @end_row, or else stop for
 * good, since they are checked ahead. */
PlumbRowScore plumb_tracker_step (PlumbTracker *self,
                                  const PlumbRows *rows,
                                  guint row,
                                  guint end_row);

/* The incidents that have not closed, as they stand: PlumbIncident, the oldest first. */
GPtrArray *plumb_tracker_list_open (const PlumbTracker *self);

/* Gathers evidence from all further rows, and makes of it an incident of the caller's choosing,
 * whose suspects are every metric that moved, and so may be none. */
void plumb_tracker_begin_inquiry (PlumbTracker *self);
PlumbIncident *plumb_tracker_conclude_inquiry (const PlumbTracker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTracker, plumb_tracker_free)
