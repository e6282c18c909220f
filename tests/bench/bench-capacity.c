/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How honest the ranges are over many seeded services, and how long fitting and planning take. */

#include "config.h"

#include "base/plumb-init.h"
#include "io/plumb-format.h"
#include "metrics/capacity/plan/plumb-backtest.h"
#include "support/plumb-test-service.h"

#define N_SEEDS 200
#define N_UNRELATED_KINDS 7
#define N_UNRELATED_EACH 10
#define N_METRICS 5000
#define WEEK_ROWS (7 * PLUMB_TEST_DAY_ROWS)
#define YEAR_MINUTES 525600
#define N_REPEATS 9

static void
measure_honesty (void)
{
  g_print ("%-20s %5s %9s %7s %7s %7s\n", "service", "load", "answered", "inside", "width",
           "error");
  for (PlumbTrialKind kind = 0; kind < PLUMB_N_TRIALS; kind++)
    {
      PlumbTrialCounts tallies[2] = { 0 };

      for (guint seed = 0; seed < N_SEEDS; seed++)
        plumb_trial_run (kind, seed, tallies);

      for (const PlumbTrialCounts *tally = tallies; tally < tallies + 2; tally++)
        g_print ("%-20s %5s %8.1f%% %6.1f%% %6.1f%% %6.2f%%\n", plumb_trial_names[kind],
                 tally == tallies ? "1x" : "4x", 100.0 * tally->n_answered / tally->n_asked,
                 100.0 * tally->n_inside / tally->n_answered,
                 100 * tally->width_sum / tally->n_answered,
                 100 * tally->error_sum / tally->n_answered);
    }

  for (guint n_rows = WEEK_ROWS; n_rows > 100; n_rows /= 4)
    {
      guint n_invented = 0;

      for (guint seed = 0; seed < N_SEEDS; seed++)
        n_invented += plumb_trial_count_inventions (seed, n_rows, N_UNRELATED_EACH);
      g_print ("%u rows: %u of %d unrelated metrics got a number or a date\n", n_rows, n_invented,
               N_SEEDS * N_UNRELATED_KINDS * N_UNRELATED_EACH);
    }
}

static void
time_keystroke (PlumbTestService *service, const char *what)
{
  double best = G_MAXDOUBLE;

  for (guint i = 0; i < N_REPEATS; i++)
    {
      g_autoptr (GTimer) timer = g_timer_new ();

      plumb_plan_unref (plumb_test_service_plan (service));
      best = MIN (best, g_timer_elapsed (timer, NULL));
    }
  g_print ("keystroke, %s: %.2f ms\n", what, 1000 * best);
}

static PlumbTestService *
new_large_service (guint n_rows)
{
  PlumbTestService *service = plumb_test_service_new (0, n_rows);
  const double *loads[3];

  for (guint i = 0; i < G_N_ELEMENTS (loads); i++)
    loads[i] = plumb_test_service_add_workload (service, NULL, 100);
  for (guint i = G_N_ELEMENTS (loads); i < N_METRICS; i++)
    plumb_test_service_add_resource (service, NULL, loads[i % G_N_ELEMENTS (loads)], 10, 1, 3);

  return service;
}

static void
measure_fitting (void)
{
  g_autoptr (PlumbTestService) service = new_large_service (WEEK_ROWS);
  PlumbCapacityModel *model = plumb_test_service_get_model (service);
  g_autoptr (GTimer) timer = g_timer_new ();

  plumb_capacity_model_unref (
      plumb_capacity_model_new (model->network, service->setup, NULL, NULL, NULL));
  g_print ("fitting %d metrics of %d rows: %.0f ms\n", N_METRICS, WEEK_ROWS,
           1000 * g_timer_elapsed (timer, NULL));
  g_timer_start (timer);
  plumb_backtest_unref (plumb_backtest_new (model, NULL, NULL));
  g_print ("backtest: %.0f ms\n", 1000 * g_timer_elapsed (timer, NULL));
}

static void
measure_trend (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (0, 3 * 365 * 24);
  g_autoptr (PlumbTable) table = NULL;
  double best = G_MAXDOUBLE;

  service->step_seconds = 3600;
  plumb_test_service_add_workload (service, NULL, 100);
  table = plumb_test_service_make_table (service);
  for (guint i = 0; i < N_REPEATS; i++)
    {
      g_autoptr (GTimer) timer = g_timer_new ();
      PlumbWorkload workload;

      plumb_workload_init (&workload, table, 0);
      best = MIN (best, g_timer_elapsed (timer, NULL));
    }
  g_print ("a trend and its backtests, from three years by the hour: %.2f ms\n", 1000 * best);
}

/* Two weeks, so that a trend can be fitted. */
static void
measure_typing (void)
{
  g_autoptr (PlumbTestService) service = new_large_service (2 * WEEK_ROWS);
  g_autoptr (GString) table = g_string_new (NULL);

  time_keystroke (service, "no limits");
  plumb_test_service_limit (service, "*", (PlumbLimit){ .capacity = 2000, .target = 1 });
  time_keystroke (service, "a limit on every metric");
  plumb_test_service_forecast (service, "m0", "5%/month");
  plumb_test_service_forecast (service, "m1", "trend");
  time_keystroke (service, "a limit on every metric, growth and a trend");

  for (guint day = 0; day < PLUMB_MAX_FORECAST_DATES; day++)
    {
      g_autofree char *date = plumb_format_rfc3339 (plumb_capacity_model_get_now (service->model)
                                                    + day * PLUMB_SECONDS_PER_DAY);

      g_string_append_printf (table, "%s,%u\n", date, 150 + day / 4 + day % 7 * 20);
    }
  plumb_test_service_forecast (service, "m1", table->str);
  time_keystroke (service, "a limit on every metric, and a value for each day");
}

typedef struct
{
  GCancellable *cancellable;
  gulong delay_microseconds;
  gint64 time;
} Canceller;

static gpointer
cancel_later (gpointer data)
{
  Canceller *canceller = data;

  g_usleep (canceller->delay_microseconds);
  canceller->time = g_get_monotonic_time ();
  g_cancellable_cancel (canceller->cancellable);

  return NULL;
}

/* Cancels ever later, until the fits are done first. */
static void
measure_cancel (guint n_workloads, guint n_rows)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (0, n_rows);
  PlumbCapacityModel *model = NULL;
  gint64 longest = 0;

  for (guint i = 0; i < n_workloads; i++)
    plumb_test_service_add_resource (
        service, NULL, plumb_test_service_add_workload (service, NULL, 100), 10, 1, 3);
  plumb_test_service_get_model (service);

  for (gulong delay = 5000; model == NULL; delay = delay * 3 / 2)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      Canceller canceller = { cancellable, delay };
      GThread *thread = g_thread_new (NULL, cancel_later, &canceller);
      gint64 end;

      model = plumb_capacity_model_new (service->model->network, service->setup, NULL,
                                        &(PlumbMonitor){ cancellable }, NULL);
      end = g_get_monotonic_time ();
      g_thread_join (thread);
      longest = MAX (longest, end - canceller.time);
    }

  plumb_capacity_model_unref (model);
  g_print ("cancel, %u workloads of %u rows: %.0f ms at worst\n", n_workloads, n_rows,
           longest / 1000.0);
}

int
main (void)
{
  plumb_init ();
  measure_fitting ();
  measure_trend ();
  measure_typing ();
  measure_cancel (PLUMB_MAX_WORKLOADS, YEAR_MINUTES);
  measure_cancel (3, YEAR_MINUTES);
  measure_honesty ();

  return 0;
}
