/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/series/plumb-samples-json.h"

#include "io/plumb-json-cursor.h"
#include "io/plumb-json-writer.h"

gboolean
plumb_samples_json_has_signature (const char *text, gsize length)
{
  return plumb_json_mentions (text, length, PLUMB_SAMPLES_JSON_KEY);
}

void
plumb_samples_json_append (GString *text, const PlumbSamples *samples)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "series");
  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      gsize length = plumb_series_get_length (series);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "name", series->name);
      plumb_json_add_string (json, "kind", plumb_kind_names[series->kind]);
      if (series->unit != NULL)
        plumb_json_add_string (json, "unit", series->unit);
      if (i == 0 || !g_bytes_equal (series->times, plumb_samples_get (samples, i - 1)->times))
        plumb_json_add_samples (json, "times", plumb_series_get_times (series), length);
      plumb_json_add_samples (json, "values", plumb_series_get_values (series), length);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
  plumb_json_add_strings (json, "notes", (const char *const *) samples->notes->pdata,
                          samples->notes->len);
  plumb_json_end_object (json);

  g_string_append (text, plumb_json_writer_get_text (json, NULL));
  g_string_append_c (text, '\n');
}
