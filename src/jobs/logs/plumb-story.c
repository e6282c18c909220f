/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Judges whether two sets of records with one id tell of the same submission. Each comparison looks
 * at a bounded number of records, unless they have no times. */

#include "config.h"

#include "jobs/logs/plumb-story-private.h"

#define NO_TIME PLUMB_STEP_NO_TIME
#define DAY_USEC (G_GINT64_CONSTANT (86400) * G_USEC_PER_SEC)

/* How far apart two logs may date one moment. */
#define SLACK_USEC (2 * G_USEC_PER_SEC)

/* A requeue for an exit code follows as soon as the node has cleaned up. */
#define PROMPT_USEC (60 * G_USEC_PER_SEC)

#define MAX_COMPARED 32
#define MAX_REPEAT_DISTANCE 64

static gboolean
has (const PlumbStory *self, PlumbEventKind kind)
{
  return (self->kinds & PLUMB_KIND_BIT (kind)) != 0;
}

static const PlumbRecord *
get_record (const PlumbStory *self, const PlumbCollector *collector, guint index)
{
  return plumb_collector_get_record (collector, plumb_story_get (self, index)->record);
}

void
plumb_story_reset (PlumbStory *self)
{
  *self = (PlumbStory){
    .moments = g_array_set_size (self->moments, 0),
    .first_time = NO_TIME,
    .last_time = NO_TIME,
    .queue_time = NO_TIME,
    .start_time = NO_TIME,
    .submit_time = NO_TIME,
    .last_batch_time = NO_TIME,
  };
}

void
plumb_story_add (PlumbStory *self, const PlumbCollector *collector, PlumbMoment moment)
{
  const PlumbRecord *record = plumb_collector_get_record (collector, moment.record);
  const PlumbDetails *details = plumb_collector_get_details (collector, record);

  g_array_append_val (self->moments, moment);
  self->kinds |= PLUMB_KIND_BIT (record->kind);
  if (self->first_time == NO_TIME)
    self->first_time = moment.time;
  if (moment.time >= self->last_time)
    {
      self->last_time = moment.time;
      self->source = record->source;
    }
  if (record->kind == PLUMB_EVENT_SUBMITTED)
    self->gateway_source = record->source;
  if (!(PLUMB_KIND_BIT (record->kind) & PLUMB_BATCH_KINDS))
    return;

  self->n_starts += record->kind == PLUMB_EVENT_STARTED;
  if (self->user == 0)
    self->user = details->values[PLUMB_FIELD_USER];
  if (self->cluster == 0)
    self->cluster = details->cluster;
  if (self->submit_host == 0)
    self->submit_host = details->values[PLUMB_FIELD_GATEWAY];
  if (self->queue_time == NO_TIME && record->kind == PLUMB_EVENT_QUEUED)
    self->queue_time = record->time;
  if (self->submit_time == NO_TIME && record->submit_seconds != 0)
    self->submit_time = (gint64) record->submit_seconds * G_USEC_PER_SEC;
  if (self->start_time == NO_TIME && record->kind == PLUMB_EVENT_STARTED)
    {
      self->start_time = record->time;
      self->first_node = record->node;
    }
  if (moment.time >= self->last_batch_time)
    {
      self->last = record;
      self->last_batch_time = moment.time;
    }
}

gboolean
plumb_moment_find_repeat (const PlumbMoment *moment,
                          const PlumbMoment **cursor,
                          const PlumbMoment *end,
                          const PlumbCollector *collector)
{
  const PlumbRecord *record = plumb_collector_get_record (collector, moment->record);

  for (const PlumbMoment *at = *cursor; at < end && at - *cursor < MAX_REPEAT_DISTANCE; at++)
    {
      const PlumbRecord *other = plumb_collector_get_record (collector, at->record);

      if (other->time == record->time && other->kind == record->kind
          && other->details == record->details && other->node == record->node)
        {
          *cursor = at + 1;
          return TRUE;
        }
    }

  return FALSE;
}

static gboolean
differ (guint32 value, guint32 other)
{
  return value != 0 && other != 0 && value != other;
}

static gboolean
has_outcome (const PlumbStory *self, const PlumbCollector *collector, const char *outcome)
{
  guint32 value = plumb_collector_get_detail (collector, self->last, PLUMB_FIELD_OUTCOME);

  return plumb_slice_is (plumb_collector_get_value (collector, value), outcome);
}

