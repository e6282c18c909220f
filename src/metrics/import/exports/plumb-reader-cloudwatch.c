/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What "aws cloudwatch get-metric-statistics" and "get-metric-data" print: one answer, or several
 * pages one after another. An answer does not say which instance it is about, so those of one name
 * are one series only where they continue each other or agree. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-json-cursor.h"
#include "metrics/import/exports/plumb-export-readers.h"
#include "metrics/import/reading/plumb-series-builder.h"

/* A longer pause between two points is a hole, which another answer may fill. */
#define MAX_PERIOD_SECONDS 3600

/* The most that an answer of get-metric-statistics can have is 5, and 10 percentiles. */
#define MAX_STATISTICS 64

typedef struct
{
  double seconds, value;
} Point;

/* What one answer says of one metric, or what has been gathered of a series from several. */
typedef struct
{
  char *name;
  char *unit;
  GArray *points;
  guint series;
} Run;

typedef struct
{
  PlumbJsonCursor *json;
  PlumbSeriesBuilder *builder;
  PlumbTimeFormat format;
  GHashTable *id_by_label;
  GPtrArray *page;            /* The runs of the answer that is being read. */
  GHashTable *series_by_name; /* To an array of runs. */
  gboolean has_sums;
  gboolean has_more_pages;
  gboolean has_failures;
  gboolean lacks_metrics;
  gboolean has_namesakes;
} Parser;

static Run *
add_run (GPtrArray *runs, const char *name, const char *unit)
{
  Run *run = g_new (Run, 1);

  *run = (Run){ g_strdup (name), g_strdup (unit), g_array_new (FALSE, FALSE, sizeof (Point)) };
  g_ptr_array_add (runs, run);

  return run;
}

static void
free_run (Run *run)
{
  g_free (run->name);
  g_free (run->unit);
  g_array_unref (run->points);
  g_free (run);
}

