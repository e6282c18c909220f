/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident-notes.h"
#include "ui/faults/plumb-incident-details.h"
#include "ui/shell/plumb-selection.h"

#include <adwaita.h>

/* One incident, or the answer to "what changed here?": its suspects, evidence and note.
 *
 * Signal: scrubbed (double seconds), the moment that the network shows, or NaN. */
#define PLUMB_TYPE_INCIDENT_PANE (plumb_incident_pane_get_type ())
G_DECLARE_FINAL_TYPE (PlumbIncidentPane, plumb_incident_pane, PLUMB, INCIDENT_PANE, AdwBin)

/* The suspect that the user chooses becomes the selected metric, and the other way round. */
void plumb_incident_pane_set_selection (PlumbIncidentPane *self, PlumbSelection *selection);

/* @notes may be NULL. */
void plumb_incident_pane_show (PlumbIncidentPane *self,
                               PlumbIncidentDetails *details,
                               const PlumbIncidentNotes *notes);