/* Whether the job has left its node in a way after which a scheduler queues it again. */
static gboolean
awaits_requeue (const PlumbStory *self, const PlumbCollector *collector)
{
  return self->last->kind == PLUMB_EVENT_REQUEUED || has_outcome (self, collector, "node-failure")
         || has_outcome (self, collector, "preempted") || has_outcome (self, collector, "aborted");
}

/* Whether both begin alike, and one holds all of the other. */
static gboolean
is_copy (const PlumbStory *self, const PlumbStory *other, const PlumbCollector *collector)
{
  const PlumbMoment *first = plumb_story_get (self, 0), *end = first + self->moments->len;
  const PlumbMoment *cursor = first;

  for (guint i = 0; i < MIN (self->moments->len, other->moments->len); i++)
    if (!plumb_moment_find_repeat (plumb_story_get (other, i), &cursor, end, collector)
        || (i == 0 && self->last == NULL && cursor != first + 1))
      return FALSE;

  return TRUE;
}

/* Slurm dates a requeued job's submission anew. Two jobs can start or end together by chance, so
 * where their submissions differ, that takes the same node too. */
static gboolean
is_same_moment (const PlumbRecord *record, const PlumbRecord *later, gboolean needs_node)
{
  if (record->time == NO_TIME || later->time == NO_TIME
      || ABS (record->time - later->time) > (record->source != later->source ? SLACK_USEC : 0))
    return FALSE;
  if (later->kind == PLUMB_EVENT_QUEUED)
    return record->kind == PLUMB_EVENT_QUEUED || record->kind == PLUMB_EVENT_REQUEUED;
  if (later->kind == PLUMB_EVENT_STEP)
    return record->time == later->time && record->details == later->details;

  return record->kind == later->kind && !differ (record->node, later->node)
         && (!needs_node || (record->node != 0 && later->node != 0));
}

static gboolean
shares_moment (const PlumbStory *self, const PlumbStory *later, const PlumbCollector *collector)
{
  gboolean needs_node = self->queue_time != NO_TIME && later->queue_time != NO_TIME;
  guint length = self->moments->len;

  /* Of a long story, only the start and the end are looked at. */
  for (guint i = 0; i < length; i = i == MAX_COMPARED ? MAX (i + 1, length - MAX_COMPARED) : i + 1)
    for (guint k = 0; k < MIN (later->moments->len, MAX_COMPARED); k++)
      if (is_same_moment (get_record (self, collector, i), get_record (later, collector, k),
                          needs_node))
        return TRUE;

  return FALSE;
}

static PlumbKinship
compare_steps (const PlumbStory *self, const PlumbStory *later, const PlumbCollector *collector)
{
  const PlumbRecord *first = get_record (self, collector, 0);
  const PlumbRecord *next = get_record (later, collector, 0);
  guint32 activity = plumb_collector_get_detail (collector, first, PLUMB_FIELD_ACTIVITY);

  if (later->first_time == NO_TIME && is_copy (self, later, collector))
    return PLUMB_KINSHIP_COPIES;
  if (shares_moment (self, later, collector))
    return PLUMB_KINSHIP_SAME;

  return activity != 0
                 && activity == plumb_collector_get_detail (collector, next, PLUMB_FIELD_ACTIVITY)
             ? PLUMB_KINSHIP_UNLIKELY
             : PLUMB_KINSHIP_SAME;
}

/* A gateway has its own clock, which may be hours off. */
static PlumbKinship
compare_with_gateway (const PlumbStory *self, const PlumbStory *later)
{
  gboolean has_ended = self->last != NULL && self->last->kind == PLUMB_EVENT_ENDED;
  gboolean is_submitted = has (self, PLUMB_EVENT_SUBMITTED);
  gint64 idle_since = self->last != NULL ? self->last_batch_time : self->first_time;

  if (!(has_ended || (self->last == NULL && is_submitted)) || idle_since == NO_TIME
      || !(has (later, PLUMB_EVENT_SUBMITTED) || has (later, PLUMB_EVENT_QUEUED)))
    return PLUMB_KINSHIP_SAME;
  if (has_ended && is_submitted && later->first_time > idle_since + PROMPT_USEC
      && later->source == self->gateway_source)
    return PLUMB_KINSHIP_LATER;

  return later->first_time > idle_since + DAY_USEC ? PLUMB_KINSHIP_LATER : PLUMB_KINSHIP_SAME;
}

