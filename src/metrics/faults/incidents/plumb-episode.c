/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-episode.h"

#include <math.h>

#include "metrics/faults/scoring/plumb-packing.h"

/* By then the standings have taken in whatever began with the incident. */
#define GATHERING_STINTS 3

/* Less than this share of a whole, or of the first suspect, is no part of an incident. */
#define LEAST_SHARE 0.4

#define N_LIKELIEST 5

/* More than any size can score, so that a graver incident always ranks higher. */
#define SEVERITY_POINTS 100

static void
list_breaks (PlumbEpisode *self)
{
  const PlumbEvidence *evidence = self->evidence;

  g_array_set_size (self->breaks, 0);
  g_array_set_size (self->befores, 0);
  for (guint check = 0; check < evidence->watch->n_checks; check++)
    if (plumb_evidence_is_broken (evidence, check))
      {
        const PlumbCheckTally *tally = &evidence->tallies[check];
        PlumbBreak item = { check, tally->first_out_seconds, tally->last_out_seconds };

        /* The rows that the incident waited for were not tallied. */
        if (item.start_seconds == self->course.opened_seconds)
          item.start_seconds = self->course.start_seconds;

        g_array_append_val (self->breaks, item);
        g_array_append_val (self->befores, tally->before);
      }
}

static void
choose_lead (PlumbEpisode *self)
{
  const PlumbSuspect *first = &g_array_index (self->diagnosis.suspects, PlumbSuspect, 0);
  const PlumbCheckTally *tally = &self->evidence->tallies[first->check];
  PlumbLead *lead = &self->course.lead;

  /* What was off from the first row has no known past but the baseline. */
  const gboolean has_moved = fabsf (tally->news) > fmin (LEAST_SHARE * fabsf (tally->deviations),
                                                         PLUMB_OUT_TOLERANCES * tally->count);

  if (lead->check != first->check || lead->metric != first->metric)
    *lead = (PlumbLead){ first->check, first->metric };

  lead->before = has_moved ? tally->before : 0;
  lead->size = (has_moved ? tally->news : tally->deviations) / tally->count;
}

static void
weigh (PlumbEpisode *self, guint max_suspects)
{
  g_clear_pointer (&self->diagnosis.suspects, g_array_unref);
  self->diagnosis = plumb_diagnose (self->evidence, max_suspects);
  list_breaks (self);
}

static PlumbEpisode *
allocate (void)
{
  PlumbEpisode *self = g_new0 (PlumbEpisode, 1);

  self->breaks = g_array_new (FALSE, FALSE, sizeof (PlumbBreak));
  self->befores = g_array_new (FALSE, FALSE, sizeof (float));

  return self;
}

PlumbEpisode *
plumb_episode_new (const PlumbScorer *scorer, const float *before, double start_seconds)
{
  PlumbEpisode *self = allocate ();

  self->course.peak_excess = plumb_scorer_get_lasting_excess (scorer);
  self->course.start_seconds = start_seconds;
  self->course.opened_seconds = self->course.end_seconds = scorer->row->seconds;
  self->evidence = plumb_evidence_new (scorer->watch, before);
  plumb_evidence_add (self->evidence, scorer);
  weigh (self, PLUMB_MAX_SUSPECTS);
  if (self->diagnosis.suspects->len > 0)
    choose_lead (self);

  return self;
}

void
plumb_episode_free (PlumbEpisode *self)
{
  g_clear_pointer (&self->evidence, plumb_evidence_free);
  g_clear_pointer (&self->diagnosis.suspects, g_array_unref);
  g_array_unref (self->breaks);
  g_array_unref (self->befores);
  g_free (self);
}

/* Whether it is still off. A fault swings with the load, so it need keep only the root of its size.
 */
