/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/series/plumb-samples-json.h"

#include <math.h>

#include "io/plumb-csv-writer.h"
#include "io/plumb-json-cursor.h"
#include "io/plumb-json-writer.h"

/* Everything is written with a comma after it, and closing takes back the last. */
static void
close_with (GString *text, const char *closer)
{
  if (text->str[text->len - 1] == ',')
    g_string_truncate (text, text->len - 1);

  g_string_append (text, closer);
}

static void
append_string (GString *text, const char *before, const char *string)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_add_string (json, NULL, string);
  g_string_append_printf (text, "%s%s,", before, plumb_json_writer_get_text (json, NULL));
}

static void
append_numbers (GString *text, const char *key, const double *numbers, gsize n_numbers)
{
  g_string_append_printf (text, "\"%s\":[", key);
  for (gsize i = 0; i < n_numbers; i++)
    if (isfinite (numbers[i]))
      plumb_csv_add_number (text, numbers[i]);
    else
      g_string_append (text, "null,");
  close_with (text, "],");
}

gboolean
plumb_samples_json_has_signature (const char *text, gsize length)
{
  return plumb_json_mentions (text, length, PLUMB_SAMPLES_JSON_KEY);
}

void
plumb_samples_json_append (GString *text, const PlumbSamples *samples)
{
  g_string_append (text, "{\"series\":[");
  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      gsize length = plumb_series_get_length (series);

      append_string (text, "{\"name\":", series->name);
      append_string (text, "\"kind\":", plumb_kind_names[series->kind]);
      if (i == 0 || !g_bytes_equal (series->times, plumb_samples_get (samples, i - 1)->times))
        append_numbers (text, "times", plumb_series_get_times (series), length);
      append_numbers (text, "values", plumb_series_get_values (series), length);
      close_with (text, "},");
    }

  close_with (text, "],\"notes\":[");
  for (guint i = 0; i < samples->notes->len; i++)
    append_string (text, "", g_ptr_array_index (samples->notes, i));
  close_with (text, "]}\n");
}
