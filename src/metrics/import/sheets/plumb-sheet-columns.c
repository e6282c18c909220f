/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Gives each column its role, from its heading and the first rows, and settles how times are read.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-csv.h"
#include "io/plumb-format.h"
#include "io/plumb-stamp.h"
#include "metrics/import/sheets/plumb-heading.h"
#include "metrics/import/sheets/plumb-sheet-private.h"
#include "base/plumb-error.h"

#define N_OFFSET_PROBES 12

#define MAX_CLOCK_COLUMN 256

/* Numbers whose heading does not name a time are taken for times only in the first few columns. */
#define LEADING_TIME_COLUMNS 4
#define UNHEADED_TIME_COLUMNS 32
#define FIRST_UNHEADED_SECONDS 1e9
#define MAX_STEP_DAYS 0.26
#define MAX_TIME_BYTES 100

static PlumbCellKind
parse_either (const char *cell, double *value)
{
  PlumbCellKind kind = plumb_number_parse (cell, -1, PLUMB_DECIMAL_POINT, value, NULL);

  return kind == PLUMB_CELL_TEXT ? plumb_number_parse (cell, -1, PLUMB_DECIMAL_COMMA, value, NULL)
                                 : kind;
}

PlumbCellCounts
plumb_sheet_count_cells (const PlumbSheet *self, guint column)
{
  PlumbCellCounts counts = { 0 };
  double previous = NAN;
  guint n_steps = 0, n_even = 0, n_rises = 0;

  for (guint row = 0; row < self->first_rows->len; row++)
    {
      const char *cell = plumb_sheet_get_cell (self, row, column);
      double value;
      PlumbCellKind kind = parse_either (cell, &value);
      PlumbStamp stamp;

      counts.n_filled += kind != PLUMB_CELL_MISSING;
      counts.n_numbers += kind == PLUMB_CELL_NUMBER;
      counts.n_whole += value == floor (value);

      if (kind != PLUMB_CELL_MISSING && plumb_stamp_scan (&stamp, cell, -1))
        {
          PlumbEpochUnit unit = plumb_stamp_guess_epoch_unit (stamp.number);

          /* A number such as 20240305 is a date only under a heading that says so. */
          counts.n_epochs +=
              unit != PLUMB_EPOCH_UNKNOWN || (!stamp.is_number && kind == PLUMB_CELL_NUMBER);
          counts.n_days += unit == PLUMB_EPOCH_DAYS;
          counts.n_dates += !stamp.is_number && kind == PLUMB_CELL_TEXT;
        }

      if (islessgreater (value, previous))
        {
          n_even +=
              n_steps++ == 0 || fabs (value - previous - counts.step) <= 0.01 * fabs (counts.step);
          n_rises += value > previous;
          counts.step = value - previous;
        }
      previous = value;
    }

  counts.is_steady = n_steps > 1 && n_even >= 0.8 * n_steps;
  counts.is_ordered = n_steps > 0 && MAX (n_rises, n_steps - n_rises) >= 0.8 * n_steps;

  return counts;
}

guint
plumb_sheet_find_column (const PlumbSheet *self, const char *name)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (g_str_equal (self->names[i], name))
      return i;

  for (guint i = 0; i < self->n_columns; i++)
    if (g_ascii_strcasecmp (self->headings[i], name) == 0)
      return i;

  return PLUMB_SHEET_NONE;
}

/* Without a heading to go by, times are told from a counter by their size and that of their steps.
 */
static gboolean
runs_like_times (const PlumbSheet *self, guint column, const PlumbCellCounts *counts)
{
  PlumbEpochUnit unit;
  double first, scale;
  guint row = 0;

  if (strlen (self->headings[column]) > 1 || !counts->is_ordered)
    return FALSE;

  /* A column that is in order has numbers. */
  while (parse_either (plumb_sheet_get_cell (self, row, column), &first) != PLUMB_CELL_NUMBER)
    row++;

  /* Dates such as 20240305 pass for epochs, but have no unit. */
  unit = plumb_stamp_guess_epoch_unit (first);
  if (unit == PLUMB_EPOCH_UNKNOWN)
    return column == 0;

  scale = pow (1000, unit - PLUMB_EPOCH_SECONDS);

  return first / scale >= FIRST_UNHEADED_SECONDS && first / scale <= G_MAXINT32
         && fabs (counts->step) / scale <= (column == 0 ? 32 : 1) * 86400;
}

