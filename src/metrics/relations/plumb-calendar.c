/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-calendar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-time.h"

/* 5 January 1970. */
#define FIRST_MONDAY_SECONDS (4 * PLUMB_DAY_SECONDS)

/* Times are held within about 3,000 years of 1970, where every zone has an offset. */
#define MAX_SECONDS 1e11

static int
get_offset (GTimeZone *zone, double seconds)
{
  gint64 time = CLAMP (seconds, -MAX_SECONDS, MAX_SECONDS);

  if (zone == NULL)
    return 0;

  return g_time_zone_get_offset (zone,
                                 g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, time));
}

static guint
get_week_second (double wall_seconds)
{
  gint64 second = (gint64) floor (CLAMP (wall_seconds, -MAX_SECONDS, MAX_SECONDS) + 0.5);

  second = (second - FIRST_MONDAY_SECONDS) % PLUMB_WEEK_SECONDS;

  return second < 0 ? second + PLUMB_WEEK_SECONDS : second;
}

GTimeZone *
plumb_calendar_open_zone (const PlumbTable *table)
{
  return table->zone != NULL ? plumb_time_zone_parse (table->zone, NULL) : NULL;
}

guint
plumb_calendar_locate (GTimeZone *zone, double seconds)
{
  return get_week_second (seconds + get_offset (zone, seconds));
}

/* Finding an offset is a linear search, so it is done row by row only in a week in which the clocks
 * were changed. */
guint *
plumb_calendar_locate_rows (const PlumbTable *table, GTimeZone *zone)
{
  const guint week_rows = CLAMP (PLUMB_WEEK_SECONDS / table->step_seconds, 1, table->n_rows + 1);
  guint *week_seconds = g_new (guint, table->n_rows);

  for (guint first = 0; first < table->n_rows; first += week_rows)
    {
      guint end = MIN (first + week_rows, table->n_rows);
      int offset = get_offset (zone, plumb_table_get_time (table, first));
      gboolean is_even = offset == get_offset (zone, plumb_table_get_time (table, end - 1));

      for (guint row = first; row < end; row++)
        {
          double seconds = plumb_table_get_time (table, row);

          week_seconds[row] =
              is_even ? get_week_second (seconds + offset) : plumb_calendar_locate (zone, seconds);
        }
    }

  return week_seconds;
}

gboolean
plumb_calendar_term_covers (const PlumbCalendarTerm *self, guint week_second, guint slack_seconds)
{
  for (guint day = 0; day < 7; day++)
    {
      guint start = day * PLUMB_DAY_SECONDS + self->start_seconds;
      guint elapsed =
          (PLUMB_WEEK_SECONDS + week_second + slack_seconds - start) % PLUMB_WEEK_SECONDS;

      if ((self->weekdays >> day & 1) && elapsed < self->length_seconds + 2 * slack_seconds)
        return TRUE;
    }

  return FALSE;
}

static char *
format_moment (guint week_second, const char *format)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (FIRST_MONDAY_SECONDS + week_second);

  return g_date_time_format (time, format);
}

/* Three or more days in a row are written as a range. */
static char *
format_weekdays (guint weekdays)
{
  GString *text = g_string_new (NULL);

  for (guint day = 0; day < 7; day++)
    {
      gboolean follows = weekdays << 1 >> day & 1,
               follows_two = follows && weekdays << 2 >> day & 1;
      g_autofree char *name = NULL;

      if (!(weekdays >> day & 1) || (follows && weekdays >> (day + 1) & 1))
        continue;

      name = format_moment (day * PLUMB_DAY_SECONDS, "%a");
      g_string_append_printf (text, "%s%s", text->len == 0 ? "" : follows_two ? "–" : ", ", name);
    }

  return g_string_free (text, FALSE);
}

char *
plumb_calendar_term_to_string (const PlumbCalendarTerm *self)
{
  const guint end_seconds = self->start_seconds + self->length_seconds;
  g_autofree char *start = format_moment (self->start_seconds, "%H:%M");
  g_autofree char *end = format_moment (end_seconds, "%H:%M");
  g_autofree char *days = format_weekdays (self->weekdays);

  if (self->start_seconds == 0 && self->length_seconds == PLUMB_DAY_SECONDS)
    return g_steal_pointer (&days);
  if (self->weekdays != PLUMB_EVERY_DAY)
    return g_strdup_printf ("%s %s–%s", days, start, end);

  /* Translators: two times of day, as in “daily 02:00–04:00”. */
  return g_strdup_printf (_ ("daily %s–%s"), start, end);
}
