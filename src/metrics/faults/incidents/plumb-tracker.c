/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From deviations to incidents.
 *
 * A check breaks once it has been out for longer than one odd sample can keep it, and mends after
 * the recovery period. A check that breaks joins the incident that it was in before, one that began
 * at about the same time, or one that suspects a member of it. Otherwise it opens another, so that
 * a fault that is never repaired does not hide the next. An incident closes when its checks have
 * mended, or all but a few that are not about its first suspect: those go on as another incident.
 * Its suspects come from its early rows, before the effects have spread. O(checks) a row. */

#include "config.h"

#include "metrics/faults/incidents/plumb-tracker.h"

#include <math.h>

#include "metrics/faults/incidents/plumb-episode.h"
#include "metrics/faults/scoring/plumb-batch-scorer.h"

/* A broken check stays out down to this share of its limit. */
#define HYSTERESIS 0.75

/* Spans of time, in recovery periods. */
#define EVIDENCE_PERIODS 3
#define REJOINING_PERIODS 2

/* A leading suspect has this share of the first one's score. */
#define LEADING_SHARE 0.5

/* Of the most checks that an incident had broken at once. */
#define LEFTOVER_SHARE 0.25

#define MAX_OPEN_INCIDENTS 32
#define MAX_BREAKS_PER_CHECK 4

typedef struct
{
  guint n_rows_out;
  guint incident;      /* The number of the last that it was in, or 0. */
  guint break_index;   /* Among that incident's breaks. */
  guint inquiry_break; /* From 1 among the inquiry's breaks, or 0. */
  guint n_quiet_rows;  /* Since it was last out. */
  gboolean is_broken;
  double since_seconds;
} CheckState;

struct _PlumbTracker
{
  PlumbWatch *watch;
  PlumbIncidentFunc func;
  gpointer user_data;

  PlumbBatchScorer *scorer;
  CheckState *states;
  double *scratch;
  guint recovery_rows;

  /* Of the latest row. Gaps that are still too short to matter are erased from its deviations. */
  PlumbCheckedRow row;
  double score;
  guint n_vanished;

  guint n_incidents;
  GPtrArray *episodes;
  gboolean is_inquiring;
  PlumbEpisode *inquiry;
  gboolean has_onset; /* Whether a check has broken since the inquiry began. */
};

static PlumbIncident *
describe_episode (const PlumbTracker *self, PlumbEpisode *episode)
{
  PlumbIncident *incident =
      plumb_episode_make_incident (episode, g_array_copy (plumb_episode_get_suspects (episode)));

  if (incident->is_open)
    incident->end_seconds = self->row.seconds;

  return incident;
}

PlumbTracker *
plumb_tracker_new (PlumbWatch *watch, PlumbIncidentFunc func, gpointer user_data)
{
  PlumbTracker *self = g_new0 (PlumbTracker, 1);

  self->watch = plumb_watch_ref (watch);
  self->func = func;
  self->user_data = user_data;
  self->scorer = plumb_batch_scorer_new (watch);
  self->states = g_new0 (CheckState, watch->n_checks);
  self->scratch = g_new (double, watch->n_checks);
  self->recovery_rows = plumb_watch_get_recovery_rows (watch);
  self->episodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_episode_free);

  return self;
}

void
plumb_tracker_free (PlumbTracker *self)
{
  g_clear_pointer (&self->inquiry, plumb_episode_free);
  g_ptr_array_unref (self->episodes);
  g_free (self->states);
  g_free (self->scratch);
  plumb_batch_scorer_free (self->scorer);
  plumb_watch_unref (self->watch);
  g_free (self);
}

static PlumbEpisode *
find_episode (const PlumbTracker *self, guint number)
{
  for (guint i = 0; i < self->episodes->len; i++)
    if (((PlumbEpisode *) self->episodes->pdata[i])->number == number)
      return self->episodes->pdata[i];

  return NULL;
}

static PlumbEpisode *
open_episode (PlumbTracker *self, guint number, double start_seconds)
{
  return plumb_episode_new (
      plumb_evidence_new (self->watch, plumb_batch_scorer_get_standing (self->scorer)), number,
      start_seconds, self->row.seconds);
}

