/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "io/plumb-time-survey.h"

/* 2026-03-14T12:00:00Z */
#define NOON 1773489600.0

/* Central Europe's rule, which needs no zone database. */
#define SUMMER_TIME_ZONE "CET-1CEST,M3.5.0,M10.5.0/3"

static double
parse (const char *text, GTimeZone *zone, double previous)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  PlumbTimeFormat format = { .zone = zone != NULL ? zone : utc };

  return plumb_time_parse (&format, text, -1, &previous) ? previous : NAN;
}

static void
test_spellings (void)
{
  static const char *const noons[] = {
    "2026-03-14T12:00:00Z",
    "2026-03-14 12:00",
    "2026/3/14 12:00:00.000",
    "2026-03-14T17:30:00+05:30",
    "2026-03-14 04:00:00 -0800",
    "2026-03-14 13:00:00 CET",
    "2026-03-14 14:00 GMT+2",
    "2026-03-14 13:00:00 +0100 CET",
    "2026-03-14T13:00+01:00[Europe/Berlin]",
    "20260314T120000Z",
    "20260314120000",
    "3/14/2026 12:00 PM",
    "03/14/26 12:00:00\u202fp.m.",
    "14.03.2026 12.00.00",
    "14.03.26, 12:00",
    "14-MAR-2026 12:00:00",
    "12:00:00 14-Mar-2026",
    "14/Mar/2026:12:00:00 +0000",
    "Sat Mar 14 12:00:00 UTC 2026",
    "Sat, 14 Mar 2026 12:00:00 GMT",
    "March 14th, 2026 at 12:00",
    "Mar 14, 2026 @ 12:00:00.000",
    "2026年3月14日 12:00",
    "1773489600",
    "1773489600000",
    "1773489600000000",
    "1773489600000000000",
    "1.7734896e9",
    "1,773,489,600",
    "46095.5",
    "46095,5",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (noons); i++)
    if (parse (noons[i], NULL, NAN) != NOON)
      g_error ("“%s” is read as %f", noons[i], parse (noons[i], NULL, NAN));

  g_assert_cmpfloat (parse ("3/14/2026 12:00 AM", NULL, NAN), ==, NOON - 12 * 3600);
  g_assert_cmpfloat (parse ("2026-03-14T12:00:00.250000000Z", NULL, NAN), ==, NOON + 0.25);
}

static void
test_not_times (void)
{
  static const char *const texts[] = {
    "",           "59:41.5", "12:00:00", "2026-02-29", "2026-13-01",          "2026-03-14 25:00",
    "03/04/2026", "1.2.3",   "10.0.0.1", "42",         "2026-03-14 13:00 PM", "2026-03-14 soon",
    "Total",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (!isnan (parse (texts[i], NULL, NAN)))
      g_error ("“%s” is read as a time", texts[i]);
}

static void
test_calendar_against_glib (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 10000; i++)
    {
      gint64 seconds = (gint64) g_rand_double_range (random, -2e9, 8e9);
      g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (seconds);
      g_autofree char *expected = g_date_time_format_iso8601 (time);
      g_autofree char *written = plumb_format_rfc3339 (seconds);

      g_assert_cmpstr (written, ==, expected);
      g_assert_cmpfloat (parse (expected, NULL, NAN), ==, seconds);
    }
}

static void
test_repeated_hour (void)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_identifier (SUMMER_TIME_ZONE);
  double seconds = parse ("2026-10-24T23:45:00Z", NULL, NAN);

  for (int i = 0; i < 12; i++)
    {
      g_autoptr (GDateTime) utc = g_date_time_new_from_unix_utc ((gint64) seconds + 900);
      g_autoptr (GDateTime) local = g_date_time_to_timezone (utc, zone);
      g_autofree char *text = g_date_time_format (local, "%F %T");

      g_assert_cmpfloat (parse (text, zone, seconds), ==, seconds + 900);
      seconds += 900;
    }
}

/* Oldest first and newest first, for one series and for three that share each time. */
static void
test_repeated_hour_of_series (void)
{
  static const int steps[] = { 3600, 2400, 1800, 600, -3600, -1800, -600 };
  g_autoptr (GTimeZone) zone = g_time_zone_new_identifier (SUMMER_TIME_ZONE);
  const double change = parse ("2026-10-25T01:00:00Z", NULL, NAN);
  double times[60], expected[60];
  guint8 is_wall[60];
  guint32 series[60];

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    for (int n_series = 1; n_series <= 3; n_series += 2)
      {
        const int n_times = 20 * n_series;

        for (int row = 0; row < n_times; row++)
          {
            int place = row / n_series;

            expected[row] = change + (place - 9) * steps[i];
            times[row] = expected[row] + (expected[row] < change ? 7200 : 3600);
            is_wall[row] = TRUE;
            series[row] = row % n_series;
          }

        plumb_time_convert_wall (zone, times, is_wall, n_times, series, n_series);
        g_assert_cmpmem (times, n_times * sizeof (double), expected, n_times * sizeof (double));
      }
}