/* Zero for a column that cannot be the time. */
static int
rate_as_time (const PlumbSheet *self, guint column)
{
  const char *heading = self->headings[column];
  gboolean is_named = plumb_heading_classify (heading) == PLUMB_HEADING_TIME;
  gboolean is_hinted = is_named || plumb_heading_mentions_time (heading);
  PlumbCellCounts counts;
  double value;

  if (self->roles[column] == PLUMB_COLUMN_IGNORED
      || (!is_hinted && column >= (self->has_header ? LEADING_TIME_COLUMNS : UNHEADED_TIME_COLUMNS)
          && parse_either (plumb_sheet_get_cell (self, 0, column), &value) != PLUMB_CELL_TEXT))
    return 0;

  counts = plumb_sheet_count_cells (self, column);
  if (plumb_is_most (counts.n_dates, &counts))
    return is_named ? 5 : 3;
  if (!plumb_is_most (counts.n_epochs, &counts))
    return 0;

  /* Numbers in the range of a spreadsheet's days may as well be elapsed seconds. */
  if (plumb_is_most (counts.n_days, &counts))
    {
      gboolean is_fine = counts.step != 0 && fabs (counts.step) < MAX_STEP_DAYS;

      return (is_named
              || (column == 0
                  && (is_hinted
                      || (*heading == '\0' && counts.is_steady
                          && counts.n_whole < counts.n_filled))))
                     && (is_fine || strcasestr (heading, "dat") != NULL)
                 ? 4
                 : 0;
    }

  if (!is_hinted && column >= LEADING_TIME_COLUMNS)
    return counts.is_steady && runs_like_times (self, column, &counts);

  /* A constant, such as the time at which a process started, is a metric. */
  if (!is_named)
    return counts.is_steady || (is_hinted && counts.step != 0)
                   || runs_like_times (self, column, &counts)
               ? 1 + is_hinted
               : 0;

  return 4;
}

char *
plumb_sheet_join_time (const PlumbSheet *self,
                       const char *date,
                       gsize date_length,
                       const char *clock,
                       gsize clock_length)
{
  g_autofree char *spelt = NULL;
  const char *midnight;
  PlumbStamp stamp;

  if (date_length == strlen ("46095") && plumb_stamp_scan (&stamp, date, (gssize) date_length)
      && plumb_stamp_guess_epoch_unit (stamp.number) == PLUMB_EPOCH_DAYS)
    {
      int epoch_days = self->dialect->counts_from_1904 ? PLUMB_DAYS_FROM_1904_TO_1970
                                                       : PLUMB_DAYS_FROM_1899_TO_1970;

      date = spelt = plumb_format_rfc3339 ((stamp.number - epoch_days) * 86400);
      date_length = strlen (spelt);
    }

  /* A spreadsheet writes 00:00 after a date, which the time column replaces. */
  midnight = g_strstr_len (date, (gssize) date_length, "00:00:00");
  if (midnight != NULL)
    date_length = midnight - date;

  return g_strdup_printf ("%.*s %.*s", (int) MIN (date_length, MAX_TIME_BYTES), date,
                          (int) MIN (clock_length, MAX_TIME_BYTES), clock);
}

static char *
get_time_text (const PlumbSheet *self, const char *date, const char *clock)
{
  return clock != NULL ? plumb_sheet_join_time (self, date, strlen (date), clock, strlen (clock))
                       : g_strdup (date);
}

char *
plumb_sheet_dup_time_text (const PlumbSheet *self, guint row)
{
  return get_time_text (self, plumb_sheet_get_cell (self, row, self->time_column),
                        self->clock_column != PLUMB_SHEET_NONE
                            ? plumb_sheet_get_cell (self, row, self->clock_column)
                            : NULL);
}

static guint
find_clock_column (const PlumbSheet *self)
{
  const char *date = plumb_sheet_get_cell (self, 0, self->time_column);

  for (guint i = 0; i < MIN (self->n_columns, MAX_CLOCK_COLUMN); i++)
    {
      const char *cell = plumb_sheet_get_cell (self, 0, i);
      g_autofree char *text = strchr (cell, ':') != NULL ? get_time_text (self, date, cell) : NULL;
      PlumbStamp stamp;

      if (text != NULL && i != self->time_column && plumb_stamp_scan (&stamp, text, -1)
          && stamp.has_clock)
        return i;
    }

  return PLUMB_SHEET_NONE;
}

