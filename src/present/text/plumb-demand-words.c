/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-demand-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/text/plumb-plan-words.h"

/* Smaller seasons are not worth a sentence. */
#define MIN_SEASON_SWING 0.03

const char *
plumb_word_event_name (const PlumbPlanEvent *event)
{
  if (event->next.name != NULL)
    return event->next.name;

  return event->status == PLUMB_EVENT_YEARLY ? _ ("Yearly event") : _ ("Last year’s surge");
}

const char *
plumb_word_event_status (PlumbEventStatus status)
{
  static const char *const words[] = {
    [PLUMB_EVENT_SEEN_ONCE] = NC_ ("event", "Seen once"),
    [PLUMB_EVENT_YEARLY] = NC_ ("event", "Seen every year"),
    [PLUMB_EVENT_CONFIRMED] = NC_ ("event", "Confirmed"),
    [PLUMB_EVENT_ADDED] = NC_ ("event", "Added"),
    [PLUMB_EVENT_DISMISSED] = NC_ ("event", "Not expected"),
  };

  return g_dpgettext2 (NULL, "event", words[status]);
}

char *
plumb_word_free_event_name (const PlumbScenario *scenario, const PlumbEventEdit *edit)
{
  char *name = g_strdup (edit->name);

  for (guint number = 1; name == NULL; number++)
    {
      name = g_strdup_printf (_ ("Event %u"), number);
      if (plumb_event_edits_find (scenario->events, name) >= 0)
        g_clear_pointer (&name, g_free);
    }

  return name;
}

char *
plumb_word_event_days (const PlumbPlanEvent *event)
{
  g_autofree char *day = plumb_word_day (plumb_date_get_time (event->next.date));

  /* Translators: when an event begins, and how long it lasts. */
  return g_strdup_printf (ngettext ("%s, %u day", "%s, %u days", event->next.n_days), day,
                          event->next.n_days);
}

char *
plumb_word_event_height (const PlumbPlanEvent *event, guint position)
{
  g_autofree char *factor = plumb_word_factor (plumb_plan_event_get_factor (event, position));

  /* Translators: %s is a multiple, such as “1.5×”. */
  return g_strdup_printf (_ ("%s a busy day"), factor);
}

static char *
tell_seasons (const PlumbTrend *trend)
{
  double low = 0, high = 0;
  g_autofree char *swing = NULL;

  if (!plumb_trend_is_tested (trend))
    return g_strdup (_ (
        "So short a history may hide growth, and shows no seasons. If you know the rate, forecast by that."));
  if (trend->outlook.season_weight == 0)
    return g_strdup (_ ("Yearly seasons take 13 months of history to find."));

  for (guint month = 0; month < PLUMB_MONTHS_PER_YEAR; month++)
    {
      low = fmin (low, trend->outlook.seasons[month]);
      high = fmax (high, trend->outlook.seasons[month]);
    }
  if (high - low < MIN_SEASON_SWING)
    return g_strdup (_ ("No yearly seasons are expected."));

  swing = plumb_word_share (expm1 (high - low));

  return g_strdup_printf (_ ("The busiest season lies %s above the quietest."), swing);
}

static char *
tell_step (const PlumbTrend *trend)
{
  g_autofree char *day = plumb_word_day (plumb_date_get_time (trend->step_date));
  g_autofree char *factor = plumb_word_factor (trend->step_factor);

  /* Translators: a date, and a multiple such as “1.5×”. */
  return trend->step_date != 0 ? g_strdup_printf (
             _ ("On %s the level stepped to %s, which is not counted as growth."), day, factor)
                               : NULL;
}

char *
plumb_describe_trend (const PlumbPlan *plan, guint position)
{
  const PlumbTrend *trend = &plan->model->workloads[position].trend;
  g_autofree char *growth = NULL, *seasons = NULL, *step = NULL;

  if (!trend->is_known)
    return g_strdup ("");

  growth = g_strdup_printf (_ ("The trend is %+.0f%% in the coming year."),
                            100 * plumb_trend_get_yearly_growth (trend));
  seasons = tell_seasons (trend);
  step = tell_step (trend);

  return g_strjoin (" ", growth, seasons, step, NULL);
}

const char *
plumb_describe_trend_backtest (const PlumbTrendBacktest *backtest)
{
  if (backtest->scores[0].n_forecasts == 0)
    return _ (
        "Testing the trend takes four months of history. Until then, its range is that of typical demand.");

  return _ (
      "The trend was forecast from the end of each past month, and held against the monthly peaks that came, yearly events aside. Its range follows from these misses.");
}

char *
plumb_describe_event_risk (const PlumbPlan *plan, const PlumbResource *resource)
{
  double usable = plumb_resource_get_usable (resource);

  for (guint step = 0; step < plan->timeline->len; step++)
    {
      const PlumbDemand *demand = &g_array_index (plan->timeline, PlumbDemand, step);
      g_autofree char *day = NULL;
      PlumbEstimate need;

      if (demand->position > plan->scenario->horizon_months)
        break;

      /* What is short anyway is not short for the event. */
      if (demand->event == NULL
          || plan->model->fits[resource->metric].outcome == PLUMB_OUTCOME_FILLS
          || (step > 0 && resource->months.expected < demand[-1].position))
        continue;

      need = plumb_plan_estimate_need (plan, resource->metric, demand, demand->position);
      if (!(need.cautious >= usable))
        continue;

      day = plumb_word_date (plan, demand->position);

      /* Translators: the name of an event, and a date. */
      return g_strdup_printf (need.value >= usable ? _ ("“%s” takes it over its target on %s.")
                                                   : _ ("“%s” may take it over its target on %s."),
                              plumb_word_event_name (demand->event), day);
    }

  return NULL;
}

char *
plumb_describe_rise (const PlumbTable *table, guint metric, const PlumbFit *fit)
{
  const PlumbDrift *drift = &fit->drift;
  g_autofree char *rate = plumb_word_value (
      table, metric, fit->growth != NULL ? drift->recent_per_month : drift->per_month);
  g_autofree char *day = plumb_word_day (plumb_table_get_time (table, table->n_rows - 1)
                                         - drift->changed_months * PLUMB_SECONDS_PER_MONTH);
  GString *text = g_string_new (NULL);

  if (fit->growth != NULL)
    g_string_printf (text, _ ("Rises by %s a month today, and faster under more load."), rate);
  else if (drift->changed_months > 0)
    /* Translators: an amount, and a date. */
    g_string_printf (text, _ ("Has risen by %s a month since %s."), rate, day);
  else
    g_string_printf (text, _ ("Rises by %s a month, whatever the load."), rate);

  if (drift->n_clean_ups > 0)
    g_string_append_printf (text, " %s",
                            drift->n_clean_ups > 1 ? _ ("Its clean-ups are expected to go on.")
                                                   : _ ("Its one clean-up is not expected again."));

  return g_string_free (text, FALSE);
}
