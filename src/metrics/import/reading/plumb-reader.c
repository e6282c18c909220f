/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/reading/plumb-reader.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"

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
  g_clear_pointer (&self->named_zone, g_time_zone_unref);
  g_free (self);
}

gboolean
plumb_reading_ask (PlumbReading *self,
                   PlumbImportOption question,
                   GError **error,
                   const char *format,
                   ...)
{
  va_list arguments;

  self->relevant |= 1 << question;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS, format, arguments));
  va_end (arguments);

  return plumb_error_add_option (error, plumb_import_option_get (question)->key, NULL);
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
  g_autoptr (GTimeZone) named = NULL;
  gboolean was_open = format->date_order == PLUMB_DATE_ORDER_UNKNOWN;

  if (plumb_time_survey_needs_order (survey))
    self->relevant |= 1 << PLUMB_IMPORT_OPTION_DATE_ORDER;

  if (!plumb_time_survey_decide (survey, convention, format, error))
    return FALSE;

  if (was_open && format->date_order != PLUMB_DATE_ORDER_UNKNOWN)
    plumb_samples_add_note (self->samples, "%s", _ (order_notes[format->date_order]));
  if (format->epoch_unit != PLUMB_EPOCH_UNKNOWN)
    self->relevant |= 1 << PLUMB_IMPORT_OPTION_EPOCH;
  if (plumb_time_survey_needs_zone (survey))
    plumb_reading_assume_zone (self);
  else if ((named = plumb_time_survey_guess_zone (survey)) != NULL)
    plumb_reading_keep_zone (self, named);

  return TRUE;
}

gboolean
plumb_reading_decide_numbers (PlumbReading *self,
                              const PlumbNumberSurvey *survey,
                              PlumbDecimalMark convention,
                              GError **error)
{
  self->relevant |= 1 << PLUMB_IMPORT_OPTION_DECIMAL;

  return plumb_number_survey_decide (survey, convention, &self->options->decimal_mark, error);
}

void
plumb_reading_keep_zone (PlumbReading *self, GTimeZone *zone)
{
  const char *identifier = g_time_zone_get_identifier (zone);
  const gboolean is_offset = *identifier == '+' || *identifier == '-';

  /* GLib gives an offset its seconds too. */
  g_autofree char *name =
      is_offset ? g_strndup (identifier, sizeof "+00:00" - 1) : g_strdup (identifier);

  self->samples->zone = g_str_equal (name, "UTC") ? NULL : g_intern_string (name);
}

static GTimeZone *
choose_place (PlumbReading *self, const char *name, GTimeZone *commonest)
{
  GTimeZone *chosen = self->options->time.zone;
  g_autoptr (GTimeZone) local = g_time_zone_new_local ();
  GTimeZone *zone = commonest;

  self->relevant |= 1 << PLUMB_IMPORT_OPTION_ZONE;
  if (chosen != NULL && plumb_time_zone_shows (chosen, name))
    return g_time_zone_ref (chosen);

  /* Most servers keep UTC, which says nothing of where a file's GMT is. */
  if (plumb_time_zone_shows (local, name) && !plumb_time_zone_shows (local, "UTC"))
    zone = local;
  plumb_samples_add_note (self->samples,
                          _ ("Times in %s are read as in %s, with any summer time there."), name,
                          g_time_zone_get_identifier (zone));

  return g_time_zone_ref (zone);
}

void
plumb_reading_name_zone (PlumbReading *self, const char *name)
{
  g_autoptr (GTimeZone) place = name != NULL ? plumb_time_zone_find_place (name) : NULL;

  g_clear_pointer (&self->named_zone, g_time_zone_unref);
  if (place != NULL)
    self->named_zone = choose_place (self, name, place);
  else if (name != NULL)
    self->named_zone = plumb_time_zone_parse (name, NULL);

  if (self->named_zone != NULL)
    plumb_reading_keep_zone (self, self->named_zone);
}

GTimeZone *
plumb_reading_assume_zone (PlumbReading *self)
{
  PlumbTimeFormat *format = &self->options->time;

  if (self->named_zone != NULL)
    return self->named_zone;

  self->relevant |= 1 << PLUMB_IMPORT_OPTION_ZONE;
  if (format->zone == NULL)
    {
      format->zone = g_time_zone_new_local ();
      plumb_samples_add_note (self->samples,
                              _ ("The times name no zone, and are read in this computer’s (%s)."),
                              g_time_zone_get_identifier (format->zone));
    }

  return format->zone;
}
