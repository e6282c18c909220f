/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-plan-parse.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "io/plumb-number.h"
#include "metrics/capacity/plan/plumb-quantity.h"

#define MAX_WHOLE 1e18
#define MAX_GROWTH_PERCENT 1000

/* Cuts the first of @suffixes that @text ends with, and any blanks around it. */
static gboolean
cut_suffix (char *text, const char *const *suffixes, guint *index)
{
  g_strstrip (text);
  for (guint i = 0; suffixes[i] != NULL; i++)
    {
      gsize length = strlen (text), suffix_length = strlen (suffixes[i]);

      if (length >= suffix_length
          && g_ascii_strcasecmp (text + length - suffix_length, suffixes[i]) == 0)
        {
          text[length - suffix_length] = '\0';
          g_strchomp (text);
          if (index != NULL)
            *index = i;
          return TRUE;
        }
    }

  return FALSE;
}

static gboolean
cut_multiple_sign (char *text)
{
  return cut_suffix (text, (const char *[]){ "x", "×", NULL }, NULL);
}

static gboolean
cut_growth_sign (char *text)
{
  return cut_suffix (text, (const char *[]){ "/month", "/mo", "a month", "per month", NULL }, NULL);
}

/* A number with no unit but perhaps a percent sign. */
static gboolean
parse_plain (const char *text, double *value, gboolean *is_percent)
{
  const char *unit = NULL;

  if (!plumb_number_parse_typed (text, value, &unit, NULL))
    return FALSE;

  *is_percent = g_strcmp0 (unit, "%") == 0;

  return unit == NULL || *is_percent;
}

static gboolean
parse_multiple (const char *text, double *amount, GError **error)
{
  g_autofree char *number = g_strdup (text);
  gboolean is_percent;

  cut_multiple_sign (number);
  if (parse_plain (number, amount, &is_percent) && *amount >= 0)
    {
      *amount /= is_percent ? 100 : 1;
      return TRUE;
    }

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not a multiple such as 3x"),
               text);
  return FALSE;
}

static gboolean
parse_growth (const char *text, double *amount, GError **error)
{
  g_autofree char *number = g_strdup (text);
  gboolean is_percent;

  cut_growth_sign (number);
  if (parse_plain (number, amount, &is_percent) && *amount > -100 && *amount <= MAX_GROWTH_PERCENT)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("“%s” is not a growth between −100%% and %d%% a month"), text,
               MAX_GROWTH_PERCENT);
  return FALSE;
}

gboolean
plumb_forecast_parse_amount (PlumbForecast *forecast,
                             const PlumbMetric *metric,
                             const char *text,
                             GError **error)
{
  double amount;
  gboolean is_parsed;

  if (forecast->kind == PLUMB_FORECAST_MULTIPLE)
    is_parsed = parse_multiple (text, &amount, error);
  else if (forecast->kind == PLUMB_FORECAST_GROWTH)
    is_parsed = parse_growth (text, &amount, error);
  else
    is_parsed = plumb_metric_parse_quantity (metric, text, &amount, error);

  if (is_parsed)
    forecast->amount = amount;

  return is_parsed;
}

gboolean
plumb_forecast_parse (PlumbForecast *forecast,
                      const PlumbMetric *metric,
                      const char *text,
                      GError **error)
{
  g_autofree char *rest = g_strdup (text);
  PlumbForecast parsed = { PLUMB_FORECAST_VALUE, 0, forecast->peak, NULL };
  guint peak;

  if (cut_suffix (rest, plumb_peak_names, &peak))
    parsed.peak = peak;

  if (strchr (text, '\n') != NULL)
    parsed.kind = PLUMB_FORECAST_TABLE;
  else if (g_ascii_strcasecmp (rest, plumb_forecast_kind_names[PLUMB_FORECAST_TREND]) == 0)
    parsed.kind = PLUMB_FORECAST_TREND;
  else if (*rest == '\0' && *text != '\0')
    parsed = (PlumbForecast){ PLUMB_FORECAST_MULTIPLE, 1, parsed.peak, NULL };
  else if (cut_growth_sign (rest))
    parsed.kind = PLUMB_FORECAST_GROWTH;
  else if (cut_multiple_sign (rest))
    parsed.kind = PLUMB_FORECAST_MULTIPLE;

  if (parsed.kind == PLUMB_FORECAST_TABLE)
    {
      parsed.dates = plumb_forecast_parse_dates (metric, text, error);
      if (parsed.dates == NULL)
        return FALSE;
    }
  else if (parsed.kind != PLUMB_FORECAST_TREND && parsed.amount == 0
           && !plumb_forecast_parse_amount (&parsed, metric, rest, error))
    {
      return FALSE;
    }

  plumb_forecast_clear (forecast);
  *forecast = parsed;

  return TRUE;
}

static gboolean
parse_positive (const PlumbMetric *metric, const char *text, double *value, GError **error)
{
  double parsed;

  if (!plumb_metric_parse_quantity (metric, text, &parsed, error))
    return FALSE;

  if (parsed <= 0)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not above zero"), text);
      return FALSE;
    }

  if (parsed < 1 / PLUMB_MAX_FORECAST_VALUE || parsed > PLUMB_MAX_FORECAST_VALUE)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not between %g and %g"),
                   text, 1 / PLUMB_MAX_FORECAST_VALUE, PLUMB_MAX_FORECAST_VALUE);
      return FALSE;
    }

  *value = parsed;

  return TRUE;
}

gboolean
plumb_limit_parse_capacity (PlumbLimit *limit,
                            const PlumbMetric *metric,
                            const char *text,
                            GError **error)
{
  return parse_positive (metric, text, &limit->capacity, error);
}

gboolean
plumb_limit_parse_target (PlumbLimit *limit, const char *text, GError **error)
{
  gboolean is_percent;
  double value;

  if (!parse_plain (text, &value, &is_percent) || value <= 0 || value > 100)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” is not a target above 0%% and up to 100%%"), text);
      return FALSE;
    }

  /* Nobody aims at 0.7%. */
  limit->target = is_percent || value > 1 ? value / 100 : value;

  return TRUE;
}

gboolean
plumb_limit_parse_unit (PlumbLimit *limit,
                        const PlumbMetric *metric,
                        const char *text,
                        GError **error)
{
  g_autofree char *size = g_strstrip (g_strdup (text));
  char *blank = strrchr (size, ' ');
  const char *unit = NULL, *name = NULL;
  double value = 0;

  /* The last word is a name unless it is a unit of measure; cores are both. */
  if (blank != NULL
      && (!plumb_number_parse_typed (size, &value, &unit, NULL) || g_strcmp0 (unit, "cores") == 0))
    {
      *blank = '\0';
      name = blank + 1;
    }

  value = 0;
  if (*size != '\0' && !parse_positive (metric, size, &value, error))
    return FALSE;

  limit->unit_size = value;
  g_free (limit->unit_name);
  limit->unit_name = g_strdup (name);

  return TRUE;
}

char *
plumb_format_for_entry (double value, const PlumbMetric *metric)
{
  g_autofree char *rounded = metric != NULL ? plumb_format_value (value, metric->unit) : NULL;
  double read_back;

  if (rounded != NULL && plumb_metric_parse_quantity (metric, rounded, &read_back, NULL)
      && read_back == value)
    return g_steal_pointer (&rounded);

  return g_strdup_printf (value == round (value) && fabs (value) < MAX_WHOLE ? "%.0f" : "%.10g",
                          value);
}
