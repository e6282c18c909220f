/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-detection.h"
#include "metrics/faults/incidents/plumb-incident-notes.h"
#include "project/notes/plumb-notes.h"

typedef enum
{
  PLUMB_INCIDENT_FORMAT_MARKDOWN,
  PLUMB_INCIDENT_FORMAT_HTML,
  PLUMB_INCIDENT_FORMAT_PDF,
} PlumbIncidentFormat;

/* An incident, written up for a post-mortem. It borrows its members. */
typedef struct
{
  const PlumbDetection *detection;
  const PlumbIncident *incident;
  const PlumbIncidentNotes *remedies; /* May be NULL. */
  const PlumbNotes *notes;            /* For the metrics' names. May be NULL. */
} PlumbIncidentReport;

/* Also their file extensions. */
extern const char *const plumb_incident_format_names[];

gboolean plumb_incident_format_from_path (const char *path, PlumbIncidentFormat *format);

gboolean plumb_incident_report_write (const PlumbIncidentReport *self,
                                      PlumbIncidentFormat format,
                                      const char *path,
                                      const PlumbMonitor *monitor,
                                      GError **error);

/* Without the evidence, and so quick enough for the main loop. */
char *plumb_incident_report_to_text (const PlumbIncidentReport *self);
