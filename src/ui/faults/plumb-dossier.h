/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "faults/plumb-incident.h"
#include "project/notes/plumb-notes.h"

/* An incident, with all that is needed to look into it. Immutable. */
typedef struct
{
  PlumbWatch *watch;
  PlumbTable *table;
  PlumbIncident *incident;
  PlumbNotes *notes;      /* May be NULL. */
  GPtrArray *short_names; /* For each watched metric. */
  guint8 *is_broken;      /* For each check. */
} PlumbDossier;

PlumbDossier *plumb_dossier_new (PlumbWatch *watch,
                                 PlumbTable *table,
                                 PlumbIncident *incident,
                                 PlumbNotes *notes,
                                 GPtrArray *short_names);
PlumbDossier *plumb_dossier_ref (PlumbDossier *self);
void plumb_dossier_unref (PlumbDossier *self);

/* Puts a new reference to @dossier in *@place, and tells whether it is the same incident as the
 * one before under the same names, perhaps grown longer. Either may be NULL. */
gboolean plumb_dossier_replace (PlumbDossier **place, PlumbDossier *dossier);

char *plumb_dossier_get_title (const PlumbDossier *self);

/* The checks that involve @metric, as guint: @first, then the broken ones, then the rest. */
GArray *plumb_dossier_list_checks (const PlumbDossier *self, guint metric, guint first);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbDossier, plumb_dossier_unref)
