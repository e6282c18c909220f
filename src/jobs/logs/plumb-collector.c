/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-collector-private.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"

/* The events of one record follow each other, and have most of their texts in common. */
static inline guint32
add_likely (PlumbInterner *interner, gconstpointer data, gsize size, PlumbInterned *last)
{
  if (!plumb_slice_equal (last->text, (PlumbSlice){ data, size }))
    {
      last->id = plumb_interner_add (interner, data, size);
      last->text = (PlumbSlice){ plumb_interner_get (interner, last->id), size };
    }

  return last->id;
}

static guint32
add_value (PlumbCollector *self, PlumbSlice value)
{
  return value.length > 0 ? plumb_interner_add (self->values, value.data, value.length) : 0;
}

static guint32
add_field (PlumbCollector *self, PlumbField field, PlumbSlice value)
{
  return value.length > 0
             ? add_likely (self->values, value.data, value.length, &self->last_values[field])
             : 0;
}

/* Schedulers number their jobs in order, and a new id's slot is never in the cache. */
static void
prefetch_next_id (PlumbCollector *self, char *digits, const char *end)
{
  char *last = digits;

  while (last + 1 < end && g_ascii_isdigit (last[1]))
    last++;
  while (last > digits && *last == '9')
    *last-- = '0';
  (*last)++;
  plumb_interner_prefetch (self->ids, self->key->str, (gsize) (end - self->key->str));
}

static guint32
add_id (PlumbCollector *self, guint32 site, PlumbSlice id)
{
  gsize size = sizeof site + id.length;
  guint32 previous = self->last_id.id;

  if (id.length == 0)
    return 0;

  if (self->key->len < size)
    g_string_set_size (self->key, size);
  memcpy (self->key->str, &site, sizeof site);
  memcpy (self->key->str + sizeof site, id.data, id.length);
  if (add_likely (self->ids, self->key->str, size, &self->last_id) > previous)
    prefetch_next_id (self, self->key->str + sizeof site, self->key->str + size);

  return self->last_id.id;
}

PlumbCollector *
plumb_collector_new (void)
{
  PlumbCollector *self = g_new0 (PlumbCollector, 1);

  self->records = g_array_new (FALSE, FALSE, sizeof (PlumbRecord));
  self->new_records.array = self->records;
  self->ids = plumb_interner_new ();
  self->values = plumb_interner_new ();
  self->details = plumb_interner_new ();
  self->summaries = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_log_summary_unref);
  self->key = g_string_new (NULL);
  plumb_interner_add (self->ids, "", 0);
  plumb_interner_add (self->values, "", 0);
  return self;
}

void
plumb_collector_free (PlumbCollector *self)
{
  g_array_unref (self->records);
  plumb_interner_free (self->ids);
  plumb_interner_free (self->values);
  plumb_interner_free (self->details);
  g_ptr_array_unref (self->summaries);
  g_string_free (self->key, TRUE);
  g_free (self);
}

void
plumb_collector_set_source (PlumbCollector *self, guint16 source)
{
  self->source = source;
}

static void
name_job (PlumbCollector *self, const PlumbEvent *event, PlumbRecord *record, PlumbDetails *details)
{
  guint32 site;

  *details = (PlumbDetails){ .cluster = add_value (self, event->cluster) };
  for (PlumbField field = 0; field <= PLUMB_FIELD_QUEUE; field++)
    details->values[field] = add_field (self, field, event->values[field]);

  site = details->values[PLUMB_FIELD_SITE];
  record->job = add_id (self, site, event->job);
  record->alias = record->grid_job = 0;

  /* A trace is a whole job, whatever else a sentinel's message ties it to. */
  if (!plumb_record_is_trace (record))
    {
      record->alias = add_id (self, site, event->alias);
      record->grid_job =
          add_id (self, plumb_slice_contains (event->grid_job, "://") ? 0 : site, event->grid_job);
    }
}

static void
add_event (PlumbCollector *self, const PlumbEvent *event, gboolean has_same_job)
{
  PlumbRecord *record = &self->record;
  PlumbDetails *details = &self->record_details;

  record->kind = event->kind;
  self->has_overflowed |= self->records->len == PLUMB_COLLECTOR_MAX_EVENTS;
  if (self->has_overflowed || (event->job.length == 0 && !plumb_record_is_trace (record)))
    return;

  if (!has_same_job)
    name_job (self, event, record, details);
  for (PlumbField field = PLUMB_FIELD_QUEUE + 1; field < PLUMB_N_FIELDS; field++)
    *(field == PLUMB_FIELD_NODE ? &record->node : &details->values[field]) =
        add_field (self, field, event->values[field]);

  details->node_list = add_value (self, event->node_list);
  details->reason = add_value (self, event->reason);
  details->resources = event->resources;
  details->exit = event->exit;
  details->stop = event->stop;

  record->time = event->time;
  record->source = self->source;
  record->is_grid_job_reused = event->is_grid_job_reused;
  record->submit_seconds = event->submit_seconds;
  record->start_seconds = event->start_seconds;
  record->details = add_likely (self->details, details, sizeof *details, &self->last_details);
  self->max_source = MAX (self->max_source, self->source);
  plumb_append (&self->new_records, *record);
}

