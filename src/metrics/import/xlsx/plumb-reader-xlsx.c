/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Excel workbooks. Every visible sheet that holds a table is read. Sheets that continue one another
 * in time give one set of metrics; where they hold the same names for the same times, as with one
 * sheet a host, each sheet's name goes before its metrics'. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/import/xlsx/plumb-reader-xlsx.h"
#include "metrics/import/xlsx/plumb-xlsx-package.h"
#include "metrics/import/xlsx/plumb-xlsx-sheet.h"

#define MAX_SHEETS 1000

typedef struct
{
  const char *name;
  PlumbReading *reading;
  GError *error;
} Sheet;

static void
clear_sheet (Sheet *sheet)
{
  plumb_reading_free (sheet->reading);
  g_clear_error (&sheet->error);
}

static gboolean
overlap (const PlumbSeries *a, const PlumbSeries *b)
{
  const double *a_times = plumb_series_get_times (a), *b_times = plumb_series_get_times (b);

  return a_times[0] <= b_times[plumb_series_get_length (b) - 1]
         && b_times[0] <= a_times[plumb_series_get_length (a) - 1];
}

static gboolean
do_names_clash (const GPtrArray *tables)
{
  g_autoptr (GHashTable) namesakes_by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < tables->len; i++)
    {
      const PlumbSamples *samples =
          ((const Sheet *) g_ptr_array_index (tables, i))->reading->samples;

      for (guint j = 0; j < samples->series->len; j++)
        {
          PlumbSeries *series = &g_array_index (samples->series, PlumbSeries, j);
          GPtrArray *namesakes = g_hash_table_lookup (namesakes_by_name, series->name);

          if (namesakes == NULL)
            g_hash_table_insert (namesakes_by_name, series->name, namesakes = g_ptr_array_new ());
          else if (g_ptr_array_find_with_equal_func (namesakes, series, (GEqualFunc) overlap, NULL))
            return TRUE;

          g_ptr_array_add (namesakes, series);
        }
    }

  return FALSE;
}

static void
add_notes (PlumbReading *reading, const Sheet *sheet, const GPtrArray *tables)
{
  const GPtrArray *notes = sheet->reading->samples->notes;

  for (guint i = 0; i < notes->len; i++)
    {
      const char *note = g_ptr_array_index (notes, i);
      gboolean holds_for_all = TRUE;

      for (guint j = 0; j < tables->len; j++)
        holds_for_all &= g_ptr_array_find_with_equal_func (
            ((const Sheet *) g_ptr_array_index (tables, j))->reading->samples->notes, note,
            g_str_equal, NULL);

      if (holds_for_all)
        plumb_samples_add_note (reading->samples, "%s", note);
      else
        plumb_samples_add_note (reading->samples, _ ("Sheet “%s”: %s"), sheet->name, note);
    }
}

