/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-import-arguments.h"
#include "cli/plumb-prepare-arguments.h"
#include "io/plumb-csv-writer.h"
#include "metrics/prepare/plumb-prepare.h"

#define FLUSH_BYTES (64 << 10)

/* A series, and how much of it has been printed. */
typedef struct
{
  const double *times, *values;
  gsize length, next;
} Column;

static void
add_time (GString *csv, gboolean has_clock, double time)
{
  if (has_clock)
    plumb_csv_add_time (csv, time);
  else
    plumb_csv_add_number (csv, time);
}

static void
end_row (GString *csv, gboolean is_last)
{
  plumb_csv_end_row (csv);
  if (is_last || csv->len >= FLUSH_BYTES)
    {
      plumb_command_print ("%s", csv->str);
      g_string_truncate (csv, 0);
    }
}

/* In the microseconds that are printed, so that no two rows show the same time. */
static double
get_next_tick (const Column *column)
{
  return column->next < column->length ? rint (column->times[column->next] * G_USEC_PER_SEC)
                                       : INFINITY;
}

static double
find_next_tick (const Column *columns, guint n_columns)
{
  double tick = INFINITY;

  for (guint i = 0; i < n_columns; i++)
    tick = MIN (tick, get_next_tick (&columns[i]));

  return tick;
}

static void
print_samples (const PlumbSamples *samples, const PlumbPrepareOptions *options)
{
  guint n_columns = samples->series->len;
  g_autofree Column *columns = g_new (Column, n_columns);
  g_autoptr (GString) csv = g_string_new ("time,");
  double tick;

  for (guint i = 0; i < n_columns; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);

      columns[i] = (Column){ plumb_series_get_times (series), plumb_series_get_values (series),
                             plumb_series_get_length (series) };
      while (get_next_tick (&columns[i]) < options->from_seconds * G_USEC_PER_SEC)
        columns[i].next++;
      plumb_csv_add_text (csv, series->name);
    }

  while (isfinite (tick = find_next_tick (columns, n_columns))
         && tick <= options->to_seconds * G_USEC_PER_SEC)
    {
      end_row (csv, FALSE);
      add_time (csv, samples->has_clock, tick / G_USEC_PER_SEC);
      for (guint i = 0; i < n_columns; i++)
        {
          double value = NAN;

          while (get_next_tick (&columns[i]) == tick)
            value = columns[i].values[columns[i].next++];
          plumb_csv_add_number (csv, value);
        }
    }

  end_row (csv, TRUE);
}

static void
print_table (const PlumbTable *table)
{
  g_autoptr (GString) csv = g_string_new ("time,");
  g_auto (GStrv) summary = plumb_prepare_summarise (table);

  for (char **sentence = summary; *sentence != NULL; sentence++)
    plumb_command_note ("%s", *sentence);

  for (guint i = 0; i < table->n_metrics; i++)
    plumb_csv_add_text (csv, table->metrics[i].name);

  for (guint row = 0; row < table->n_rows; row++)
    {
      end_row (csv, FALSE);
      add_time (csv, table->has_clock, plumb_table_get_time (table, row));
      for (guint i = 0; i < table->n_metrics; i++)
        plumb_csv_add_number (csv, plumb_span_get (&table->metrics[i].span, row));
    }

  end_row (csv, TRUE);
}

static PlumbTable *
prepare (const PlumbSamples *samples, const PlumbPrepareOptions *options, GError **error)
{
  const PlumbMonitor *monitor = plumb_command_get_monitor ();
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_choose (samples, options, monitor, error);
  PlumbTable *table =
      recipe != NULL ? plumb_prepare_baseline (samples, recipe, options, monitor, error) : NULL;

  if (table != NULL && !plumb_metric_edits_check (options->edits, table, error))
    g_clear_pointer (&table, plumb_table_unref);
  if (table == NULL)
    g_prefix_error (error, "%s: ", (const char *) samples->sources->pdata[0]);

  return table;
}

PlumbExit
plumb_command_table (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean is_raw = FALSE;
  const GOptionEntry entries[] = {
    { "raw", 0, 0, G_OPTION_ARG_NONE, &is_raw, N_ ("Only parse: no common grid and no rates"),
      NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbImportOptions) import_options = plumb_import_options_new (NULL);
  g_autoptr (PlumbPrepareArguments) preparing = plumb_prepare_arguments_new (context);
  g_autoptr (PlumbSamples) samples = NULL;
  g_autoptr (PlumbPrepareOptions) options = NULL;
  g_autoptr (PlumbTable) table = NULL;

  g_option_context_add_group (context, plumb_import_arguments_new_group (import_options));
  if (plumb_command_parse (context, entries, arguments, 1, G_MAXUINT, error))
    samples = plumb_import_arguments_read ((const char *const *) *arguments, import_options, error);
  if (samples != NULL)
    options = plumb_prepare_arguments_apply (preparing, NULL, samples, import_options, error);
  if (options == NULL || (!is_raw && (table = prepare (samples, options, error)) == NULL))
    return PLUMB_EXIT_FAILED;

  if (is_raw)
    print_samples (samples, options);
  else
    print_table (table);

  return PLUMB_EXIT_DONE;
}
