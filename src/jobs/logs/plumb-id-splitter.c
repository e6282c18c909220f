/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Ids are used again, by one cluster in time and by several at once, and logs overlap. So the
 * records of an id are first cut into pieces that surely tell of one submission: at each change of
 * log, and wherever the job enters anew. In order of time, each piece then joins a story that it
 * fits, or begins another. One id can fit by chance, so two logs in which more ids conflict than
 * fit are kept apart altogether.
 *
 * Most ids have one piece, and cost a pass over their records. */

#include "config.h"

#include "jobs/logs/plumb-id-splitter-private.h"

#include "jobs/logs/plumb-story-private.h"

#define NO_TIME PLUMB_STEP_NO_TIME
#define MAX_CLOCK_STEP_USEC (G_GINT64_CONSTANT (7200) * G_USEC_PER_SEC)
#define MAX_CANDIDATES 16

/* A log is newest first if its times fall this many times as often as they rise. */
#define FALLS_PER_RISE 4

typedef struct
{
  guint32 n_rises;
  guint32 n_falls;
} Trend;

typedef struct
{
  gint64 last_time;
  gboolean is_newest_first;
} Source;

typedef struct
{
  guint32 start; /* Among the moments. */
  guint32 length;
  gint64 first_time;
} Piece;

struct _PlumbIdSplitter
{
  const PlumbCollector *collector;
  Source *sources;
  gboolean has_several_sources;
  gboolean is_surveying;
  GHashTable *conflicts; /* For a pair of sources, how many more ids conflict than fit. */

  /* About the current id. */
  GArray *moments;
  GArray *pieces;
  GArray *stories; /* PlumbStory. Those past the count keep their arrays for the next id. */
  guint n_stories;
  PlumbStory piece_story;
  GArray *lengths;
  PlumbAppender new_moments, new_pieces, new_lengths;
};

static void
count_step (Trend *trend, gint64 from, gint64 to)
{
  if (from != NO_TIME && to != NO_TIME)
    {
      trend->n_rises += to > from;
      trend->n_falls += to < from;
    }
}

/* The order within jobs tells which way a log runs, or else that of all its records. */
static void
survey_sources (PlumbIdSplitter *self)
{
  const GArray *records = self->collector->records;
  g_autofree guint32 *latest = g_new0 (guint32, plumb_interner_get_length (self->collector->ids));
  g_autofree Trend *within_jobs = g_new0 (Trend, self->collector->max_source + 1);
  g_autofree Trend *overall = g_new0 (Trend, self->collector->max_source + 1);

  for (guint i = 0; i <= self->collector->max_source; i++)
    self->sources[i].last_time = NO_TIME;

  for (guint32 i = 0; i < records->len; i++)
    {
      const PlumbRecord *record = plumb_collector_get_record (self->collector, i);
      const PlumbRecord *before = plumb_collector_get_record (self->collector, i - (i > 0));
      const PlumbRecord *own = plumb_collector_get_record (self->collector, latest[record->job]);
      Source *source = &self->sources[record->source];

      source->last_time = MAX (source->last_time, record->time);
      self->has_several_sources |= before->source != record->source;
      if (before->source == record->source && record->kind == PLUMB_EVENT_STEP)
        count_step (&overall[record->source], before->time, record->time);
      if (own->source == record->source && own->job == record->job)
        count_step (&within_jobs[record->source], own->time, record->time);
      latest[record->job] = i;
    }

  for (guint i = 0; i <= self->collector->max_source; i++)
    {
      Trend trend =
          within_jobs[i].n_rises + within_jobs[i].n_falls > 0 ? within_jobs[i] : overall[i];

      self->sources[i].is_newest_first = trend.n_falls > FALLS_PER_RISE * trend.n_rises;
    }
}

static void
clear_story (gpointer data)
{
  g_array_unref (((PlumbStory *) data)->moments);
}

