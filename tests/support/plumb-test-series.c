/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-series.h"

#include <string.h>

#include "io/plumb-format.h"
#include "metrics/import/plumb-import.h"

const PlumbSeries *
plumb_test_series_find (const PlumbSamples *samples, const char *name)
{
  for (guint i = 0; i < samples->series->len; i++)
    if (g_str_equal (plumb_samples_get (samples, i)->name, name))
      return plumb_samples_get (samples, i);

  g_error ("No series is called %s", name);
}

void
plumb_test_assert_series (const PlumbSamples *samples, const char *name, const char *expected)
{
  const PlumbSeries *series = plumb_test_series_find (samples, name);
  const double *times = plumb_series_get_times (series), *values = plumb_series_get_values (series);
  g_autofree char *start = plumb_format_rfc3339 (times[0]);
  g_autoptr (GString) actual = g_string_new (start);

  for (gsize i = 0; i < plumb_series_get_length (series); i++)
    {
      if (i > 0)
        g_string_append_printf (actual, " +%g", times[i] - times[i - 1]);
      g_string_append_printf (actual, "=%.15g", values[i]);
    }

  g_assert_cmpstr (actual->str, ==, expected);
}

void
plumb_test_assert_note (const PlumbSamples *samples, const char *part)
{
  for (guint i = 0; i < samples->notes->len; i++)
    if (strstr (g_ptr_array_index (samples->notes, i), part) != NULL)
      return;

  g_error ("No note mentions “%s”", part);
}

void
plumb_test_assert_message (const GError *error, const char *part)
{
  if (error == NULL || strstr (error->message, part) == NULL)
    g_error ("Expected an error about “%s”, and got: %s", part,
             error != NULL ? error->message : "none");
}

PlumbSamples *
plumb_test_import (const char *text, const char *zone)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (PlumbImportOptions) options = plumb_import_options_new (NULL);
  g_autoptr (GError) error = NULL;
  PlumbSamples *samples;

  g_assert_true (zone == NULL
                 || plumb_import_options_set (options, NULL,
                                              plumb_import_option_get (PLUMB_IMPORT_OPTION_ZONE),
                                              zone, NULL));
  samples = plumb_import_bytes ("export.txt", bytes, options, NULL, NULL, &error);
  g_assert_no_error (error);

  return samples;
}

void
plumb_test_assert_import_fails (const char *text, gssize length, const char *cause)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length < 0 ? strlen (text) : (gsize) length);
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_import_bytes ("export.txt", bytes, NULL, NULL, NULL, &error));
  plumb_test_assert_message (error, cause);
}

/* The samples begin a minute before the first row, since a rate needs that. */
static void
add_written_series (PlumbSamples *samples, GHashTable *kinds, const char *text)
{
  const gboolean is_counter = strstr (text, " += ") != NULL;
  g_auto (GStrv) sides = g_strsplit (text, is_counter ? " += " : " = ", 2);
  g_auto (GStrv) words = g_strsplit (sides[1], " ", -1);
  const gsize length = g_strv_length (words) + 1;
  double *times = g_new0 (double, length), *values = g_new (double, length);
  g_autoptr (GBytes) time_bytes = g_bytes_new_take (times, length * sizeof (double));
  g_autoptr (GBytes) value_bytes = g_bytes_new_take (values, length * sizeof (double));

  values[0] = is_counter ? 0 : NAN;
  for (gsize i = 1; i < length; i++)
    {
      double value = g_ascii_strtod (words[i - 1], NULL);

      times[i] = 60.0 * i;
      values[i] = is_counter ? values[i - 1] + 60 * value : value;
    }

  plumb_samples_add (samples, sides[0], NULL, PLUMB_KIND_UNKNOWN, time_bytes, value_bytes);
  g_hash_table_insert (kinds, g_strdup (sides[0]),
                       GUINT_TO_POINTER (is_counter ? PLUMB_KIND_COUNTER : PLUMB_KIND_GAUGE));
}

PlumbTable *
plumb_test_prepare (const char *const *series, const PlumbMetricEdits *edits)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (NULL);
  g_autoptr (PlumbRecipe) recipe = NULL;
  g_autoptr (GError) error = NULL;
  PlumbTable *table;

  for (; *series != NULL; series++)
    add_written_series (samples, options->kinds, *series);
  options->step_seconds = options->window_seconds = 60;
  plumb_metric_edits_unref (options->edits);
  options->edits = plumb_metric_edits_new (edits);

  recipe = plumb_recipe_choose (samples, options, NULL, &error);
  g_assert_no_error (error);
  table = plumb_prepare (samples, recipe, 60, INFINITY, NULL, &error);
  g_assert_no_error (error);

  return table;
}

void
plumb_test_assert_metric (const PlumbTable *table, const char *name, const char *expected)
{
  const guint metric = plumb_table_find (table, name);
  g_autoptr (GString) text = g_string_new (NULL);

  if (metric == PLUMB_NO_METRIC)
    g_error ("There is no metric called %s", name);

  for (guint row = 0; row < table->n_rows; row++)
    {
      double value = plumb_span_get (&table->metrics[metric].span, row);

      g_string_append_printf (text, row > 0 ? " %g" : "%g", isnan (value) ? NAN : value);
    }
  g_assert_cmpstr (text->str, ==, expected);
}