static int
compare_points (const Point *a, const Point *b)
{
  return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

/* Whether most points of @run that lie within the times of @known are not among its own. Both are
 * sorted. One such point is forgiven, since the last period of an answer may be incomplete. */
static gboolean
contradicts (const GArray *run, const GArray *known)
{
  const Point *at = &g_array_index (known, Point, 0), *last = at + known->len - 1;
  const double first_seconds = at->seconds;
  guint n_equal = 0, n_others = 0;

  for (guint i = 0; i < run->len; i++)
    {
      const Point *point = &g_array_index (run, Point, i);

      if (point->seconds < first_seconds || point->seconds > last->seconds)
        continue;

      while (at->seconds < point->seconds)
        at++;
      if (at->seconds != point->seconds)
        n_others += at->seconds - at[-1].seconds <= MAX_PERIOD_SECONDS;
      else if (at->value == point->value)
        n_equal += point->value != 0;
      else
        n_others++;
    }

  return n_others > MAX (n_equal, run->len > 1 ? 1 : 0);
}

static Run *
find_series (Parser *parser, const Run *run)
{
  GPtrArray *namesakes = g_hash_table_lookup (parser->series_by_name, run->name);
  g_autofree char *numbered = NULL;
  Run *series;

  if (namesakes == NULL)
    {
      namesakes = g_ptr_array_new_with_free_func ((GDestroyNotify) free_run);
      g_hash_table_insert (parser->series_by_name, g_strdup (run->name), namesakes);
    }

  for (guint i = 0; i < namesakes->len; i++)
    if (!contradicts (run->points, ((Run *) namesakes->pdata[i])->points))
      return namesakes->pdata[i];

  if (namesakes->len > 0)
    numbered = g_strdup_printf ("%s (%u)", run->name, namesakes->len + 1);
  parser->has_namesakes |= numbered != NULL;
  series = add_run (namesakes, numbered != NULL ? numbered : run->name, run->unit);
  series->series =
      plumb_series_builder_declare (parser->builder, series->name, run->unit, PLUMB_KIND_GAUGE);

  return series;
}

static void
file_page (Parser *parser)
{
  for (guint i = 0; i < parser->page->len; i++)
    {
      GArray *points = ((Run *) parser->page->pdata[i])->points;
      Run *series;

      if (points->len == 0)
        continue;

      g_array_sort (points, (GCompareFunc) compare_points);
      series = find_series (parser, parser->page->pdata[i]);
      for (guint j = 0; j < points->len; j++)
        plumb_series_builder_add (parser->builder, series->series,
                                  g_array_index (points, Point, j).seconds,
                                  g_array_index (points, Point, j).value);

      g_array_append_vals (series->points, points->data, points->len);
      g_array_sort (series->points, (GCompareFunc) compare_points);
    }

  g_ptr_array_set_size (parser->page, 0);
}

static void
add_point (Run *run, double seconds, double value)
{
  if (isfinite (seconds))
    g_array_append_val (run->points, ((Point){ seconds, value }));
}

static const char *
find_unit (const char *name)
{
  static const char *const units[][2] = {
    { "Percent", "%" },       { "Bytes", "B" },   { "Bytes/Second", "B/s" },
    { "Bits/Second", "b/s" }, { "Seconds", "s" }, { "Milliseconds", "ms" },
    { "Count/Second", "/s" }, { "Count", NULL },  { "None", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strcmp0 (name, units[i][0]) == 0)
      return units[i][1];

  return name;
}

static double
parse_time (Parser *parser, const char *text)
{
  double seconds = NAN;

  if (text == NULL || !plumb_time_parse (&parser->format, text, -1, &seconds))
    plumb_json_cursor_fail (parser->json);

  return seconds;
}

static void
read_statistic (Parser *parser,
                const char *label,
                const char *statistic,
                const char *unit,
                double seconds)
{
  g_autofree char *name = g_strconcat (label, " ", statistic, NULL);
  gboolean is_count = g_str_equal (statistic, "SampleCount");
  Run *run = NULL;

  for (guint i = 0; i < MIN (parser->page->len, MAX_STATISTICS) && run == NULL; i++)
    if (g_str_equal (((Run *) parser->page->pdata[i])->name, name))
      run = parser->page->pdata[i];
  if (run == NULL)
    run = add_run (parser->page, name, is_count ? NULL : find_unit (unit));

  parser->has_sums |= g_str_equal (statistic, "Sum");
  add_point (run, seconds, plumb_json_cursor_read_number (parser->json));
}

static void
read_datapoint (Parser *parser, const char *label)
{
  PlumbJsonCursor *json = parser->json;
  g_autofree char *time = plumb_json_cursor_look_up (json, "Timestamp");
  g_autofree char *unit = plumb_json_cursor_look_up (json, "Unit");
  double seconds = parse_time (parser, time);
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    {
      PlumbJsonType type = plumb_json_cursor_peek (json);

      if (type == PLUMB_JSON_OBJECT && g_str_equal (key, "ExtendedStatistics"))
        for (plumb_json_cursor_enter (json, type);
             (key = plumb_json_cursor_next_member (json)) != NULL;)
          read_statistic (parser, label, key, unit, seconds);
      else if (type == PLUMB_JSON_WORD || g_str_equal (key, "Timestamp")
               || g_str_equal (key, "Unit"))
        plumb_json_cursor_skip (json);
      else
        read_statistic (parser, label, key, unit, seconds);
    }
}

/* Two instances' metrics have the same label by default, and then only their ids differ. */
static Run *
declare_result (Parser *parser)
{
  g_autofree char *id = plumb_json_cursor_look_up (parser->json, "Id");
  g_autofree char *label = plumb_json_cursor_look_up (parser->json, "Label");
  g_autofree char *name = NULL;

  if (id == NULL)
    id = g_strdup ("CloudWatch");
  if (label == NULL || *label == '\0')
    return add_run (parser->page, id, NULL);

  if (!g_hash_table_contains (parser->id_by_label, label))
    g_hash_table_insert (parser->id_by_label, g_strdup (label), g_strdup (id));
  if (!g_str_equal (g_hash_table_lookup (parser->id_by_label, label), id))
    name = g_strdup_printf ("%s (%s)", label, id);

  return add_run (parser->page, name != NULL ? name : label, NULL);
}

static void
read_messages (Parser *parser)
{
  PlumbJsonCursor *json = parser->json;

  for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
    {
      g_autofree char *code = plumb_json_cursor_look_up (json, "Code");

      if (g_strcmp0 (code, "MaxMetricsExceeded") == 0)
        parser->lacks_metrics = TRUE;
      else
        parser->has_failures = TRUE;
      plumb_json_cursor_skip (json);
    }
}

static gboolean
has_messages (Parser *parser, const char *key)
{
  return g_str_equal (key, "Messages") && plumb_json_cursor_peek (parser->json) == PLUMB_JSON_ARRAY;
}

static void
read_result (Parser *parser)
{
  PlumbJsonCursor *json = parser->json;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  Run *run = declare_result (parser);
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    {
      gboolean is_time = g_str_equal (key, "Timestamps");

      if (is_time || g_str_equal (key, "Values"))
        for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY);
             plumb_json_cursor_next_element (json);)
          {
            double number = is_time ? parse_time (parser, plumb_json_cursor_read_string (json))
                                    : plumb_json_cursor_read_number (json);

            g_array_append_val (is_time ? times : values, number);
          }
      else if (g_str_equal (key, "StatusCode"))
        parser->has_failures |= !g_str_equal (plumb_json_cursor_read_string (json), "Complete");
      else if (has_messages (parser, key))
        read_messages (parser);
      else
        plumb_json_cursor_skip (json);
    }

  if (times->len != values->len)
    plumb_json_cursor_fail (json);
  else
    for (guint i = 0; i < times->len; i++)
      add_point (run, g_array_index (times, double, i), g_array_index (values, double, i));
}

