/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-time.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"

#define HOUR_SECONDS 3600.0
#define DAY_SECONDS 86400.0
#define YEAR_1900_SECONDS (-2208988800.0)
#define YEAR_9999_SECONDS 253370764800.0
#define A_JANUARY_SECONDS 1736899200.0
#define A_JULY_SECONDS 1752537600.0

/* An hour, and some jitter. */
#define MAX_RHYTHM_SECONDS 4000

/* A zone's offsets before and after one day. They are kept from one time to the next, because GLib
 * searches through all of the zone's changes whenever it is asked. */
typedef struct
{
  GTimeZone *zone;
  double midnight;
  int before, after;
} Offsets;

/* How the times of one series have run so far. */
typedef struct
{
  double previous;
  double step; /* The shortest, and negative if the newest come first. 0 until there is one. */
} Rhythm;

/* Places whose clocks show these names, in winter and in summer. */
static const struct
{
  const char *names[3];
  const char *place;
} places[] = {
  { { "CET", "CEST" }, "Europe/Berlin" },
  { { "MEZ", "MESZ" }, "Europe/Berlin" },
  { { "WET", "WEST" }, "Europe/Lisbon" },
  { { "EET", "EEST" }, "Europe/Helsinki" },
  { { "GMT", "BST" }, "Europe/London" },
  { { "EST", "EDT" }, "America/New_York" },
  { { "CDT" }, "America/Chicago" },
  { { "MST", "MDT" }, "America/Denver" },
  { { "PST", "PDT" }, "America/Los_Angeles" },
  { { "AKST", "AKDT" }, "America/Anchorage" },
  { { "AEST", "AEDT" }, "Australia/Sydney" },
  { { "ACST", "ACDT" }, "Australia/Adelaide" },
  { { "NZST", "NZDT" }, "Pacific/Auckland" },
};

const char *const plumb_date_order_names[] = { "auto", "dmy", "mdy", "ymd", NULL };
const char *const plumb_epoch_unit_names[] = { "auto", "s", "ms", "us", "ns", "days", NULL };

static int
get_offset (GTimeZone *zone, double seconds)
{
  return g_time_zone_get_offset (
      zone, g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, (gint64) floor (seconds)));
}

static inline void
look_up_day (Offsets *offsets, double wall)
{
  if (wall >= offsets->midnight && wall < offsets->midnight + DAY_SECONDS)
    return;

  offsets->midnight = floor (wall / DAY_SECONDS) * DAY_SECONDS;
  offsets->before = get_offset (offsets->zone, offsets->midnight - DAY_SECONDS);
  offsets->after = get_offset (offsets->zone, offsets->midnight + 2 * DAY_SECONDS);
}

/* Turns a time on the wall clock into Unix seconds: in the hour that repeats, those nearer to
 * @expected. Returns FALSE for one in the hour that is skipped when summer time starts, which is
 * converted with the offset from before the change. */
static gboolean
convert (Offsets *offsets, double wall, double expected, double *seconds)
{
  double early, late;
  gboolean is_early, is_late;

  look_up_day (offsets, wall);
  *seconds = early = wall - offsets->before;
  if (offsets->before == offsets->after)
    return TRUE;

  late = wall - offsets->after;
  is_early = get_offset (offsets->zone, early) == offsets->before;
  is_late = get_offset (offsets->zone, late) == offsets->after;
  if (is_late && (!is_early || fabs (late - expected) <= fabs (early - expected)))
    *seconds = late;

  return is_early || is_late;
}

static gboolean
read_number (double number, PlumbEpochUnit unit, double *seconds, gboolean *is_wall)
{
  static const double scales[] = { 0, 1, 1e3, 1e6, 1e9 };

  if (unit == PLUMB_EPOCH_UNKNOWN)
    unit = plumb_stamp_guess_epoch_unit (number);
  if (unit == PLUMB_EPOCH_UNKNOWN)
    return FALSE;

  *is_wall = unit == PLUMB_EPOCH_DAYS;
  if (*is_wall)
    {
      /* Spreadsheets print days to five decimals or more, which misses the second by a little. */
      *seconds = round ((number - PLUMB_DAYS_FROM_1899_TO_1970) * DAY_SECONDS);
    }
  else
    *seconds = number / scales[unit];

  return *seconds > YEAR_1900_SECONDS && *seconds < YEAR_9999_SECONDS;
}

/* If the order of day and month is unknown, every order that gives a date must give the same one.
 */
static gboolean
read_date (const PlumbStamp *stamp, PlumbDateOrder order, double *seconds)
{
  gboolean is_found = FALSE;

  if (stamp->is_settled || order != PLUMB_DATE_ORDER_UNKNOWN)
    return plumb_stamp_get_seconds (stamp, order, seconds);

  for (order = PLUMB_DATE_ORDER_DMY; order <= PLUMB_DATE_ORDER_YMD; order++)
    {
      double reading;

      if ((stamp->orders & 1 << order) == 0 || !plumb_stamp_get_seconds (stamp, order, &reading))
        continue;
      if (is_found && reading != *seconds)
        return FALSE;

      *seconds = reading;
      is_found = TRUE;
    }

  return is_found;
}

gboolean
plumb_time_parse_wall (const PlumbTimeFormat *format,
                       const char *text,
                       gssize length,
                       double *seconds,
                       gboolean *is_wall)
{
  PlumbStamp stamp;

  if (!plumb_stamp_scan (&stamp, text, length))
    return FALSE;
  if (stamp.is_number)
    return read_number (stamp.number, format->epoch_unit, seconds, is_wall);

  *is_wall = !stamp.has_zone;

  return read_date (&stamp, format->date_order, seconds);
}

