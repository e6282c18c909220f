/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-demand-listings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/text/plumb-demand-words.h"
#include "present/text/plumb-plan-words.h"

enum
{
  MONTH_END,
  MONTH_PEAK,
  MONTH_RANGE,
  MONTH_CAUTIOUS,
  EVENT_NAME,
  EVENT_DAYS,
  EVENT_HEIGHT,
  EVENT_STATUS,
  TEST_MONTHS,
  TEST_COUNT,
  TEST_ERROR,
  TEST_COVERAGE,
};

typedef struct
{
  const PlumbPlan *plan;
  guint position;
} Subject;

static guint
count_months (const PlumbPlan *plan)
{
  return (guint) ceil (plan->scenario->horizon_months);
}

static double
get_month_end (const PlumbPlan *plan, guint month)
{
  return fmin (month + 1, plan->scenario->horizon_months);
}

/* The month's last moment stands for the whole of it, unless an event in it was higher. A
 * month begins at any hour, and the last hours of an event belong with the rest of it. */
static PlumbForecastValue
get_month (const Subject *self, guint month)
{
  PlumbForecastValue most = { NAN, NAN, NAN, NAN };
  double start = month > 0 ? month + PLUMB_SECONDS_PER_DAY / PLUMB_SECONDS_PER_MONTH : 0;
  double end = get_month_end (self->plan, month);

  for (guint step = 0; step < self->plan->timeline->len; step++)
    {
      const PlumbDemand *demand = &g_array_index (self->plan->timeline, PlumbDemand, step);
      const PlumbForecastValue *value = &demand->values[self->position];

      if (demand->position == end
          || (demand->event != NULL && demand->position > start && demand->position < end))
        most = (PlumbForecastValue){ fmax (most.value, value->value), fmax (most.low, value->low),
                                     fmax (most.high, value->high),
                                     fmax (most.cautious, value->cautious) };
    }

  return most;
}

static PlumbCell
get_month_cell (gconstpointer data, guint month, guint id)
{
  const Subject *self = data;
  const PlumbTable *table = self->plan->model->table;
  guint metric = self->plan->model->workloads[self->position].metric;
  PlumbForecastValue peak = get_month (self, month);

  switch (id)
    {
    case MONTH_END:
      return (PlumbCell){ plumb_word_date (self->plan, get_month_end (self->plan, month)) };
    case MONTH_PEAK:
      return (PlumbCell){ plumb_word_value (table, metric, peak.value) };
    case MONTH_RANGE:
      return (PlumbCell){ peak.low < peak.high
                              ? plumb_word_range (table, metric, peak.low, peak.high)
                              : NULL };
    default:
      return (PlumbCell){ peak.cautious > peak.high
                              ? plumb_word_value (table, metric, peak.cautious)
                              : NULL };
    }
}

static PlumbCell
get_event_cell (gconstpointer data, guint index, guint id)
{
  const Subject *self = data;
  const PlumbPlanEvent *event = &g_array_index (self->plan->events, PlumbPlanEvent, index);

  switch (id)
    {
    case EVENT_NAME:
      return (PlumbCell){ g_strdup (plumb_word_event_name (event)) };
    case EVENT_DAYS:
      return (PlumbCell){ plumb_word_event_days (event) };
    case EVENT_HEIGHT:
      return (PlumbCell){ plumb_word_event_height (event, self->position) };
    default:
      return (PlumbCell){ g_strdup (plumb_word_event_status (event->status)) };
    }
}

static PlumbCell
get_test_cell (gconstpointer data, guint index, guint id)
{
  const Subject *self = data;
  const PlumbTrendScore *score =
      &plumb_demand_get_backtest (self->plan->model, self->plan->scenario, self->position)
           ->scores[index];

  switch (id)
    {
    case TEST_MONTHS:
      return (PlumbCell){ g_strdup_printf (ngettext ("%u month", "%u months", score->months),
                                           score->months) };
    case TEST_COUNT:
      return (PlumbCell){ g_strdup_printf ("%u", score->n_forecasts) };
    case TEST_ERROR:
      return (PlumbCell){ plumb_word_share (score->error) };
    default:
      return (PlumbCell){ plumb_word_share (score->coverage) };
    }
}

static guint
count_tests (const PlumbPlan *plan, guint position)
{
  const PlumbTrendBacktest *backtest =
      plumb_demand_get_backtest (plan->model, plan->scenario, position);
  guint n = 0;

  while (n < PLUMB_N_TESTED_HORIZONS && backtest->scores[n].n_forecasts > 0)
    n++;

  return n;
}

static gpointer
new_subject (const PlumbPlan *plan, guint position)
{
  return g_memdup2 (&(Subject){ plan, position }, sizeof (Subject));
}

