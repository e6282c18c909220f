/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An incident opens when a witness's surprise has stayed beyond its limit for longer than one odd
 * sample can keep it. All news joins it while it gathers evidence. After that it lasts as long as
 * its lead is off, and other news opens another, so a fault that is never repaired hides no other.
 * If the lead stays off until things have settled, the incident ends as a shift. If it mends, the
 * incident waits a while for a relapse. */

#include "config.h"

#include "metrics/faults/incidents/plumb-tracker.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"
#include "metrics/faults/incidents/plumb-creep.h"
#include "metrics/faults/incidents/plumb-settlements.h"
#include "metrics/faults/scoring/plumb-packing.h"

/* A fault that comes and goes is one incident, and one page. */
#define RELAPSE_STINTS 3

#define MAX_EPISODES 32

#define STATE_TYPE "(u" PLUMB_SCORER_TYPE "ayaya" PLUMB_EPISODE_TYPE ")"
#define SEAL_SIZE 32

struct _PlumbTracker
{
  PlumbWatch *watch;
  PlumbScorer *scorer;
  PlumbIncidentFunc func;
  gpointer user_data;

  float *calm;                /* Each check's mean deviation in the latest rows without news. */
  float *origins, *durations; /* For plumb_creep_follow(), in one block with those. */
  guint n_incidents;
  GPtrArray *episodes; /* PlumbEpisode. Only the last can be gathering. */
  GArray *settlements;

  gboolean is_inquiring;
  PlumbEpisode *inquiry;
};

static gsize
get_memory_size (const PlumbTracker *self)
{
  return 3 * sizeof (float) * self->watch->n_checks;
}

PlumbTracker *
plumb_tracker_new (PlumbWatch *watch, PlumbIncidentFunc func, gpointer user_data)
{
  PlumbTracker *self = g_new0 (PlumbTracker, 1);

  self->watch = plumb_watch_ref (watch);
  self->scorer = plumb_scorer_new (watch);
  self->func = func;
  self->user_data = user_data;
  self->episodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_episode_free);
  self->settlements = g_array_new (FALSE, FALSE, sizeof (PlumbSettlement));
  self->calm = g_malloc0 (get_memory_size (self));
  self->origins = self->calm + watch->n_checks;
  self->durations = self->origins + watch->n_checks;
  for (guint check = 0; check < watch->n_checks; check++)
    self->calm[check] = self->origins[check] = NAN;

  return self;
}

void
plumb_tracker_free (PlumbTracker *self)
{
  g_clear_pointer (&self->inquiry, plumb_episode_free);
  g_ptr_array_unref (self->episodes);
  g_array_unref (self->settlements);
  g_free (self->calm);
  plumb_scorer_free (self->scorer);
  plumb_watch_unref (self->watch);
  g_free (self);
}

static void
announce (const PlumbTracker *self, PlumbEpisode *episode, gboolean is_open, gboolean is_settled)
{
  g_autoptr (PlumbIncident) incident = plumb_episode_make_incident (episode, PLUMB_MAX_SUSPECTS);

  incident->is_open = is_open;
  incident->is_settled = is_settled;
  if (self->func != NULL)
    self->func (incident, self->user_data);
}

static void
restart_creep (PlumbTracker *self)
{
  memcpy (self->origins, self->scorer->standings.standings,
          self->watch->n_checks * sizeof *self->origins);
}

/* The standings of what has mended would otherwise hide a relapse. */
static void
forget_fault (PlumbTracker *self, const PlumbEpisode *episode)
{
  for (guint i = 0; i < episode->breaks->len; i++)
    {
      const guint check = g_array_index (episode->breaks, PlumbBreak, i).check;
      const float before = g_array_index (episode->befores, float, i);

      if (fabsf (self->scorer->row->deviations[check] - before) <= PLUMB_OUT_TOLERANCES)
        {
          plumb_standings_set (&self->scorer->standings, check, before);
          self->calm[check] = before;
        }
    }
}

static void
follow_episodes (PlumbTracker *self)
{
  const guint n_recovery_rows = plumb_watch_get_recovery_rows (self->watch);
  const guint n_relapse_rows = RELAPSE_STINTS * plumb_watch_get_stint_rows (self->watch);

  for (guint i = 0; i < self->episodes->len;)
    {
      PlumbEpisode *episode = self->episodes->pdata[i];
      gboolean is_settled;

      plumb_episode_step (episode, self->scorer);
      if (episode->course.n_quiet_rows == n_recovery_rows)
        forget_fault (self, episode);

      is_settled = plumb_settlements_try_add (self->settlements, self->watch, &episode->course);
      if (!is_settled && episode->course.n_quiet_rows < n_relapse_rows)
        {
          i++;
          continue;
        }

      announce (self, episode, FALSE, is_settled);
      if (is_settled)
        restart_creep (self);
      g_ptr_array_remove_index (self->episodes, i);
    }
}

static gboolean
is_gathering (const PlumbTracker *self)
{
  return self->episodes->len > 0
         && ((PlumbEpisode *) self->episodes->pdata[self->episodes->len - 1])->evidence != NULL;
}