static gboolean
follow_lead (PlumbLead *lead, const PlumbScorer *scorer)
{
  const PlumbComparison *row = scorer->row;
  const PlumbMembers members = plumb_watch_get_members (scorer->watch, lead->check);
  const double deviation = row->deviations[lead->check];
  const double change =
      copysign (1, lead->size) * plumb_scorer_measure_change (scorer, lead->check, lead->before);

  if (!(change > fmax (PLUMB_OUT_TOLERANCES, sqrtf (fabsf (lead->size)))))
    return FALSE;

  lead->count++;
  lead->values += row->values[lead->metric];
  lead->loads +=
      row->values[members.metrics[members.len > 1 && members.metrics[0] == lead->metric]];
  lead->changes += (deviation - lead->before) * plumb_comparison_get_tolerance (row, lead->check)
                   / plumb_watch_get_leverage (scorer->watch, lead->check, lead->metric);

  return TRUE;
}

static void
prolong_breaks (PlumbEpisode *self, const PlumbScorer *scorer)
{
  for (guint i = 0; i < self->breaks->len; i++)
    {
      PlumbBreak *item = &g_array_index (self->breaks, PlumbBreak, i);
      const float before = g_array_index (self->befores, float, i);

      if (fabs (plumb_scorer_measure_change (scorer, item->check, before)) > PLUMB_OUT_TOLERANCES)
        item->end_seconds = scorer->row->seconds;
    }
}

/* Missing data never reads as healthy, whatever else has mended. */
static gboolean
lacks_data (const PlumbEpisode *self, const PlumbScorer *scorer)
{
  for (guint i = 0; i < self->breaks->len; i++)
    {
      const guint check = g_array_index (self->breaks, PlumbBreak, i).check;

      if (scorer->watch->checks[check].kind == PLUMB_CHECK_PRESENCE
          && scorer->row->deviations[check] < 0)
        return TRUE;
    }

  return FALSE;
}

static void
gather (PlumbEpisode *self, const PlumbScorer *scorer, gboolean has_news)
{
  const PlumbWatch *watch = scorer->watch;
  PlumbCourse *course = &self->course;

  course->n_rows_without_news = has_news ? 0 : course->n_rows_without_news + 1;
  if (has_news)
    plumb_evidence_add (self->evidence, scorer);

  if (course->n_rows_without_news >= plumb_watch_get_recovery_rows (watch)
      || course->n_rows >= GATHERING_STINTS * plumb_watch_get_stint_rows (watch))
    {
      weigh (self, PLUMB_MAX_SUSPECTS);
      choose_lead (self);
      g_clear_pointer (&self->evidence, plumb_evidence_free);
    }
}

void
plumb_episode_step (PlumbEpisode *self, const PlumbScorer *scorer)
{
  PlumbCourse *course = &self->course;
  const gboolean has_news = self->evidence != NULL && plumb_scorer_get_excess (scorer) > 1;
  gboolean lasts;

  /* What has mended is revived by an alarm, and not by its lead's noise. */
  if (course->n_quiet_rows >= plumb_watch_get_recovery_rows (scorer->watch))
    {
      course->n_quiet_rows++;
      return;
    }

  course->lacks_data = lacks_data (self, scorer);
  lasts = follow_lead (&course->lead, scorer) || has_news || course->lacks_data;
  course->n_rows++;
  if (has_news)
    course->peak_excess = fmax (course->peak_excess, plumb_scorer_get_lasting_excess (scorer));
  course->n_quiet_rows = lasts ? 0 : course->n_quiet_rows + 1;
  if (lasts)
    course->end_seconds = scorer->row->seconds;

  if (self->evidence != NULL && lasts && !has_news)
    plumb_evidence_prolong (self->evidence, scorer);
  if (self->evidence != NULL)
    gather (self, scorer, has_news);
  if (self->evidence == NULL && lasts)
    prolong_breaks (self, scorer);
}

void
plumb_episode_absorb (PlumbEpisode *self, const PlumbEpisode *later)
{
  self->course.n_quiet_rows = 0;
  self->course.end_seconds = later->course.end_seconds;
  self->course.peak_excess = fmax (self->course.peak_excess, later->course.peak_excess);
}

