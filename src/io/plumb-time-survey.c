/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-time-survey.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-stamp.h"

/* Read in the wrong order, a file that runs through midnight leaps by a month or a year. */
#define MAX_SMOOTH_SECONDS (12 * 3600)
#define MIN_LEAP_SECONDS (27 * 86400)

#define MAX_OFFSETS 32

/* One zone for each common rule of summer time. Only their clocks matter. */
static const char *const summer_time_zones[] = {
  "Europe/Berlin",     "Europe/London",    "Europe/Helsinki",     "America/New_York",
  "America/Chicago",   "America/Denver",   "America/Los_Angeles", "America/Halifax",
  "America/Anchorage", "America/Santiago", "Australia/Sydney",    "Australia/Adelaide",
  "Pacific/Auckland",  "Asia/Jerusalem",
};

typedef struct
{
  gsize n_matching;
  double previous_seconds;
  double longest_gap_seconds;
} Reading;

typedef struct
{
  double seconds;
  int offset_seconds;
} Offset;

struct _PlumbTimeSurvey
{
  Offset offsets[MAX_OFFSETS]; /* The first and the last time of each run with one offset. */
  guint n_offsets;
  Reading readings[PLUMB_DATE_ORDER_YMD + 1];
  gsize n_by_unit[PLUMB_EPOCH_DAYS + 1];
  char *doubtful; /* The first date that has several values. */
  gboolean needs_zone;
  gboolean needs_order;
  gboolean has_minutes;
  gboolean has_seconds;
};

PlumbTimeSurvey *
plumb_time_survey_new (void)
{
  return g_new0 (PlumbTimeSurvey, 1);
}

void
plumb_time_survey_free (PlumbTimeSurvey *self)
{
  g_free (self->doubtful);
  g_free (self);
}

static gboolean
add_readings (PlumbTimeSurvey *self, const PlumbStamp *stamp, gboolean *is_doubtful)
{
  double other = NAN;

  for (PlumbDateOrder order = PLUMB_DATE_ORDER_DMY; order <= PLUMB_DATE_ORDER_YMD; order++)
    {
      Reading *reading = &self->readings[order];
      double seconds;

      if ((stamp->orders & 1 << order) == 0 || !plumb_stamp_get_seconds (stamp, order, &seconds))
        continue;

      if (reading->n_matching++ > 0)
        reading->longest_gap_seconds =
            fmax (reading->longest_gap_seconds, fabs (seconds - reading->previous_seconds));
      *is_doubtful |= !isnan (other) && other != seconds;
      other = reading->previous_seconds = seconds;
    }

  return !isnan (other);
}

static void
add_offset (PlumbTimeSurvey *self, double seconds, int offset_seconds)
{
  const guint n = self->n_offsets;
  const gboolean continues = n >= 2 && self->offsets[n - 1].offset_seconds == offset_seconds
                             && self->offsets[n - 2].offset_seconds == offset_seconds;

  self->n_offsets += !continues && n < MAX_OFFSETS;
  self->offsets[self->n_offsets - 1] = (Offset){ seconds, offset_seconds };
}

gboolean
plumb_time_survey_add (PlumbTimeSurvey *self, const char *text, gssize length)
{
  gboolean is_doubtful = FALSE;
  PlumbStamp stamp;
  double seconds;

  if (!plumb_stamp_scan (&stamp, text, length))
    return FALSE;

  if (stamp.is_number)
    {
      PlumbEpochUnit unit = plumb_stamp_guess_epoch_unit (stamp.number);

      self->n_by_unit[unit]++;
      self->needs_zone |= unit == PLUMB_EPOCH_DAYS;
      return unit != PLUMB_EPOCH_UNKNOWN;
    }

  if (stamp.is_settled ? !plumb_stamp_get_seconds (&stamp, PLUMB_DATE_ORDER_YMD, &seconds)
                       : !add_readings (self, &stamp, &is_doubtful))
    return FALSE;

  if (stamp.is_settled && stamp.has_zone)
    add_offset (self, seconds, stamp.offset_seconds);
  if (is_doubtful && self->doubtful == NULL)
    self->doubtful = length < 0 ? g_strdup (text) : g_strndup (text, length);
  self->needs_order |= !stamp.is_settled;
  self->needs_zone |= !stamp.has_zone;
  self->has_minutes |= stamp.has_clock;
  self->has_seconds |= stamp.has_seconds;

  return TRUE;
}