static gboolean
fail_unreadable (PlumbSheet *self, guint column, GError **error)
{
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS,
               _ ("Line %zu: “%.60s” is not a date and time. Export the times in full, or "
                  "read evenly spaced rows without a time column"),
               self->body_line, plumb_sheet_get_cell (self, 0, column));

  return plumb_error_add_option (error, "time-column", PLUMB_NO_COLUMN);
}

/* A column that is headed as a time but holds none is either a row count, or times that could not
 * be read, which must be reported. */
static gboolean
check_no_time (PlumbSheet *self, GError **error)
{
  const char *first = plumb_sheet_get_cell (self, 0, 0);

  if (g_ascii_isdigit (*first) && strchr (first, ':') != NULL)
    return fail_unreadable (self, 0, error);

  for (guint i = 0; i < self->n_columns; i++)
    if (plumb_heading_classify (self->headings[i]) == PLUMB_HEADING_TIME)
      {
        PlumbCellCounts counts = plumb_sheet_count_cells (self, i);

        if (!plumb_is_most (counts.n_numbers, &counts))
          return fail_unreadable (self, i, error);

        self->count_column = i;
        break;
      }

  return TRUE;
}

static gboolean
choose_time_column (PlumbSheet *self, GError **error)
{
  const PlumbImportOptions *options = self->reading->options;
  int best = 0;

  if (g_strcmp0 (options->time_column, PLUMB_NO_COLUMN) == 0)
    return TRUE;

  if (options->time_column != NULL)
    {
      self->time_column = plumb_sheet_find_column (self, options->time_column);
      return self->time_column != PLUMB_SHEET_NONE
             || plumb_reading_ask (self->reading, PLUMB_IMPORT_OPTION_TIME_COLUMN, error,
                                   _ ("There is no column “%s” to take the times from"),
                                   options->time_column);
    }

  for (guint i = 0; i < self->n_columns && best < 5; i++)
    {
      int rating = rate_as_time (self, i);

      if (rating > best)
        {
          best = rating;
          self->time_column = i;
        }
    }

  if (best == 0 && !check_no_time (self, error))
    return FALSE;

  if (self->count_column != PLUMB_SHEET_NONE && options->time.epoch_unit != PLUMB_EPOCH_UNKNOWN)
    {
      self->time_column = self->count_column;
      self->count_column = PLUMB_SHEET_NONE;
    }

  return TRUE;
}

static void
survey_record (const PlumbSheet *self, PlumbTimeSurvey *survey, const PlumbCsvRecord *record)
{
  g_autofree char *text =
      get_time_text (self, plumb_csv_record_get (record, self->time_column)->text,
                     self->clock_column != PLUMB_SHEET_NONE
                         ? plumb_csv_record_get (record, self->clock_column)->text
                         : NULL);

  plumb_time_survey_add (survey, text, -1);
}

/* Times that name their offset show summer time only far into the file. */
static void
survey_offsets (const PlumbSheet *self)
{
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (PlumbCsvReader) reader =
      plumb_csv_reader_new (self->text, self->length, self->separator);
  g_autoptr (GTimeZone) zone = NULL;

  for (guint i = 0; i < N_OFFSET_PROBES; i++)
    {
      gsize offset = self->body_offset + (self->length - self->body_offset) / N_OFFSET_PROBES * i;
      const char *end = memchr (self->text + offset, '\n', self->length - offset);
      const PlumbCsvRecord *record;

      if (end == NULL)
        break;

      plumb_csv_reader_seek (reader, end + 1 - self->text, self->body_line);
      record = plumb_csv_reader_next (reader, NULL);
      if (record != NULL)
        survey_record (self, survey, record);
    }

  zone = plumb_time_survey_guess_zone (survey);
  if (zone != NULL)
    plumb_reading_keep_zone (self->reading, zone);
}

