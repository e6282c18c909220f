/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/reading/plumb-reader.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-encoding.h"
#include "metrics/import/plumb-names.h"
#include "metrics/import/plumb-source-readers.h"
#include "metrics/import/plumb-table-readers.h"

#define BINARY_PROBE_BYTES 4096

static const PlumbReader *
find_reader (const PlumbInput *input, gboolean is_binary)
{
  const PlumbReader *const *lists[] = { plumb_source_readers, plumb_table_readers };
  gsize length;
  const char *text = g_bytes_get_data (input->bytes, &length);

  for (gsize i = 0; length > 0 && i < G_N_ELEMENTS (lists); i++)
    for (const PlumbReader *const *reader = lists[i]; *reader != NULL; reader++)
      if ((*reader)->is_binary == is_binary && (*reader)->recognise (text, length))
        return *reader;

  return NULL;
}

static const PlumbReader *
choose_reader (PlumbReading *self, PlumbInput *input, const PlumbMonitor *monitor, GError **error)
{
  const PlumbReader *reader = find_reader (input, TRUE);
  gsize length;
  const char *text;

  if (reader != NULL)
    return reader;

  self->relevant |= 1 << PLUMB_CHOICE_ENCODING;
  if (!plumb_input_decode (input, self->options->encoding, monitor, error))
    {
      self->question = PLUMB_CHOICE_ENCODING;
      return NULL;
    }

  self->encoding = g_strdup (input->encoding);
  text = g_bytes_get_data (input->bytes, &length);
  if (length == 0)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s: The file is empty"),
                 input->name);
  else if (memchr (text, '\0', MIN (length, BINARY_PROBE_BYTES)) != NULL)
    {
      self->question = PLUMB_CHOICE_ENCODING;
      plumb_encoding_fail (error);
      g_prefix_error (error, "%s: ", input->name);
    }
  else
    reader = find_reader (input, FALSE);

  return reader;
}

static void
select_series (PlumbReading *self)
{
  g_autoptr (PlumbNames) names = plumb_names_new ();
  GArray *all = self->samples->series;
  guint n_kept = 0;

  for (guint i = 0; i < all->len; i++)
    {
      PlumbSeries *series = &g_array_index (all, PlumbSeries, i);
      PlumbSeries moved;

      series->name = plumb_names_claim (names, series->name);
      if (plumb_series_get_length (series) == 0
          || !plumb_import_options_wants (self->options, series->name))
        continue;

      moved = *series;
      *series = g_array_index (all, PlumbSeries, n_kept);
      g_array_index (all, PlumbSeries, n_kept++) = moved;
    }

  g_array_set_size (all, n_kept);
}

/* A file of many blocks would say the same of each. */
static void
drop_repeated_notes (PlumbSamples *samples)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) notes = samples->notes;

  samples->notes = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < notes->len; i++)
    if (g_hash_table_add (seen, notes->pdata[i]))
      g_ptr_array_add (samples->notes, g_utf8_make_valid (notes->pdata[i], -1));
}

static gboolean
finish (PlumbReading *self, GError **error)
{
  const PlumbImportOptions *options = self->options;
  guint n_choices =
      options->included->len + options->excluded->len + g_hash_table_size (options->left_out);
  const GPtrArray *notes;

  select_series (self);
  drop_repeated_notes (self->samples);
  notes = self->samples->notes;

  if (self->samples->series->len > PLUMB_MAX_METRICS)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("There are more than %u metrics; choose some with --include"),
                 PLUMB_MAX_METRICS);
  else if (self->samples->series->len == 0 && n_choices == 0 && notes->len > 0)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("It holds no values. %s"),
                 (const char *) notes->pdata[notes->len - 1]);
  else if (self->samples->series->len == 0)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                         n_choices > 0 ? _ ("None of its metrics is among those chosen")
                                       : _ ("It holds no values"));
  else
    return TRUE;

  return FALSE;
}

PlumbReading *
plumb_reading_new (const PlumbImportOptions *options, const char *path)
{
  PlumbReading *self = g_new0 (PlumbReading, 1);

  self->options = plumb_import_options_new_for_file (options, path);
  self->samples = plumb_samples_new (TRUE);

  return self;
}

