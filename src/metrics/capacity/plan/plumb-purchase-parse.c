/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-purchase-parse.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-number.h"
#include "io/plumb-unit.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"

#define DAYS_PER_MONTH (PLUMB_SECONDS_PER_MONTH / PLUMB_SECONDS_PER_DAY)

/* A currency, an amount, a currency, and the period for which it is paid. */
#define PRICE_PATTERN                                                                              \
  "^([\\p{L}\\p{Sc}]{0,3})\\s*(\\d.*?)\\s*(\\p{Sc}|(?<=\\s)\\p{L}{2,3}|[A-Z]{3}|)"                 \
  "(?:\\s*(?:/|\\sper\\s|\\san?\\s)\\s*(\\pL+))?$"

/* The longest first. The first spelling is the one for entries. */
static const struct
{
  double days;
  const char *spellings[5];
} periods[] = {
  { 12 * DAYS_PER_MONTH, { "y", "yr", "year", "years" } },
  { DAYS_PER_MONTH, { "mo", "month", "months" } },
  { 7, { "w", "week", "weeks" } },
  { 1, { "d", "day", "days" } },
  { 1.0 / 24, { "h", "hr", "hour", "hours" } },
};

/* NaN if @word is no period. */
static double
get_days (const char *word)
{
  g_autofree char *lower = g_ascii_strdown (word, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (periods); i++)
    if (g_strv_contains (periods[i].spellings, lower))
      return periods[i].days;

  return NAN;
}

/* NaN unless @text is a number without a unit, and not below zero. */
static double
parse_number (const char *text)
{
  const char *unit = NULL;
  double value;

  return plumb_number_parse_typed (text, &value, &unit, NULL) && unit == NULL && value >= 0
                 && value <= PLUMB_MAX_FORECAST_VALUE
             ? value
             : NAN;
}

/* The @n_groups parts of @text, without blanks at its ends. All are empty if it does not match. */
static GStrv
split (const char *pattern, const char *text, guint n_groups)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autofree char *stripped = g_strstrip (g_utf8_make_valid (text, -1));
  g_autoptr (GMatchInfo) match = NULL;
  gboolean matches = g_regex_match (regex, stripped, 0, &match);
  GStrv groups = g_new0 (char *, n_groups + 1);

  for (guint i = 0; i < n_groups; i++)
    groups[i] = matches && (int) i + 1 < g_match_info_get_match_count (match)
                    ? g_match_info_fetch (match, i + 1)
                    : g_strdup ("");

  return groups;
}

static gboolean
is_blank (const char *text)
{
  return text[strspn (text, " ")] == '\0';
}

gboolean
plumb_limit_parse_price (PlumbLimit *limit, const char *text, GError **error)
{
  g_auto (GStrv) parts = split (PRICE_PATTERN, text, 4);
  const char *currency = *parts[0] != '\0' ? parts[0] : parts[2];
  PlumbPrice price = { is_blank (text) ? 0 : parse_number (parts[1]), *parts[3] != '\0',
                       *currency != '\0' ? g_intern_string (currency) : NULL };
  PlumbUnit unit;

  if (price.is_monthly)
    price.amount *= DAYS_PER_MONTH / get_days (parts[3]);

  if (isnan (price.amount) || (*parts[0] != '\0' && *parts[2] != '\0')
      || plumb_unit_parse_multiple (currency, &unit))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” is not a price such as €1200 or 40 USD/month"), text);
      return FALSE;
    }

  limit->price = price.amount > 0 ? price : (PlumbPrice){ 0 };

  return TRUE;
}

gboolean
plumb_limit_parse_lead_time (PlumbLimit *limit, const char *text, GError **error)
{
  g_auto (GStrv) parts = split ("^(\\d.*?)\\s*(\\pL*)$", text, 2);
  double count = is_blank (text) ? 0 : parse_number (parts[0]);
  double days = count == 0 ? 0 : count * get_days (parts[1]);

  if (!(days <= PLUMB_MAX_HORIZON_MONTHS * DAYS_PER_MONTH))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” is not a lead time such as 10d, 6w or 3mo, of at most ten years"),
                   text);
      return FALSE;
    }

  limit->lead_days = days;

  return TRUE;
}