PlumbIdSplitter *
plumb_id_splitter_new (const PlumbCollector *collector)
{
  PlumbIdSplitter *self = g_new0 (PlumbIdSplitter, 1);

  self->collector = collector;
  self->sources = g_new0 (Source, collector->max_source + 1);
  self->conflicts = g_hash_table_new (NULL, NULL);
  self->moments = g_array_new (FALSE, FALSE, sizeof (PlumbMoment));
  self->pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  self->stories = g_array_new (FALSE, FALSE, sizeof (PlumbStory));
  self->piece_story.moments = g_array_new (FALSE, FALSE, sizeof (PlumbMoment));
  self->lengths = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->new_moments.array = self->moments;
  self->new_pieces.array = self->pieces;
  self->new_lengths.array = self->lengths;
  g_array_set_clear_func (self->stories, clear_story);
  survey_sources (self);
  return self;
}

void
plumb_id_splitter_free (PlumbIdSplitter *self)
{
  g_free (self->sources);
  g_hash_table_unref (self->conflicts);
  g_array_unref (self->moments);
  g_array_unref (self->pieces);
  g_array_unref (self->stories);
  clear_story (&self->piece_story);
  g_array_unref (self->lengths);
  g_free (self);
}

static const PlumbRecord *
get_record (const PlumbIdSplitter *self, const PlumbMoment *moment)
{
  return plumb_collector_get_record (self->collector, moment->record);
}

static int
compare_moments (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const PlumbMoment *left = a, *right = b;

  return (left->time > right->time) - (left->time < right->time);
}

static void
sort_moments (PlumbMoment *moments, guint32 length)
{
  for (guint32 i = 1; i < length; i++)
    if (moments[i].time < moments[i - 1].time)
      {
        g_qsort_with_data (moments, (int) length, sizeof *moments, compare_moments, NULL);
        return;
      }
}

/* A record without a time stays beside its neighbours. The rows of a table may come in any order,
 * but a scheduler writes events as they happen, so a step back in its time is its clock's. */
static void
add_piece (PlumbIdSplitter *self, guint32 start, guint32 end)
{
  PlumbMoment *moments = &g_array_index (self->moments, PlumbMoment, 0);
  gint64 previous = NO_TIME;
  Piece piece = { start, end - start };

  for (guint32 i = start; i < end && previous == NO_TIME; i++)
    previous = moments[i].time;

  for (guint32 i = start; i < end; i++)
    {
      if (moments[i].time == NO_TIME
          || (moments[i].time < previous && moments[i].time > previous - MAX_CLOCK_STEP_USEC
              && get_record (self, &moments[i])->kind != PLUMB_EVENT_STEP))
        moments[i].time = previous;
      moments[i].piece = self->pieces->len;
      previous = moments[i].time;
    }

  sort_moments (moments + start, piece.length);
  piece.first_time = moments[start].time;
  plumb_append (&self->new_pieces, piece);
}

/* @kinds are those of the piece so far, whose last record is @before. */
static gboolean
begins_piece (const PlumbIdSplitter *self,
              const PlumbRecord *record,
              const PlumbRecord *before,
              guint kinds)
{
  if (record->source != before->source)
    return TRUE;
  if (record->kind == PLUMB_EVENT_SUBMITTED)
    return (kinds & (PLUMB_KIND_BIT (PLUMB_EVENT_SUBMITTED) | PLUMB_BATCH_KINDS)) != 0;
  if (record->kind == PLUMB_EVENT_QUEUED)
    return (kinds & PLUMB_BATCH_KINDS & ~PLUMB_KIND_BIT (PLUMB_EVENT_QUEUED)) != 0
           || plumb_collector_get_details (self->collector, record)->cluster
                  != plumb_collector_get_details (self->collector, before)->cluster;

  return before->kind == PLUMB_EVENT_ENDED && record->submit_seconds != 0
         && (gint64) record->submit_seconds * G_USEC_PER_SEC > before->time;
}

static void
reverse_newest_first (PlumbIdSplitter *self, PlumbMoment *moments, guint32 length)
{
  for (guint32 start = 0, end = 0; start < length; start = end)
    {
      guint16 source = get_record (self, &moments[start])->source;

      while (end < length && get_record (self, &moments[end])->source == source)
        end++;

      for (guint32 i = start, k = end - 1; self->sources[source].is_newest_first && i < k; i++, k--)
        {
          PlumbMoment first = moments[i];

          moments[i] = moments[k];
          moments[k] = first;
        }
    }
}

