/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-detection.h"
#include "metrics/faults/incidents/plumb-incident-notes.h"
#include "present/text/plumb-row-names.h"

#include <adwaita.h>

/* A detection's incidents, the worst first, its shifts, and how much it could check.
 *
 * Signal: incident-selected (guint index), when the user picks one. */
#define PLUMB_TYPE_INCIDENT_LIST (plumb_incident_list_get_type ())
G_DECLARE_FINAL_TYPE (PlumbIncidentList, plumb_incident_list, PLUMB, INCIDENT_LIST, AdwBin)

/* @selected may be NULL, or not among the incidents. */
void plumb_incident_list_show (PlumbIncidentList *self,
                               PlumbDetection *detection,
                               PlumbIncidentNotes *notes,
                               PlumbRowNames *names,
                               const PlumbIncident *selected);