static void
survey_all_times (const PlumbSheet *self, PlumbTimeSurvey *survey)
{
  g_autoptr (PlumbCsvReader) reader =
      plumb_csv_reader_new (self->text, self->length, self->separator);
  const PlumbCsvRecord *record;
  gsize released = self->body_offset;

  plumb_csv_reader_seek (reader, self->body_offset, self->body_line);
  while ((record = plumb_csv_reader_next (reader, NULL)) != NULL
         && !plumb_monitor_is_cancelled (self->reading->monitor))
    {
      survey_record (self, survey, record);
      if (record->offset - released > PLUMB_SHEET_CHUNK_BYTES)
        {
          plumb_sheet_release (self, released, record->offset);
          released = record->offset;
        }
    }
}

static void
find_zone (const PlumbSheet *self)
{
  const guint columns[] = { self->time_column, self->clock_column };
  g_autofree char *name = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (columns) && columns[i] != PLUMB_SHEET_NONE; i++)
    {
      if (name == NULL)
        name = plumb_heading_find_zone (self->headings[columns[i]]);
      if (name == NULL && self->units != NULL)
        name = plumb_heading_find_zone (self->units[columns[i]]);
    }

  plumb_reading_name_zone (self->reading, name);
}

static gboolean
decide_times (PlumbSheet *self, GError **error)
{
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  PlumbTimeFormat trial = self->reading->options->time;
  gboolean has_time = trial.epoch_unit != PLUMB_EPOCH_UNKNOWN;

  for (guint row = 0; row < self->first_rows->len; row++)
    {
      g_autofree char *text = plumb_sheet_dup_time_text (self, row);

      has_time |= plumb_time_survey_add (survey, text, -1);
    }

  if (!has_time)
    return fail_unreadable (self, self->time_column, error);

  /* Only where the first rows leave the order open is it worth reading all of them twice. */
  if (plumb_time_survey_needs_order (survey)
      && (!plumb_time_survey_decide (survey, PLUMB_DATE_ORDER_UNKNOWN, &trial, NULL)
          || trial.date_order == PLUMB_DATE_ORDER_UNKNOWN))
    {
      plumb_time_survey_free (survey);
      survey = plumb_time_survey_new ();
      survey_all_times (self, survey);
      if (!plumb_monitor_check (self->reading->monitor, error))
        return FALSE;
    }

  self->lacks_seconds = plumb_time_survey_lacks_seconds (survey);
  if (plumb_time_survey_needs_zone (survey))
    find_zone (self);

  if (!plumb_reading_decide_times (self->reading, survey, self->dialect->date_order, error))
    return FALSE;

  if (self->text != NULL && plumb_time_survey_names_offsets (survey))
    survey_offsets (self);

  return TRUE;
}

/* The row numbers that pandas and R write in front, under no heading. */
static gboolean
has_index (const PlumbSheet *self)
{
  PlumbCellCounts counts = plumb_sheet_count_cells (self, 0);

  return self->has_header && self->roles[0] == PLUMB_COLUMN_VALUE
         && counts.n_whole == counts.n_filled
         && (*self->headings[0] == '\0' || g_str_equal (self->headings[0], "Unnamed: 0"));
}

gboolean
plumb_sheet_assign_roles (PlumbSheet *self, GError **error)
{
  const char *const *ignored = self->dialect->ignored;

  self->roles = g_new0 (PlumbColumnRole, self->n_columns);
  self->labels = g_array_new (FALSE, FALSE, sizeof (guint));
  self->time_column = self->clock_column = self->count_column = PLUMB_SHEET_NONE;

  for (guint i = 0; ignored != NULL && i < self->n_columns; i++)
    for (const char *const *name = ignored; *name != NULL; name++)
      if (g_ascii_strcasecmp (*name, self->headings[i]) == 0)
        self->roles[i] = PLUMB_COLUMN_IGNORED;

  if (!choose_time_column (self, error))
    return FALSE;

  if (self->time_column != PLUMB_SHEET_NONE)
    {
      self->roles[self->time_column] = PLUMB_COLUMN_TIME;
      self->clock_column = find_clock_column (self);
      if (self->clock_column != PLUMB_SHEET_NONE)
        self->roles[self->clock_column] = PLUMB_COLUMN_CLOCK;
    }
  if (has_index (self))
    self->roles[0] = PLUMB_COLUMN_IGNORED;

  return (self->time_column == PLUMB_SHEET_NONE || decide_times (self, error))
         && plumb_sheet_find_label_columns (self, error);
}