static void
read_page (Parser *parser)
{
  PlumbJsonCursor *json = parser->json;
  g_autofree char *label = plumb_json_cursor_look_up (json, "Label");
  const char *key;

  parser->has_more_pages = FALSE;
  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (g_str_equal (key, "Datapoints"))
      for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
        read_datapoint (parser, label != NULL ? label : "CloudWatch");
    else if (g_str_equal (key, "MetricDataResults"))
      for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
        read_result (parser);
    else if (has_messages (parser, key))
      read_messages (parser);
    else
      {
        parser->has_more_pages |=
            g_str_equal (key, "NextToken") && plumb_json_cursor_peek (json) == PLUMB_JSON_STRING;
        plumb_json_cursor_skip (json);
      }

  file_page (parser);
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_json_mentions (text, length, "Datapoints")
         || plumb_json_mentions (text, length, "MetricDataResults");
}

static gboolean
read_cloudwatch (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbJsonCursor) json =
      plumb_json_cursor_new (reading->text, reading->length, reading->monitor);
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GPtrArray) page = g_ptr_array_new_with_free_func ((GDestroyNotify) free_run);
  g_autoptr (GHashTable) series =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  Parser parser = { json, builder, { .zone = utc }, ids, page, series };

  while (plumb_json_cursor_peek (json) != PLUMB_JSON_END)
    read_page (&parser);

  if (parser.has_more_pages || parser.has_failures)
    plumb_samples_add_note (reading->samples, _ ("CloudWatch marks this answer as incomplete."));
  if (parser.lacks_metrics)
    plumb_samples_add_note (
        reading->samples,
        _ ("The search matched more metrics than CloudWatch returns, so some are missing and totals are too low. Split it into narrower searches."));
  if (parser.has_namesakes)
    plumb_samples_add_note (
        reading->samples,
        _ ("Answers of one name have different values for the same times. They are taken for different instances, and numbered in the order of the file."));
  if (parser.has_sums)
    plumb_samples_add_note (reading->samples,
                            _ ("Each sum is the total of one period, not a rate per second."));

  return plumb_json_cursor_check (json, error)
         && plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_cloudwatch = { N_ ("CloudWatch JSON"), FALSE, recognise,
                                              read_cloudwatch };