static gboolean
is_beaten (const PlumbTimeSurvey *self, const Reading *reading)
{
  for (PlumbDateOrder order = PLUMB_DATE_ORDER_DMY; order <= PLUMB_DATE_ORDER_YMD; order++)
    {
      const Reading *rival = &self->readings[order];

      if (rival->n_matching > reading->n_matching
          || (rival->n_matching == reading->n_matching
              && rival->longest_gap_seconds <= MAX_SMOOTH_SECONDS
              && reading->longest_gap_seconds >= MIN_LEAP_SECONDS))
        return TRUE;
    }

  return FALSE;
}

static gboolean
decide_order (const PlumbTimeSurvey *self,
              PlumbDateOrder convention,
              PlumbDateOrder *chosen,
              GError **error)
{
  PlumbDateOrder last = PLUMB_DATE_ORDER_UNKNOWN;
  guint n_left = 0;

  for (PlumbDateOrder order = PLUMB_DATE_ORDER_DMY; order <= PLUMB_DATE_ORDER_YMD; order++)
    if (!is_beaten (self, &self->readings[order]))
      {
        last = order;
        n_left++;
      }

  if (convention != PLUMB_DATE_ORDER_UNKNOWN && !is_beaten (self, &self->readings[convention]))
    *chosen = convention;
  else if (n_left == 1)
    *chosen = last;
  else if (self->doubtful != NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS,
                   _ ("The order of day and month in “%s” is unclear"), self->doubtful);
      return plumb_error_add_option (error, "date-order", NULL);
    }

  return TRUE;
}

gboolean
plumb_time_survey_decide (const PlumbTimeSurvey *self,
                          PlumbDateOrder convention,
                          PlumbTimeFormat *format,
                          GError **error)
{
  if (format->epoch_unit == PLUMB_EPOCH_UNKNOWN)
    for (PlumbEpochUnit unit = PLUMB_EPOCH_SECONDS; unit <= PLUMB_EPOCH_DAYS; unit++)
      if (self->n_by_unit[unit] > self->n_by_unit[format->epoch_unit])
        format->epoch_unit = unit;

  return !self->needs_order || format->date_order != PLUMB_DATE_ORDER_UNKNOWN
         || decide_order (self, convention, &format->date_order, error);
}

gboolean
plumb_time_survey_needs_zone (const PlumbTimeSurvey *self)
{
  return self->needs_zone;
}

gboolean
plumb_time_survey_needs_order (const PlumbTimeSurvey *self)
{
  return self->needs_order;
}

gboolean
plumb_time_survey_lacks_seconds (const PlumbTimeSurvey *self)
{
  return self->has_minutes && !self->has_seconds;
}

gboolean
plumb_time_survey_names_offsets (const PlumbTimeSurvey *self)
{
  return self->n_offsets > 0;
}

static gboolean
has_offsets (const PlumbTimeSurvey *self, GTimeZone *zone)
{
  for (const Offset *offset = self->offsets; offset < self->offsets + self->n_offsets; offset++)
    if (g_time_zone_get_offset (
            zone, g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, (gint64) offset->seconds))
        != offset->offset_seconds)
      return FALSE;

  return TRUE;
}

GTimeZone *
plumb_time_survey_guess_zone (const PlumbTimeSurvey *self)
{
  const int last = self->n_offsets > 0 ? self->offsets[self->n_offsets - 1].offset_seconds : 0;
  g_autoptr (GTimeZone) fixed = g_time_zone_new_offset (last);

  if (has_offsets (self, fixed))
    return last != 0 ? g_steal_pointer (&fixed) : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (summer_time_zones); i++)
    {
      g_autoptr (GTimeZone) zone = g_time_zone_new_identifier (summer_time_zones[i]);

      if (zone != NULL && has_offsets (self, zone))
        return g_steal_pointer (&zone);
    }

  return g_steal_pointer (&fixed);
}
