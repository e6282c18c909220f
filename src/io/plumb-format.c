/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-format.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <math.h>
#include <time.h>

#include "base/plumb-error.h"
#include "io/plumb-decimal.h"
#include "io/plumb-unit.h"

#define NO_VALUE "—"
#define MAX_TIME_SECONDS 253402300799.0
#define MAX_SHORT_DECIMALS 9
#define MAX_SHORT_DIGITS 1e15

static const struct
{
  const char *name;
  double seconds;
} duration_units[] = {
  { "ms", 1e-3 }, { "min", 60 }, { "sec", 1 },   { "s", 1 },
  { "m", 60 },    { "h", 3600 }, { "d", 86400 }, { "w", 604800 },
};

/* Three digits, or all of a whole number's. */
static char *
format_digits (double value)
{
  double size = fabs (value);
  int n_decimals = size == 0 ? 0 : CLAMP (2 - (int) floor (log10 (size)), 0, 6);
  char *text;
  gsize length;

  if (size != 0 && (size < 1e-4 || size >= 1e6))
    return g_strdup_printf ("%.3g", value);

  text = g_strdup_printf ("%.*f", n_decimals, size == 0 ? 0 : value);
  length = strlen (text);
  if (n_decimals > 0)
    {
      while (text[length - 1] == '0')
        text[--length] = '\0';
      if (g_str_has_suffix (text, nl_langinfo (RADIXCHAR)))
        text[length - strlen (nl_langinfo (RADIXCHAR))] = '\0';
    }

  return text;
}

/* Brings @value below 1000 and returns the prefix for that, if there is one. */
static const char *
scale_down (double *value, gboolean is_binary)
{
  static const char *const decimal[] = { "", "k", "M", "G", "T", "P" };
  static const char *const binary[] = { "", "Ki", "Mi", "Gi", "Ti", "Pi" };
  double scaled = *value;

  for (gsize i = 0; i < G_N_ELEMENTS (decimal); i++)
    {
      if (fabs (scaled) < 999.5)
        {
          *value = scaled;
          return is_binary ? binary[i] : decimal[i];
        }
      scaled /= is_binary ? 1024 : 1000;
    }

  return "";
}

static char *
join (double value, const char *first, const char *second, const char *third)
{
  g_autofree char *digits = format_digits (value);

  return g_strconcat (digits, first, second, third, NULL);
}

static char *
format_short_time (double seconds)
{
  double size = fabs (seconds);

  if (size >= 0.9995 || size == 0)
    return join (seconds, " ", "s", "");
  if (size >= 0.9995e-3)
    return join (seconds * 1e3, " ", "ms", "");

  return size >= 0.9995e-6 ? join (seconds * 1e6, " ", "µs", "")
                           : join (seconds * 1e9, " ", "ns", "");
}

char *
plumb_format_value (double value, const char *unit)
{
  static const char *const bytes[] = { "B", "B/s", NULL };
  static const char *const metric[] = { "b", "b/s", "Hz", "W", "Wh", "J", "V", "A", NULL };
  PlumbUnit multiple = { 0 };
  const char *prefix;

  if (!isfinite (value))
    return g_strdup (NO_VALUE);

  if (unit == NULL)
    unit = "";
  if (plumb_unit_parse_multiple (unit, &multiple))
    {
      value *= multiple.factor * pow (10, multiple.power);
      unit = multiple.base;
    }
  if (g_str_equal (unit, "%"))
    /* Translators: what follows the number in a percentage, with a space if one belongs there. */
    return join (value, C_ ("percent sign", "%"), "", "");
  if (g_str_equal (unit, "s"))
    return fabs (value) < 120 ? format_short_time (value) : plumb_format_duration (value);

  prefix = scale_down (&value, g_strv_contains (bytes, unit) && multiple.power == 0);
  if (g_strv_contains (bytes, unit) || g_strv_contains (metric, unit))
    return join (value, " ", prefix, unit);

  return join (value, prefix, *unit == '\0' || *unit == '/' ? "" : " ", unit);
}

