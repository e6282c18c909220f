/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-detection.h"
#include "present/text/plumb-row-names.h"
#include "project/notes/plumb-notes.h"

/* An incident, with all that is needed to look into it. Immutable. */
typedef struct
{
  PlumbDetection *detection;
  PlumbWatch *watch; /* The detection's, as is the table. */
  PlumbTable *table;
  PlumbIncident *incident;
  PlumbNotes *notes;    /* May be NULL. */
  PlumbRowNames *names; /* Of the watched metrics. */
  guint8 *is_broken;    /* For each check. */
} PlumbIncidentDetails;

PlumbIncidentDetails *plumb_incident_details_new (PlumbDetection *detection,
                                                  PlumbIncident *incident,
                                                  PlumbNotes *notes,
                                                  PlumbRowNames *names);
PlumbIncidentDetails *plumb_incident_details_ref (PlumbIncidentDetails *self);
void plumb_incident_details_unref (PlumbIncidentDetails *self);

/* Replaces *@place with a new reference to @details. Returns whether both are the same incident,
 * perhaps grown longer, with the same metric names. Either may be NULL. */
gboolean plumb_incident_details_replace (PlumbIncidentDetails **place,
                                         PlumbIncidentDetails *details);

/* The checks that involve @metric, as guint: @first, then the broken ones, then the rest. */
GArray *plumb_incident_details_list_checks (const PlumbIncidentDetails *self,
                                            guint metric,
                                            guint first);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbIncidentDetails, plumb_incident_details_unref)
