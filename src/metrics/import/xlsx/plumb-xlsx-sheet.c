/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The worksheet part of ECMA-376, Part 1, section 18.3. Empty cells and rows are not stored. */

#include "config.h"

#include "metrics/import/xlsx/plumb-xlsx-sheet.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-stamp.h"
#include "metrics/import/sheets/plumb-typed-sheet.h"
#include "metrics/import/xlsx/plumb-xlsx-package.h"

#define MAX_ROWS 1048576
#define MAX_COLUMNS 16384

/* A small file could otherwise stand for billions of empty cells, or for copies of one long text.
 */
#define MAX_CELL_BYTES (G_GUINT64_CONSTANT (2) << 30)
#define NUMBER_BYTES 8

#define DAY_MSEC 86400e3

typedef enum
{
  TYPE_NUMBER,
  TYPE_SHARED_STRING,
  TYPE_TEXT,
  TYPE_ERROR,
} CellType;

typedef struct
{
  const PlumbXlsxWorkbook *workbook;
  PlumbTypedSheet *typed;
  guint64 n_rows;    /* The rows that have been ended so far. */
  guint64 n_columns; /* Given in the current row. */
  guint64 n_bytes;
  guint n_uncalculated;

  guint64 row;
  guint64 column;
  CellType type;
  PlumbXlsxFormat format;
  gboolean has_formula;
  gboolean in_phonetics;
  GString *value;
} Sheet;

static CellType
parse_type (const char *name)
{
  if (name == NULL || g_str_equal (name, "n") || g_str_equal (name, "b"))
    return TYPE_NUMBER;
  if (g_str_equal (name, "s"))
    return TYPE_SHARED_STRING;

  return g_str_equal (name, "e") ? TYPE_ERROR : TYPE_TEXT;
}

static void
start_cell (Sheet *sheet, const PlumbXmlElement *element)
{
  const GArray *formats = sheet->workbook->formats;
  const char *text = plumb_xml_element_get (element, "r");
  guint64 style;

  sheet->column = text == NULL ? sheet->column + 1 : 0;
  for (; text != NULL && g_ascii_isalpha (*text) && sheet->column <= MAX_COLUMNS; text++)
    sheet->column = 26 * sheet->column + (g_ascii_toupper (*text) - 'A' + 1);

  text = plumb_xml_element_get (element, "s");
  style = text != NULL ? g_ascii_strtoull (text, NULL, 10) : 0;
  sheet->format =
      style < formats->len ? g_array_index (formats, PlumbXlsxFormat, style) : PLUMB_XLSX_PLAIN;
  sheet->type = parse_type (plumb_xml_element_get (element, "t"));
  sheet->has_formula = FALSE;
  g_string_truncate (sheet->value, 0);
}

static void
start_element (const char *name, const PlumbXmlElement *element, gpointer user_data)
{
  Sheet *sheet = user_data;

  if (g_str_equal (name, "c"))
    start_cell (sheet, element);
  else if (g_str_equal (name, "f"))
    sheet->has_formula = TRUE;
  else if (g_str_equal (name, "rPh"))
    sheet->in_phonetics = TRUE;
  else if (g_str_equal (name, "row"))
    {
      const char *number = plumb_xml_element_get (element, "r");

      sheet->row = number != NULL ? g_ascii_strtoull (number, NULL, 10) : sheet->row + 1;
      sheet->column = 0;
    }
}

/* Days are binary fractions, and miss the second that was meant by microseconds. */
static void
add_number (Sheet *sheet, double number)
{
  int epoch_days = sheet->workbook->counts_from_1904 ? PLUMB_DAYS_FROM_1904_TO_1970
                                                     : PLUMB_DAYS_FROM_1899_TO_1970;
  char share[G_ASCII_DTOSTR_BUF_SIZE + 1];

  if (sheet->format == PLUMB_XLSX_PLAIN)
    plumb_typed_sheet_add_number (sheet->typed, number);
  else if (sheet->format == PLUMB_XLSX_PERCENT)
    plumb_typed_sheet_add_number (
        sheet->typed,
        g_ascii_strtod (g_ascii_formatd (share, sizeof share, "%.15g", 100 * number), NULL));
  else if (sheet->format == PLUMB_XLSX_ELAPSED)
    plumb_typed_sheet_add_number (sheet->typed, round (number * DAY_MSEC) / 1000);
  else
    plumb_typed_sheet_add_time (
        sheet->typed, round ((number < 1 ? number : number - epoch_days) * DAY_MSEC) / 1000);
}

