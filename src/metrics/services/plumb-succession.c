/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A scheduler's names cannot always be told from a person's, but its pods can: their names begin
 * alike and are of one length, and one goes as the next comes. So words are cut off the names of
 * those that did not last, one at a time, and wherever that brings a successor together with its
 * predecessor, they are joined. Takes O(words × tenures) time. */

#include "config.h"

#include "metrics/services/plumb-succession.h"

#include <math.h>
#include <string.h>

/* What misses no more of the data at either end than this share has lasted. */
#define EDGE_SHARE 0.1

/* A successor may run beside its predecessor for this share of the time that they span. */
#define MAX_OVERLAP_SHARE 0.1

/* A name of more words is no scheduler's. */
#define MAX_WORDS 12

/* The tenures whose names agree once they are cut. */
typedef struct
{
  double first_seconds, last_seconds;
  double earliest_end, latest_start;
} Line;

typedef struct
{
  PlumbTenure *tenure;
  char *stem;
  const Line *line;
} Candidate;

gboolean
plumb_succession_shorten (char *name)
{
  for (gsize i = strlen (name); i-- > 1 && name[i] != '/';)
    if (strchr ("-_.", name[i]) != NULL)
      {
        name[i] = '\0';
        return TRUE;
      }

  return FALSE;
}

static void
extend (Line *line, const PlumbTenure *tenure)
{
  line->first_seconds = fmin (line->first_seconds, tenure->first_seconds);
  line->last_seconds = fmax (line->last_seconds, tenure->last_seconds);
  line->earliest_end = fmin (line->earliest_end, tenure->last_seconds);
  line->latest_start = fmax (line->latest_start, tenure->first_seconds);
}

static const Line *
join_line (GHashTable *lines, const Candidate *candidate)
{
  const PlumbTenure *tenure = candidate->tenure;
  g_autofree char *key = g_strdup_printf ("%u %s", tenure->name_length, candidate->stem);
  Line *line = g_hash_table_lookup (lines, key);

  if (line == NULL)
    {
      line = g_memdup2 (&(Line){ INFINITY, -INFINITY, INFINITY, -INFINITY }, sizeof *line);
      g_hash_table_insert (lines, g_steal_pointer (&key), line);
    }

  extend (line, tenure);

  return line;
}

static gboolean
has_succession (const Line *line)
{
  return line->latest_start > line->first_seconds && line->earliest_end < line->last_seconds
         && line->earliest_end - line->latest_start
                <= MAX_OVERLAP_SHARE * (line->last_seconds - line->first_seconds);
}

static gboolean
has_lasted (double first_seconds, double last_seconds, const Line *data)
{
  double edge = EDGE_SHARE * (data->last_seconds - data->first_seconds);

  return first_seconds <= data->first_seconds + edge && last_seconds >= data->last_seconds - edge;
}

static guint
count_words (const char *name)
{
  g_autofree char *rest = g_strdup (name);
  guint n_words = 1;

  while (plumb_succession_shorten (rest))
    n_words++;

  return n_words;
}

/* Cuts the names that have @n_words, so that those cut earlier meet the ones that were shorter. */
static void
cut_and_join (GArray *candidates, guint n_words, const Line *data)
{
  g_autoptr (GHashTable) lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Candidate *all = &g_array_index (candidates, Candidate, 0);

  for (guint i = 0; i < candidates->len; i++)
    if (all[i].stem != NULL)
      {
        if (count_words (all[i].stem) == n_words)
          plumb_succession_shorten (all[i].stem);
        all[i].line = join_line (lines, &all[i]);
      }

  for (guint i = 0; i < candidates->len; i++)
    if (all[i].stem != NULL && has_succession (all[i].line))
      {
        PlumbTenure *tenure = all[i].tenure;

        tenure->name[strlen (all[i].stem)] = '\0';
        tenure->first_seconds = all[i].line->first_seconds;
        tenure->last_seconds = all[i].line->last_seconds;
        if (has_lasted (tenure->first_seconds, tenure->last_seconds, data))
          g_clear_pointer (&all[i].stem, g_free);
      }
}

static void
clear_candidate (Candidate *self)
{
  g_free (self->stem);
}

void
plumb_succession_join (const GPtrArray *tenures, double first_seconds, double last_seconds)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  const Line data = { first_seconds, last_seconds };
  guint most_words = 0;

  g_array_set_clear_func (candidates, (GDestroyNotify) clear_candidate);
  for (guint i = 0; i < tenures->len; i++)
    {
      PlumbTenure *tenure = tenures->pdata[i];

      if (has_lasted (tenure->first_seconds, tenure->last_seconds, &data))
        continue;

      g_array_append_vals (candidates, &(Candidate){ tenure, g_strdup (tenure->name) }, 1);
      most_words = MAX (most_words, count_words (tenure->name));
    }

  for (guint n_words = MIN (most_words, MAX_WORDS); n_words > 1; n_words--)
    cut_and_join (candidates, n_words, &data);
}

gboolean
plumb_succession_has_turnover (const GArray *tenures)
{
  const PlumbTenure *all = (const PlumbTenure *) tenures->data;
  Line whole = { INFINITY, -INFINITY, INFINITY };
  guint n_seen = 0, n_lasting = 0;

  for (guint i = 0; i < tenures->len; i++)
    if (isfinite (all[i].first_seconds))
      {
        extend (&whole, &all[i]);
        n_seen++;
      }

  for (guint i = 0; i < tenures->len; i++)
    n_lasting += has_lasted (all[i].first_seconds, all[i].last_seconds, &whole);

  return 2 * n_lasting < n_seen && !has_lasted (whole.first_seconds, whole.earliest_end, &whole);
}
