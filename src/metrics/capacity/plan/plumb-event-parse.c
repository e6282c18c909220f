/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-event-parse.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "io/plumb-number.h"
#include "io/plumb-time.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"

/* A sign, a number, a percent or multiple sign, and a word that says which way. */
#define SCALE_PATTERN "^\\s*([-−+]?)\\s*([\\d.,]+)\\s*([%x×]?)\\s*(bigger|smaller|)\\s*$"

/* A comma with a digit on both sides is a decimal mark, unless a date stands beside it. */
#define PART_SEPARATOR "(?<!\\d),|,(?!\\d)|(?<=\\d-\\d\\d),|,(?=\\d{4}-)"

static double
read_scale (const GMatchInfo *match)
{
  g_auto (GStrv) parts = g_match_info_fetch_all (match);
  gboolean is_percent = g_str_equal (parts[3], "%"),
           is_change = *parts[1] != '\0' || *parts[4] != '\0';
  gboolean is_fall = (*parts[1] != '\0' && *parts[1] != '+') || *parts[4] == 's';
  double number;

  /* A bare “30%” may mean 0.3 or 1.3 times as much, and guessing wrongly buys too little. */
  if (is_percent != is_change || !plumb_number_parse_typed (parts[2], &number, NULL, NULL))
    return NAN;

  return is_change ? 1 + (is_fall ? -number : number) / 100 : number;
}

gboolean
plumb_scale_parse (const char *text, double *scale, GError **error)
{
  g_autoptr (GRegex) regex = g_regex_new (SCALE_PATTERN, 0, 0, NULL);
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (text, -1));
  g_autoptr (GMatchInfo) match = NULL;
  double value = g_regex_match (regex, valid, 0, &match) ? read_scale (match) : NAN;

  if (*valid != '\0' && !(value > 0 && value <= PLUMB_MAX_SCALE))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” is not a size such as +30%% or 2x, above zero and up to %dx"), valid,
                   PLUMB_MAX_SCALE);
      return FALSE;
    }

  *scale = *valid != '\0' ? value : 1;

  return TRUE;
}

gboolean
plumb_date_parse (const char *text, PlumbDate *date, GError **error)
{
  g_autofree char *stripped = g_strstrip (g_strdup (text));
  double seconds = NAN;

  /* A bare number would be read as Unix seconds, which no planner means. */
  if (plumb_number_parse_typed (stripped, &seconds, NULL, NULL)
      || !plumb_time_parse (&(PlumbTimeFormat){ 0 }, stripped, -1, &seconds))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” is not a date such as 2030-11-29"), stripped);
      return FALSE;
    }

  *date = plumb_date_from_time (seconds);

  return TRUE;
}

char *
plumb_scale_format (double scale)
{
  g_autofree char *number = plumb_format_for_entry (scale < 2 ? 100 * (scale - 1) : scale, NULL);

  return scale < 2 ? g_strconcat (scale >= 1 ? "+" : "", number, "%", NULL)
                   : g_strconcat (number, "x", NULL);
}

char *
plumb_date_format (PlumbDate date)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (
      (gint64) (MIN (date, PLUMB_LAST_DATE) * PLUMB_SECONDS_PER_DAY));

  return g_date_time_format (time, "%F");
}

gboolean
plumb_scenario_set_event (PlumbScenario *scenario,
                          const PlumbCapacityModel *model,
                          int index,
                          const PlumbEventEdit *edit,
                          GError **error)
{
  PlumbDate today = plumb_date_from_time (plumb_capacity_model_get_now (model));
  g_autofree char *last_day = plumb_date_format (today);
  int namesake = plumb_event_edits_find (scenario->events, edit->name);

  if (!model->table->has_clock)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("Events need metrics with times"));
  else if (*edit->name == '\0' || (namesake >= 0 && namesake != index))
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("An event needs a name that no other has"));
  else if (edit->date + (int) edit->n_days <= today)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("The event would be over before the data ends, on %s"), last_day);
  else if (edit->found_date == 0 && edit->size == 1)
    g_set_error_literal (
        error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
        _ ("No event was found on that date, and a new one needs a size such as 2x"));
  else if (index < 0 && scenario->events->len >= PLUMB_MAX_EVENT_EDITS)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("A scenario can have at most %d events"), PLUMB_MAX_EVENT_EDITS);
  else
    {
      plumb_event_edits_set (scenario->events, index, edit);
      return TRUE;
    }

  return FALSE;
}

static gboolean
parse_part (PlumbEventEdit *edit, const char *part, GError **error)
{
  double seconds;

  if (g_str_equal (part, "yearly") || g_str_equal (part, "once"))
    edit->is_yearly = g_str_equal (part, "yearly");
  else if (g_str_equal (part, "off") || g_str_equal (part, "on"))
    edit->is_dismissed = g_str_equal (part, "off");
  else if (strpbrk (part, "dw") != NULL && plumb_duration_parse (part, &seconds, NULL)
           && seconds > 0 && seconds <= PLUMB_MAX_EVENT_DAYS * PLUMB_SECONDS_PER_DAY)
    edit->n_days = (guint) ceil (seconds / PLUMB_SECONDS_PER_DAY);
  else if (*part != '\0' && !plumb_scale_parse (part, &edit->size, NULL)
           && !plumb_date_parse (part, &edit->date, NULL))
    {
      g_set_error (
          error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
          _ ("“%s” is none of these: a date such as 2030-11-29, a length from 1d to %dd, a size such as +30%% or 2x, “yearly”, “once”, “off” or “on”"),
          part, PLUMB_MAX_EVENT_DAYS);
      return FALSE;
    }

  return TRUE;
}

static gboolean
parse_parts (PlumbEventEdit *edit, const char *text, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_auto (GStrv) parts = g_regex_split_simple (PART_SEPARATOR, valid, 0, 0);

  for (GStrv part = parts; *part != NULL; part++)
    if (!parse_part (edit, g_strstrip (*part), error))
      return FALSE;

  return TRUE;
}

static const PlumbPlanEvent *
find_named (const GArray *events, const char *name)
{
  for (guint i = 0; i < events->len; i++)
    if (g_strcmp0 (g_array_index (events, PlumbPlanEvent, i).next.name, name) == 0)
      return &g_array_index (events, PlumbPlanEvent, i);

  return NULL;
}

gboolean
plumb_scenario_parse_event (PlumbScenario *scenario,
                            const PlumbCapacityModel *model,
                            const char *name,
                            const char *text,
                            GError **error)
{
  g_autoptr (GArray) events = plumb_plan_events_new (model, scenario);
  g_autofree char *own_name = g_strdup (name);
  const PlumbPlanEvent *named = find_named (events, name), *found = NULL;
  PlumbEventEdit edit = named != NULL ? named->next : (PlumbEventEdit){ .n_days = 1, .size = 1 };

  if (!parse_parts (&edit, text, error))
    return FALSE;

  if (edit.date == 0)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("No event is called “%s” yet, so it needs a date"), name);
      return FALSE;
    }

  if (named == NULL)
    found = plumb_plan_events_find (events, edit.date, 0);
  if (found != NULL && found->edit_index < 0)
    {
      edit = found->next;
      parse_parts (&edit, text, NULL);
      edit.date = found->next.date;
    }
  edit.name = own_name;

  return plumb_scenario_set_event (scenario, model, plumb_event_edits_find (scenario->events, name),
                                   &edit, error);
}
