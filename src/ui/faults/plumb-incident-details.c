/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-incident-details.h"

#include <math.h>

#define MAX_LISTED_CHECKS 40

static void
clear_details (PlumbIncidentDetails *self)
{
  plumb_detection_unref (self->detection);
  plumb_incident_unref (self->incident);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  plumb_row_names_unref (self->names);
  g_free (self->is_broken);
}

PlumbIncidentDetails *
plumb_incident_details_new (PlumbDetection *detection,
                            PlumbIncident *incident,
                            PlumbNotes *notes,
                            PlumbRowNames *names)
{
  PlumbIncidentDetails *self = g_atomic_rc_box_new (PlumbIncidentDetails);

  self->detection = plumb_detection_ref (detection);
  self->watch = detection->watch;
  self->table = detection->table;
  self->incident = plumb_incident_ref (incident);
  self->notes = plumb_part_value_ref (notes);
  self->names = plumb_row_names_ref (names);
  self->is_broken = g_new0 (guint8, self->watch->n_checks);
  for (guint i = 0; i < incident->breaks->len; i++)
    self->is_broken[g_array_index (incident->breaks, PlumbBreak, i).check] = TRUE;

  return self;
}

PlumbIncidentDetails *
plumb_incident_details_ref (PlumbIncidentDetails *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_incident_details_unref (PlumbIncidentDetails *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_details);
}

gboolean
plumb_incident_details_replace (PlumbIncidentDetails **place, PlumbIncidentDetails *details)
{
  g_autoptr (PlumbIncidentDetails) old = *place;

  *place = details != NULL ? plumb_incident_details_ref (details) : NULL;

  return old != NULL && details != NULL && old->watch == details->watch
         && old->notes == details->notes
         && (details->incident->number > 0
                 ? old->incident->number > 0
                 : old->incident->number == 0
                       && old->incident->end_seconds == details->incident->end_seconds)
         && fabs (old->incident->opened_seconds - details->incident->opened_seconds)
                < details->table->step_seconds;
}

static gboolean
is_worth_showing (const PlumbWatch *watch, guint index, guint metric)
{
  const PlumbWatchCheck *check = &watch->checks[index];
  PlumbMembers members;

  if (isnan (check->tolerance) || check->kind == PLUMB_CHECK_PRESENCE)
    return FALSE;
  if (check->kind != PLUMB_CHECK_RELATION)
    return check->metric == metric;

  members = plumb_watch_get_members (watch, index);

  return plumb_members_contain (&members, metric);
}

GArray *
plumb_incident_details_list_checks (const PlumbIncidentDetails *self, guint metric, guint first)
{
  GArray *checks = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_leading = g_array_append_val (checks, first)->len;

  for (guint check = 0; check < self->watch->n_checks; check++)
    if (check != first && is_worth_showing (self->watch, check, metric))
      g_array_insert_val (checks, self->is_broken[check] ? n_leading++ : checks->len, check);

  return g_array_set_size (checks, MIN (checks->len, MAX_LISTED_CHECKS));
}
