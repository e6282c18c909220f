/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"

/* A metric's part in an incident: larger the more its relations broke, and negative if it was too
 * low. */
typedef struct
{
  char *metric;
  double weight;
} PlumbPatternWeight;

/* What the user found out about an incident. Immutable once handed on. */
typedef struct
{
  double start_seconds, end_seconds;
  char *cause;
  char *remedy;
  GArray *pattern; /* PlumbPatternWeight */
} PlumbIncidentNote;

/* Immutable once handed on. Every function that reads notes takes NULL for none. */
typedef struct
{
  GPtrArray *notes; /* PlumbIncidentNote */
} PlumbIncidentNotes;

PlumbIncidentNote *plumb_incident_note_new (double start_seconds,
                                            double end_seconds,
                                            const char *cause,
                                            const char *remedy);
PlumbIncidentNote *plumb_incident_note_ref (PlumbIncidentNote *self);
void plumb_incident_note_unref (PlumbIncidentNote *self);
void plumb_incident_note_add_mark (PlumbIncidentNote *self, const char *metric, double weight);

PlumbIncidentNotes *plumb_incident_notes_new (void);
void plumb_incident_notes_unref (PlumbIncidentNotes *self);

/* A copy in which @incident has this note, or none if both texts are empty. */
PlumbIncidentNotes *plumb_incident_notes_write (const PlumbIncidentNotes *self,
                                                const PlumbWatch *watch,
                                                const PlumbIncident *incident,
                                                const char *cause,
                                                const char *remedy);

/* The incident's own note, or else that of the incident most like it, or NULL. */
const PlumbIncidentNote *plumb_incident_notes_find (const PlumbIncidentNotes *self,
                                                    const PlumbWatch *watch,
                                                    const PlumbIncident *incident);

/* Whether the note was written on this very incident. */
gboolean plumb_incident_note_is_about (const PlumbIncidentNote *self,
                                       const PlumbIncident *incident);

/* From 0 to 1. */
double plumb_incident_note_measure_similarity (const PlumbIncidentNote *self,
                                               const PlumbWatch *watch,
                                               const PlumbIncident *incident);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbIncidentNote, plumb_incident_note_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbIncidentNotes, plumb_incident_notes_unref)
