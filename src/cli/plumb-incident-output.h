/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/faults/incidents/plumb-incident-notes.h"
#include "metrics/faults/scoring/plumb-coverage.h"

/* How incidents are reported. */
typedef struct
{
  const PlumbWatch *watch;
  const PlumbIncidentNotes *notes; /* May be NULL. */
  const char *label;               /* To group by; NULL for the service. */
  guint max_suspects;
} PlumbIncidentOutput;

/* Adds the members of an incident to the object that is being written. */
void plumb_incident_output_write (const PlumbIncidentOutput *self,
                                  const PlumbIncident *incident,
                                  PlumbJsonWriter *json);

/* Prints what follows an incident's heading. */
void plumb_incident_output_print (const PlumbIncidentOutput *self, const PlumbIncident *incident);

void plumb_coverage_write (const PlumbCoverage *coverage, PlumbJsonWriter *json);

/* A sentence, and the first few missing metrics. */
char *plumb_coverage_to_text (const PlumbCoverage *coverage);
