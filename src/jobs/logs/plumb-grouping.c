/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sorts events into submissions, and submissions into jobs.
 *
 * Events with the same id, or with ids that are aliases, form one or more submissions.
 * Submissions with the same grid id form a job, in order of time. A whole trace is a job by itself.
 * The time is linear, apart from sorting within a job. */

#include "config.h"

#include "base/plumb-memory.h"
#include "jobs/logs/plumb-id-splitter-private.h"

typedef struct
{
  guint32 grid_job;
  guint32 submission;
  gint64 time;
  gboolean is_last; /* The grid id is free for another job after it. */
} Link;

typedef struct
{
  PlumbGrouping *grouping;
  const PlumbCollector *collector;
  GArray *links;
  GArray *first_records; /* By submission; PLUMB_JOB_NONE unless it is a job's first. */
  PlumbAppender new_submissions, new_first_records;
} Grouper;

static guint32
find_root (guint32 *parents, guint32 id)
{
  while (parents[id] != id)
    id = parents[id] = parents[parents[id]];

  return id;
}

static guint32 *
find_roots (const PlumbCollector *collector)
{
  guint32 n_ids = plumb_interner_get_length (collector->ids);
  guint32 *parents = g_new0 (guint32, n_ids);
  g_autofree guint8 *has_records = g_new0 (guint8, n_ids);

  for (guint32 id = 0; id < n_ids; id++)
    parents[id] = id;
  for (guint32 i = 0; i < collector->records->len; i++)
    has_records[plumb_collector_get_record (collector, i)->job] = TRUE;

  /* An array's task is tied to its second name only if a record goes by that. Otherwise two arrays
   * of one id, whose tasks are numbered apart, would be chained together. */
  for (guint32 i = 0; i < collector->records->len; i++)
    {
      const PlumbRecord *record = plumb_collector_get_record (collector, i);

      if (record->alias != 0 && record->job != 0
          && (has_records[record->alias] || record->kind < PLUMB_EVENT_QUEUED))
        parents[find_root (parents, record->job)] = find_root (parents, record->alias);
    }

  for (guint32 id = 0; id < n_ids; id++)
    parents[id] = find_root (parents, id);

  return parents;
}

static guint32
get_root (const guint32 *roots, const PlumbRecord *record)
{
  return plumb_record_is_trace (record) ? 0 : roots[record->job];
}

/* Fills @order by counting, and returns where the records of each root end in it. */
static guint32 *
sort_by_id (const PlumbCollector *collector, guint32 *order)
{
  guint32 n_ids = plumb_interner_get_length (collector->ids);
  g_autofree guint32 *roots = find_roots (collector);
  guint32 *ends = g_new0 (guint32, n_ids + 1);

  for (guint32 i = 0; i < collector->records->len; i++)
    ends[get_root (roots, plumb_collector_get_record (collector, i)) + 1]++;
  for (guint32 id = 0; id < n_ids; id++)
    ends[id + 1] += ends[id];
  for (guint32 i = 0; i < collector->records->len; i++)
    order[ends[get_root (roots, plumb_collector_get_record (collector, i))]++] = i;

  return ends;
}

static gboolean
is_success (const PlumbCollector *collector, const PlumbRecord *record)
{
  guint32 outcome = plumb_collector_get_detail (collector, record, PLUMB_FIELD_OUTCOME);

  return plumb_slice_is (plumb_collector_get_value (collector, outcome), "ok");
}

static void
add_submission (Grouper *self, guint32 start, guint32 end)
{
  PlumbSubmission submission = { start, end - start, PLUMB_JOB_NONE };
  Link link = { 0, self->grouping->submissions->len, PLUMB_STEP_NO_TIME };
  guint32 first_record = PLUMB_JOB_NONE;
  gboolean is_reused = FALSE, is_job = FALSE, is_closed = FALSE;

  for (guint32 i = start; i < end; i++)
    {
      const PlumbRecord *record =
          plumb_collector_get_record (self->collector, self->grouping->order[i]);

      if (record->kind == PLUMB_EVENT_LOCAL)
        return;

      first_record = MIN (first_record, self->grouping->order[i]);
      link.grid_job = link.grid_job != 0 ? link.grid_job : record->grid_job;
      link.time = link.time != PLUMB_STEP_NO_TIME ? link.time : record->time;
      is_reused |= record->is_grid_job_reused;
      link.is_last = is_reused && is_success (self->collector, record);
      is_closed |= record->kind == PLUMB_EVENT_CLOSED;
      is_job |= record->kind != PLUMB_EVENT_CLOSED && record->kind != PLUMB_EVENT_NOTE;
    }

  if (!is_job && !(is_closed && link.grid_job != 0))
    return;

  plumb_append (&self->new_submissions, submission);
  plumb_append (&self->new_first_records, first_record);
  if (link.grid_job != 0)
    g_array_append_val (self->links, link);
}

