/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-suspect.h"
#include "metrics/faults/scoring/plumb-watch.h"

#define PLUMB_MAX_SUSPECTS 50

/* One check, broken from the first to the last of some rows. */
typedef struct
{
  guint check;
  double start_seconds, end_seconds;
} PlumbBreak;

/* Checks that broke together. Immutable. Metrics and checks are numbered as in the watch. */
typedef struct
{
  guint number; /* From 1, in the order of opening. */
  double start_seconds, end_seconds;
  double opened_seconds; /* When it had lasted long enough to be told from noise. */
  gboolean is_open;      /* It lasted until the latest row. */
  gboolean is_settled;   /* It ended by becoming a shift, and not by mending. */
  PlumbSeverity severity;
  double peak_score; /* The incident that matters most has the highest. */
  GArray *suspects;  /* PlumbSuspect, the likeliest first; never empty. */
  GArray *breaks;    /* PlumbBreak */
} PlumbIncident;

/* Takes over both arrays. */
PlumbIncident *plumb_incident_new (GArray *suspects, GArray *breaks);
PlumbIncident *plumb_incident_ref (PlumbIncident *self);
void plumb_incident_unref (PlumbIncident *self);

/* The PlumbMembers of each relation that was broken at some time from @from_seconds to
 * @to_seconds. */
GArray *plumb_incident_list_broken (const PlumbIncident *self,
                                    const PlumbWatch *watch,
                                    double from_seconds,
                                    double to_seconds);

static inline const PlumbSuspect *
plumb_incident_get_suspect (const PlumbIncident *self, guint rank)
{
  return &g_array_index (self->suspects, PlumbSuspect, rank);
}

static inline const char *
plumb_incident_get_suspect_name (const PlumbIncident *self, const PlumbWatch *watch, guint rank)
{
  const PlumbSuspect *suspect = plumb_incident_get_suspect (self, rank);

  return suspect->series != NULL ? suspect->series
                                 : plumb_watch_get_metric (watch, suspect->metric)->name;
}

/* Each is NULL where the suspect has none. */
const char *plumb_incident_get_suspect_service (const PlumbIncident *self,
                                                const PlumbWatch *watch,
                                                guint rank);
const char *plumb_incident_get_suspect_replica (const PlumbIncident *self,
                                                const PlumbWatch *watch,
                                                guint rank);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbIncident, plumb_incident_unref)
