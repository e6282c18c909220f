/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-diagnosis.h"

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
  double peak_score;
  GArray *suspects; /* PlumbSuspect, the likeliest first; never empty. */
  GArray *breaks;   /* PlumbBreak */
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
  return plumb_watch_get_metric (watch, plumb_incident_get_suspect (self, rank)->metric)->name;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbIncident, plumb_incident_unref)
