/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What "aws cloudwatch get-metric-statistics" and "get-metric-data" print: one answer, or several
 * pages one after another. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-json-cursor.h"
#include "metrics/import/exports/plumb-export-readers.h"
#include "metrics/import/reading/plumb-series-builder.h"

typedef struct
{
  PlumbJsonCursor *json;
  PlumbSeriesBuilder *builder;
  PlumbTimeFormat format;
  GHashTable *id_by_label;
  gboolean has_sums;
  gboolean has_more_pages;
  gboolean has_failures;
} Parser;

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
  guint series = plumb_series_builder_declare (
      parser->builder, name, is_count ? NULL : find_unit (unit), PLUMB_KIND_GAUGE);

  parser->has_sums |= g_str_equal (statistic, "Sum");
  plumb_series_builder_add (parser->builder, series, seconds,
                            plumb_json_cursor_read_number (parser->json));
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
static guint
declare_result (Parser *parser)
{
  g_autofree char *id = plumb_json_cursor_look_up (parser->json, "Id");
  g_autofree char *label = plumb_json_cursor_look_up (parser->json, "Label");
  g_autofree char *name = NULL;

  if (id == NULL)
    id = g_strdup ("CloudWatch");
  if (label == NULL || *label == '\0')
    return plumb_series_builder_declare (parser->builder, id, NULL, PLUMB_KIND_GAUGE);

  if (!g_hash_table_contains (parser->id_by_label, label))
    g_hash_table_insert (parser->id_by_label, g_strdup (label), g_strdup (id));
  if (!g_str_equal (g_hash_table_lookup (parser->id_by_label, label), id))
    name = g_strdup_printf ("%s (%s)", label, id);

  return plumb_series_builder_declare (parser->builder, name != NULL ? name : label, NULL,
                                       PLUMB_KIND_GAUGE);
}

static void
read_result (Parser *parser)
{
  PlumbJsonCursor *json = parser->json;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  guint series = declare_result (parser);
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
      else
        plumb_json_cursor_skip (json);
    }

  if (times->len != values->len)
    plumb_json_cursor_fail (json);
  else
    for (guint i = 0; i < times->len; i++)
      plumb_series_builder_add (parser->builder, series, g_array_index (times, double, i),
                                g_array_index (values, double, i));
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
    else
      {
        parser->has_more_pages |=
            g_str_equal (key, "NextToken") && plumb_json_cursor_peek (json) == PLUMB_JSON_STRING;
        plumb_json_cursor_skip (json);
      }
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
  Parser parser = { json, builder, { .zone = utc }, ids };

  while (plumb_json_cursor_peek (json) != PLUMB_JSON_END)
    read_page (&parser);

  if (parser.has_more_pages || parser.has_failures)
    plumb_samples_add_note (reading->samples, _ ("CloudWatch marks this answer as incomplete."));
  if (parser.has_sums)
    plumb_samples_add_note (reading->samples,
                            _ ("Each sum is the total of one period, not a rate per second."));

  return plumb_json_cursor_check (json, error)
         && plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_cloudwatch = { N_ ("CloudWatch JSON"), FALSE, recognise,
                                              read_cloudwatch };
