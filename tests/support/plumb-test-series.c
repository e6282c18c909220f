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
