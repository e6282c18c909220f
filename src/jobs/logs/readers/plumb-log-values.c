/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/readers/plumb-log-values.h"

#include <math.h>

#define SECONDS_PER_DAY 86400
#define SECONDS_PER_YEAR (365.2425 * SECONDS_PER_DAY)
#define DAYS_BEFORE_1970 719468
#define MAX_SECONDS (10000 * SECONDS_PER_YEAR)

static gint64
remember (PlumbLogReader *self, double seconds)
{
  if (!(fabs (seconds) < MAX_SECONDS))
    return PLUMB_STEP_NO_TIME;

  self->previous_seconds = seconds;
  return llround (seconds * G_USEC_PER_SEC);
}

static gint64
guess_year (const PlumbLogReader *self, PlumbLogDate date)
{
  double written = (double) self->options.written_seconds + SECONDS_PER_DAY;
  gint64 in_1970 = 0;

  date.year = 1970;
  plumb_log_date_to_wall_clock (&date, &in_1970);

  if (isnan (self->previous_seconds))
    return 1970 + (gint64) floor ((written - (double) in_1970) / SECONDS_PER_YEAR);
  return 1970 + llround ((self->previous_seconds - (double) in_1970) / SECONDS_PER_YEAR);
}

gboolean
plumb_log_date_to_wall_clock (const PlumbLogDate *date, gint64 *seconds)
{
  /* Years are counted from March, which puts the leap day last. */
  gint64 year = date->year - (date->month <= 2);
  gint64 days;

  if (date->year < 1 || date->year > 9999 || date->month < 1 || date->month > 12 || date->day < 1
      || date->day > 31 || date->hour > 23 || date->minute > 59 || date->second > 60)
    return FALSE;

  days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * ((date->month + 9) % 12) + 2) / 5
         + date->day - 1 - DAYS_BEFORE_1970;
  *seconds = days * SECONDS_PER_DAY + 3600 * date->hour + 60 * date->minute + date->second;
  return TRUE;
}

static gboolean
is_steady_day (const PlumbLogReader *self, gint64 day)
{
  return day > 0 && self->zone_days[(guint64) day % PLUMB_LOG_N_ZONE_DAYS].day == day;
}

static double
convert_wall_clock (PlumbLogReader *self, gint64 wall_seconds)
{
  GTimeZone *zone = self->time_format.zone;
  gint64 day = wall_seconds / SECONDS_PER_DAY;
  PlumbLogZoneDay *known = &self->zone_days[(guint64) day % PLUMB_LOG_N_ZONE_DAYS];

  if (!is_steady_day (self, day))
    {
      double before = (double) (day - 1) * SECONDS_PER_DAY, after = before + 3 * SECONDS_PER_DAY;
      double offset = before - plumb_time_from_wall_clock (zone, before, NAN);

      if (day <= 0 || offset != after - plumb_time_from_wall_clock (zone, after, NAN))
        return plumb_time_from_wall_clock (zone, (double) wall_seconds, self->previous_seconds);
      *known = (PlumbLogZoneDay){ day, (gint64) offset };
    }

  return (double) (wall_seconds - known->offset_seconds);
}

static inline gint64
get_two_digits (const char *text)
{
  return 10 * (text[0] - '0') + (text[1] - '0');
}

/* Reads the form that most times in large logs have, without the general parser's cost.  */
static gboolean
parse_plain_iso_date (PlumbSlice text, PlumbLogDate *date)
{
  static const char layout[] = "0000-00-00T00:00:00";
  static const char highest[] = "9999-99-99T99:99:99";
  const char *at = text.data;
  guint8 misfits = 0;

  if (text.length != strlen (layout))
    return FALSE;

#pragma omp simd reduction(| : misfits)
  for (gsize i = 0; i < sizeof layout - 1; i++)
    misfits |= (at[i] < layout[i]) | (at[i] > highest[i]);

  *date = (PlumbLogDate){ 100 * get_two_digits (at) + get_two_digits (at + 2),
                          get_two_digits (at + 5),
                          get_two_digits (at + 8),
                          get_two_digits (at + 11),
                          get_two_digits (at + 14),
                          get_two_digits (at + 17) };
  return !misfits && date->year > 0 && g_date_valid_month (date->month)
         && (date->day <= 28 || date->day <= g_date_get_days_in_month (date->month, date->year));
}