static void
cut_pieces (PlumbIdSplitter *self, const guint32 *records, guint32 length)
{
  PlumbMoment *moments;
  guint32 start = 0;
  guint kinds = 0;

  plumb_appender_shorten (&self->new_moments, 0);
  for (guint32 i = 0; i < length; i++)
    {
      PlumbMoment moment = { plumb_collector_get_record (self->collector, records[i])->time,
                             records[i] };

      plumb_append (&self->new_moments, moment);
    }
  moments = &g_array_index (self->moments, PlumbMoment, 0);
  reverse_newest_first (self, moments, length);

  plumb_appender_shorten (&self->new_pieces, 0);
  for (guint32 i = 0; i < length; i++)
    {
      const PlumbRecord *record = get_record (self, &moments[i]);

      if (i > 0 && begins_piece (self, record, get_record (self, &moments[i - 1]), kinds))
        {
          add_piece (self, start, i);
          start = i;
          kinds = 0;
        }
      kinds |= PLUMB_KIND_BIT (record->kind);
    }
  add_piece (self, start, length);
}

/* Returns how many more of the two logs' ids conflict than fit, once the survey is over. */
static int
weigh (PlumbIdSplitter *self, PlumbKinship kinship, guint16 source, guint16 other)
{
  static const int votes[] = {
    [PLUMB_KINSHIP_SAME] = -1,
    [PLUMB_KINSHIP_UNLIKELY] = 1,
    [PLUMB_KINSHIP_CONFLICT] = 1,
  };
  gpointer pair = GUINT_TO_POINTER ((guint) MIN (source, other) << 16 | MAX (source, other));
  int n_conflicts = GPOINTER_TO_INT (g_hash_table_lookup (self->conflicts, pair));

  if (!self->is_surveying)
    return n_conflicts;

  if (source != other)
    g_hash_table_insert (self->conflicts, pair, GINT_TO_POINTER (n_conflicts + votes[kinship]));
  return votes[kinship];
}

static PlumbStory *
add_story (PlumbIdSplitter *self)
{
  PlumbStory *story;

  if (self->n_stories == self->stories->len)
    g_array_append_vals (self->stories,
                         &(PlumbStory){ g_array_new (FALSE, FALSE, sizeof (PlumbMoment)) }, 1);

  story = &g_array_index (self->stories, PlumbStory, self->n_stories++);
  plumb_story_reset (story);
  return story;
}

/* Without times, the records of a copy cannot be sorted beside those that they repeat. */
static void
extend_story (PlumbIdSplitter *self, PlumbStory *story, const PlumbStory *piece, gboolean is_copy)
{
  for (guint i = is_copy ? story->moments->len : 0; i < piece->moments->len; i++)
    plumb_story_add (story, self->collector, *plumb_story_get (piece, i));
}

static void
place_piece (PlumbIdSplitter *self, const Piece *piece)
{
  PlumbStory *later = &self->piece_story, *best = NULL;
  int fewest_conflicts = 1;
  gboolean is_copy = FALSE;

  plumb_story_reset (later);
  for (guint32 i = 0; i < piece->length; i++)
    plumb_story_add (later, self->collector,
                     g_array_index (self->moments, PlumbMoment, piece->start + i));

  for (guint i = self->n_stories; i > 0 && self->n_stories - i < MAX_CANDIDATES; i--)
    {
      PlumbStory *story = &g_array_index (self->stories, PlumbStory, i - 1);
      PlumbKinship kinship = plumb_story_compare (story, later, self->collector,
                                                  self->sources[story->source].last_time);
      int n_conflicts = weigh (self, kinship, story->source, later->source);

      if (kinship < PLUMB_KINSHIP_LATER && n_conflicts < fewest_conflicts)
        {
          best = story;
          fewest_conflicts = n_conflicts;
          is_copy = kinship == PLUMB_KINSHIP_COPIES;
        }
    }

  extend_story (self, best != NULL ? best : add_story (self), later, is_copy);
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  const Piece *left = a, *right = b;

  return (left->first_time > right->first_time) - (left->first_time < right->first_time);
}

