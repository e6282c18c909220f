/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A job may well take one step twice at one time, so a row that recurs proves nothing. A copy is a
 * stretch of rows that repeats an earlier one row for row, while its time moves on. Such a stretch
 * holds the earliest or the latest step that some job has had so far, and is found by extending
 * that match both ways. No record is compared more than a few times. */

#include "config.h"

#include "jobs/logs/plumb-collector-private.h"

/* Several processes that write to one log can repeat fewer rows by chance. */
#define MIN_COPIED_ROWS 8

/* Each is a record's place plus one, or zero while the job has none. */
typedef struct
{
  guint32 earliest;
  guint32 latest;
} Extremes;

typedef struct
{
  guint32 start;
  guint32 end;
  guint32 distance; /* From the rows that it repeats. */
} Stretch;

static gboolean
are_alike (const PlumbRecord *record, const PlumbRecord *other)
{
  return record->job == other->job && record->time == other->time
         && record->details == other->details && record->node == other->node;
}

/* The stretch around @at, within @bounds, that repeats the rows @distance before. */
static Stretch
extend_match (const PlumbRecord *records, Stretch bounds, guint32 at, guint32 distance)
{
  Stretch match = { at, at + 1, distance };

  while (match.start > MAX (bounds.start, distance)
         && are_alike (&records[match.start - 1], &records[match.start - 1 - distance]))
    match.start--;
  while (match.end < bounds.end && are_alike (&records[match.end], &records[match.end - distance]))
    match.end++;

  return match;
}

/* A table that is short, or has no times, is known for a copy only by being repeated whole. */
static gboolean
is_copy (const PlumbRecord *records, guint32 length, Stretch match)
{
  gboolean has_times = FALSE, has_jobs = FALSE;

  for (guint32 i = match.start + 1; i < match.end; i++)
    {
      has_times |= records[i].time != records[match.start].time;
      has_jobs |= records[i].job != records[match.start].job;
    }

  if (match.start == match.distance && match.end == length && length % match.distance == 0)
    return has_times || has_jobs;

  return has_times && match.end - match.start >= MIN_COPIED_ROWS;
}

/* Returns how far back the job's earliest or latest step is, if that is the same; or else zero. */
static guint32
find_match (const PlumbRecord *records, guint32 at, Extremes *own)
{
  if (own->earliest == 0)
    *own = (Extremes){ at + 1, at + 1 };
  else if (are_alike (&records[at], &records[own->earliest - 1]))
    return at + 1 - own->earliest;
  else if (are_alike (&records[at], &records[own->latest - 1]))
    return at + 1 - own->latest;
  else if (records[at].time < records[own->earliest - 1].time)
    own->earliest = at + 1;
  else if (records[at].time > records[own->latest - 1].time)
    own->latest = at + 1;

  return 0;
}

static GArray *
find_copies (const PlumbRecord *records, guint32 length, guint32 n_ids)
{
  GArray *copies = g_array_new (FALSE, FALSE, sizeof (Stretch));
  g_autofree Extremes *extremes = g_new0 (Extremes, n_ids);
  Stretch unexamined = { 0, length };

  for (guint32 at = 0; at < length; at = MAX (at + 1, unexamined.start))
    {
      const guint32 distance = find_match (records, at, &extremes[records[at].job]);
      Stretch match;

      if (distance == 0)
        continue;

      match = extend_match (records, unexamined, at, distance);
      unexamined.start = match.end;
      if (is_copy (records, length, match))
        g_array_append_val (copies, match);
    }

  return copies;
}

void
plumb_collector_drop_copied_steps (PlumbCollector *self, guint32 first)
{
  const guint32 length = self->records->len - first;
  g_autoptr (GArray) copies = NULL;
  PlumbRecord *records;
  guint32 n_kept = 0;

  if (length == 0 || plumb_collector_get_record (self, first)->kind != PLUMB_EVENT_STEP)
    return;

  records = &g_array_index (self->records, PlumbRecord, first);
  copies = find_copies (records, length, plumb_interner_get_length (self->ids));
  g_array_append_vals (copies, &(Stretch){ length, length }, 1);

  for (guint32 i = 0, at = 0; i < copies->len; at = g_array_index (copies, Stretch, i++).end)
    while (at < g_array_index (copies, Stretch, i).start)
      records[n_kept++] = records[at++];

  g_array_set_size (self->records, first + n_kept);
}
