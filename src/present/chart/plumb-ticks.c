/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Numbers step by 1, 2 or 5 times a power of ten, in the multiple of their unit that is shown.
 * Times step on the wall clock, so that ticks stay at midnight across a change to summer time. */

#include "config.h"

#include "present/chart/plumb-ticks.h"

#include "io/plumb-time.h"
#include "io/plumb-unit.h"

#include <glib/gi18n.h>
#include <math.h>

#define HOUR_SECONDS 3600
#define DAY_SECONDS 86400
#define MONTH_SECONDS (30.436875 * DAY_SECONDS)
#define FIRST_MONDAY_SECONDS (4 * DAY_SECONDS)
#define MIN_TIME_SECONDS (-6e10)
#define MAX_TIME_SECONDS 2e11
#define MAX_PREFIXED_DECIMALS 4

typedef struct
{
  double factor;
  const char *prefix;
} Multiple;

static double
round_step_up (double step)
{
  double power = pow (10, floor (log10 (step)));
  double digit = step / power * (1 - 1e-9);

  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static int
count_decimals (double step)
{
  return MAX (0, -(int) floor (log10 (step) + 1e-9));
}

static Multiple
choose_multiple (double size, const char *unit)
{
  static const char *const decimal[] = { "", "k", "M", "G", "T", "P" };
  static const char *const binary[] = { "", "Ki", "Mi", "Gi", "Ti", "Pi" };
  static const char *const small[] = { "", "m", "µ", "n" };
  gboolean is_binary = g_str_equal (unit, "B") || g_str_equal (unit, "B/s");
  double base = is_binary ? 1024 : 1000;
  int power = (int) floor (log (size) / log (base));
  PlumbUnit own;

  if (plumb_unit_parse_multiple (unit, &own))
    return (Multiple){ 1, "" };
  if (g_str_equal (unit, "s"))
    return (Multiple){ pow (base, CLAMP (power, -3, 0)), small[-CLAMP (power, -3, 0)] };

  power = g_str_equal (unit, "%") ? 0 : CLAMP (power, 0, 5);
  return (Multiple){ pow (base, power), is_binary ? binary[power] : decimal[power] };
}

gboolean
plumb_ticks_show_unit (const char *unit)
{
  return unit == NULL || g_utf8_strlen (unit, -1) <= 3;
}

static void
label_number (PlumbTick *tick, double step, Multiple multiple, const char *unit)
{
  double value = tick->value / multiple.factor;
  gboolean is_spaced = g_unichar_isalpha (g_utf8_get_char (unit));
  char digits[32];

  if (value == 0)
    g_strlcpy (digits, "0", sizeof digits);
  else if (fabs (value) < 1e-5 || fabs (value) >= 1e17)
    g_snprintf (digits, sizeof digits, "%.*g", MIN (count_decimals (step / fabs (value)) + 1, 15),
                fabs (value));
  else
    g_snprintf (digits, sizeof digits, "%.*f", count_decimals (step), fabs (value));

  g_snprintf (tick->label, sizeof tick->label, "%s%s%s%s%s", value < 0 ? "−" : "", digits,
              is_spaced ? " " : "", value == 0 ? "" : multiple.prefix, unit);
}

void
plumb_ticks_choose_numbers (PlumbTicks *self, PlumbRange range, const char *unit, double n_steps)
{
  double least_step = (range.to - range.from) / CLAMP (n_steps, 1, PLUMB_MAX_TICKS - 1);
  const char *shown_unit = unit != NULL && plumb_ticks_show_unit (unit) ? unit : "";
  Multiple multiple;
  double step, first;

  self->length = 0;
  if (!isnormal (least_step) || least_step < 0)
    return;

  multiple = choose_multiple (fmax (fabs (range.from), fabs (range.to)), shown_unit);
  if (count_decimals (least_step / multiple.factor) > MAX_PREFIXED_DECIMALS)
    multiple = (Multiple){ 1, "" };

  step = round_step_up (least_step / multiple.factor);
  first = ceil (range.from / multiple.factor / step - 1e-9);
  while (self->length < PLUMB_MAX_TICKS
         && first + self->length <= range.to / multiple.factor / step + 1e-9)
    {
      PlumbTick *tick = &self->ticks[self->length];

      *tick = (PlumbTick){ (first + self->length++) * step * multiple.factor };
      label_number (tick, step, multiple, shown_unit);
    }
}

static double
choose_time_step (double least_seconds)
{
  static const double steps[] = {
    1,
    2,
    5,
    10,
    15,
    30,
    60,
    120,
    300,
    600,
    900,
    1800,
    HOUR_SECONDS,
    2 * HOUR_SECONDS,
    3 * HOUR_SECONDS,
    6 * HOUR_SECONDS,
    12 * HOUR_SECONDS,
    DAY_SECONDS,
    2 * DAY_SECONDS,
    7 * DAY_SECONDS,
    14 * DAY_SECONDS,
    MONTH_SECONDS,
    2 * MONTH_SECONDS,
    3 * MONTH_SECONDS,
    6 * MONTH_SECONDS,
    12 * MONTH_SECONDS,
  };

  if (least_seconds < 1)
    return round_step_up (fmax (least_seconds, 1e-3));

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    if (steps[i] >= least_seconds)
      return steps[i];

  return round_step_up (least_seconds / (12 * MONTH_SECONDS)) * 12 * MONTH_SECONDS;
}

/* The wall clock's reading at the @index-th step since 1970, as if its zone were UTC. */
static double
get_wall_seconds (double step, double index)
{
  g_autoptr (GDateTime) date = NULL;
  double month;

  if (step < MONTH_SECONDS)
    return index * step + (step >= 7 * DAY_SECONDS ? FIRST_MONDAY_SECONDS : 0);

  month = index * round (step / MONTH_SECONDS);
  date = g_date_time_new_utc (1970 + (int) floor (month / 12),
                              1 + (int) (month - 12 * floor (month / 12)), 1, 0, 0, 0);

  return date != NULL ? (double) g_date_time_to_unix (date) : copysign (INFINITY, index);
}

static void
label_time (PlumbTick *tick, GTimeZone *zone, double step)
{
  int interval =
      g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, (gint64) floor (tick->value));
  double wall_seconds = tick->value + g_time_zone_get_offset (zone, interval);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc ((gint64) floor (wall_seconds + 1e-4));
  /* Translators: formats of g_date_time_format() for a chart's axis: “5 Mar”, “5 Mar 2024”. */
  const char *day = _ ("%-d %b"), *date = _ ("%-d %b %Y");
  const char *format = step < 60                   ? "%H:%M:%S"
                       : step < DAY_SECONDS        ? "%H:%M"
                       : step < MONTH_SECONDS      ? day
                       : step < 12 * MONTH_SECONDS ? "%Ob"
                                                   : "%Y";
  g_autofree char *label = g_date_time_format (time, format);
  g_autofree char *context = g_date_time_format (time, step < DAY_SECONDS ? date : "%Y");
  char fraction[16] = "0";

  if (step < 1)
    g_snprintf (fraction, sizeof fraction, "%.*f", count_decimals (step),
                fmax (0, wall_seconds - floor (wall_seconds + 1e-4)));

  g_snprintf (tick->label, sizeof tick->label, "%s%s", label, fraction + 1);
  if (step < DAY_SECONDS)
    g_snprintf (tick->context, sizeof tick->context, "%s %s", context,
                g_time_zone_get_abbreviation (zone, interval));
  else
    g_strlcpy (tick->context, step < 12 * MONTH_SECONDS ? context : "", sizeof tick->context);
}