static void
mark_onset (const PlumbTracker *self, PlumbEpisode *episode)
{
  g_autofree double *jumps = plumb_batch_scorer_measure_jumps (self->scorer);

  plumb_evidence_set_onset (episode->evidence, jumps);
}

/* Trouble that was over before a check went out is not what put it out. */
static gboolean
coincides (const PlumbTracker *self, const PlumbEpisode *episode, double since_seconds)
{
  double step_seconds = self->watch->network->table->step_seconds;

  return fabs (since_seconds - episode->start_seconds) <= self->recovery_rows * step_seconds
         && since_seconds <= episode->end_seconds + step_seconds;
}

static PlumbEpisode *
choose_episode (PlumbTracker *self, guint check)
{
  const CheckState *state = &self->states[check];
  double recovery_seconds = self->recovery_rows * self->watch->network->table->step_seconds;
  PlumbEpisode *episode = find_episode (self, state->incident);

  if (episode != NULL
      && state->since_seconds
                 - g_array_index (episode->breaks, PlumbBreak, state->break_index).end_seconds
             <= REJOINING_PERIODS * recovery_seconds)
    return episode;

  for (guint i = self->episodes->len; i-- > 0;)
    {
      episode = self->episodes->pdata[i];
      if (coincides (self, episode, state->since_seconds)
          || self->episodes->len == MAX_OPEN_INCIDENTS
          || plumb_episode_suspects_a_member (episode, self->watch, check, LEADING_SHARE))
        return episode;
    }

  episode = open_episode (self, ++self->n_incidents, state->since_seconds);
  mark_onset (self, episode);
  g_ptr_array_add (self->episodes, episode);

  return episode;
}

static void
break_check (PlumbTracker *self, guint check)
{
  CheckState *state = &self->states[check];
  PlumbEpisode *episode = choose_episode (self, check);
  PlumbBreak item = { check, state->since_seconds, self->row.seconds };

  /* Past the bound, a check that flaps prolongs its last break. */
  if (state->incident != episode->number
      || episode->breaks->len < MAX_BREAKS_PER_CHECK * self->watch->n_checks)
    {
      state->break_index = episode->breaks->len;
      g_array_append_val (episode->breaks, item);
    }

  state->is_broken = TRUE;
  state->incident = episode->number;
  episode->start_seconds = MIN (episode->start_seconds, state->since_seconds);
  episode->n_broken++;
  episode->most_broken = MAX (episode->most_broken, episode->n_broken);
}

static void
follow_broken_check (PlumbTracker *self,
                     const PlumbWatchCheck *check,
                     CheckState *state,
                     gboolean is_out)
{
  PlumbEpisode *episode = find_episode (self, state->incident);
  guint recovery_rows = check->kind == PLUMB_CHECK_PRESENCE
                            ? MIN (check->patience, self->recovery_rows)
                            : self->recovery_rows;

  if (is_out)
    {
      state->n_quiet_rows = 0;
      episode->is_out = TRUE;
      episode->end_seconds = self->row.seconds;
      g_array_index (episode->breaks, PlumbBreak, state->break_index).end_seconds =
          self->row.seconds;
    }
  else if (++state->n_quiet_rows >= recovery_rows)
    {
      state->is_broken = FALSE;
      state->n_rows_out = 0;
      episode->n_broken--;
    }
}

/* More load is no fault, but load that fails to come is. */
static gboolean
is_lost_load (const PlumbTracker *self, guint index)
{
  const PlumbWatchCheck *check = &self->watch->checks[index];
  const PlumbWatchedMetric *metric = &self->watch->metrics[check->metric];
  const double *deviations = self->row.deviations;
  guint level = plumb_watch_get_check (self->watch, PLUMB_CHECK_LEVEL, check->metric);

  /* The end of a surge is a sudden fall too, but leaves the load where it belongs. */
  if (check->kind == PLUMB_CHECK_CHANGE)
    return metric->keeps_schedule && deviations[index] < 0
           && deviations[level] < -self->watch->limit;

  return index == level && deviations[index] < 0
         && (metric->keeps_schedule
             || self->row.values[check->metric] < plumb_watched_metric_get_stop (metric));
}