/* The earlier episode that is about the first suspect of @episode, or about its partner where most
 * of the suspect's relations still hold. One that has mended does not explain a graver one. */
static PlumbEpisode *
find_explanation (const PlumbTracker *self, const PlumbEpisode *episode)
{
  const PlumbSuspect *first = &g_array_index (episode->diagnosis.suspects, PlumbSuspect, 0);
  const PlumbMembers members = 2 * first->n_broken < first->n_relations
                                   ? plumb_watch_get_members (self->watch, first->check)
                                   : (PlumbMembers){ 1, { first->metric } };

  for (guint i = 0; i < self->episodes->len; i++)
    {
      PlumbEpisode *earlier = self->episodes->pdata[i];

      if (earlier->course.n_quiet_rows > 0
          && earlier->diagnosis.severity < episode->diagnosis.severity)
        continue;

      for (guint j = 0; j < members.len; j++)
        if (plumb_episode_is_about (earlier, members.metrics[j]))
          return earlier;
    }

  return NULL;
}

static void
take_as_normal (PlumbTracker *self, guint metric)
{
  for (guint check = self->watch->n_metrics; check < self->watch->n_checks; check++)
    {
      const PlumbMembers members = plumb_watch_get_members (self->watch, check);

      if (plumb_members_contain (&members, metric))
        {
          self->calm[check] = self->origins[check] = self->scorer->row->deviations[check];
          plumb_standings_set (&self->scorer->standings, check, self->calm[check]);
        }
    }
}

static void
open_episode (PlumbTracker *self, const float *before)
{
  const double waited =
      plumb_scorer_count_waited_rows (self->scorer) * self->watch->network->table->step_seconds;
  g_autoptr (PlumbEpisode) episode =
      plumb_episode_new (self->scorer, before, self->scorer->row->seconds - waited);
  PlumbEpisode *earlier;
  guint first;

  if (episode->diagnosis.suspects->len == 0)
    return;

  first = g_array_index (episode->diagnosis.suspects, PlumbSuspect, 0).metric;
  if (plumb_settlements_try_undo (self->settlements, self->scorer, self->calm, first))
    {
      take_as_normal (self, first);
      return;
    }

  earlier = find_explanation (self, episode);
  if (earlier != NULL)
    {
      plumb_episode_absorb (earlier, episode);
      return;
    }

  if (self->episodes->len == MAX_EPISODES)
    {
      announce (self, self->episodes->pdata[0], FALSE, FALSE);
      g_ptr_array_remove_index (self->episodes, 0);
    }

  episode->course.number = ++self->n_incidents;
  g_ptr_array_add (self->episodes, episode);
  announce (self, g_steal_pointer (&episode), TRUE, FALSE);
}

/* A check's first deviation is taken in any case, so that a stale baseline does not mislead. */
PLUMB_VECTORISED static void
remember_calm (float *calm, const float *deviations, gsize n_checks, float rate)
{
#pragma omp simd
  for (gsize i = 0; i < n_checks; i++)
    {
      const float next = calm[i] + rate * (deviations[i] - calm[i]);

      calm[i] = isnan (calm[i]) ? deviations[i] : isnan (next) ? calm[i] : next;
    }
}

static void
pursue_inquiry (PlumbTracker *self)
{
  if (self->inquiry == NULL)
    self->inquiry = plumb_episode_new (self->scorer, self->calm, self->scorer->row->seconds);
  else
    plumb_evidence_add (self->inquiry->evidence, self->scorer);

  self->inquiry->course.end_seconds = self->scorer->row->seconds;
}

static void
follow_creep (PlumbTracker *self)
{
  /* What an open incident broke has been told already. */
  for (guint i = 0; i < self->episodes->len; i++)
    {
      const GArray *breaks = ((const PlumbEpisode *) self->episodes->pdata[i])->breaks;

      for (guint j = 0; j < breaks->len; j++)
        self->durations[g_array_index (breaks, PlumbBreak, j).check] = 0;
    }

  if (plumb_creep_follow (self->scorer, self->origins, self->durations) && !is_gathering (self))
    {
      open_episode (self, self->origins);
      restart_creep (self);
    }
}

static void
take_row (PlumbTracker *self, const PlumbTable *table, guint row, double seconds)
{
  PlumbScorer *scorer = self->scorer;
  double rate = 0;
  guint mended;

  plumb_scorer_step (scorer, table, row, seconds);
  if (self->is_inquiring)
    {
      pursue_inquiry (self);
      return;
    }

  if (plumb_scorer_get_excess (scorer) <= 1)
    rate = 1.0 / MIN (scorer->state.n_rows, plumb_watch_get_stint_rows (self->watch));
  remember_calm (self->calm, scorer->row->deviations, self->watch->n_checks, rate);

  follow_episodes (self);
  while ((mended = plumb_settlements_pop_returned (self->settlements, scorer)) != PLUMB_NO_METRIC)
    take_as_normal (self, mended);

  if (plumb_scorer_get_lasting_excess (scorer) > 1 && !is_gathering (self))
    open_episode (self, self->calm);
  if (scorer->state.n_rows % plumb_watch_get_stint_rows (self->watch) == 0)
    follow_creep (self);
}

