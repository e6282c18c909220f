/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-incident-output.h"
#include "metrics/faults/alerts/plumb-outbox.h"

/* Words what following finds as alerts. It borrows its members. */
typedef struct
{
  PlumbOutbox *outbox;
  const PlumbIncidentOutput *output;
  const char *project_name;
  const char *const *labels; /* The user's own, each NAME=VALUE. May be NULL. */
} PlumbIncidentAlerts;

/* Fires or updates the incident's alert, and resolves it if the incident has closed. */
void plumb_incident_alerts_report (const PlumbIncidentAlerts *self, const PlumbIncident *incident);

/* Fires for each of @incidents, even one that has been quiet for a few rows, and resolves the
 * alerts of all others. */
void plumb_incident_alerts_set_open (const PlumbIncidentAlerts *self, const GPtrArray *incidents);

/* Two ways of being blind, each with an alert of its own. */
void plumb_incident_alerts_set_stalled (const PlumbIncidentAlerts *self,
                                        const char *source,
                                        gboolean is_stalled);
void plumb_incident_alerts_set_coverage (const PlumbIncidentAlerts *self,
                                         const PlumbCoverage *coverage);
