/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/plumb-import.h"

#include "metrics/import/plumb-join.h"
#include "metrics/import/plumb-read-file.h"

PlumbSamples *
plumb_import (const char *const *paths,
              const PlumbImportOptions *options,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autoptr (GPtrArray) parts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_samples_unref);
  g_autoptr (PlumbSamples) joined = NULL;

  g_return_val_if_fail (paths != NULL && *paths != NULL, NULL);

  for (; *paths != NULL; paths++)
    {
      g_autoptr (PlumbInput) input = plumb_input_open (*paths, monitor, error);
      g_autoptr (PlumbReading) reading = plumb_reading_new (options, *paths);

      if (input == NULL || !plumb_reading_run (reading, input, monitor, error))
        return NULL;

      g_ptr_array_add (parts, plumb_samples_ref (reading->samples));
    }

  joined = plumb_join (NULL, parts, monitor, error);

  return joined != NULL ? plumb_import_amend (joined, options) : NULL;
}

PlumbSamples *
plumb_import_amend (PlumbSamples *samples, const PlumbImportOptions *options)
{
  PlumbSamples *amended;

  if (options == NULL
      || g_hash_table_size (options->left_out) + g_hash_table_size (options->units) == 0)
    return plumb_samples_ref (samples);

  amended = plumb_samples_new (samples->has_clock);
  amended->zone = samples->zone;
  amended->doubted_option = samples->doubted_option;
  for (guint i = 0; i < samples->sources->len; i++)
    g_ptr_array_add (amended->sources, g_strdup (samples->sources->pdata[i]));
  for (guint i = 0; i < samples->notes->len; i++)
    g_ptr_array_add (amended->notes, g_strdup (samples->notes->pdata[i]));

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      const char *unit = g_hash_table_lookup (options->units, series->name);

      if (!g_hash_table_contains (options->left_out, series->name))
        plumb_samples_add (amended, series->name,
                           unit == NULL    ? series->unit
                           : *unit != '\0' ? unit
                                           : NULL,
                           series->kind, series->times, series->values);
    }

  return amended;
}

PlumbSamples *
plumb_import_bytes (const char *name,
                    GBytes *bytes,
                    const PlumbImportOptions *options,
                    PlumbImportOptions **settled,
                    const PlumbMonitor *monitor,
                    GError **error)
{
  g_autoptr (PlumbInput) input = plumb_input_new_for_bytes (name, bytes, monitor, error);
  g_autoptr (PlumbReading) reading = plumb_reading_new (options, name);

  if (input == NULL || !plumb_reading_run (reading, input, monitor, error))
    return NULL;

  if (settled != NULL)
    *settled = plumb_import_options_new (reading->options);

  return plumb_import_amend (reading->samples, options);
}
