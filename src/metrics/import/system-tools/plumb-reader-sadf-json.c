/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What "sadf -j" prints. A metric is named by its host and its path in a record, with each list's
 * element named by the member that identifies it: host/cpu-load/all/user. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-json-cursor.h"
#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"

static const char *const instance_keys[] = { "cpu",        "intr",       "disk-device", "iface",
                                             "filesystem", "mountpoint", "number",      "line",
                                             "name",       "fchost",     NULL };

typedef struct
{
  PlumbReading *reading;
  PlumbJsonCursor *json;
  PlumbSeriesBuilder *builder;
  GString *name;
  double seconds;
  char *host_zone_name; /* Of the recording. Older versions name no other. */
  char *zone_name;
  GTimeZone *zone;
} Parser;

static void read_value (Parser *parser);

static char *
dup_zone_name (const Parser *parser)
{
  g_autofree char *flag = plumb_json_cursor_look_up (parser->json, "utc");

  if (flag == NULL)
    return plumb_json_cursor_look_up (parser->json, "tz");
  if (g_str_equal (flag, "1"))
    return g_strdup ("UTC");

  /* Local times of a recording in UTC are those of whoever ran "sadf -T". */
  return g_strcmp0 (parser->host_zone_name, "UTC") != 0 ? g_strdup (parser->host_zone_name) : NULL;
}

static void
read_timestamp (Parser *parser)
{
  g_autofree char *date = plumb_json_cursor_look_up (parser->json, "date");
  g_autofree char *time = plumb_json_cursor_look_up (parser->json, "time");
  g_autofree char *text = g_strconcat (date != NULL ? date : "", " ", time, NULL);
  g_autofree char *zone_name = dup_zone_name (parser);

  if (parser->zone == NULL || g_strcmp0 (zone_name, parser->zone_name) != 0)
    {
      plumb_reading_name_zone (parser->reading, zone_name);
      parser->zone = plumb_reading_assume_zone (parser->reading);
      g_free (parser->zone_name);
      parser->zone_name = g_steal_pointer (&zone_name);
    }

  if (time == NULL
      || !plumb_time_parse (&(PlumbTimeFormat){ .zone = parser->zone }, text, -1, &parser->seconds))
    plumb_json_cursor_fail (parser->json);
}

/* The cursor's limit on depth bounds the recursion. */
/* NOLINTBEGIN(misc-no-recursion) */
static void
read_members (Parser *parser)
{
  gsize length = parser->name->len;
  const char *key;

  plumb_json_cursor_enter (parser->json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (parser->json)) != NULL)
    if (g_str_equal (key, "timestamp") || g_str_equal (key, "usb-devices")
        || g_strv_contains (instance_keys, key))
      plumb_json_cursor_skip (parser->json);
    else
      {
        g_string_append (g_string_append_c (parser->name, '/'), key);
        read_value (parser);
        g_string_truncate (parser->name, length);
      }
}

static void
read_instances (Parser *parser)
{
  PlumbJsonCursor *json = parser->json;
  gsize length = parser->name->len;

  plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY);
  for (guint position = 0; plumb_json_cursor_next_element (json); position++)
    {
      PlumbJsonMark mark;

      g_string_append_c (parser->name, '/');
      if (plumb_json_cursor_seek (json, instance_keys, &mark))
        g_string_append (parser->name, plumb_json_cursor_read_string (json));
      else
        g_string_append_printf (parser->name, "%u", position);

      plumb_json_cursor_go_back (json, &mark);
      read_members (parser);
      g_string_truncate (parser->name, length);
    }
}

static void
read_value (Parser *parser)
{
  PlumbJsonType type = plumb_json_cursor_peek (parser->json);
  const char *name = parser->name->str;

  if (type == PLUMB_JSON_OBJECT)
    read_members (parser);
  else if (type == PLUMB_JSON_ARRAY)
    read_instances (parser);
  else if (type == PLUMB_JSON_NUMBER)
    {
      gboolean is_share = strstr (name, "/cpu-load") != NULL || strstr (name, "percent") != NULL
                          || strchr (name, '%') != NULL;
      guint series = plumb_series_builder_declare (parser->builder, name, is_share ? "%" : NULL,
                                                   PLUMB_KIND_GAUGE);

      plumb_series_builder_add (parser->builder, series, parser->seconds,
                                plumb_json_cursor_read_number (parser->json));
    }
  else
    plumb_json_cursor_skip (parser->json);
}
/* NOLINTEND(misc-no-recursion) */

/* A restart leaves an empty record. */
static void
read_record (Parser *parser)
{
  static const char *const time_key[] = { "timestamp", NULL };
  PlumbJsonMark mark;
  gboolean has_time = plumb_json_cursor_seek (parser->json, time_key, &mark);

  /* The other tools of sysstat write JSON too, and give only a time of day or none. */
  has_time = has_time && plumb_json_cursor_peek (parser->json) == PLUMB_JSON_OBJECT;
  if (has_time)
    read_timestamp (parser);
  plumb_json_cursor_go_back (parser->json, &mark);

  if (has_time)
    read_members (parser);
  else
    plumb_json_cursor_skip (parser->json);
}

/* Calls @read on the member @wanted of the object that comes next, or on each of its elements. */
static void
descend (Parser *parser, const char *wanted, void (*read) (Parser *))
{
  PlumbJsonCursor *json = parser->json;
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (!g_str_equal (key, wanted))
      plumb_json_cursor_skip (json);
    else if (plumb_json_cursor_peek (json) != PLUMB_JSON_ARRAY)
      read (parser);
    else
      for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
        read (parser);
}

static void
read_host (Parser *parser)
{
  g_autofree char *host = plumb_json_cursor_look_up (parser->json, "nodename");

  parser->host_zone_name = plumb_json_cursor_look_up (parser->json, "timezone");
  g_string_assign (parser->name, host != NULL ? host : "sysstat");
  descend (parser, "statistics", read_record);
  g_clear_pointer (&parser->host_zone_name, g_free);
}

static void
read_hosts (Parser *parser)
{
  descend (parser, "hosts", read_host);
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_json_mentions (text, length, "sysstat");
}

static gboolean
read_sadf_json (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbJsonCursor) json =
      plumb_json_cursor_new (reading->text, reading->length, reading->monitor);
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (GString) name = g_string_new (NULL);
  Parser parser = { reading, json, builder, name, NAN };

  while (plumb_json_cursor_peek (json) != PLUMB_JSON_END)
    descend (&parser, "sysstat", read_hosts);
  g_free (parser.zone_name);

  if (!plumb_json_cursor_check (json, error))
    return FALSE;

  if (isnan (parser.seconds))
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          _ ("It has no dated records; of sysstat’s JSON, only that of “sadf -j” can be read. Run iostat and mpstat without “-o JSON”"));
      return FALSE;
    }

  return plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_sadf_json = { N_ ("sysstat (sadf -j)"), FALSE, recognise,
                                             read_sadf_json };