static void
tell_stories (PlumbIdSplitter *self)
{
  self->n_stories = 0;
  g_array_sort (self->pieces, compare_pieces);
  for (guint i = 0; i < self->pieces->len; i++)
    place_piece (self, &g_array_index (self->pieces, Piece, i));
}

void
plumb_id_splitter_survey (PlumbIdSplitter *self, const guint32 *records, guint32 length)
{
  if (!self->has_several_sources
      || plumb_collector_get_record (self->collector, records[0])->source
             == plumb_collector_get_record (self->collector, records[length - 1])->source)
    return;

  self->is_surveying = TRUE;
  cut_pieces (self, records, length);
  tell_stories (self);
  self->is_surveying = FALSE;
}

/* A table without times adds only its names to a log that tells the same run with them. */
static gboolean
is_outdone (const PlumbIdSplitter *self, const PlumbStory *story, const PlumbMoment *moment)
{
  const PlumbRecord *record = get_record (self, moment);

  return moment->time == NO_TIME && story->start_time != NO_TIME && record->source != story->source
         && record->kind > PLUMB_EVENT_QUEUED && record->kind != PLUMB_EVENT_STEP;
}

/* A second log may date a start more finely, and so after the end of a very short run. */
static gboolean
is_late_start (const PlumbIdSplitter *self, const PlumbMoment *moment, const PlumbMoment *start)
{
  const PlumbRecord *record = get_record (self, moment), *first = get_record (self, start);

  return record->kind == PLUMB_EVENT_STARTED && record->source != first->source
         && record->node == first->node
         && moment->time / G_USEC_PER_SEC == start->time / G_USEC_PER_SEC;
}

/* Among the moments of one time, those of each piece are in a row. */
static guint32
write_story (const PlumbIdSplitter *self, const PlumbStory *story, guint32 *records)
{
  PlumbMoment *moments = &g_array_index (story->moments, PlumbMoment, 0);
  const PlumbMoment *first_of_time = moments, *first_of_piece = moments, *cursor = moments;
  const PlumbMoment *start = NULL, *stopped_start = NULL;
  PlumbMoment previous = { 0 };
  guint32 length = 0;

  sort_moments (moments, story->moments->len);
  for (guint32 i = 0; i < story->moments->len; i++)
    {
      PlumbMoment moment = moments[i];

      if (moment.time != previous.time)
        first_of_time = &moments[length];
      if (moment.time != previous.time || moment.piece != previous.piece)
        {
          first_of_piece = &moments[length];
          cursor = first_of_time;
        }
      previous = moment;

      if (moment.time == NO_TIME
              ? is_outdone (self, story, &moment)
              : plumb_moment_find_repeat (&moment, &cursor, first_of_piece, self->collector)
                    || (stopped_start != NULL && is_late_start (self, &moment, stopped_start)))
        continue;

      if (get_record (self, &moment)->kind == PLUMB_EVENT_STARTED)
        start = &moments[length];
      else if (get_record (self, &moment)->kind > PLUMB_EVENT_STARTED)
        stopped_start = start;
      moments[length] = moment;
      records[length++] = moment.record;
    }

  return length;
}

const GArray *
plumb_id_splitter_split (PlumbIdSplitter *self, guint32 *records, guint32 length)
{
  cut_pieces (self, records, length);
  plumb_appender_shorten (&self->new_lengths, 0);
  if (self->pieces->len == 1)
    {
      for (guint32 i = 0; i < length; i++)
        records[i] = g_array_index (self->moments, PlumbMoment, i).record;
      plumb_append (&self->new_lengths, length);
      return self->lengths;
    }

  tell_stories (self);
  for (guint i = 0; i < self->n_stories; i++)
    {
      length = write_story (self, &g_array_index (self->stories, PlumbStory, i), records);
      records += length;
      plumb_append (&self->new_lengths, length);
    }

  return self->lengths;
}