gboolean
plumb_time_parse (const PlumbTimeFormat *format, const char *text, gssize length, double *seconds)
{
  gboolean is_wall;
  double reading;

  if (!plumb_time_parse_wall (format, text, length, &reading, &is_wall))
    return FALSE;

  *seconds = is_wall ? plumb_time_from_wall_clock (format->zone, reading, *seconds) : reading;

  return TRUE;
}

double
plumb_time_from_wall_clock (GTimeZone *zone, double wall_seconds, double previous_seconds)
{
  g_autoptr (GTimeZone) local = zone == NULL ? g_time_zone_new_local () : NULL;
  Offsets offsets = { zone != NULL ? zone : local, NAN };
  double seconds;

  convert (&offsets, wall_seconds, previous_seconds, &seconds);

  return seconds;
}

/* Converts @time in place, on a day near a change of the clocks. @previous is the row before, which
 * has to do where the series has no short step, as when its label is an id that recurs by chance.
 */
static gboolean
convert_in_rhythm (Offsets *offsets, Rhythm *rhythm, double previous, double *time)
{
  const gboolean is_known = rhythm->step != 0 && fabs (rhythm->step) <= MAX_RHYTHM_SECONDS
                            && fabs (rhythm->previous - previous) <= MAX_RHYTHM_SECONDS;
  const gboolean exists =
      convert (offsets, *time, is_known ? rhythm->previous + rhythm->step : previous, time);
  const double step = *time - rhythm->previous;

  if (rhythm->previous != 0 && step != 0
      && (rhythm->step == 0 || fabs (step) < fabs (rhythm->step)))
    rhythm->step = step;
  rhythm->previous = *time;

  return exists;
}

gsize
plumb_time_convert_wall (GTimeZone *zone,
                         double *times,
                         const guint8 *is_wall,
                         gsize n_times,
                         const guint32 *series,
                         guint n_series)
{
  g_autoptr (GTimeZone) local = zone == NULL ? g_time_zone_new_local () : NULL;
  g_autofree Rhythm *rhythms = g_new0 (Rhythm, series != NULL ? n_series : 1);
  Offsets offsets = { zone != NULL ? zone : local, NAN };
  gsize first_skipped = n_times;
  double previous = NAN;

  for (gsize i = 0; i < n_times; i++)
    {
      if (isnan (times[i]))
        continue;

      if (is_wall[i])
        {
          look_up_day (&offsets, times[i]);
          if (offsets.before == offsets.after)
            times[i] -= offsets.before;
          else if (!convert_in_rhythm (&offsets, &rhythms[series != NULL ? series[i] : 0], previous,
                                       &times[i]))
            first_skipped = MIN (first_skipped, i);
        }

      previous = times[i];
    }

  return first_skipped;
}

void
plumb_time_mend_repeated_hour (GTimeZone *zone, double *times, gsize n_times)
{
  for (gsize i = 1; i < n_times; i++)
    if (fabs (times[i] - times[i - 1]) < HOUR_SECONDS / 2
        && (i == 1 || times[i - 1] - times[i - 2] > HOUR_SECONDS / 2)
        && (i + 1 < n_times ? times[i + 1] - times[i] > 1.5 * HOUR_SECONDS : i > 1)
        && get_offset (zone, times[i]) - get_offset (zone, times[i] + HOUR_SECONDS) == HOUR_SECONDS)
      times[i] += HOUR_SECONDS;
}

GTimeZone *
plumb_time_zone_find_place (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    if (g_strv_contains (places[i].names, name))
      return g_time_zone_new_identifier (places[i].place);

  return NULL;
}

gboolean
plumb_time_zone_shows (GTimeZone *zone, const char *name)
{
  int offset;

  if (!plumb_stamp_find_zone (name, strlen (name), &offset))
    return FALSE;

  return get_offset (zone, A_JANUARY_SECONDS) == offset
         || get_offset (zone, A_JULY_SECONDS) == offset;
}

GTimeZone *
plumb_time_zone_parse (const char *name, GError **error)
{
  const char *offset = name;
  g_autofree char *clock = NULL;
  GTimeZone *zone = NULL;
  PlumbStamp stamp;
  int seconds;

  if (g_ascii_strcasecmp (name, "local") == 0)
    return g_time_zone_new_local ();
  if (plumb_stamp_find_zone (name, strlen (name), &seconds))
    return seconds == 0 ? g_time_zone_new_utc () : g_time_zone_new_offset (seconds);

  /* To GLib, as to POSIX, "UTC+2" lies west of Greenwich. */
  if (g_ascii_strncasecmp (name, "UTC", 3) == 0 || g_ascii_strncasecmp (name, "GMT", 3) == 0)
    offset += 3;

  if (*offset == '+' || *offset == '-')
    {
      clock = g_strconcat ("2000-01-01 00:00", offset, NULL);
      if (plumb_stamp_scan (&stamp, clock, -1) && stamp.has_zone)
        zone = g_time_zone_new_offset (stamp.offset_seconds);
    }
  else if (g_ascii_isalpha (*name) && strchr (name, '/') != NULL && strchr (name, '.') == NULL)
    zone = g_time_zone_new_identifier (name);

  if (zone == NULL)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("“%s” is not a time zone such as UTC, +05:30 or Europe/Berlin"), name);

  return zone;
}
