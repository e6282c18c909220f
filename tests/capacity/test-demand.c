/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "base/plumb-init.h"
#include "metrics/capacity/plan/plumb-event-parse.h"
#include "present/text/plumb-demand-words.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"
#include "support/plumb-test-service.h"

#define DAY_ROWS 8
#define YEARS_DAYS 820
#define SALE_DAY 140

#define assert_near(value, truth, share)                                                           \
  g_assert_cmpfloat_with_epsilon (value, truth, (share) * (truth))

typedef double (*Level) (double day);

static double
steady (double day)
{
  return 100;
}

static double
growing (double day)
{
  return 100 * pow (1.03, day / PLUMB_DAYS_PER_MONTH);
}

static double
seasonal (double day)
{
  return growing (day) * (1 + 0.2 * cos (2 * G_PI * (day - 900) / 365));
}

static double
with_sale (double day)
{
  return growing (day) * (day >= SALE_DAY && fmod (day - SALE_DAY, 364) < 1 ? 2 : 1);
}

static double
with_step (double day)
{
  return day < 14 ? 100 : 140;
}

static double
with_late_step (double day)
{
  return day < 700 ? 100 : 160;
}

static double
with_noisy_step (double day)
{
  return (day < 80 ? 100 : 140) * (1 + 0.14 * sin (day * day));
}

static double
with_december (double day)
{
  return day >= 40 && day < 71 ? 180 : 100;
}

static double
with_holiday (double day)
{
  return day < 21 ? 100 : 30;
}

/* The load has @level as its daily peak, and the processor needs a tenth of it. */
static PlumbTestService *
new_shop (guint seed, guint n_days, Level level)
{
  PlumbTestService *service = plumb_test_service_new (seed, n_days * DAY_ROWS);
  double *load = plumb_test_service_add_workload (service, "load", 1);

  service->step_seconds = PLUMB_SECONDS_PER_DAY / DAY_ROWS;
  for (guint row = 0; row < service->n_rows; row++)
    load[row] = level (floor ((double) row / DAY_ROWS))
                * (0.75 - 0.25 * cos (2 * G_PI * row / DAY_ROWS))
                * (1 + gsl_ran_gaussian (service->random, 0.01));
  plumb_test_service_add_resource (service, "cpu", load, 0, 0.1, 0.01);

  return service;
}

static PlumbPlan *
plan_with (PlumbTestService *service, const char *forecast, double horizon_months)
{
  plumb_test_service_forecast (service, "load", forecast);
  plumb_planning_get_current (service->planning)->horizon_months = horizon_months;

  return plumb_test_service_plan (service);
}

static PlumbForecastValue
forecast (guint n_days, Level level, const char *text, double horizon_months)
{
  g_autoptr (PlumbTestService) service = new_shop (1, n_days, level);
  g_autoptr (PlumbPlan) plan = plan_with (service, text, horizon_months);

  return plan->demand->values[0];
}

static gboolean
try_event (PlumbTestService *service, const char *name, const char *text)
{
  return plumb_scenario_parse_event (plumb_planning_get_current (service->planning),
                                     plumb_test_service_get_model (service), name, text, NULL);
}

static const PlumbPlanEvent *
get_only_event (const PlumbPlan *plan)
{
  g_assert_cmpuint (plan->events->len, ==, 1);

  return &g_array_index (plan->events, PlumbPlanEvent, 0);
}

static void
assert_days (const PlumbPlanEvent *event, const char *expected)
{
  g_autofree char *days = plumb_word_event_days (event);

  g_assert_cmpstr (days, ==, expected);
}

static void
test_peak_is_todays (void)
{
  assert_near (forecast (YEARS_DAYS, growing, "3x", 12).value, 3 * growing (YEARS_DAYS), 0.02);
}

static void
test_growth_and_seasons (void)
{
  assert_near (forecast (YEARS_DAYS, growing, "trend", 12).value, growing (YEARS_DAYS + 365), 0.05);
  assert_near (forecast (YEARS_DAYS, seasonal, "trend", 4).value, seasonal (920), 0.05);
  assert_near (forecast (120, growing, "trend", 3).value, growing (211), 0.05);
}

static void
test_step_is_no_growth (void)
{
  assert_near (forecast (28, with_step, "trend", 12).value, 140, 0.05);
  assert_near (forecast (YEARS_DAYS, with_late_step, "trend", 12).value, 160, 0.03);
  assert_near (forecast (150, with_noisy_step, "trend", 12).value, 150, 0.06);
  assert_near (forecast (710, with_late_step, "trend", 12).value, 160, 0.03);
}

