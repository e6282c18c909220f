/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-detection.h"
#include "present/chart/plumb-chart.h"
#include "project/notes/plumb-notes.h"
#include "project/plumb-state.h"

/* The score over time, with the incidents marked. */
PlumbChart *plumb_chart_new_for_detection (const PlumbDetection *detection);

/* The same for a baseline, with one of its load metrics for orientation, and with the periods that
 * @state learns from and leaves out. */
PlumbChart *plumb_chart_new_for_review (const PlumbDetection *review, const PlumbState *state);

/* The metric of @check in @table against what the check expected of it, around @incident.
 * @notes may be NULL. Returns NULL only when cancelled. */
PlumbChart *plumb_chart_new_for_check (const PlumbWatch *watch,
                                       const PlumbTable *table,
                                       guint check,
                                       const PlumbIncident *incident,
                                       const PlumbNotes *notes,
                                       const PlumbMonitor *monitor);

/* The metric of the detection's table that a suspect is, if it has siblings. Else PLUMB_NO_METRIC.
 */
guint plumb_suspect_find_replica (const PlumbDetection *detection,
                                  const PlumbIncident *incident,
                                  guint rank);

/* Such a @metric among its siblings, with @incident marked. */
PlumbChart *plumb_chart_new_for_replica (const PlumbTable *table,
                                         guint metric,
                                         const PlumbIncident *incident,
                                         const PlumbNotes *notes);

/* Whichever of the two made the suspect one, with the incident in focus. */
PlumbChart *plumb_chart_new_for_suspect (const PlumbDetection *detection,
                                         const PlumbIncident *incident,
                                         guint rank,
                                         const PlumbNotes *notes,
                                         const PlumbMonitor *monitor);

/* The stretch of such a chart that shows the incident best. */
PlumbRange plumb_incident_get_surroundings (const PlumbIncident *incident, const PlumbTable *table);
