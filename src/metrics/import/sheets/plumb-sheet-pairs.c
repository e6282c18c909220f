/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Some tools write two values into one cell, as in "100MiB / 8GiB". Such a column becomes two. */

#include "config.h"

#include "io/plumb-csv.h"
#include "metrics/import/sheets/plumb-sheet-private.h"
#include "metrics/import/sheets/plumb-typed-sheet.h"

static gboolean
is_quantity (const char *text, gssize length, gboolean needs_unit)
{
  const char *unit = NULL;
  double value;

  return (plumb_number_parse (text, length, PLUMB_DECIMAL_POINT, &value, &unit) == PLUMB_CELL_NUMBER
          || plumb_number_parse (text, length, PLUMB_DECIMAL_COMMA, &value, &unit)
                 == PLUMB_CELL_NUMBER)
         && (unit != NULL || !needs_unit);
}

/* Without blanks or units, a slash may as well stand in a date or a name. */
static gboolean
is_pair (const char *cell)
{
  const char *slash = strchr (cell, '/');
  const char *spaced = slash != NULL ? strstr (cell, " / ") : NULL;

  if (spaced != NULL)
    return is_quantity (cell, spaced - cell, FALSE) && is_quantity (spaced + 3, -1, FALSE);

  return slash != NULL && is_quantity (cell, slash - cell, TRUE)
         && is_quantity (slash + 1, -1, TRUE);
}

static gboolean
holds_pairs (const PlumbSheet *self, guint column)
{
  guint n_pairs = 0, n_others = 0;

  for (guint row = 0; row < self->first_rows->len && n_others <= n_pairs + 1; row++)
    {
      const char *cell = plumb_sheet_get_cell (self, row, column);

      if (is_pair (cell))
        n_pairs++;
      else
        n_others += g_ascii_isalnum (*cell);
    }

  return n_pairs > n_others;
}

gboolean
plumb_sheet_has_pairs (const PlumbSheet *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (holds_pairs (self, i))
      return TRUE;

  return FALSE;
}

/* "Mem usage / limit" gives "Mem usage" and "Mem limit", and "Net I/O" gives "Net in" and "Net
 * out". Any other name is used twice, and so the second gets a number. */
static void
add_pair_names (PlumbTypedSheet *typed, const char *name)
{
  g_autoptr (GRegex) halves = g_regex_new ("^(.*[ _])?(\\w+) ?/ ?(\\w{2,})$", 0, 0, NULL);
  g_autoptr (GRegex) in_out = g_regex_new ("^(.*(?:[ _]|[a-z](?=I)))(?i:i/?o)$", 0, 0, NULL);
  const gboolean is_in_out = g_regex_match (in_out, name, 0, NULL);
  static const char *const forms[2][2] = { { "\\1\\2", "\\1\\3" }, { "\\1 in", "\\1 out" } };

  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *half =
          g_regex_replace (is_in_out ? in_out : halves, name, -1, 0, forms[is_in_out][i], 0, NULL);
      g_autoptr (GString) tidy = g_string_new (half != NULL ? half : name);

      g_string_replace (tidy, "  ", " ", 0);
      g_string_replace (tidy, "_ ", "_", 0);
      plumb_typed_sheet_add_text (typed, tidy->str);
    }
}

static void
add_header (const PlumbSheet *self, const gboolean *is_split, PlumbTypedSheet *typed)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (is_split[i])
      add_pair_names (typed, self->names[i]);
    else
      plumb_typed_sheet_add_text (typed, *self->headings[i] != '\0' ? self->names[i] : "");

  plumb_typed_sheet_end_row (typed);
}

static void
add_row (const PlumbSheet *self,
         const PlumbCsvRecord *record,
         const gboolean *is_split,
         PlumbTypedSheet *typed)
{
  if (self->has_header && record->n_fields > 1 && *self->headings[1] != '\0'
      && g_str_equal (record->fields[1].text, self->headings[1]))
    return;

  plumb_typed_sheet_skip_to_row (typed, record->line);
  for (guint i = 0; i < record->n_fields; i++)
    if (i < self->n_columns && is_split[i])
      plumb_typed_sheet_add_pair (typed, record->fields[i].text);
    else
      plumb_typed_sheet_add_text (typed, record->fields[i].text);

  plumb_typed_sheet_end_row (typed);
}

gboolean
plumb_sheet_read_pairs (const PlumbSheet *self, GError **error)
{
  g_autoptr (PlumbCsvReader) reader =
      plumb_csv_reader_new (self->text, self->length, self->separator);
  g_autoptr (PlumbTypedSheet) typed = plumb_typed_sheet_new ();
  g_autofree gboolean *is_split = g_new (gboolean, self->n_columns);
  const PlumbCsvRecord *record;
  GError *cause = NULL;

  for (guint i = 0; i < self->n_columns; i++)
    is_split[i] = holds_pairs (self, i);
  if (self->has_header)
    add_header (self, is_split, typed);

  plumb_csv_reader_seek (reader, self->body_offset, self->body_line);
  while (plumb_monitor_check (self->reading->monitor, &cause)
         && (record = plumb_csv_reader_next (reader, &cause)) != NULL)
    add_row (self, record, is_split, typed);

  if (cause != NULL)
    {
      g_propagate_error (error, cause);
      return FALSE;
    }

  return plumb_typed_sheet_read (typed, self->dialect->counts_from_1904, self->reading, error);
}
