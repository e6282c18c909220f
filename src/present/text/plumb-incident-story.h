/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-detection.h"
#include "metrics/faults/incidents/plumb-incident-notes.h"
#include "project/notes/plumb-notes.h"

/* What happened when, a line each and in order. @notes may be NULL, here and below. */
GStrv plumb_incident_tell (const PlumbDetection *detection,
                           const PlumbIncident *incident,
                           const PlumbNotes *notes);

/* The lines of @note as it appears on @incident, which may only be like the one it was written on.
 */
GStrv plumb_incident_note_tell (const PlumbIncidentNote *note,
                                const PlumbIncident *incident,
                                gboolean has_clock);

/* Sentences with a suspect's values during the incident, and with what they were held against. */
char *plumb_suspect_explain (const PlumbDetection *detection,
                             const PlumbIncident *incident,
                             guint rank,
                             const PlumbNotes *notes,
                             const PlumbMonitor *monitor);
