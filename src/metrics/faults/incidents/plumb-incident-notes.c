/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Recognises an incident that was seen before (after Cohen et al. 2005, "Capturing, indexing,
 * clustering, and retrieving system history"). Learning again picks other invariants among the same
 * metrics, so the pattern of broken invariants is kept as the blame that it laid on each metric.
 * Two patterns are as similar as the cosine between them. O(notes × suspects²). */

#include "config.h"

#include "metrics/faults/incidents/plumb-incident-notes.h"

#include <math.h>

#define MIN_SIMILARITY 0.7

static void
clear_mark (gpointer mark)
{
  g_free (((PlumbPatternWeight *) mark)->metric);
}

static void
clear_note (PlumbIncidentNote *self)
{
  g_free (self->cause);
  g_free (self->remedy);
  g_array_unref (self->pattern);
}

PlumbIncidentNote *
plumb_incident_note_new (double start_seconds,
                         double end_seconds,
                         const char *cause,
                         const char *remedy)
{
  PlumbIncidentNote *self = g_atomic_rc_box_new0 (PlumbIncidentNote);

  self->start_seconds = start_seconds;
  self->end_seconds = end_seconds;
  self->cause = g_strdup (cause);
  self->remedy = g_strdup (remedy);
  self->pattern = g_array_new (FALSE, FALSE, sizeof (PlumbPatternWeight));
  g_array_set_clear_func (self->pattern, clear_mark);

  return self;
}

PlumbIncidentNote *
plumb_incident_note_ref (PlumbIncidentNote *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_incident_note_unref (PlumbIncidentNote *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_note);
}

void
plumb_incident_note_add_mark (PlumbIncidentNote *self, const char *metric, double weight)
{
  PlumbPatternWeight mark = { g_strdup (metric), weight };

  g_array_append_val (self->pattern, mark);
}

/* Squared, so that the many metrics that merely moved along do not outvote the cause. */
static double
get_weight (const PlumbIncident *incident, guint rank)
{
  const PlumbSuspect *suspect = plumb_incident_get_suspect (incident, rank);
  double share = suspect->score / plumb_incident_get_suspect (incident, 0)->score;

  return suspect->is_high ? share * share : -share * share;
}

double
plumb_incident_note_measure_similarity (const PlumbIncidentNote *self,
                                        const PlumbWatch *watch,
                                        const PlumbIncident *incident)
{
  double product = 0, own_squares = 0, other_squares = 0;

  for (guint rank = 0; rank < incident->suspects->len; rank++)
    other_squares += pow (get_weight (incident, rank), 2);

  for (guint i = 0; i < self->pattern->len; i++)
    {
      const PlumbPatternWeight *mark = &g_array_index (self->pattern, PlumbPatternWeight, i);

      own_squares += mark->weight * mark->weight;
      for (guint rank = 0; rank < incident->suspects->len; rank++)
        if (g_str_equal (mark->metric, plumb_incident_get_suspect_name (incident, watch, rank)))
          product += mark->weight * get_weight (incident, rank);
    }

  return product > 0 ? fmin (product / sqrt (own_squares * other_squares), 1) : 0;
}

gboolean
plumb_incident_note_is_about (const PlumbIncidentNote *self, const PlumbIncident *incident)
{
  return self->start_seconds <= incident->end_seconds
         && self->end_seconds >= incident->start_seconds;
}

static void
clear_notes (PlumbIncidentNotes *self)
{
  g_ptr_array_unref (self->notes);
}

PlumbIncidentNotes *
plumb_incident_notes_new (void)
{
  PlumbIncidentNotes *self = g_atomic_rc_box_new0 (PlumbIncidentNotes);

  self->notes = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_incident_note_unref);

  return self;
}

void
plumb_incident_notes_unref (PlumbIncidentNotes *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_notes);
}

const PlumbIncidentNote *
plumb_incident_notes_find (const PlumbIncidentNotes *self,
                           const PlumbWatch *watch,
                           const PlumbIncident *incident)
{
  const PlumbIncidentNote *best = NULL;
  double best_merit = 0;

  for (guint i = 0; self != NULL && i < self->notes->len; i++)
    {
      const PlumbIncidentNote *note = self->notes->pdata[i];
      double similarity = plumb_incident_note_measure_similarity (note, watch, incident);
      double merit = similarity + plumb_incident_note_is_about (note, incident);

      if (similarity >= MIN_SIMILARITY && merit >= best_merit)
        {
          best = note;
          best_merit = merit;
        }
    }

  return best;
}

PlumbIncidentNotes *
plumb_incident_notes_write (const PlumbIncidentNotes *self,
                            const PlumbWatch *watch,
                            const PlumbIncident *incident,
                            const char *cause,
                            const char *remedy)
{
  const PlumbIncidentNote *old = plumb_incident_notes_find (self, watch, incident);
  PlumbIncidentNotes *copy = plumb_incident_notes_new ();
  PlumbIncidentNote *note;

  for (guint i = 0; self != NULL && i < self->notes->len; i++)
    if (self->notes->pdata[i] != old || !plumb_incident_note_is_about (old, incident))
      g_ptr_array_add (copy->notes, plumb_incident_note_ref (self->notes->pdata[i]));

  if (*cause == '\0' && *remedy == '\0')
    return copy;

  note = plumb_incident_note_new (incident->start_seconds, incident->end_seconds, cause, remedy);
  for (guint rank = 0; rank < MIN (incident->suspects->len, PLUMB_MAX_SUSPECTS); rank++)
    plumb_incident_note_add_mark (note, plumb_incident_get_suspect_name (incident, watch, rank),
                                  get_weight (incident, rank));
  g_ptr_array_add (copy->notes, note);

  return copy;
}