static gboolean
follow_check (guint index, gpointer user_data)
{
  PlumbTracker *self = user_data;
  const PlumbWatchCheck *check = &self->watch->checks[index];
  CheckState *state = &self->states[index];
  double size = fabs (self->row.deviations[index]);
  gboolean is_out = size > check->limit * (state->is_broken ? HYSTERESIS : 1);

  is_out = is_out && (check->alarms || is_lost_load (self, index));

  if (!state->is_broken && is_out)
    {
      if (state->n_rows_out++ == 0)
        state->since_seconds = self->row.seconds;
      if (state->n_rows_out >= check->patience)
        break_check (self, index);
    }
  else if (!state->is_broken && state->n_rows_out > 0)
    state->n_rows_out = check->kind == PLUMB_CHECK_PRESENCE ? 0 : state->n_rows_out - 1;

  if (state->is_broken)
    follow_broken_check (self, check, state, is_out);
  else if (check->kind == PLUMB_CHECK_PRESENCE)
    self->row.deviations[index] = 0;

  self->n_vanished += check->kind == PLUMB_CHECK_PRESENCE && self->row.deviations[index] < 0;

  return state->n_rows_out > 0;
}

static void
excuse_suspects (PlumbTracker *self, PlumbEpisode *episode)
{
  const GArray *suspects = plumb_episode_get_suspects (episode);

  for (guint rank = 0; rank < suspects->len; rank++)
    {
      guint metric = g_array_index (suspects, PlumbSuspect, rank).metric;
      guint level = plumb_watch_get_check (self->watch, PLUMB_CHECK_LEVEL, metric);

      if (!self->states[level].is_broken)
        self->scratch[level] = NAN;
    }
}

/* What another incident has broken or moved says nothing about this one. */
static void
gather_evidence (PlumbTracker *self, PlumbEpisode *episode)
{
  for (guint i = 0; i < self->watch->n_checks; i++)
    {
      const CheckState *state = &self->states[i];
      gboolean is_foreign = state->is_broken && state->incident != episode->number;

      self->scratch[i] = is_foreign ? NAN : self->row.deviations[i];
    }

  for (guint i = 0; self->episodes->pdata[i] != episode; i++)
    excuse_suspects (self, self->episodes->pdata[i]);

  plumb_evidence_add (episode->evidence, self->scratch);
  g_clear_pointer (&episode->suspects, g_array_unref);
}

static gboolean
is_still_broken (const PlumbTracker *self, const PlumbEpisode *episode, guint break_index)
{
  const CheckState *state =
      &self->states[g_array_index (episode->breaks, PlumbBreak, break_index).check];

  return state->is_broken && state->incident == episode->number
         && state->break_index == break_index;
}

static gboolean
has_only_leftovers (const PlumbTracker *self, PlumbEpisode *episode)
{
  if (episode->n_broken == 0 || episode->n_broken > LEFTOVER_SHARE * episode->most_broken)
    return FALSE;

  for (guint i = 0; i < episode->breaks->len; i++)
    if (is_still_broken (self, episode, i)
        && plumb_episode_suspects_a_member (
            episode, self->watch, g_array_index (episode->breaks, PlumbBreak, i).check, 1))
      return FALSE;

  return TRUE;
}

/* Those that are still out break again in the next row, and so make an incident of their own, to
 * which they are news. */
static void
release_leftovers (PlumbTracker *self, PlumbEpisode *episode)
{
  double *standing = plumb_batch_scorer_get_standing (self->scorer);

  episode->start_seconds = INFINITY;
  episode->end_seconds = -INFINITY;
  episode->n_broken = 0;

  for (guint i = episode->breaks->len; i-- > 0;)
    {
      PlumbBreak *item = &g_array_index (episode->breaks, PlumbBreak, i);
      CheckState *state = &self->states[item->check];

      if (is_still_broken (self, episode, i) && state->n_quiet_rows == 0)
        {
          state->is_broken = FALSE;
          standing[item->check] = 0;
          g_array_remove_index (episode->breaks, i);
          continue;
        }

      if (is_still_broken (self, episode, i))
        *state = (CheckState){ .inquiry_break = state->inquiry_break };

      episode->start_seconds = MIN (episode->start_seconds, item->start_seconds);
      episode->end_seconds = MAX (episode->end_seconds, item->end_seconds);
    }
}