static void
test_holiday_is_no_level (void)
{
  assert_near (forecast (28, with_holiday, "trend", 12).value, 100, 0.05);
  assert_near (forecast (35, with_holiday, "trend", 12).value, 100, 0.05);
  assert_near (forecast (47, with_holiday, "trend", 12).value, 100, 0.05);
}

static void
test_season_seen_once (void)
{
  g_assert_cmpfloat (forecast (330, with_december, "trend", 6).high, >=, 175);
  g_assert_cmpfloat (forecast (400, with_december, "trend", 6).high, >=, 175);
}

/* Each month's level takes a random step, so the width that is needed is known. */
static void
test_range_follows_backtest (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_inside = 0, n_trials = 200;
  double margins = 0;

  for (guint trial = 0; trial < n_trials; trial++)
    {
      PlumbMonths months = { .n_months = 36 };
      PlumbTrendBacktest backtest;
      PlumbOutlook outlook;

      for (guint i = 1; i <= months.n_months; i++)
        months.peaks[PLUMB_PEAK_P95][i] = months.levels[i] =
            months.levels[i - 1] + g_rand_double_range (random, -0.3, 0.3);
      backtest = plumb_trend_backtest_run (&months, PLUMB_PEAK_P95);
      outlook = plumb_outlook_fit (months.levels, months.n_months, 1);

      g_assert_cmpuint (backtest.scores[0].n_forecasts, ==, 23);
      margins += plumb_trend_backtest_get_margin (&backtest, 1);
      n_inside += fabs (plumb_outlook_get_level (&outlook, 1) - months.levels[months.n_months])
                  <= plumb_trend_backtest_get_margin (&backtest, 1);
    }

  g_assert_cmpuint (n_inside, >=, 0.9 * n_trials);
  g_assert_cmpfloat (margins / n_trials, <, 0.55);
}

/* One day in a month lies wholly above the p95. */
static void
test_event_is_not_hidden (void)
{
  static const char *const forecasts[] = { "trend", "3%/month", "1x" };
  g_autoptr (PlumbTestService) service = new_shop (1, YEARS_DAYS, with_sale);

  plumb_test_service_limit (service, "cpu",
                            (PlumbLimit){ .capacity = 0.17 * growing (YEARS_DAYS), .target = 1 });
  for (gsize i = 0; i < G_N_ELEMENTS (forecasts); i++)
    {
      g_autoptr (PlumbPlan) plan = plan_with (service, forecasts[i], 3);
      const PlumbResource *cpu = plumb_test_plan_get_resource (plan, "cpu");
      g_autofree char *date = plumb_word_date (plan, cpu->months.cautious);
      g_autofree char *risk = plumb_describe_event_risk (plan, cpu);
      g_autofree char *headline = plumb_describe_headline (plan, NULL);

      g_assert_cmpint (get_only_event (plan)->status, ==, PLUMB_EVENT_YEARLY);
      g_assert_cmpint (cpu->verdict, ==, PLUMB_VERDICT_AT_RISK);
      g_assert_cmpstr (date, ==, "18 May 2028");
      g_assert_cmpstr (risk, ==, "“Yearly event” may take it over its target on 18 May 2028.");
      g_assert_cmpstr (headline, ==,
                       "1 resource is at risk. First that may run out: cpu, on 18 May 2028.");
    }
}

static void
test_event_heights (void)
{
  PlumbForecastValue once = forecast (460, with_sale, "trend max", 3);

  assert_near (forecast (YEARS_DAYS, with_sale, "trend max", 3).value, with_sale (SALE_DAY + 728),
               0.04);
  assert_near (once.value, growing (551), 0.05);
  g_assert_cmpfloat (once.high, >=, with_sale (SALE_DAY + 364));
  g_assert_cmpfloat (forecast (460, with_sale, "500", 3).cautious, ==, 500);
}

