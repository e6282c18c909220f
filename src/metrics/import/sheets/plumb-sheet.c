/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/sheets/plumb-sheet.h"

#include <glib/gi18n.h>

#include "io/plumb-csv.h"
#include "metrics/import/sheets/plumb-sheet-private.h"

#define SURVEYED_COLUMNS 64
#define MIN_PREVIEW_LINES 16

static void
clear_sheet (PlumbSheet *self)
{
  g_strfreev (self->headings);
  g_strfreev (self->names);
  g_strfreev (self->units);
  g_free (self->roles);
  g_clear_pointer (&self->first_rows, g_ptr_array_unref);
  g_clear_pointer (&self->records, g_array_unref);
  g_clear_pointer (&self->labels, g_array_unref);
  g_clear_pointer (&self->cells, plumb_cells_free);
  g_clear_pointer (&self->timeline, plumb_timeline_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbSheet, clear_sheet)

void
plumb_sheet_release (const PlumbSheet *self, gsize start, gsize end)
{
  if (!self->dialect->is_typed)
    plumb_input_release (self->reading->input, self->text + start, end - start);
}

/* Where commas or blanks separate the cells and the numbers allow either decimal mark, it is a
 * point. */
static PlumbDecimalMark
get_convention (const PlumbSheet *self)
{
  return self->separator == ',' || self->separator == ' ' ? PLUMB_DECIMAL_POINT
                                                          : self->dialect->decimal_mark;
}

/* The first rows settle the mark if they can. If not, the scan surveys all cells as it goes, taking
 * them to have points, and has to be repeated only if they turn out to have commas. */
static gboolean
scan_numbers (PlumbSheet *self, GError **error)
{
  PlumbDecimalMark *mark = &self->reading->options->decimal_mark;
  PlumbNumberSurvey survey = { 0 };
  gboolean is_open;

  g_clear_pointer (&self->cells, plumb_cells_free);

  for (guint row = 0; row < self->first_rows->len; row++)
    for (guint column = 0; column < MIN (self->n_columns, SURVEYED_COLUMNS); column++)
      if (self->roles[column] == PLUMB_COLUMN_VALUE)
        plumb_number_survey_add (&survey, plumb_sheet_get_cell (self, row, column), -1);

  if (survey.n_point + survey.n_comma > 0
      && !plumb_reading_decide_numbers (self->reading, &survey, PLUMB_DECIMAL_UNKNOWN, error))
    return FALSE;

  is_open = *mark == PLUMB_DECIMAL_UNKNOWN;
  self->cells = plumb_sheet_scan (self, *mark, error);
  if (self->cells == NULL
      || !plumb_reading_decide_numbers (self->reading, &self->cells->survey, get_convention (self),
                                        error))
    return FALSE;

  if (is_open && *mark == PLUMB_DECIMAL_POINT && self->cells->survey.n_point == 0
      && strchr (self->cells->survey.doubtful, ',') != NULL)
    plumb_samples_add_note (self->reading->samples,
                            _ ("The comma in “%s” is read as setting off thousands."),
                            self->cells->survey.doubtful);

  if (is_open && *mark == PLUMB_DECIMAL_COMMA)
    {
      plumb_cells_free (self->cells);
      self->cells = plumb_sheet_scan (self, *mark, error);
    }

  return self->cells != NULL;
}

/* In a wide table, a column that is not wanted costs no memory, and a preview needs few rows. */
static void
narrow (PlumbSheet *self)
{
  const PlumbImportOptions *options = self->reading->options;
  const char *end = self->text + self->length;
  const char *cut = self->text + self->body_offset;

  for (guint i = 0; i < self->n_columns; i++)
    if (self->roles[i] == PLUMB_COLUMN_VALUE && i != self->count_column
        && !plumb_import_options_wants (options, self->names[i]))
      self->roles[i] = PLUMB_COLUMN_IGNORED;

  if (options->preview_bytes == 0)
    return;

  for (guint n_lines = 0;
       cut != NULL
       && (n_lines < MIN_PREVIEW_LINES || (gsize) (cut - self->text) < options->preview_bytes);
       n_lines++)
    cut = memchr (cut + 1, '\n', end - cut - 1);

  if (cut != NULL && cut + 1 < end)
    {
      self->length = cut + 1 - self->text;
      self->reading->is_truncated = TRUE;
    }
}

static gboolean
parse (PlumbSheet *self, GError **error)
{
  if (self->labels->len == 0 && self->dialect->builder == NULL)
    narrow (self);

  if (!scan_numbers (self, error) || !plumb_sheet_settle_rows (self, error))
    return FALSE;

  g_clear_pointer (&self->timeline, plumb_timeline_free);
  self->timeline =
      plumb_timeline_new (self->cells->times, self->cells->n_rows, self->reading->monitor, error);

  return self->timeline != NULL;
}

/* Numbers under a heading such as "core" were taken for labels, but the table is wide. */
static gboolean
parse_without_labels (PlumbSheet *self, GError **error)
{
  for (guint i = 0; i < self->labels->len; i++)
    self->roles[plumb_sheet_get_label (self, i)] = PLUMB_COLUMN_VALUE;
  g_array_set_size (self->labels, 0);

  return parse (self, error);
}

static void
settle_columns (const PlumbSheet *self, const gboolean *is_chosen)
{
  PlumbImportOptions *options = self->reading->options;
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  for (guint i = 0; is_chosen != NULL && i < self->labels->len; i++)
    if (is_chosen[i])
      g_strv_builder_add (labels, self->names[plumb_sheet_get_label (self, i)]);

  g_strfreev (options->labels);
  options->labels = g_strv_builder_end (labels);

  if (self->count_column == PLUMB_SHEET_NONE)
    {
      g_free (options->time_column);
      options->time_column = g_strdup (
          self->time_column != PLUMB_SHEET_NONE ? self->names[self->time_column] : PLUMB_NO_COLUMN);
    }
}

static void
choose_separator (PlumbSheet *self)
{
  PlumbReading *reading = self->reading;

  reading->relevant |= 1 << PLUMB_IMPORT_OPTION_TIME_COLUMN | 1 << PLUMB_IMPORT_OPTION_LABELS;
  self->separator = self->dialect->separator;
  if (self->dialect->is_typed)
    return;

  if (reading->options->separator != 0)
    self->separator = reading->options->separator;
  else if (self->separator == 0)
    self->separator = plumb_csv_detect_separator (self->text, self->length);

  reading->options->separator = self->separator;
  reading->relevant |= 1 << PLUMB_IMPORT_OPTION_SEPARATOR;
}

gboolean
plumb_sheet_read (PlumbReading *reading,
                  const char *text,
                  gsize length,
                  const PlumbDialect *dialect,
                  GError **error)
{
  g_auto (PlumbSheet) self = { reading, dialect, text, length };
  g_autofree gboolean *is_chosen = NULL;

  choose_separator (&self);
  if (!plumb_sheet_find_head (&self, error))
    return FALSE;

  if (!reading->is_transposed && dialect->builder == NULL && plumb_sheet_is_sideways (&self))
    {
      reading->is_transposed = TRUE;
      return plumb_sheet_read_sideways (&self, error);
    }

  if (!reading->has_split_pairs && dialect->builder == NULL && plumb_sheet_has_pairs (&self))
    {
      reading->has_split_pairs = TRUE;
      return plumb_sheet_read_pairs (&self, error);
    }

  if (reading->columns == NULL)
    reading->columns = g_strdupv (self.names);
  if (!plumb_sheet_assign_roles (&self, error) || !parse (&self, error))
    return FALSE;

  is_chosen = plumb_sheet_choose_labels (&self);
  if (is_chosen != NULL)
    plumb_sheet_unify_spellings (&self, is_chosen);
  if (!plumb_monitor_check (reading->monitor, error)
      || (is_chosen == NULL && !plumb_sheet_check_unlabelled (&self, error))
      || (is_chosen == NULL && self.has_numeric_label && !parse_without_labels (&self, error)))
    return FALSE;

  if (dialect->builder == NULL)
    settle_columns (&self, is_chosen);

  return is_chosen != NULL ? plumb_sheet_add_long (&self, is_chosen, error)
                           : plumb_sheet_add_wide (&self, error);
}