static void
split_ids (Grouper *self, const guint32 *ends, const PlumbMonitor *monitor)
{
  g_autoptr (PlumbIdSplitter) splitter = plumb_id_splitter_new (self->collector);
  guint32 n_ids = plumb_interner_get_length (self->collector->ids);
  guint32 *order = self->grouping->order;

  for (guint32 id = 1; id < n_ids && !plumb_monitor_is_cancelled (monitor); id++)
    if (ends[id] > ends[id - 1])
      plumb_id_splitter_survey (splitter, order + ends[id - 1], ends[id] - ends[id - 1]);

  for (guint32 id = 1; id < n_ids && !plumb_monitor_is_cancelled (monitor); id++)
    {
      guint32 start = ends[id - 1];
      const GArray *lengths =
          ends[id] > start ? plumb_id_splitter_split (splitter, order + start, ends[id] - start)
                           : NULL;

      for (guint i = 0; lengths != NULL && i < lengths->len; i++)
        {
          add_submission (self, start, start + g_array_index (lengths, guint32, i));
          start += g_array_index (lengths, guint32, i);
        }
    }
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  const Link *left = a, *right = b;

  if (left->grid_job != right->grid_job)
    return left->grid_job < right->grid_job ? -1 : 1;
  return (left->time > right->time) - (left->time < right->time);
}

static void
chain_submissions (Grouper *self)
{
  g_array_sort (self->links, compare_links);
  for (guint i = 1; i < self->links->len; i++)
    {
      const Link *before = &g_array_index (self->links, Link, i - 1);
      const Link *link = &g_array_index (self->links, Link, i);

      if (before->grid_job != link->grid_job || before->is_last)
        continue;

      g_array_index (self->grouping->submissions, PlumbSubmission, before->submission).next =
          link->submission;
      g_array_index (self->first_records, guint32, link->submission) = PLUMB_JOB_NONE;
    }
}

static void
list_jobs (Grouper *self)
{
  guint32 n_records = self->collector->records->len;
  g_autofree guint32 *starting = g_new0 (guint32, n_records + 1);
  PlumbAppender jobs = { self->grouping->jobs };

  plumb_prefer_huge_pages (starting);
  for (guint32 i = 0; i < self->first_records->len; i++)
    if (g_array_index (self->first_records, guint32, i) != PLUMB_JOB_NONE)
      starting[g_array_index (self->first_records, guint32, i)] = i + 1;

  for (guint32 record = 0; record < n_records; record++)
    if (starting[record]-- != 0)
      plumb_append (&jobs, starting[record]);
}

gboolean
plumb_grouping_init (PlumbGrouping *self,
                     const PlumbCollector *collector,
                     const PlumbMonitor *monitor,
                     GError **error)
{
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autoptr (GArray) first_records = g_array_new (FALSE, FALSE, sizeof (guint32));
  Grouper grouper = { self, collector, links, first_records };
  g_autofree guint32 *ends = NULL;

  self->order = plumb_alloc_large (collector->records->len, sizeof (guint32));
  self->submissions = g_array_new (FALSE, FALSE, sizeof (PlumbSubmission));
  self->jobs = g_array_new (FALSE, FALSE, sizeof (guint32));
  grouper.new_submissions.array = self->submissions;
  grouper.new_first_records.array = first_records;
  ends = sort_by_id (collector, self->order);

  for (guint32 i = 0; i < ends[0] && !plumb_monitor_is_cancelled (monitor); i++)
    add_submission (&grouper, i, i + 1);
  split_ids (&grouper, ends, monitor);
  if (!plumb_monitor_check (monitor, error))
    return FALSE;

  chain_submissions (&grouper);
  list_jobs (&grouper);
  return TRUE;
}

void
plumb_grouping_clear (PlumbGrouping *self)
{
  g_clear_pointer (&self->order, g_free);
  g_clear_pointer (&self->submissions, g_array_unref);
  g_clear_pointer (&self->jobs, g_array_unref);
}