void
plumb_collector_add (PlumbCollector *self, const PlumbEvent *event)
{
  add_event (self, event, FALSE);
}

gboolean
plumb_collector_check_size (const PlumbCollector *self, GError **error)
{
  if (self->has_overflowed)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("The logs hold more than %u million events"),
                 PLUMB_COLLECTOR_MAX_EVENTS / 1000000);
  return !self->has_overflowed;
}

static void
collect_event (const PlumbEvent *event, gpointer user_data)
{
  add_event (user_data, event, event->continues_record);
}

gboolean
plumb_collector_read (PlumbCollector *self,
                      PlumbInput *input,
                      const PlumbLogOptions *options,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  const guint32 first = self->records->len;
  PlumbLogSummary *summary;

  self->source++;
  summary =
      plumb_log_read (input, options, collect_event, self, &self->has_overflowed, monitor, error);
  if (summary == NULL)
    return FALSE;

  g_ptr_array_add (self->summaries, summary);
  plumb_collector_drop_copied_steps (self, first);
  if (plumb_collector_check_size (self, error))
    return TRUE;

  g_prefix_error (error, "%s: ", input->name);
  return FALSE;
}

guint32
plumb_collector_get_n_events (const PlumbCollector *self)
{
  return self->records->len;
}

static void
copy_record (PlumbCollector *self, const PlumbCollector *source, const PlumbRecord *record)
{
  const PlumbDetails *details = plumb_collector_get_details (source, record);
  PlumbEvent event = {
    .kind = record->kind,
    .time = record->time,
    .job = plumb_collector_get_id (source, record->job),
    .alias = plumb_collector_get_id (source, record->alias),
    .grid_job = plumb_collector_get_id (source, record->grid_job),
    .is_grid_job_reused = record->is_grid_job_reused,
    .resources = details->resources,
    .cluster = plumb_collector_get_value (source, details->cluster),
    .node_list = plumb_collector_get_value (source, details->node_list),
    .stop = details->stop,
    .exit = details->exit,
    .reason = plumb_collector_get_value (source, details->reason),
    .submit_seconds = record->submit_seconds,
    .start_seconds = record->start_seconds,
  };

  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    event.values[field] =
        plumb_collector_get_value (source, plumb_collector_get_detail (source, record, field));

  self->source = record->source;
  plumb_collector_add (self, &event);
}

/* Sets each record's time in @last_times to the latest of its job. */
static void
spread_last_time (const PlumbGrouping *grouping, guint32 first_submission, gint64 *last_times)
{
  gint64 last = PLUMB_STEP_NO_TIME;

  for (guint pass = 0; pass < 2; pass++)
    for (guint32 at = first_submission; at != PLUMB_JOB_NONE;)
      {
        const PlumbSubmission *submission =
            &g_array_index (grouping->submissions, PlumbSubmission, at);

        for (guint32 i = 0; i < submission->length; i++)
          {
            gint64 *time = &last_times[grouping->order[submission->start + i]];

            *time = last = MAX (last, *time);
          }
        at = submission->next;
      }
}

void
plumb_collector_drop_before (PlumbCollector *self, gint64 time)
{
  g_autoptr (PlumbCollector) other = plumb_collector_new ();
  g_autofree gint64 *last_times = g_new (gint64, self->records->len);
  g_auto (PlumbGrouping) grouping = { 0 };
  PlumbCollector old = *self;

  for (guint32 i = 0; i < self->records->len; i++)
    last_times[i] = plumb_collector_get_record (self, i)->time;

  plumb_grouping_init (&grouping, self, NULL, NULL);
  for (guint32 i = 0; i < grouping.jobs->len; i++)
    spread_last_time (&grouping, g_array_index (grouping.jobs, guint32, i), last_times);

  for (guint32 i = 0; i < self->records->len; i++)
    if (last_times[i] >= time || last_times[i] == PLUMB_STEP_NO_TIME)
      copy_record (other, self, plumb_collector_get_record (self, i));

  g_ptr_array_extend_and_steal (other->summaries, g_ptr_array_ref (old.summaries));
  other->source = old.source;
  *self = *other;
  *other = old;
}