static gboolean
add_series (const Sheet *sheet, gboolean needs_prefix, PlumbSeriesBuilder *builder, GError **error)
{
  const PlumbSamples *samples = sheet->reading->samples;

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      g_autofree char *name = needs_prefix ? g_strconcat (sheet->name, "/", series->name, NULL)
                                           : g_strdup (series->name);

      if (!plumb_series_builder_add_series (builder, name, series, 0, sheet->reading->monitor,
                                            error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
has_table (const Sheet *sheet)
{
  return sheet->error == NULL && sheet->reading->samples->series->len > 0;
}

/* A sheet without times is a summary or a legend, unless no sheet has any. */
static gboolean
join_sheets (PlumbReading *reading, GArray *sheets, GError **error)
{
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();
  Sheet *first = &g_array_index (sheets, Sheet, 0), *end = first + sheets->len;
  gboolean has_clock = FALSE, needs_prefix;

  for (const Sheet *sheet = first; sheet < end; sheet++)
    has_clock |= has_table (sheet) && sheet->reading->samples->has_clock;

  for (Sheet *sheet = first; sheet < end; sheet++)
    if (has_table (sheet) && sheet->reading->samples->has_clock == has_clock)
      g_ptr_array_add (tables, sheet);
    else
      plumb_samples_add_note (reading->samples, _ ("Sheet “%s” was left out: %s."), sheet->name,
                              sheet->error != NULL ? sheet->error->message
                                                   : _ ("it holds no metrics with times"));

  for (Sheet *sheet = first; sheet < end && !has_clock; sheet++)
    if (sheet->error != NULL && (tables->len == 0 || sheet->error->code != PLUMB_ERROR_TOO_LITTLE))
      {
        g_propagate_prefixed_error (error, g_steal_pointer (&sheet->error), _ ("Sheet “%s”: "),
                                    sheet->name);
        return FALSE;
      }

  reading->samples->has_clock = has_clock;
  needs_prefix = do_names_clash (tables);
  for (guint i = 0; i < tables->len; i++)
    {
      const Sheet *sheet = g_ptr_array_index (tables, i);

      reading->relevant |= sheet->reading->relevant;
      add_notes (reading, sheet, tables);
      if (!add_series (sheet, needs_prefix, builder, error))
        return FALSE;
    }

  return plumb_series_builder_finish (builder, reading, error);
}

/* Each sheet has a reading of its own, since what one settles need not hold for the next. */
static gboolean
read_sheets (PlumbReading *reading, const PlumbXlsxWorkbook *workbook, GError **error)
{
  g_autoptr (GArray) sheets = g_array_new (FALSE, FALSE, sizeof (Sheet));

  g_array_set_clear_func (sheets, (GDestroyNotify) clear_sheet);
  for (guint i = 0; i < workbook->sheet_names->len; i++)
    {
      Sheet sheet = { g_ptr_array_index (workbook->sheet_names, i),
                      plumb_reading_new (reading->options, reading->input->name) };

      sheet.reading->input = reading->input;
      sheet.reading->monitor = reading->monitor;
      plumb_xlsx_sheet_read (workbook, i, sheet.reading, &sheet.error);
      g_array_append_val (sheets, sheet);

      if (sheet.error != NULL && !g_error_matches (sheet.error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE)
          && !g_error_matches (sheet.error, PLUMB_ERROR, PLUMB_ERROR_INVALID))
        {
          reading->relevant |= sheet.reading->relevant;
          g_propagate_prefixed_error (error, g_error_copy (sheet.error), _ ("Sheet “%s”: "),
                                      sheet.name);
          return FALSE;
        }
    }

  return join_sheets (reading, sheets, error);
}

static gboolean
recognise (const char *text, gsize length)
{
  g_autoptr (GBytes) package = g_bytes_new_static (text, length);

  return length > 4 && memcmp (text, "PK\3\4", 4) == 0
         && plumb_xlsx_package_has_part (package, PLUMB_XLSX_WORKBOOK_PATH);
}

static gboolean
read_xlsx (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbXlsxWorkbook) workbook =
      plumb_xlsx_workbook_open (reading->input->bytes, reading->monitor, error);

  if (workbook == NULL)
    return FALSE;

  if (workbook->sheet_names->len == 0 || workbook->sheet_names->len > MAX_SHEETS)
    {
      g_set_error (error, PLUMB_ERROR,
                   workbook->sheet_names->len == 0 ? PLUMB_ERROR_INVALID : PLUMB_ERROR_TOO_LARGE,
                   _ ("The workbook has %u visible sheets; it must have from 1 to 1,000"),
                   workbook->sheet_names->len);
      return FALSE;
    }

  return workbook->sheet_names->len == 1 ? plumb_xlsx_sheet_read (workbook, 0, reading, error)
                                         : read_sheets (reading, workbook, error);
}

const PlumbReader plumb_reader_xlsx = { N_ ("Excel workbook"), TRUE, recognise, read_xlsx };