static void
review_episodes (PlumbTracker *self)
{
  for (guint i = 0; i < self->episodes->len;)
    {
      PlumbEpisode *episode = self->episodes->pdata[i];

      if (episode->is_out)
        {
          episode->peak_score = fmax (episode->peak_score, self->score);
          if (plumb_evidence_get_n_rows (episode->evidence)
              < EVIDENCE_PERIODS * self->recovery_rows)
            gather_evidence (self, episode);
        }

      if (has_only_leftovers (self, episode))
        release_leftovers (self, episode);

      if (self->func != NULL && (!episode->is_announced || episode->n_broken == 0))
        {
          g_autoptr (PlumbIncident) incident = describe_episode (self, episode);

          self->func (incident, self->user_data);
        }

      episode->is_out = FALSE;
      episode->is_announced = TRUE;

      if (episode->n_broken == 0)
        g_ptr_array_remove_index (self->episodes, i);
      else
        i++;
    }
}

static void
pursue_inquiry (PlumbTracker *self)
{
  PlumbEpisode *inquiry = self->inquiry;

  if (plumb_evidence_get_n_rows (inquiry->evidence) == 0)
    {
      inquiry->start_seconds = self->row.seconds;

      /* In the middle of a fault, the latest jumps are only the load's. */
      if (self->episodes->len == 0)
        mark_onset (self, inquiry);
    }

  inquiry->end_seconds = self->row.seconds;
  inquiry->peak_score = fmax (inquiry->peak_score, self->score);
  plumb_evidence_add (inquiry->evidence, self->row.deviations);

  for (guint i = 0; i < self->watch->n_checks; i++)
    {
      CheckState *state = &self->states[i];
      PlumbBreak item = { i, MAX (state->since_seconds, inquiry->start_seconds) };

      if (!state->is_broken || state->n_quiet_rows > 0)
        continue;

      if (state->inquiry_break == 0 && !self->has_onset
          && state->since_seconds >= inquiry->start_seconds)
        {
          mark_onset (self, inquiry);
          self->has_onset = TRUE;
        }

      if (state->inquiry_break == 0)
        state->inquiry_break = g_array_append_val (inquiry->breaks, item)->len;

      g_array_index (inquiry->breaks, PlumbBreak, state->inquiry_break - 1).end_seconds =
          self->row.seconds;
    }
}

PlumbRowScore
plumb_tracker_step (PlumbTracker *self, const PlumbRows *rows, guint row, guint end_row)
{
  self->row = *plumb_batch_scorer_advance (self->scorer, rows, row, end_row);
  if (self->inquiry == NULL && self->is_inquiring)
    self->inquiry = open_episode (self, 0, self->row.seconds);

  self->n_vanished = 0;
  plumb_batch_scorer_visit_exceeding (self->scorer, follow_check, self);
  self->score = plumb_batch_scorer_score (self->scorer, self->n_vanished);

  review_episodes (self);
  if (self->inquiry != NULL)
    pursue_inquiry (self);

  return (PlumbRowScore){ self->score, plumb_batch_scorer_get_checked_share (self->scorer) };
}

GPtrArray *
plumb_tracker_list_open (const PlumbTracker *self)
{
  GPtrArray *incidents = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_incident_unref);

  for (guint i = 0; i < self->episodes->len; i++)
    g_ptr_array_add (incidents, describe_episode (self, self->episodes->pdata[i]));

  return incidents;
}

void
plumb_tracker_begin_inquiry (PlumbTracker *self)
{
  self->is_inquiring = TRUE;
}

PlumbIncident *
plumb_tracker_conclude_inquiry (const PlumbTracker *self)
{
  g_return_val_if_fail (self->inquiry != NULL, NULL);

  return plumb_episode_make_incident (self->inquiry,
                                      plumb_evidence_diagnose (self->inquiry->evidence, G_MAXUINT));
}