static void
test_event_edits (void)
{
  g_autoptr (PlumbTestService) service = new_shop (1, YEARS_DAYS, with_sale);
  g_autoptr (PlumbPlan) found = plan_with (service, "trend max", 3);
  g_autoptr (PlumbPlan) bigger = NULL, moved = NULL, dismissed = NULL, added = NULL;

  g_assert_true (try_event (service, "Sale", "2028-05-18,30% bigger"));
  bigger = plumb_test_service_plan (service);
  g_assert_cmpint (get_only_event (bigger)->status, ==, PLUMB_EVENT_CONFIRMED);
  assert_near (bigger->demand->values[0].value, 1.3 * found->demand->values[0].value, 1e-9);

  g_assert_true (try_event (service, "Sale", "2028-06-09,3d"));
  moved = plumb_test_service_plan (service);
  assert_days (get_only_event (moved), "9 Jun 2028, 3 days");
  assert_near (plumb_plan_event_get_factor (get_only_event (moved), 0), 2.6, 0.03);

  g_assert_true (try_event (service, "Sale", "off"));
  dismissed = plumb_test_service_plan (service);
  assert_near (dismissed->demand->values[0].value, growing (YEARS_DAYS + 91), 0.04);

  g_assert_false (try_event (service, "Launch", "3x"));
  g_assert_false (try_event (service, "Launch", "2028-04-20"));
  g_assert_false (try_event (service, "Launch", "2020-04-20,3x"));
  g_assert_false (try_event (service, "Launch", "2028-04-20,3x,soon"));
  g_assert_true (try_event (service, "Launch", "2028-04-20,3x"));
  plumb_planning_get_current (service->planning)->scale = 2;
  added = plumb_test_service_plan (service);
  assert_near (added->demand->values[0].value, 6 * growing (840), 0.04);
}

/* The sale that was expected to be bigger has happened, and its real size counts from then on. */
static void
test_edit_outlasts_newer_data (void)
{
  g_autoptr (PlumbTestService) before = new_shop (1, 460, with_sale);
  g_autoptr (PlumbTestService) after = new_shop (1, 560, with_sale);
  g_autoptr (PlumbPlan) plan = NULL;

  g_assert_true (try_event (before, "Sale", "2027-05-20,+30%"));
  plumb_planning_unref (after->planning);
  after->planning = plumb_planning_new (before->planning);
  plan = plan_with (after, "trend", 12);

  g_assert_cmpstr (get_only_event (plan)->next.name, ==, "Sale");
  assert_days (get_only_event (plan), "18 May 2028, 1 day");
  assert_near (plumb_plan_event_get_factor (get_only_event (plan), 0), 2, 0.03);
}

static void
test_noise_has_no_events (void)
{
  for (guint seed = 0; seed < 5; seed++)
    {
      g_autoptr (PlumbTestService) service = new_shop (seed, YEARS_DAYS, steady);
      g_autoptr (PlumbPlan) plan = plan_with (service, "trend", 12);

      g_assert_cmpuint (plan->events->len, ==, 0);
      g_assert_cmpint (plan->model->workloads[0].trend.step_date, ==, 0);
      assert_near (plan->demand->values[0].value, 100, 0.02);
    }
}

static void
test_scales (void)
{
  static const struct
  {
    const char *text;
    double scale; /* NaN if it is refused. */
  } cases[] = {
    { "+30%", 1.3 },  { "30% bigger", 1.3 }, { "−10 %", 0.9 }, { "20% smaller", 0.8 },
    { "2.5x", 2.5 },  { "1.3", 1.3 },        { "", 1 },        { "30%", NAN },
    { "-100%", NAN }, { "+2x", NAN },        { "1e9", NAN },   { "much", NAN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double scale = NAN, again;
      g_autofree char *text = NULL;

      g_assert_cmpint (plumb_scale_parse (cases[i].text, &scale, NULL), ==,
                       !isnan (cases[i].scale));
      if (isnan (scale))
        continue;

      text = plumb_scale_format (scale);
      g_assert_true (plumb_scale_parse (text, &again, NULL));
      assert_near (scale, cases[i].scale, 1e-9);
      assert_near (again, scale, 1e-9);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/demand/peak-is-todays", test_peak_is_todays);
  g_test_add_func ("/demand/growth-and-seasons", test_growth_and_seasons);
  g_test_add_func ("/demand/step-is-no-growth", test_step_is_no_growth);
  g_test_add_func ("/demand/holiday-is-no-level", test_holiday_is_no_level);
  g_test_add_func ("/demand/season-seen-once", test_season_seen_once);
  g_test_add_func ("/demand/range-follows-backtest", test_range_follows_backtest);
  g_test_add_func ("/demand/event-is-not-hidden", test_event_is_not_hidden);
  g_test_add_func ("/demand/event-heights", test_event_heights);
  g_test_add_func ("/demand/event-edits", test_event_edits);
  g_test_add_func ("/demand/edit-outlasts-newer-data", test_edit_outlasts_newer_data);
  g_test_add_func ("/demand/noise-has-no-events", test_noise_has_no_events);
  g_test_add_func ("/demand/scales", test_scales);

  return g_test_run ();
}