static void
test_skipped_hour (void)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_identifier (SUMMER_TIME_ZONE);
  double times[] = { parse ("2026-03-29 01:30", NULL, NAN), NAN,
                     parse ("2026-03-29 02:30", NULL, NAN) };
  const guint8 is_wall[] = { TRUE, TRUE, TRUE };

  g_assert_cmpuint (plumb_time_convert_wall (zone, times, is_wall, 3, NULL, 0), ==, 2);
  g_assert_cmpfloat (times[0], ==, parse ("2026-03-29 00:30", NULL, NAN));
}

static PlumbDateOrder
decide (const char *times, PlumbDateOrder convention)
{
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_auto (GStrv) list = g_strsplit (times, ";", -1);
  g_autoptr (GError) error = NULL;
  PlumbTimeFormat format = { 0 };

  for (char **time = list; *time != NULL; time++)
    g_assert_true (plumb_time_survey_add (survey, *time, -1));

  if (!plumb_time_survey_decide (survey, convention, &format, &error))
    {
      g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS);
      g_assert_cmpstr (plumb_error_get_option (error, 0)->key, ==, "date-order");
    }

  return format.date_order;
}

static void
test_survey (void)
{
  const PlumbDateOrder open = PLUMB_DATE_ORDER_UNKNOWN, dmy = PLUMB_DATE_ORDER_DMY,
                       mdy = PLUMB_DATE_ORDER_MDY;

  g_assert_cmpint (decide ("12/03/2026;13/03/2026", open), ==, dmy);
  g_assert_cmpint (decide ("03/12/2026;03/13/2026", open), ==, mdy);
  g_assert_cmpint (decide ("03.04.2026 12:00", open), ==, dmy);
  g_assert_cmpint (decide ("03/04/2026 23:59;04/04/2026 00:00", open), ==, dmy);
  g_assert_cmpint (decide ("03/04/2026 12:00;03/04/2026 12:01", open), ==, open);
  g_assert_cmpint (decide ("01/01/2026;01/02/2026;01/03/2026", open), ==, open);
  g_assert_cmpint (decide ("26-03-14 12:00", open), ==, open);
  g_assert_cmpint (decide ("03/04/2026 12:00", mdy), ==, mdy);
  g_assert_cmpint (decide ("13/04/2026 12:00", mdy), ==, dmy);
}

static void
test_zones (void)
{
  static const struct
  {
    const char *name;
    int hours;
  } cases[] = { { "utc", 0 }, { "UTC+2", 2 }, { "-08:00", -8 }, { "JST", 9 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GTimeZone) zone = plumb_time_zone_parse (cases[i].name, NULL);

      g_assert_cmpfloat (parse ("2026-03-14 12:00", zone, NAN), ==, NOON - 3600 * cases[i].hours);
    }

  g_assert_null (plumb_time_zone_parse ("IST", NULL));
  g_assert_null (plumb_time_zone_parse ("Mars/Olympus", NULL));
}

static void
test_durations (void)
{
  double seconds;

  g_assert_true (plumb_duration_parse ("90", &seconds, NULL));
  g_assert_cmpfloat (seconds, ==, 90);
  g_assert_true (plumb_duration_parse ("1h 30 min", &seconds, NULL));
  g_assert_cmpfloat (seconds, ==, 5400);
  g_assert_true (plumb_duration_parse ("500ms", &seconds, NULL));
  g_assert_cmpfloat (seconds, ==, 0.5);
  g_assert_false (plumb_duration_parse ("1h30", &seconds, NULL));
  g_assert_false (plumb_duration_parse ("5 months", &seconds, NULL));
  g_assert_false (plumb_duration_parse ("", &seconds, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/time/spellings", test_spellings);
  g_test_add_func ("/time/not-times", test_not_times);
  g_test_add_func ("/time/calendar-against-glib", test_calendar_against_glib);
  g_test_add_func ("/time/repeated-hour", test_repeated_hour);
  g_test_add_func ("/time/repeated-hour-of-series", test_repeated_hour_of_series);
  g_test_add_func ("/time/skipped-hour", test_skipped_hour);
  g_test_add_func ("/time/survey", test_survey);
  g_test_add_func ("/time/zones", test_zones);
  g_test_add_func ("/time/durations", test_durations);

  return g_test_run ();
}
