/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/sheets/plumb-typed-sheet.h"

#include "io/plumb-csv-writer.h"
#include "io/plumb-format.h"
#include "metrics/import/sheets/plumb-sheet.h"

#define DAY_SECONDS 86400

/* The cells are kept as CSV, which loses nothing, and so meet exactly the logic that a file does.
 */
struct _PlumbTypedSheet
{
  GString *csv;
  gsize n_rows;
};

PlumbTypedSheet *
plumb_typed_sheet_new (void)
{
  PlumbTypedSheet *self = g_new0 (PlumbTypedSheet, 1);

  self->csv = g_string_new (NULL);

  return self;
}

void
plumb_typed_sheet_free (PlumbTypedSheet *self)
{
  g_string_free (self->csv, TRUE);
  g_free (self);
}

void
plumb_typed_sheet_add_text (PlumbTypedSheet *self, const char *text)
{
  g_autofree char *line = NULL;

  /* A leading blank keeps the CSV writer from escaping a minus sign. Reading drops the blank
   * again. */
  if (*text != '\0')
    text = line = g_strdelimit (g_strconcat (" ", text, NULL), "\r\n", ' ');

  plumb_csv_add_text (self->csv, text);
}

void
plumb_typed_sheet_add_number (PlumbTypedSheet *self, double value)
{
  gsize start = self->csv->len;
  PlumbNumberSurvey survey = { 0 };

  plumb_csv_add_number (self->csv, value);

  /* Beside text cells with decimal commas, 1.125 would pass for thousands; 1.1250 cannot. */
  plumb_number_survey_add (&survey, self->csv->str + start, (gssize) (self->csv->len - start - 1));
  if (*survey.doubtful != '\0' && strchr (survey.doubtful, 'e') == NULL)
    g_string_insert_c (self->csv, (gssize) self->csv->len - 1, '0');
}

void
plumb_typed_sheet_add_time (PlumbTypedSheet *self, double wall_seconds)
{
  g_autofree char *text = plumb_format_rfc3339 (wall_seconds);
  gboolean is_time_of_day = wall_seconds >= 0 && wall_seconds < DAY_SECONDS;

  text[strcspn (text, "Z")] = '\0';
  plumb_csv_add_text (self->csv, is_time_of_day ? strchr (text, 'T') + 1 : text);
}

void
plumb_typed_sheet_end_row (PlumbTypedSheet *self)
{
  plumb_csv_end_row (self->csv);
  self->n_rows++;
}

void
plumb_typed_sheet_skip_to_row (PlumbTypedSheet *self, gsize row)
{
  while (self->n_rows + 1 < row)
    plumb_typed_sheet_end_row (self);
}

void
plumb_typed_sheet_add_pair (PlumbTypedSheet *self, const char *text)
{
  const char *slash = strstr (text, " / ");
  g_autofree char *first = NULL;

  if (slash == NULL)
    slash = strchr (text, '/');

  first = slash != NULL ? g_strndup (text, slash - text) : g_strdup (text);
  plumb_typed_sheet_add_text (self, first);
  plumb_typed_sheet_add_text (self, slash != NULL ? strchr (slash, '/') + 1 : "");
}

gboolean
plumb_typed_sheet_read (const PlumbTypedSheet *self,
                        gboolean counts_from_1904,
                        PlumbReading *reading,
                        GError **error)
{
  PlumbDialect dialect = { .separator = ',',
                           .is_typed = TRUE,
                           .counts_from_1904 = counts_from_1904 };

  return plumb_sheet_read (reading, self->csv->str, self->csv->len, &dialect, error);
}