char *
plumb_limit_format_price (const PlumbLimit *limit)
{
  const PlumbPrice *price = &limit->price;
  g_autofree char *amount = plumb_format_for_entry (price->amount, NULL);

  if (price->amount == 0)
    return g_strdup ("");

  return g_strconcat (amount, price->currency != NULL ? " " : "",
                      price->currency != NULL ? price->currency : "",
                      price->is_monthly ? "/month" : "", NULL);
}

char *
plumb_limit_format_lead_time (const PlumbLimit *limit)
{
  g_autofree char *count = NULL;
  gsize i = 0;

  if (limit->lead_days == 0)
    return g_strdup ("");

  while (periods[i].days > 1 && fmod (limit->lead_days, periods[i].days) != 0)
    i++;
  count = plumb_format_for_entry (limit->lead_days / periods[i].days, NULL);

  return g_strconcat (count, periods[i].spellings[0], NULL);
}

/* Whether @word names the units of @limit, in the singular or the plural. */
static gboolean
names_units (const PlumbLimit *limit, gboolean is_pool, const char *word)
{
  if (limit->unit_name != NULL)
    return strlen (word) + 2 >= strlen (limit->unit_name) && *word != '\0'
           && g_str_has_prefix (limit->unit_name, word);

  return is_pool && (g_ascii_strncasecmp (word, "repli", 5) == 0 || g_str_has_prefix (word, "pod"));
}

gboolean
plumb_limit_parse_amount (PlumbLimit *limit,
                          const PlumbCapacityModel *model,
                          guint metric,
                          const char *text,
                          GError **error)
{
  g_auto (GStrv) parts = split ("^([\\d.,]+)\\s*(.*)$", text, 2);
  double count = parse_number (parts[0]);

  if (!(count > 0) || limit->unit_size == 0
      || !names_units (limit, plumb_capacity_model_get_census (model, metric) != NULL, parts[1]))
    return plumb_limit_parse_capacity (limit, &model->table->metrics[metric], text, error);

  limit->capacity = count * limit->unit_size;

  return TRUE;
}

static gboolean
parse_size (PlumbLimit *limit,
            const PlumbCapacityModel *model,
            guint metric,
            const char *text,
            GError **error)
{
  g_auto (GStrv) parts = split ("^([\\d.,]+)\\s*([x×]?)\\s*(.*)$", text, 3);
  double count = parse_number (parts[0]);

  if (!(count > 0) || *parts[1] == '\0')
    return plumb_limit_parse_amount (limit, model, metric, text, error);

  if (*parts[2] != '\0'
      && !plumb_limit_parse_capacity (limit, &model->table->metrics[metric], parts[2], error))
    return FALSE;

  limit->capacity *= count;

  return TRUE;
}

gboolean
plumb_planning_parse_capacity (PlumbPlanning *planning,
                               const PlumbCapacityModel *model,
                               guint metric,
                               const char *text,
                               GError **error)
{
  g_autoptr (PlumbLimits) limits = plumb_limits_new (planning, model);
  PlumbLimit shared = plumb_limits_get (limits, metric), own = shared;
  const char *name = model->table->metrics[metric].name;
  gboolean is_added = *text == '+';

  if (is_blank (text))
    {
      own.capacity = 0;
    }
  else if (shared.capacity == 0)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” has no limit; first give it the capacity that it has today"), name);
      return FALSE;
    }
  else if (!parse_size (&own, model, metric, text + is_added, error))
    {
      return FALSE;
    }

  plumb_scenario_set_capacity (plumb_planning_get_current (planning), name,
                               own.capacity + (is_added ? shared.capacity : 0));

  return TRUE;
}