static gboolean
add_value (Sheet *sheet)
{
  const GPtrArray *strings = sheet->workbook->strings;
  const char *text = sheet->value->str;
  guint64 index;
  double number;

  if (sheet->type == TYPE_NUMBER)
    {
      if (plumb_number_parse (text, sheet->value->len, PLUMB_DECIMAL_POINT, &number, NULL)
          == PLUMB_CELL_TEXT)
        return FALSE;

      if (isnan (number))
        plumb_typed_sheet_add_text (sheet->typed, "");
      else
        add_number (sheet, number);
      sheet->n_bytes += NUMBER_BYTES;
      return TRUE;
    }

  if (sheet->type == TYPE_SHARED_STRING)
    {
      if (!g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT, &index, NULL)
          || index >= strings->len)
        return FALSE;

      text = g_ptr_array_index (strings, index);
    }

  plumb_typed_sheet_add_text (sheet->typed, text);
  sheet->n_bytes += strlen (text) + 1;

  return TRUE;
}

static gboolean
place_cell (Sheet *sheet)
{
  if (sheet->row <= sheet->n_rows)
    return FALSE;

  for (; sheet->n_rows + 1 < sheet->row; sheet->n_rows++, sheet->n_columns = 0)
    plumb_typed_sheet_end_row (sheet->typed);

  if (sheet->column <= sheet->n_columns)
    return FALSE;

  for (; ++sheet->n_columns < sheet->column; sheet->n_bytes += NUMBER_BYTES)
    plumb_typed_sheet_add_text (sheet->typed, "");

  return add_value (sheet);
}

static gboolean
end_cell (Sheet *sheet, GError **error)
{
  if (sheet->value->len == 0 || sheet->type == TYPE_ERROR)
    {
      sheet->n_uncalculated += sheet->has_formula && sheet->type == TYPE_NUMBER;
      return TRUE;
    }

  if (sheet->row > MAX_ROWS || sheet->column > MAX_COLUMNS)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                         _ ("The sheet has more than 1,048,576 rows or 16,384 columns"));
  else if (!place_cell (sheet))
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("The cell in row %u, column %u is damaged"), (guint) sheet->row,
                 (guint) sheet->column);
  else if (sheet->n_bytes > MAX_CELL_BYTES)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                         _ ("The sheet’s cells hold more than 2 GiB"));
  else
    return TRUE;

  return FALSE;
}

static gboolean
end_element (const char *name, const GString *text, gpointer user_data, GError **error)
{
  Sheet *sheet = user_data;

  if (g_str_equal (name, "v") || (g_str_equal (name, "t") && !sheet->in_phonetics))
    g_string_append_len (sheet->value, text->str, text->len);
  else if (g_str_equal (name, "c"))
    return end_cell (sheet, error);
  else if (g_str_equal (name, "rPh"))
    sheet->in_phonetics = FALSE;

  return TRUE;
}

gboolean
plumb_xlsx_sheet_read (const PlumbXlsxWorkbook *workbook,
                       guint index,
                       PlumbReading *reading,
                       GError **error)
{
  static const PlumbXmlHandler handler = { start_element, end_element };
  g_autoptr (PlumbTypedSheet) typed = plumb_typed_sheet_new ();
  g_autoptr (GString) value = g_string_new (NULL);
  Sheet sheet = { workbook, typed, .value = value };

  if (!plumb_xlsx_package_parse (workbook->package,
                                 g_ptr_array_index (workbook->sheet_paths, index), &handler, &sheet,
                                 reading->monitor, error))
    return FALSE;

  if (sheet.n_uncalculated > 0)
    plumb_samples_add_note (reading->samples,
                            ngettext ("%u formula has no stored result, and is a gap; "
                                      "saving the workbook in a spreadsheet calculates it.",
                                      "%u formulas have no stored result, and are gaps; "
                                      "saving the workbook in a spreadsheet calculates them.",
                                      sheet.n_uncalculated),
                            sheet.n_uncalculated);

  plumb_typed_sheet_end_row (typed);

  if (!plumb_typed_sheet_read (typed, workbook->counts_from_1904, reading, error))
    return FALSE;

  /* A table's bare days count from 1900, which here would be four years early. */
  return !workbook->counts_from_1904 || reading->options->time.epoch_unit != PLUMB_EPOCH_DAYS
         || plumb_reading_ask (reading, PLUMB_IMPORT_OPTION_TIME_COLUMN, error,
                               _ ("The times are plain numbers in a workbook that "
                                  "counts days from 1904; give them a date format, "
                                  "or choose another column"));
}
