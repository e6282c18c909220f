/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a metric measures, and in which unit. Where the data does not say, its name may. */

#include "config.h"

#include "metrics/capacity/plan/plumb-quantity.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-unit.h"
#include "metrics/series/plumb-percentage.h"

#define BITS_PER_BYTE 8

/* The spelling of the unit that ends a name such as “used_mb” or “sent_bytes_per_second”. */
static const char *
find_unit_ending (const char *name)
{
  static const char *const endings[][2] = {
    { "_bits", "b" },    { "_bps", "b/s" },     { "_kbps", "kb/s" },   { "_mbps", "Mb/s" },
    { "_gbps", "Gb/s" }, { "_bytes", "B" },     { "_kb", "kB" },       { "_mb", "MB" },
    { "_gb", "GB" },     { "_tb", "TB" },       { "_kib", "KiB" },     { "_mib", "MiB" },
    { "_gib", "GiB" },   { "_tib", "TiB" },     { "_ms", "ms" },       { "_milliseconds", "ms" },
    { "_rps", "rps" },   { "_qps", "rps" },     { "_per_min", "rpm" }, { "_per_minute", "rpm" },
    { "_rpm", "rpm" },   { "_cores", "cores" },
  };
  g_autoptr (GString) stem = g_string_new_len (name, (gssize) strcspn (name, "{"));
  gboolean is_per_second;

  g_strdelimit (g_string_ascii_down (stem)->str, " .-", '_');
  g_string_replace (stem, "/", "_per_", 0);
  g_string_replace (stem, "_per_second", "_per_s", 0);
  g_string_replace (stem, "_per_sec", "_per_s", 0);
  is_per_second = g_str_has_suffix (stem->str, "_per_s");
  if (is_per_second)
    g_string_truncate (stem, stem->len - strlen ("_per_s"));

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (stem->str, endings[i][0]))
      return endings[i][1];

  return is_per_second ? "rps" : "";
}

static gboolean
is_unit (const char *spelling)
{
  PlumbUnit unit;

  return plumb_unit_parse (spelling, strlen (spelling), &unit) && unit.base != NULL;
}

/* The unit of the metric's values, which a name such as “Memory (MiB)” may give, or NULL. */
static const char *
spell_unit (const PlumbMetric *metric)
{
  const char *open = strrchr (metric->name, g_str_has_suffix (metric->name, "]") ? '[' : '(');
  const char *spelling = metric->unit != NULL ? metric->unit : find_unit_ending (metric->name);
  g_autofree char *bracketed = NULL;
  PlumbUnit unit;

  if (is_unit (spelling))
    return spelling;
  if (open == NULL || strlen (open) <= 2 || !plumb_unit_parse (open + 1, strlen (open) - 2, &unit))
    return NULL;

  bracketed = g_strndup (open + 1, strlen (open) - 2);

  return g_intern_string (bracketed);
}

static PlumbUnit
find_unit (const PlumbMetric *metric)
{
  const char *spelling = spell_unit (metric);
  PlumbUnit unit;

  if (spelling != NULL && plumb_unit_parse (spelling, strlen (spelling), &unit))
    return unit;

  if (plumb_metric_is_named_percentage (metric))
    return (PlumbUnit){ "%", 1 };

  /* Milli-somethings or minutes: nothing converts to that. */
  return (PlumbUnit){ NULL, g_str_has_suffix (metric->name, "(m)") ? NAN : 1 };
}

static gboolean
is_data (const char *unit)
{
  return g_ascii_tolower (*unit) == 'b';
}

/* The seconds over which @unit counts things, or NaN if it is no such rate. */
static double
get_counting_seconds (const char *unit)
{
  static const char *const per_second[] = { "rps", "qps", "ops", "iops", "IOPS", "cores", NULL };
  static const char *const per_minute[] = { "rpm", "req/m", "ops/m", "req/min", NULL };

  if (g_strv_contains (per_minute, unit))
    return 60;

  return g_strv_contains (per_second, unit) || (g_str_has_suffix (unit, "/s") && !is_data (unit))
             ? 1
             : NAN;
}

/* By what to multiply an amount in @from to have it in @to; NaN if they measure different things.
 * People say “100 MB” of a rate too, and “/s” may count bytes. */
static double
get_conversion (const char *from, const char *to)
{
  if (g_str_equal (from, to) || (*from == 'B' && g_str_equal (to, "/s")))
    return 1;
  if (is_data (from) && is_data (to))
    return (*from == 'B' ? BITS_PER_BYTE : 1.0) / (*to == 'B' ? BITS_PER_BYTE : 1.0);

  return get_counting_seconds (to) / get_counting_seconds (from);
}

static gboolean
convert (const PlumbMetric *metric, const char *typed_unit, double *value)
{
  PlumbUnit unit = find_unit (metric);

  if (g_str_equal (typed_unit, "%")
      && (g_strcmp0 (metric->unit, "s/s") == 0 || g_strcmp0 (metric->unit, "cores") == 0))
    *value /= 100;
  else if (g_str_equal (typed_unit, "%") && unit.base == NULL)
    return metric->max > 1;
  /* The values may as well be in megabytes or milliseconds. */
  else if (unit.base == NULL && unit.factor == 1 && unit.power == 0
           && (is_data (typed_unit) || g_str_equal (typed_unit, "s")))
    return FALSE;
  else
    *value *= (unit.base != NULL ? get_conversion (typed_unit, unit.base) : 1) / unit.factor
              / pow (10, unit.power);

  return !isnan (*value);
}

const char *
plumb_metric_get_unit (const PlumbMetric *metric)
{
  const char *spelling = spell_unit (metric);

  /* Seconds of processor time a second are what planners call cores. */
  if (g_strcmp0 (metric->unit, "s/s") == 0 && strcasestr (metric->name, "cpu") != NULL)
    return "cores";

  /* A name such as “requests_per_second” says all that “rps” would. */
  return metric->unit != NULL || spelling == NULL || !is_unit (spelling)
                 || g_str_has_prefix (spelling, "rp")
             ? metric->unit
             : spelling;
}

gboolean
plumb_metric_read_quantity (const PlumbMetric *metric,
                            const char *text,
                            PlumbDecimalMark mark,
                            double *value,
                            GError **error)
{
  const char *unit = NULL;

  if ((mark == PLUMB_DECIMAL_UNKNOWN
       || plumb_number_parse (text, -1, mark, value, &unit) != PLUMB_CELL_NUMBER)
      && !plumb_number_parse_typed (text, value, &unit, error))
    return FALSE;

  if (unit != NULL && !convert (metric, unit, value))
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("“%s” cannot be converted to the unit of “%s”; give a plain number"), text,
                 metric->name);
  else if (*value < 0 && metric->min >= 0)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” cannot be negative"),
                 metric->name);
  else
    return TRUE;

  return FALSE;
}

gboolean
plumb_metric_parse_quantity (const PlumbMetric *metric,
                             const char *text,
                             double *value,
                             GError **error)
{
  return plumb_metric_read_quantity (metric, text, PLUMB_DECIMAL_UNKNOWN, value, error);
}