/* Far ahead, a course may have a point only every quarter. */
static GArray *
list_months (const PlumbPlan *plan, guint position)
{
  GArray *rows = plumb_rows_new (0);

  for (guint month = 0; month < count_months (plan); month++)
    if (!isnan (get_month (&(Subject){ plan, position }, month).value))
      plumb_rows_add (rows, month);

  return rows;
}

PlumbListing *
plumb_listing_of_months (const PlumbPlan *plan, guint position)
{
  static const PlumbListingSource source = { get_month_cell, NULL, g_free };
  const PlumbColumn columns[] = {
    { MONTH_END, _ ("Month up to") },
    { MONTH_PEAK, _ ("Forecast peak") },
    { MONTH_RANGE, _ ("95% range") },
    { MONTH_CAUTIOUS, _ ("Top of an event") },
  };

  return plumb_listing_new (&source, new_subject (plan, position), columns, G_N_ELEMENTS (columns),
                            list_months (plan, position));
}

PlumbListing *
plumb_listing_of_coming_events (const PlumbPlan *plan, guint position)
{
  static const PlumbListingSource source = { get_event_cell, NULL, g_free };
  const PlumbColumn columns[] = {
    { EVENT_NAME, C_ ("demand", "Event") },
    { EVENT_DAYS, C_ ("event", "Next") },
    { EVENT_HEIGHT, C_ ("event", "Height") },
    { EVENT_STATUS, C_ ("event", "Status") },
  };

  return plumb_listing_new (&source, new_subject (plan, position), columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (plan->events->len));
}

PlumbListing *
plumb_listing_of_trend_backtest (const PlumbPlan *plan, guint position)
{
  static const PlumbListingSource source = { get_test_cell, NULL, g_free };
  const PlumbColumn columns[] = {
    { TEST_MONTHS, _ ("Ahead") },
    { TEST_COUNT, _ ("Forecasts") },
    { TEST_ERROR, _ ("Mean miss") },
    { TEST_COVERAGE, _ ("In range") },
  };

  return plumb_listing_new (&source, new_subject (plan, position), columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (count_tests (plan, position)));
}

static void
write_months (const PlumbPlan *plan, guint position, PlumbJsonWriter *json)
{
  g_autoptr (GArray) months = list_months (plan, position);

  plumb_json_begin_array (json, "months");
  for (guint i = 0; i < months->len; i++)
    {
      guint month = g_array_index (months, guint, i);
      PlumbForecastValue peak = get_month (&(Subject){ plan, position }, month);
      double end = plumb_plan_get_time (plan, get_month_end (plan, month));

      plumb_json_begin_object (json, NULL);
      plumb_json_add_double (json, "end", plan->model->table->has_clock ? round (end) : NAN);
      plumb_json_add_double (json, "value", peak.value);
      plumb_json_add_double (json, "low", peak.low);
      plumb_json_add_double (json, "high", peak.high);
      plumb_json_add_double (json, "cautious", peak.cautious);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static void
write_event (const PlumbPlanEvent *event, guint position, PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "name", event->next.name);
  plumb_json_add_string (json, "status", plumb_event_status_names[event->status]);
  plumb_json_add_double (json, "start", plumb_date_get_time (event->next.date));
  plumb_json_add_int (json, "days", event->next.n_days);
  plumb_json_add_double (json, "factor", plumb_plan_event_get_factor (event, position));
  plumb_json_add_boolean (json, "yearly", event->next.is_yearly);
  plumb_json_end_object (json);
}

static void
write_score (const PlumbTrendScore *score, PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, "months", score->months);
  plumb_json_add_int (json, "forecasts", score->n_forecasts);
  plumb_json_add_double (json, "error", score->error);
  plumb_json_add_double (json, "coverage", score->coverage);
  plumb_json_end_object (json);
}

void
plumb_demand_write_json (const PlumbPlan *plan, guint position, PlumbJsonWriter *json)
{
  const PlumbTrend *trend = &plan->model->workloads[position].trend;

  plumb_json_add_double (json, "yearly_growth",
                         trend->is_known ? plumb_trend_get_yearly_growth (trend) : NAN);
  write_months (plan, position, json);

  plumb_json_begin_array (json, "events");
  for (guint i = 0; i < plan->events->len; i++)
    write_event (&g_array_index (plan->events, PlumbPlanEvent, i), position, json);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "backtest");
  for (guint i = 0; i < count_tests (plan, position); i++)
    write_score (&plumb_demand_get_backtest (plan->model, plan->scenario, position)->scores[i],
                 json);
  plumb_json_end_array (json);
}
