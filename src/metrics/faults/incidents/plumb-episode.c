/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-episode.h"

/* Scores are in deviations; those of healthy metrics stay below this. */
#define MIN_SUSPECT_SCORE 3.0
#define MIN_FIRST_SCORE 4.0

PlumbEpisode *
plumb_episode_new (PlumbEvidence *evidence,
                   guint number,
                   double start_seconds,
                   double opened_seconds)
{
  PlumbEpisode *self = g_new0 (PlumbEpisode, 1);

  self->number = number;
  self->start_seconds = self->end_seconds = start_seconds;
  self->opened_seconds = opened_seconds;
  self->evidence = evidence;
  self->breaks = g_array_new (FALSE, FALSE, sizeof (PlumbBreak));

  return self;
}

void
plumb_episode_free (PlumbEpisode *self)
{
  plumb_evidence_free (self->evidence);
  g_array_unref (self->breaks);
  g_clear_pointer (&self->suspects, g_array_unref);
  g_free (self);
}

/* What was off already counts for little. But where nothing else happened, the incident is about
 * what crept past its limit. */
static GArray *
diagnose (const PlumbEpisode *self)
{
  g_autoptr (GArray) suspects = plumb_evidence_diagnose (self->evidence, PLUMB_MAX_SUSPECTS);
  g_autoptr (PlumbEvidence) whole = NULL;

  if (suspects->len > 0 && g_array_index (suspects, PlumbSuspect, 0).score >= MIN_FIRST_SCORE)
    return g_steal_pointer (&suspects);

  whole = plumb_evidence_copy (self->evidence);
  for (guint i = 0; i < self->breaks->len; i++)
    plumb_evidence_take_as_news (whole, g_array_index (self->breaks, PlumbBreak, i).check);

  return plumb_evidence_diagnose (whole, PLUMB_MAX_SUSPECTS);
}

GArray *
plumb_episode_get_suspects (PlumbEpisode *self)
{
  guint n_kept = 1;

  if (self->suspects != NULL)
    return self->suspects;

  self->suspects = diagnose (self);
  while (n_kept < self->suspects->len
         && g_array_index (self->suspects, PlumbSuspect, n_kept).score >= MIN_SUSPECT_SCORE)
    n_kept++;

  return g_array_set_size (self->suspects, MIN (n_kept, self->suspects->len));
}

PlumbIncident *
plumb_episode_make_incident (const PlumbEpisode *self, GArray *suspects)
{
  PlumbIncident *incident = plumb_incident_new (suspects, g_array_copy (self->breaks));

  incident->number = self->number;
  incident->start_seconds = self->start_seconds;
  incident->end_seconds = self->end_seconds;
  incident->opened_seconds = self->opened_seconds;
  incident->is_open = self->n_broken > 0;
  incident->peak_score = self->peak_score;

  return incident;
}

gboolean
plumb_episode_suspects_a_member (PlumbEpisode *self,
                                 const PlumbWatch *watch,
                                 guint check,
                                 double share)
{
  const GArray *suspects = plumb_episode_get_suspects (self);
  const PlumbMembers members = plumb_watch_get_members (watch, check);

  for (guint rank = 0; rank < suspects->len; rank++)
    {
      const PlumbSuspect *suspect = &g_array_index (suspects, PlumbSuspect, rank);

      if (suspect->score < share * g_array_index (suspects, PlumbSuspect, 0).score)
        break;

      for (guint i = 0; i < members.len; i++)
        if (members.metrics[i] == suspect->metric)
          return TRUE;
    }

  return FALSE;
}
