/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-json-cursor.h"
#include "metrics/import/exports/plumb-export-readers.h"
#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/series/plumb-samples-json.h"

#define MAX_NOTES 50

static void
read_numbers (PlumbJsonCursor *json, GArray *numbers)
{
  g_array_set_size (numbers, 0);
  for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
    {
      double number = plumb_json_cursor_read_number (json);

      g_array_append_val (numbers, number);
    }
}

static PlumbKind
find_kind (const char *name)
{
  for (PlumbKind kind = 0; plumb_kind_names[kind] != NULL; kind++)
    if (g_strcmp0 (name, plumb_kind_names[kind]) == 0)
      return kind;

  return PLUMB_KIND_UNKNOWN;
}

static void
read_series (PlumbJsonCursor *json, PlumbSeriesBuilder *builder, GArray *times)
{
  g_autofree char *name = plumb_json_cursor_look_up (json, "name");
  g_autofree char *kind = plumb_json_cursor_look_up (json, "kind");
  g_autofree char *unit = NULL;
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  const char *key;
  guint series;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (g_str_equal (key, "times"))
      read_numbers (json, times);
    else if (g_str_equal (key, "values"))
      read_numbers (json, values);
    else if (unit == NULL && g_str_equal (key, "unit"))
      unit = g_strdup (plumb_json_cursor_read_string (json));
    else
      plumb_json_cursor_skip (json);

  if (name == NULL || values->len != times->len || !plumb_json_cursor_check (json, NULL))
    {
      plumb_json_cursor_fail (json);
      return;
    }

  series = plumb_series_builder_declare (builder, name, unit, find_kind (kind));
  for (guint i = 0; i < times->len; i++)
    if (isnan (g_array_index (times, double, i)))
      plumb_json_cursor_fail (json);
    else
      plumb_series_builder_add (builder, series, g_array_index (times, double, i),
                                g_array_index (values, double, i));
}

static void
read_notes (PlumbJsonCursor *json, GPtrArray *notes)
{
  for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
    {
      const char *note = plumb_json_cursor_read_string (json);

      if (notes->len < MAX_NOTES
          && !g_ptr_array_find_with_equal_func (notes, note, g_str_equal, NULL))
        g_ptr_array_add (notes, g_strdup (note));
    }
}

static gboolean
read_line (PlumbReading *reading,
           PlumbJsonCursor *json,
           PlumbSeriesBuilder *builder,
           GError **error)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    if (g_str_equal (key, "series"))
      for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
        read_series (json, builder, times);
    else if (g_str_equal (key, "notes"))
      read_notes (json, reading->samples->notes);
    else if (!g_str_equal (key, PLUMB_SAMPLES_JSON_KEY))
      plumb_json_cursor_skip (json);
    else if (plumb_json_cursor_read_number (json) > PLUMB_SAMPLES_JSON_VERSION)
      {
        g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_NEWER_VERSION,
                             _ ("A later release of Plumbline fetched these samples"));
        return FALSE;
      }

  return TRUE;
}

static gboolean
read_fetched (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbJsonCursor) json =
      plumb_json_cursor_new (reading->text, reading->length, reading->monitor);
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  guint n_lines = 0;

  for (; plumb_json_cursor_peek (json) != PLUMB_JSON_END; n_lines++)
    if (!read_line (reading, json, builder, error))
      return FALSE;

  /* The header and the first batch are written at once; a later batch may be under way. */
  if (n_lines > 2 && plumb_json_cursor_is_cut (json))
    plumb_samples_add_note (reading->samples,
                            _ ("The last line is cut off, and its end was left out."));
  else if (!plumb_json_cursor_check (json, error))
    return FALSE;

  return plumb_series_builder_finish (builder, reading, error);
}

/* The file is always UTF-8, so its bytes are taken as they are. */
const PlumbReader plumb_reader_fetched = { N_ ("Fetched samples"), TRUE,
                                           plumb_samples_json_has_signature, read_fetched };
