/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "base/plumb-init.h"
#include "support/plumb-test-service.h"

#define HOUR_SECONDS 3600
#define N_DAYS 42
#define CAPACITY 1000

typedef double (*Used) (double day);

static double
recent_growth (double day)
{
  return 500 + 30 * fmax (day - (N_DAYS - 6), 0);
}

static double
one_clean_up (double day)
{
  return 500 + 10 * day - (day > 20 ? 220 : 0);
}

static double
clean_up_yesterday (double day)
{
  return 500 + 10 * day - (day > N_DAYS - 0.7 ? 220 : 0);
}

static double
weekly_clean_ups (double day)
{
  return 500 + 30 * day - 175 * floor (day / 7);
}

static double
nightly_clean_ups (double day)
{
  return 500 + 105 * day - 100 * floor (day);
}

static double
sawtooth (double day)
{
  return 500 + 30 * fmod (day, 9);
}

static double
one_jump (double day)
{
  return day < N_DAYS - 4.5 ? 500 : 800;
}

static PlumbTestService *
new_service (double **load, double **disk)
{
  PlumbTestService *service = plumb_test_service_new (1, N_DAYS * 24);

  service->step_seconds = HOUR_SECONDS;
  *load = plumb_test_service_add_workload (service, "load", 100);
  *disk = plumb_test_service_add (service, "disk");
  plumb_test_service_limit (service, "disk", (PlumbLimit){ .capacity = CAPACITY, .target = 1 });

  return service;
}

static double
get_days_left (PlumbTestService *service)
{
  g_autoptr (PlumbPlan) plan = plumb_test_service_plan (service);

  return plumb_test_plan_get_resource (plan, "disk")->months.expected * PLUMB_DAYS_PER_MONTH;
}

static double
count_days_left (Used used)
{
  double *load, *disk;
  g_autoptr (PlumbTestService) service = new_service (&load, &disk);

  for (guint row = 0; row < service->n_rows; row++)
    disk[row] = used (row / 24.0) + gsl_ran_gaussian (service->random, 0.3);

  return get_days_left (service);
}

static void
test_recent_growth (void)
{
  g_assert_cmpfloat_with_epsilon (count_days_left (recent_growth), 10.7, 1.5);
  g_assert_true (isnan (count_days_left (one_jump)));
}

static void
test_clean_ups (void)
{
  g_assert_cmpfloat_with_epsilon (count_days_left (one_clean_up), 30, 1);
  g_assert_cmpfloat_with_epsilon (count_days_left (clean_up_yesterday), 30, 1);

  /* The highs have reached 885 and 810, and rise by 5 a day. */
  g_assert_cmpfloat_with_epsilon (count_days_left (weekly_clean_ups), 23, 2);
  g_assert_cmpfloat_with_epsilon (count_days_left (nightly_clean_ups), 38, 2);
  g_assert_true (isnan (count_days_left (sawtooth)));
}

/* At a mean load of 100, the disk gains 4.8 a day. */
static void
test_follows_forecast (void)
{
  double *load, *disk;
  g_autoptr (PlumbTestService) service = new_service (&load, &disk);
  double used = 300, days;

  for (guint row = 0; row < service->n_rows; row++)
    {
      load[row] = 100 + 40 * sin (2 * G_PI * row / 24) + gsl_ran_gaussian (service->random, 5);
      disk[row] = used += 0.002 * load[row];
    }
  days = (CAPACITY - used) / 4.8;

  g_assert_cmpfloat_with_epsilon (get_days_left (service), days, 0.02 * days);
  plumb_test_service_forecast (service, "load", "3x");
  g_assert_cmpfloat_with_epsilon (get_days_left (service), days / 3, 0.02 * days / 3);

  /* The integral of compound growth. */
  plumb_test_service_forecast (service, "load", "20%/month");
  days = PLUMB_DAYS_PER_MONTH * log1p (days / PLUMB_DAYS_PER_MONTH * log (1.2)) / log (1.2);
  g_assert_cmpfloat_with_epsilon (get_days_left (service), days, 0.02 * days);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/filling/recent-growth", test_recent_growth);
  g_test_add_func ("/filling/clean-ups", test_clean_ups);
  g_test_add_func ("/filling/follows-forecast", test_follows_forecast);

  return g_test_run ();
}