PlumbRowScore
plumb_tracker_step (PlumbTracker *self, const PlumbTable *table, guint row)
{
  const PlumbScorer *scorer = self->scorer;

  take_row (self, table, row, plumb_table_get_time (table, row));

  return (PlumbRowScore){ scorer->is_known ? scorer->state.score : NAN, scorer->row->checked };
}

void
plumb_tracker_step_gap (PlumbTracker *self, double seconds)
{
  take_row (self, NULL, 0, seconds);
}

GPtrArray *
plumb_tracker_list_open (const PlumbTracker *self)
{
  GPtrArray *incidents = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_incident_unref);

  for (guint i = 0; i < self->episodes->len; i++)
    {
      PlumbEpisode *episode = self->episodes->pdata[i];
      PlumbIncident *incident = plumb_episode_make_incident (episode, PLUMB_MAX_SUSPECTS);

      incident->is_open = episode->course.n_quiet_rows == 0;
      g_ptr_array_add (incidents, incident);
    }

  return incidents;
}

GArray *
plumb_tracker_list_shifts (const PlumbTracker *self)
{
  return plumb_settlements_to_shifts (self->settlements, self->watch);
}

void
plumb_tracker_begin_inquiry (PlumbTracker *self)
{
  self->is_inquiring = TRUE;
}

PlumbIncident *
plumb_tracker_conclude_inquiry (PlumbTracker *self)
{
  return plumb_episode_make_incident (self->inquiry, G_MAXUINT);
}

/* A digest of @state and of all that its meaning depends on. */
static void
make_seal (const PlumbWatch *watch, gconstpointer state, gsize size, guint8 seal[SEAL_SIZE])
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize seal_size = SEAL_SIZE;

  g_checksum_update (checksum, (const guchar *) PACKAGE_VERSION, -1);
  for (guint i = 0; i < watch->n_checks; i++)
    {
      const PlumbWatchCheck *check = &watch->checks[i];
      const float facts[] = { check->kind, check->metric,
                              isnan (check->tolerance) ? 0 : check->tolerance, check->least,
                              check->most };

      g_checksum_update (checksum, (const guchar *) facts, sizeof facts);
    }

  g_checksum_update (checksum, state, size);
  g_checksum_get_digest (checksum, seal, &seal_size);
}

GBytes *
plumb_tracker_save (const PlumbTracker *self)
{
  g_autoptr (GVariant) state = NULL;
  GVariantBuilder episodes;
  guint8 *bytes;
  gsize size;

  g_variant_builder_init (&episodes, G_VARIANT_TYPE ("a" PLUMB_EPISODE_TYPE));
  for (guint i = 0; i < self->episodes->len; i++)
    g_variant_builder_add_value (&episodes, plumb_episode_save (self->episodes->pdata[i]));

  state = g_variant_ref_sink (g_variant_new (
      "(u@" PLUMB_SCORER_TYPE "@ay@aya" PLUMB_EPISODE_TYPE ")", self->n_incidents,
      plumb_scorer_save (self->scorer), plumb_pack (self->calm, get_memory_size (self)),
      plumb_pack_array (self->settlements), &episodes));
  size = g_variant_get_size (state);
  bytes = g_malloc (size + SEAL_SIZE);
  g_variant_store (state, bytes);
  make_seal (self->watch, bytes, size, bytes + size);

  return g_bytes_new_take (bytes, size + SEAL_SIZE);
}

gboolean
plumb_tracker_restore (PlumbTracker *self, GBytes *saved, GError **error)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data (saved, &size);
  g_autoptr (GVariant) state = NULL, scorer = NULL, episodes = NULL;
  g_autoptr (GBytes) content = NULL;
  guint8 seal[SEAL_SIZE];

  if (size > SEAL_SIZE)
    make_seal (self->watch, bytes, size - SEAL_SIZE, seal);
  if (size <= SEAL_SIZE || memcmp (seal, bytes + size - SEAL_SIZE, SEAL_SIZE) != 0)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("What was learnt is damaged, or belongs to another baseline"));
      return FALSE;
    }

  content = g_bytes_new (bytes, size - SEAL_SIZE);
  state =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (STATE_TYPE), content, FALSE));
  scorer = g_variant_get_child_value (state, 1);
  episodes = g_variant_get_child_value (state, 4);

  g_variant_get_child (state, 0, "u", &self->n_incidents);
  plumb_scorer_restore (self->scorer, scorer);
  plumb_unpack (state, 2, self->calm, get_memory_size (self));
  plumb_unpack_array (state, 3, self->settlements);
  for (gsize i = 0; i < g_variant_n_children (episodes); i++)
    {
      g_autoptr (GVariant) episode = g_variant_get_child_value (episodes, i);

      g_ptr_array_add (self->episodes, plumb_episode_restore (self->watch, episode));
    }

  return TRUE;
}