char *
plumb_format_duration (double seconds)
{
  /* Translators: the units of a duration: days, hours, minutes and seconds. */
  const char *names[] = { C_ ("duration", "d"), C_ ("duration", "h"), C_ ("duration", "min"),
                          C_ ("duration", "s") };
  static const double lengths[] = { 86400, 3600, 60, 1 };
  const char *sign = seconds < 0 ? "-" : "";
  double size = fabs (seconds);
  double large, small;
  gsize i = 0;

  if (!isfinite (seconds))
    return g_strdup (NO_VALUE);
  if (size < 59.95 || size >= MAX_TIME_SECONDS)
    return format_short_time (seconds);

  while (i < 2 && size < lengths[i] - lengths[i + 2] / 2)
    i++;

  size = round (size / lengths[i + 1]) * lengths[i + 1];
  large = floor (size / lengths[i]);
  small = (size - large * lengths[i]) / lengths[i + 1];

  return small == 0
             ? g_strdup_printf ("%s%.0f %s", sign, large, names[i])
             : g_strdup_printf ("%s%.0f %s %.0f %s", sign, large, names[i], small, names[i + 1]);
}

static char *
format_local_time (double seconds, const char *format)
{
  g_autoptr (GDateTime) time = NULL;

  if (fabs (seconds) < MAX_TIME_SECONDS)
    time = g_date_time_new_from_unix_local ((gint64) floor (seconds));

  return time != NULL ? g_date_time_format (time, format) : g_strdup (NO_VALUE);
}

char *
plumb_format_time (double seconds)
{
  return format_local_time (seconds, "%Y-%m-%d %H:%M:%S %Z");
}

char *
plumb_format_clock (double seconds)
{
  return format_local_time (seconds, "%Y-%m-%d %H:%M:%S");
}

char *
plumb_format_rfc3339 (double seconds)
{
  double whole = floor (seconds);
  int fraction, n_decimals = 6;
  struct tm parts;
  time_t instant;

  if (!(fabs (seconds) < MAX_TIME_SECONDS))
    return g_strdup ("");

  fraction = (int) lrint ((seconds - whole) * G_USEC_PER_SEC);
  instant = (time_t) whole + fraction / G_USEC_PER_SEC;
  fraction %= G_USEC_PER_SEC;
  gmtime_r (&instant, &parts);

  for (; n_decimals > 0 && fraction % 1000 == 0; n_decimals -= 3)
    fraction /= 1000;

  return g_strdup_printf ("%04d-%02d-%02dT%02d:%02d:%02d%s%.*dZ", parts.tm_year + 1900,
                          parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min,
                          parts.tm_sec, n_decimals > 0 ? "." : "", n_decimals, fraction);
}

/* Most measurements have few decimals, and printf takes thirty times as long to find them. This
 * writes backwards from @end, and returns NULL for any other number. */
static const char *
format_short (char *end, double value)
{
  double size = fabs (value);

  for (int n_decimals = 0; n_decimals <= MAX_SHORT_DECIMALS; n_decimals++)
    {
      double scaled = size * plumb_powers_of_ten[n_decimals];
      char *start = end;
      gint64 digits;

      if (scaled >= MAX_SHORT_DIGITS)
        break;

      digits = llrint (scaled);
      if (digits / plumb_powers_of_ten[n_decimals] != size)
        continue;

      *--start = '\0';
      for (int i = 0; digits > 0 || i <= n_decimals; i++, digits /= 10)
        {
          if (i == n_decimals && i > 0)
            *--start = '.';
          *--start = (char) ('0' + digits % 10);
        }
      if (value < 0)
        *--start = '-';

      return start;
    }

  return NULL;
}

const char *
plumb_format_exact (char buffer[PLUMB_FORMAT_EXACT_BYTES], double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  const char *text = format_short (buffer + PLUMB_FORMAT_EXACT_BYTES, value);

  for (gsize i = 0; text == NULL && i < G_N_ELEMENTS (formats); i++)
    {
      g_ascii_formatd (buffer, PLUMB_FORMAT_EXACT_BYTES, formats[i], value);
      if (g_ascii_strtod (buffer, NULL) == value)
        break;
    }

  return text != NULL ? text : buffer;
}

gboolean
plumb_duration_parse (const char *text, double *seconds, GError **error)
{
  const char *at = text;

  for (*seconds = 0; g_ascii_isdigit (*at); at += strspn (at, " "))
    {
      gboolean is_first = at == text;
      char *end;
      double count = g_strtod (at, &end);
      double scale = is_first && *end == '\0' ? 1 : NAN;

      at = end + strspn (end, " ");
      for (gsize i = 0; isnan (scale) && i < G_N_ELEMENTS (duration_units); i++)
        if (g_str_has_prefix (at, duration_units[i].name))
          {
            scale = duration_units[i].seconds;
            at += strlen (duration_units[i].name);
          }

      *seconds += count * scale;
    }

  if (at != text && *at == '\0' && isfinite (*seconds))
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("“%s” is not a duration such as 15s, 5m, 2h or 7d"), text);
  return FALSE;
}