static PlumbKinship
compare_untimed (const PlumbStory *self, const PlumbStory *later, const PlumbCollector *collector)
{
  gboolean awaits = awaits_requeue (self, collector);

  if (later->first_time != NO_TIME || (awaits && self->source == later->source))
    return PLUMB_KINSHIP_SAME;
  if (is_copy (self, later, collector))
    return PLUMB_KINSHIP_COPIES;

  return awaits || self->last->kind != PLUMB_EVENT_ENDED ? PLUMB_KINSHIP_SAME
                                                         : PLUMB_KINSHIP_CONFLICT;
}

/* @later enters a queue at a moment that @self does not have. */
static PlumbKinship
compare_with_entry (const PlumbStory *self,
                    const PlumbStory *later,
                    const PlumbCollector *collector,
                    gint64 log_end)
{
  gint64 pause = later->first_time - self->last_batch_time;
  gboolean is_same_user = self->user != 0 && self->user == later->user;

  if (pause < -SLACK_USEC)
    return PLUMB_KINSHIP_CONFLICT;
  if (awaits_requeue (self, collector))
    return pause <= DAY_USEC || later->queue_time == NO_TIME ? PLUMB_KINSHIP_SAME
                                                             : PLUMB_KINSHIP_LATER;
  if (self->last->kind == PLUMB_EVENT_ENDED)
    return pause <= PROMPT_USEC && is_same_user && has_outcome (self, collector, "failed")
               ? PLUMB_KINSHIP_SAME
               : PLUMB_KINSHIP_LATER;
  if (self->source != later->source && later->first_time < log_end - SLACK_USEC)
    return PLUMB_KINSHIP_CONFLICT;

  /* It moves to another queue, or is resized; or else its end was never logged. */
  return is_same_user || !has (self, PLUMB_EVENT_STARTED) || later->queue_time == NO_TIME
             ? PLUMB_KINSHIP_SAME
             : PLUMB_KINSHIP_LATER;
}

/* Whether a run on another node cannot be the next attempt either. */
static gboolean
runs_elsewhere (const PlumbStory *self, const PlumbStory *later, const PlumbCollector *collector)
{
  if (!differ (self->first_node, later->first_node) || self->source == later->source
      || self->n_starts > 1 || has (self, PLUMB_EVENT_REQUEUED))
    return FALSE;

  return later->start_time < self->last_batch_time || later->start_time == self->start_time
         || has_outcome (self, collector, "ok");
}

static PlumbKinship
compare_runs (const PlumbStory *self,
              const PlumbStory *later,
              const PlumbCollector *collector,
              gint64 log_end)
{
  gboolean is_over = self->last->kind == PLUMB_EVENT_ENDED && self->last_batch_time != NO_TIME
                     && later->first_time >= self->last_batch_time;

  if (differ (self->cluster, later->cluster))
    return PLUMB_KINSHIP_LATER;
  if (differ (self->user, later->user) || differ (self->submit_host, later->submit_host))
    return is_over ? PLUMB_KINSHIP_LATER : PLUMB_KINSHIP_CONFLICT;
  if (self->last_batch_time == NO_TIME || later->first_time == NO_TIME)
    return compare_untimed (self, later, collector);
  if (shares_moment (self, later, collector))
    return runs_elsewhere (self, later, collector) ? PLUMB_KINSHIP_CONFLICT : PLUMB_KINSHIP_SAME;
  if (has (later, PLUMB_EVENT_QUEUED))
    return compare_with_entry (self, later, collector, log_end);
  if (is_over && later->submit_time >= self->last_batch_time)
    return PLUMB_KINSHIP_LATER;
  if (is_over && later->first_time > self->last_batch_time + PROMPT_USEC
      && !awaits_requeue (self, collector) && !has_outcome (self, collector, "cancelled")
      && (has (later, PLUMB_EVENT_STARTED) || !has_outcome (later, collector, "cancelled")))
    return PLUMB_KINSHIP_UNLIKELY;

  return later->start_time != NO_TIME && has (self, PLUMB_EVENT_STARTED)
                 && later->start_time < self->last_batch_time - SLACK_USEC
             ? PLUMB_KINSHIP_CONFLICT
             : PLUMB_KINSHIP_SAME;
}

PlumbKinship
plumb_story_compare (const PlumbStory *self,
                     const PlumbStory *later,
                     const PlumbCollector *collector,
                     gint64 log_end)
{
  if (self->last != NULL && later->last != NULL)
    return compare_runs (self, later, collector, log_end);
  if ((self->kinds | later->kinds) == PLUMB_KIND_BIT (PLUMB_EVENT_STEP))
    return compare_steps (self, later, collector);

  return compare_with_gateway (self, later);
}
