/* SPDX-License-Identifier: GPL-3.0-or-later */

/* No one sign is enough. Prometheus types some counters as gauges, dashboards export rates under
 * the counter's name, and a disk that fills rises as steadily as any counter. So the shape can
 * always rule a counter out, and where it allows one, the source and the name decide. Where those
 * are silent too, the smaller signs are weighed. */

#include "config.h"

#include "metrics/series/plumb-kind.h"

#include <math.h>
#include <string.h>

#include "metrics/series/plumb-counter.h"

/* With fewer rises, a gauge could be going up by chance. */
#define MIN_RISES 10

#define RISES_PER_FALL_IF_NAMED 5
#define RISES_PER_RESET_IF_UNNAMED 100
#define WRAPS_PER_FALL 10
#define MAX_DROPOUT_SAMPLES 10

/* File systems hand out space in multiples of this many bytes. */
#define BLOCK_BYTES 512

static const char *const counter_endings[] = { "total", "count", "sum", "bucket", "counter", NULL };

/* Before "total", these words name a size rather than a running total. */
static const char *const size_words[] = { "capacity", "disk", "heap",  "inodes",  "mem",  "memory",
                                          "pages",    "size", "space", "storage", "swap", NULL };

/* Words for an amount that is held, rather than one that has passed. */
static const char *const level_words[] = {
  "available", "avail", "cache",  "cached",      "capacity",    "disk",    "filesystem",
  "free",      "gb",    "gib",    "heap",        "inodes",      "keys",    "limit",
  "mb",        "mem",   "memory", "mib",         "pct",         "percent", "ratio",
  "resident",  "rss",   "size",   "space",       "storage",     "swap",    "temperature",
  "usage",     "used",  "util",   "utilisation", "utilization", NULL
};

/* Words for what passes, and is counted as it does. */
static const char *const flow_words[] = {
  "accesses",     "calls",    "commits",   "cpu",     "dropped", "errors",  "events",
  "evictions",    "failures", "faults",    "hits",    "misses",  "ms",      "octets",
  "ops",          "packets",  "processed", "queries", "read",    "reads",   "received",
  "recv",         "requests", "rx",        "seconds", "sent",    "ticks",   "time",
  "transactions", "tx",       "uptime",    "usec",    "writes",  "written", NULL
};

typedef enum
{
  NAMES_NOTHING,
  NAMES_A_LEVEL,
  NAMES_A_FLOW,
} Naming;

/* Whether the zero at @index is a collector's stand-in, after which the series goes on rising. */
static gboolean
is_dropout (const double *values, gsize length, gsize index, double previous)
{
  gsize next = index + 1;

  while (next < MIN (length, index + MAX_DROPOUT_SAMPLES) && !(values[next] > 0))
    next++;

  return next < length && values[next] > previous && values[next] < 2 * previous;
}

static PlumbSeriesShape
measure_values (const double *values, gsize length)
{
  gsize n_wraps = 0;
  double previous = NAN, last_rise = 0, largest_rise = 0;
  PlumbSeriesShape shape = { .is_in_blocks = TRUE };

  for (gsize i = 0; i < length && !shape.is_ruled_out; i++)
    {
      double rise = values[i] - previous;

      if (isnan (values[i]))
        continue;

      if (rise < 0)
        {
          if (values[i] == 0 && is_dropout (values, length, i, previous))
            continue;

          if (plumb_counter_wraps (previous, values[i], last_rise, largest_rise))
            {
              rise += PLUMB_COUNTER_RANGE;
              n_wraps++;
            }
          else
            {
              shape.n_falls++;
              shape.n_resets += values[i] < previous / 2;
            }
        }
      if (rise > 0)
        {
          shape.n_rises++;
          last_rise = rise;
          largest_rise = MAX (largest_rise, rise);
        }

      shape.has_fractions = shape.has_fractions || values[i] != floor (values[i]);
      shape.is_in_blocks =
          shape.is_in_blocks && values[i] / BLOCK_BYTES == floor (values[i] / BLOCK_BYTES);
      previous = values[i];

      /* Most gauges are settled here, within their first rows. */
      shape.is_ruled_out =
          values[i] < 0
          || (rise < 0 && shape.n_falls > shape.n_rises / RISES_PER_FALL_IF_NAMED + MIN_RISES);
    }

  /* Some falls of a gauge that swings through the whole range pass for wraps, but never most. */
  if (shape.n_falls > 1 + n_wraps / WRAPS_PER_FALL)
    {
      shape.n_rises -= n_wraps;
      shape.n_falls += n_wraps;
      shape.n_resets += n_wraps;
    }

  return shape;
}

static PlumbSeriesShape
measure_shape (const PlumbSeries *series)
{
  const double *values = plumb_series_get_values (series);
  const gsize length = plumb_series_get_length (series);
  const PlumbSeriesShape shape = measure_values (values, length);
  g_autofree double *unsigned_values = NULL;

  if (!shape.is_ruled_out || !plumb_counter_is_signed (values, length))
    return shape;

  unsigned_values = g_memdup2 (values, length * sizeof *values);
  plumb_counter_drop_sign (unsigned_values, length);

  return measure_values (unsigned_values, length);
}

GStrv
plumb_kind_split_words (const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *c = name; *c != '\0' && *c != '{'; c++)
    {
      gboolean starts_word = c == name || !g_ascii_isalpha (c[-1])
                             || (g_ascii_isupper (*c) && g_ascii_islower (c[-1]));

      if (!g_ascii_isalpha (*c))
        continue;
      if (starts_word && text->len > 0)
        g_string_append_c (text, ' ');
      g_string_append_c (text, g_ascii_tolower (*c));
    }

  return g_strsplit (text->str, " ", -1);
}

