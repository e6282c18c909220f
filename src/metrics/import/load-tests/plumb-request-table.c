/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/load-tests/plumb-request-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"

#define COLUMN_TIME 0
#define COLUMN_VALUE 1
#define SURVEYED_ROWS 1000
#define STEP_BYTES (1 << 20)

/* A value that is larger is no measurement, and would overflow the sums. */
#define MAX_VALUE 1e18

/* Letter case, blanks and underscores make no difference. */
static gboolean
is_heading (const char *text, const char *heading)
{
  for (;; text++, heading++)
    {
      text += strspn (text, " _");
      heading += *heading == '_';
      if (*text == '\0' || g_ascii_tolower (*text) != g_ascii_tolower (*heading))
        return *text == *heading;
    }
}

static guint
find_heading (const PlumbCsvRecord *record, const char *heading)
{
  for (guint i = 0; i < record->n_fields; i++)
    if (is_heading (record->fields[i].text, heading))
      return i;

  return G_MAXUINT;
}

static gboolean
take_header (PlumbRequestTable *self, const PlumbRequestFormat *format)
{
  if (g_ascii_isdigit (*plumb_request_table_get (self, COLUMN_TIME))
      || find_heading (self->record, format->headings[COLUMN_TIME]) == G_MAXUINT
      || find_heading (self->record, format->headings[COLUMN_VALUE]) == G_MAXUINT)
    return FALSE;

  for (guint i = 0; format->headings[i] != NULL; i++)
    self->places[i] = find_heading (self->record, format->headings[i]);

  return TRUE;
}

static void
forget_header (PlumbRequestTable *self, const PlumbRequestFormat *format)
{
  for (guint i = 0; format->headings[i] != NULL; i++)
    {
      self->places[i] = G_MAXUINT;
      for (guint j = 0; format->unheaded != NULL && format->unheaded[j] != NULL; j++)
        if (g_str_equal (format->unheaded[j], format->headings[i]))
          self->places[i] = j;
    }
}

/* The first rows settle how times and numbers are written, unless the order of day and month is in
 * doubt. */
static gboolean
survey (PlumbRequestTable *self,
        const PlumbRequestFormat *format,
        PlumbCsvReader *reader,
        GError **error)
{
  g_autoptr (PlumbTimeSurvey) times = plumb_time_survey_new ();
  PlumbNumberSurvey numbers = { 0 };

  forget_header (self, format);
  for (gsize n_rows = 0; (n_rows < SURVEYED_ROWS || plumb_time_survey_needs_order (times))
                         && !plumb_monitor_poll (self->reading->monitor, n_rows)
                         && (self->record = plumb_csv_reader_next (reader, NULL)) != NULL;
       n_rows++)
    if (!take_header (self, format)
        && plumb_time_survey_add (times, plumb_request_table_get (self, COLUMN_TIME), -1))
      for (guint i = 0; i < format->n_numbers; i++)
        plumb_number_survey_add (&numbers, plumb_request_table_get (self, COLUMN_VALUE + i), -1);

  return plumb_monitor_check (self->reading->monitor, error)
         && plumb_reading_decide_times (self->reading, times, PLUMB_DATE_ORDER_UNKNOWN, error)
         && plumb_reading_decide_numbers (self->reading, &numbers,
                                          plumb_csv_reader_get_separator (reader) == ','
                                              ? PLUMB_DECIMAL_POINT
                                              : PLUMB_DECIMAL_UNKNOWN,
                                          error);
}

static gboolean
read_time (PlumbRequestTable *self, GString *previous, GError **error)
{
  const char *text = plumb_request_table_get (self, COLUMN_TIME);

  if (previous->len > 0 && g_str_equal (text, previous->str))
    return TRUE;

  /* As in 1.74652E+12, which stands for all the requests of three hours. */
  if (strstr (text, "E+") != NULL && strlen (text) < strlen ("1.746522000E+12"))
    {
      g_set_error (
          error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
          _ ("Line %zu: a spreadsheet has rounded the time to “%s”; open the original file"),
          self->record->line, text);
      return FALSE;
    }

  if (!plumb_time_parse (&self->reading->options->time, text, -1, &self->seconds))
    return FALSE;

  g_string_assign (previous, text);

  return TRUE;
}

gboolean
plumb_request_table_read (PlumbReading *reading,
                          const PlumbRequestFormat *format,
                          PlumbLoadTest *test,
                          gpointer user_data,
                          GError **error)
{
  g_autoptr (PlumbCsvReader) surveyor =
      plumb_csv_reader_new (reading->text, reading->length, reading->options->separator);
  g_autoptr (PlumbCsvReader) reader = plumb_csv_reader_new (
      reading->text, reading->length, plumb_csv_reader_get_separator (surveyor));
  g_autoptr (GString) time = g_string_new (NULL);
  PlumbRequestTable self = { reading, test, .seconds = NAN };
  gboolean has_started = FALSE;
  GError *cause = NULL;
  gsize stepped = 0;

  reading->relevant |= 1 << PLUMB_IMPORT_OPTION_SEPARATOR;
  if (!survey (&self, format, surveyor, error))
    return FALSE;

  forget_header (&self, format);
  while (cause == NULL && (self.record = plumb_csv_reader_next (reader, &cause)) != NULL)
    {
      if (take_header (&self, format)
          || (read_time (&self, time, &cause) && format->read_row (&self, user_data)))
        has_started = TRUE;
      else if (has_started && *self.record->fields[0].text != '#')
        plumb_load_test_add_damage (test, self.record->line);

      if (cause == NULL && self.record->offset - stepped >= STEP_BYTES)
        {
          plumb_input_release (reading->input, reading->text + stepped,
                               self.record->offset - stepped);
          stepped = self.record->offset;
          plumb_monitor_step (reading->monitor, _ ("Reading"),
                              (double) stepped / (double) reading->length, &cause);
        }
    }

  if (cause != NULL)
    g_propagate_error (error, cause);

  return cause == NULL;
}

double
plumb_request_table_get_number (const PlumbRequestTable *self, guint column)
{
  const PlumbCsvField *field = plumb_csv_record_get (self->record, self->places[column]);
  double value;

  plumb_number_parse (field->text, (gssize) field->length, self->reading->options->decimal_mark,
                      &value, NULL);

  return value >= 0 && value <= MAX_VALUE ? value : NAN;
}