gboolean
plumb_episode_is_about (const PlumbEpisode *self, guint metric)
{
  const GArray *suspects = self->diagnosis.suspects;

  for (guint rank = 0; rank < MIN (suspects->len, N_LIKELIEST); rank++)
    {
      const PlumbSuspect *suspect = &g_array_index (suspects, PlumbSuspect, rank);

      if (suspect->metric == metric
          && suspect->score >= LEAST_SHARE * g_array_index (suspects, PlumbSuspect, 0).score)
        return TRUE;
    }

  return FALSE;
}

PlumbIncident *
plumb_episode_make_incident (PlumbEpisode *self, guint max_suspects)
{
  PlumbIncident *incident;

  if (self->evidence != NULL)
    weigh (self, max_suspects);

  incident =
      plumb_incident_new (g_array_ref (self->diagnosis.suspects), g_array_copy (self->breaks));
  incident->number = self->course.number;
  incident->start_seconds = self->course.start_seconds;
  incident->end_seconds = self->course.end_seconds;
  incident->opened_seconds = self->course.opened_seconds;
  incident->severity = self->diagnosis.severity;
  incident->peak_score = SEVERITY_POINTS * self->diagnosis.severity
                         + self->diagnosis.weight * log2 (1 + self->course.peak_excess);

  return incident;
}

GVariant *
plumb_episode_save (const PlumbEpisode *self)
{
  GVariantBuilder suspects;

  g_variant_builder_init (&suspects, G_VARIANT_TYPE ("a(ayayay)"));
  for (guint rank = 0; rank < self->diagnosis.suspects->len; rank++)
    {
      const PlumbSuspect *suspect = &g_array_index (self->diagnosis.suspects, PlumbSuspect, rank);

      g_variant_builder_add (&suspects, "(@ay^ay^ay)",
                             plumb_pack (suspect, offsetof (PlumbSuspect, series)),
                             suspect->series != NULL ? suspect->series : "",
                             suspect->replica != NULL ? suspect->replica : "");
    }

  return g_variant_new ("(@aym@" PLUMB_EVIDENCE_TYPE "(uda(ayayay))@ay@ay)",
                        plumb_pack (&self->course, sizeof self->course),
                        self->evidence != NULL ? plumb_evidence_save (self->evidence) : NULL,
                        self->diagnosis.severity, self->diagnosis.weight, &suspects,
                        plumb_pack_array (self->breaks), plumb_pack_array (self->befores));
}

PlumbEpisode *
plumb_episode_restore (const PlumbWatch *watch, GVariant *saved)
{
  PlumbEpisode *self = allocate ();
  g_autoptr (GVariant) evidence = NULL, suspects = NULL;

  plumb_unpack (saved, 0, &self->course, sizeof self->course);
  plumb_unpack_array (saved, 3, self->breaks);
  plumb_unpack_array (saved, 4, self->befores);
  g_variant_get_child (saved, 1, "m@" PLUMB_EVIDENCE_TYPE, &evidence);
  g_variant_get_child (saved, 2, "(ud@a(ayayay))", &self->diagnosis.severity,
                       &self->diagnosis.weight, &suspects);
  if (evidence != NULL)
    self->evidence = plumb_evidence_restore (watch, evidence);

  self->diagnosis.suspects = plumb_suspects_new ();
  for (gsize rank = 0; rank < g_variant_n_children (suspects); rank++)
    {
      g_autoptr (GVariant) item = g_variant_get_child_value (suspects, rank);
      PlumbSuspect suspect = { 0 };

      plumb_unpack (item, 0, &suspect, offsetof (PlumbSuspect, series));
      if (suspect.symptom == PLUMB_SYMPTOM_SIBLINGS)
        g_variant_get (item, "(ay^ay^ay)", NULL, &suspect.series, &suspect.replica);
      g_array_append_val (self->diagnosis.suspects, suspect);
    }

  return self;
}