gint64
plumb_log_reader_resolve_date (PlumbLogReader *self, PlumbLogDate date)
{
  gint64 wall_seconds;

  if (date.year == 0)
    date.year = guess_year (self, date);
  if (!plumb_log_date_to_wall_clock (&date, &wall_seconds))
    return PLUMB_STEP_NO_TIME;

  return remember (self, convert_wall_clock (self, wall_seconds));
}

/* The times of a log mostly fall on the day of the one before, whose midnight is known unless the
 * clocks change around then. */
static gint64
resolve_iso_date (PlumbLogReader *self, const PlumbLogDate *date)
{
  gint64 day = (date->year * 100 + date->month) * 100 + date->day;
  gint64 clock = 3600 * date->hour + 60 * date->minute + date->second;
  gint64 time, wall_seconds;

  if (day == self->last_date && date->hour < 24 && date->minute < 60 && date->second < 60)
    {
      self->previous_seconds = (double) (self->last_midnight_seconds + clock);
      return (self->last_midnight_seconds + clock) * G_USEC_PER_SEC;
    }

  time = plumb_log_reader_resolve_date (self, *date);
  if (time != PLUMB_STEP_NO_TIME && plumb_log_date_to_wall_clock (date, &wall_seconds)
      && is_steady_day (self, wall_seconds / SECONDS_PER_DAY))
    {
      self->last_date = day;
      self->last_midnight_seconds = time / G_USEC_PER_SEC - clock;
    }

  return time;
}

gint64
plumb_log_reader_parse_time (PlumbLogReader *self, PlumbSlice text)
{
  double seconds = self->previous_seconds;
  PlumbSlice rest = text;
  PlumbLogDate date;

  if (text.length == 0)
    return PLUMB_STEP_NO_TIME;
  if (parse_plain_iso_date (text, &date))
    return resolve_iso_date (self, &date);
  if (plumb_log_cut_syslog_date (&rest, &date) && rest.length == 0)
    return plumb_log_reader_resolve_date (self, date);
  if (!plumb_time_parse (&self->time_format, text.data, (gssize) text.length, &seconds))
    return PLUMB_STEP_NO_TIME;

  return remember (self, seconds);
}

gboolean
plumb_log_cut_syslog_date (PlumbSlice *text, PlumbLogDate *date)
{
  static const char *const months[] = { "Jan ", "Feb ", "Mar ", "Apr ", "May ", "Jun ",
                                        "Jul ", "Aug ", "Sep ", "Oct ", "Nov ", "Dec " };
  gint64 n[4];

  for (guint month = 0; month < G_N_ELEMENTS (months); month++)
    {
      PlumbSlice rest = *text;

      if (plumb_slice_skip (&rest, months[month])
          && (plumb_slice_scan (&rest, "# #:#:#", n) || plumb_slice_scan (&rest, " # #:#:#", n)))
        {
          *date = (PlumbLogDate){ 0, month + 1, n[0], n[1], n[2], n[3] };
          *text = rest;
          return TRUE;
        }
    }

  return FALSE;
}

PlumbSlice
plumb_log_shorten_batch_id (PlumbSlice id)
{
  PlumbSlice rest = id;
  gsize length = plumb_slice_cut (&rest, '.').length;

  return plumb_slice_head (id, length + 1 + plumb_slice_before (rest, '.').length);
}

guint32
plumb_log_parse_count (PlumbSlice text)
{
  gint64 count;

  return plumb_slice_to_int (text, &count) && count > 0 && count <= G_MAXINT32 ? (guint32) count
                                                                               : 0;
}

PlumbJobExit
plumb_log_make_exit (gint64 code, gint64 signal)
{
  return (PlumbJobExit){ code >= G_MININT16 && code <= G_MAXINT16 ? (gint16) code : 0,
                         signal > 0 && signal <= G_MAXUINT16 ? (guint16) signal : 0 };
}