static const char *
word_from_end (const GStrv words, guint distance)
{
  guint n_words = g_strv_length (words);

  return distance < n_words ? words[n_words - 1 - distance] : "";
}

static gboolean
is_per_second (const PlumbSeries *series)
{
  return series->unit != NULL && g_str_has_suffix (series->unit, "/s");
}

/* The last word that says anything is the noun: "disk_reads" pass, and a "read_cache" is held. */
static Naming
read_name (const PlumbSeries *series, const GStrv words)
{
  if (strchr (series->name, '%') != NULL || g_strcmp0 (series->unit, "%") == 0
      || is_per_second (series))
    return NAMES_A_LEVEL;

  for (guint i = g_strv_length (words); i-- > 0;)
    if (g_strv_contains (level_words, words[i]))
      return NAMES_A_LEVEL;
    else if (g_strv_contains (flow_words, words[i]))
      return NAMES_A_FLOW;

  return NAMES_NOTHING;
}

/* Such as "/var" or "C:". */
static gboolean
names_a_volume (const char *name)
{
  return name[0] == '/' || (g_ascii_isupper (name[0]) && name[1] == ':');
}

/* As in "requests Sum" and "requests/sum", which add up one period and not all so far. */
static gboolean
names_a_statistic (const char *name)
{
  gsize length = strcspn (name, "{");

  return length > 4 && strchr (" /", name[length - 4]) != NULL
         && g_ascii_strncasecmp (name + length - 3, "sum", 3) == 0;
}

static gboolean
is_rising_steadily (const PlumbSeriesShape *shape)
{
  return shape->n_rises >= MIN_RISES && shape->n_falls == shape->n_resets
         && shape->n_resets <= 1 + shape->n_rises / RISES_PER_RESET_IF_UNNAMED;
}

/* For a series that rises steadily. Things are counted in whole numbers, while space is measured in
 * fractions or blocks, but that is a weaker sign than a reset or the name. */
static gboolean
seems_counted (const PlumbSeries *series, const GStrv words, const PlumbSeriesShape *shape)
{
  Naming naming = read_name (series, words);
  int strong_signs =
      (naming == NAMES_A_FLOW) + (shape->n_resets > 0) - names_a_volume (series->name);

  if (naming == NAMES_A_LEVEL)
    return FALSE;

  return strong_signs != 0 ? strong_signs > 0 : !shape->has_fractions && !shape->is_in_blocks;
}

PlumbKind
plumb_kind_judge (const PlumbSeries *series)
{
  PlumbSeriesShape shape = measure_shape (series);

  return plumb_kind_judge_shape (series, &shape);
}

PlumbKind
plumb_kind_judge_shape (const PlumbSeries *series, const PlumbSeriesShape *shape)
{
  gboolean rises_steadily = is_rising_steadily (shape);
  g_auto (GStrv) words = NULL;
  gboolean has_counter_name, is_counter;

  if (shape->is_ruled_out
      || shape->n_falls > shape->n_rises / RISES_PER_FALL_IF_NAMED + (shape->n_resets > 0))
    return PLUMB_KIND_GAUGE;

  words = plumb_kind_split_words (series->name);
  has_counter_name = g_strv_contains (counter_endings, word_from_end (words, 0))
                     && (rises_steadily || !g_strv_contains (size_words, word_from_end (words, 1)));

  if (series->kind == PLUMB_KIND_COUNTER)
    is_counter = TRUE;
  else if (series->kind == PLUMB_KIND_GAUGE)
    is_counter = has_counter_name && rises_steadily && !is_per_second (series);
  else if (names_a_statistic (series->name))
    is_counter = rises_steadily && shape->n_resets == 0;
  else if (has_counter_name)
    /* A "thread_count" is a gauge, unless it keeps rising. */
    is_counter = shape->n_rises >= MIN_RISES || !g_str_equal (word_from_end (words, 0), "count")
                 || g_str_equal (word_from_end (words, 1), "seconds");
  else
    is_counter = rises_steadily && seems_counted (series, words, shape);

  return is_counter ? PLUMB_KIND_COUNTER : PLUMB_KIND_GAUGE;
}

gboolean
plumb_kind_is_in_doubt (const PlumbSeries *series)
{
  g_auto (GStrv) words = plumb_kind_split_words (series->name);
  PlumbSeriesShape shape;

  if (series->kind != PLUMB_KIND_UNKNOWN || read_name (series, words) != NAMES_NOTHING
      || g_strv_contains (counter_endings, word_from_end (words, 0)))
    return FALSE;

  shape = measure_shape (series);

  return !shape.is_ruled_out && is_rising_steadily (&shape);
}

/* Prometheus names end in their unit, before any "_total" or "_sum". */
static const char *
find_unit_in_name (const char *name)
{
  static const char *const endings[][2] = {
    { "_bytes", "B" },         { "_bytes_total", "B" }, { "_bytes_sum", "B" }, { "_seconds", "s" },
    { "_seconds_total", "s" }, { "_seconds_sum", "s" }, { "_percent", "%" },   { "(%)", "%" },
  };
  gsize length = strcspn (name, "{");

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      gsize ending_length = strlen (endings[i][0]);

      if (length >= ending_length
          && g_ascii_strncasecmp (name + length - ending_length, endings[i][0], ending_length) == 0)
        return endings[i][1];
    }

  return NULL;
}

char *
plumb_kind_get_unit (const PlumbSeries *series, PlumbKind kind)
{
  const char *unit = series->unit != NULL ? series->unit : find_unit_in_name (series->name);

  return kind == PLUMB_KIND_COUNTER ? g_strconcat (unit != NULL ? unit : "", "/s", NULL)
                                    : g_strdup (unit);
}