static int
get_offset_seconds (GTimeZone *zone, double seconds)
{
  return g_time_zone_get_offset (
      zone, g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, (gint64) floor (seconds)));
}

void
plumb_ticks_choose_times (PlumbTicks *self, PlumbRange range, GTimeZone *zone, double n_steps)
{
  double step, first;

  if (!(range.from > MIN_TIME_SECONDS && range.to < MAX_TIME_SECONDS))
    {
      plumb_ticks_choose_numbers (self, range, NULL, n_steps);
      return;
    }

  step = choose_time_step ((range.to - range.from) / CLAMP (n_steps, 1, PLUMB_MAX_TICKS - 1));
  first = floor ((range.from + (step > HOUR_SECONDS ? get_offset_seconds (zone, range.from) : 0))
                 / step)
          - 1;

  self->length = 0;
  for (guint i = 0; self->length < PLUMB_MAX_TICKS; i++)
    {
      double reading = get_wall_seconds (step, first + i);
      double seconds;

      /* Ticks of up to an hour stay evenly spaced through the hour that summer time skips or
       * repeats. */
      if (step > HOUR_SECONDS)
        seconds = isfinite (reading) ? plumb_time_from_wall_clock (zone, reading, NAN) : reading;
      else
        seconds =
            reading
            + fmod (fmod (-get_offset_seconds (zone, reading), step) + step, step) * (step >= 1);

      if (seconds > range.to)
        break;
      if (seconds < range.from)
        continue;

      self->ticks[self->length].value = seconds;
      label_time (&self->ticks[self->length++], zone, step);
    }

  for (guint i = self->length; i > 1; i--)
    if (g_str_equal (self->ticks[i - 1].context, self->ticks[i - 2].context))
      self->ticks[i - 1].context[0] = '\0';
}