void
plumb_reading_free (PlumbReading *self)
{
  plumb_import_options_free (self->options);
  plumb_samples_unref (self->samples);
  g_strfreev (self->columns);
  g_free (self->encoding);
  g_free (self);
}

gboolean
plumb_reading_run (PlumbReading *self,
                   PlumbInput *input,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  const PlumbReader *reader = choose_reader (self, input, monitor, error);
  gboolean is_read;

  if (!plumb_input_check_whole (input, error) || reader == NULL)
    return FALSE;

  self->input = input;
  self->text = g_bytes_get_data (input->bytes, &self->length);
  self->monitor = monitor;
  self->format = _ (reader->name);
  g_ptr_array_add (self->samples->sources, g_strdup (input->name));

  is_read = reader->read (self, error) && finish (self, error);
  if (!is_read && error != NULL)
    {
      g_autofree char *cause = (*error)->message;

      /* A quotation from the file may have been cut within a character. */
      (*error)->message = g_utf8_make_valid (cause, -1);
      g_prefix_error (error, "%s: ", input->name);
    }

  self->input = NULL;
  self->text = NULL;
  self->monitor = NULL;

  return plumb_input_check_whole (input, error) && is_read;
}

gboolean
plumb_reading_ask (PlumbReading *self,
                   PlumbChoice question,
                   GError **error,
                   const char *format,
                   ...)
{
  va_list arguments;

  self->question = question;
  self->relevant |= 1 << question;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS, format, arguments));
  va_end (arguments);

  return FALSE;
}

gboolean
plumb_reading_decide_times (PlumbReading *self,
                            const PlumbTimeSurvey *survey,
                            PlumbDateOrder convention,
                            GError **error)
{
  static const char *const order_notes[] = {
    [PLUMB_DATE_ORDER_DMY] = N_ ("Dates are read as day, month, year."),
    [PLUMB_DATE_ORDER_MDY] = N_ ("Dates are read as month, day, year."),
    [PLUMB_DATE_ORDER_YMD] = N_ ("Dates are read as year, month, day."),
  };
  PlumbTimeFormat *format = &self->options->time;
  gboolean was_open = format->date_order == PLUMB_DATE_ORDER_UNKNOWN;

  if (plumb_time_survey_needs_order (survey))
    self->relevant |= 1 << PLUMB_CHOICE_DATE_ORDER;

  if (!plumb_time_survey_decide (survey, convention, format, error))
    {
      self->question = PLUMB_CHOICE_DATE_ORDER;
      return FALSE;
    }

  if (was_open && format->date_order != PLUMB_DATE_ORDER_UNKNOWN)
    plumb_samples_add_note (self->samples, "%s", _ (order_notes[format->date_order]));
  if (format->epoch_unit != PLUMB_EPOCH_UNKNOWN)
    self->relevant |= 1 << PLUMB_CHOICE_EPOCH;
  if (plumb_time_survey_needs_zone (survey))
    plumb_reading_assume_zone (self);

  return TRUE;
}

gboolean
plumb_reading_decide_numbers (PlumbReading *self,
                              const PlumbNumberSurvey *survey,
                              PlumbDecimalMark convention,
                              GError **error)
{
  self->relevant |= 1 << PLUMB_CHOICE_DECIMAL;
  if (plumb_number_survey_decide (survey, convention, &self->options->decimal_mark, error))
    return TRUE;

  self->question = PLUMB_CHOICE_DECIMAL;
  return FALSE;
}

GTimeZone *
plumb_reading_assume_zone (PlumbReading *self)
{
  PlumbTimeFormat *format = &self->options->time;

  self->relevant |= 1 << PLUMB_CHOICE_ZONE;
  if (format->zone == NULL)
    {
      format->zone = g_time_zone_new_local ();
      plumb_samples_add_note (self->samples,
                              _ ("The times name no zone, and are read in this computer’s (%s)."),
                              g_time_zone_get_identifier (format->zone));
    }

  return format->zone;
}
