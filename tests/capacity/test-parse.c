/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "metrics/capacity/plan/plumb-quantity.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"

#define MARCH_SECONDS 1803859200.0 /* 2027-03-01 */

static PlumbMetric
make_metric (const char *name, const char *unit, double max)
{
  return (PlumbMetric){ (char *) name, (char *) unit, .max = max };
}

static void
test_forecasts (void)
{
  static const struct
  {
    const char *text;
    PlumbForecast expected;
  } cases[] = {
    { "1.2k", { PLUMB_FORECAST_VALUE, 1200 } },
    { "0", { PLUMB_FORECAST_VALUE, 0 } },
    { "600 rpm", { PLUMB_FORECAST_VALUE, 10 } },
    { " 2.5 X ", { PLUMB_FORECAST_MULTIPLE, 2.5 } },
    { "3× p99", { PLUMB_FORECAST_MULTIPLE, 3, PLUMB_PEAK_P99 } },
    { "max", { PLUMB_FORECAST_MULTIPLE, 1, PLUMB_PEAK_MAX } },
    { "-2% a month", { PLUMB_FORECAST_GROWTH, -2 } },
    { "Trend max", { PLUMB_FORECAST_TREND, 0, PLUMB_PEAK_MAX } },
  };
  static const char *const refused[] = { "",      "x",  "-1",      "-3x",         "nan",
                                         "1e999", "5%", "3 GiB x", "-100%/month", "4 ms" };
  PlumbMetric metric = make_metric ("requests", "/s", 50);
  g_auto (PlumbForecast) forecast = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      forecast.peak = PLUMB_PEAK_P95;
      g_assert_true (plumb_forecast_parse (&forecast, &metric, cases[i].text, NULL));
      g_assert_cmpint (forecast.kind, ==, cases[i].expected.kind);
      g_assert_cmpfloat_with_epsilon (forecast.amount, cases[i].expected.amount, 1e-12);
      g_assert_cmpint (forecast.peak, ==, cases[i].expected.peak);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (plumb_forecast_parse (&forecast, &metric, refused[i], NULL));
}

static void
test_units (void)
{
  static const struct
  {
    const char *name, *unit, *text;
    double max, expected;
  } cases[] = {
    { "sent", "B/s", "1 Gb/s", 9, 125e6 },
    { "sent", "b/s", "1 kB/s", 9, 8000 },
    { "Memory(Mi)", NULL, "4 GiB", 9, 4096 },
    { "Memory [MB]", NULL, "4 GB", 9, 4000 },
    { "Memory(Mi)", NULL, "512", 9, 512 },
    { "latency (ms)", NULL, "2 s", 9, 2000 },
    { "cpu", "s/s", "50%", 9, 0.5 },
    { "cpu", "s/s", "2 cores", 9, 2 },
    { "cpu", NULL, "50%", 9, 50 },
    { "cpu", NULL, "50%", 0.9, NAN },
    { "CpuUsage(m)", NULL, "2 cores", 900, NAN },
    { "memory", "B", "2 s", 9, NAN },
    { "net_out_bytes_per_second", NULL, "1 Gb/s", 9, 125e6 },
    { "memory_used_mb{host=a}", NULL, "16 GB", 9, 16000 },
    { "Uplink Mbps", NULL, "1 Gb/s", 9, 1000 },
    { "latency.ms", NULL, "2 s", 9, 2000 },
    { "requests_per_second", NULL, "600 rpm", 9, 10 },
    { "orders_per_minute", NULL, "2/s", 9, 120 },
    { "written MB/s", NULL, "1 GB/s", 9, 1000 },
    { "rxkB/s", NULL, "1 GB/s", 9, NAN },
    { "items", NULL, "2 s", 9, NAN },
    { "memory", NULL, "16 GiB", 9, NAN },
    { "requests", NULL, "500 req/s", 9, 500 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      PlumbMetric metric = make_metric (cases[i].name, cases[i].unit, cases[i].max);
      double value;

      g_assert_cmpint (plumb_metric_parse_quantity (&metric, cases[i].text, &value, NULL), ==,
                       !isnan (cases[i].expected));
      if (!isnan (cases[i].expected))
        g_assert_cmpfloat_with_epsilon (value, cases[i].expected, 1e-9);
    }
}

static void
test_limits (void)
{
  PlumbMetric metric = make_metric ("memory", "B", 9);
  g_auto (PlumbLimit) limit = { 0 };

  g_assert_true (plumb_limit_parse_unit (&limit, &metric, "2 KiB sticks", NULL));
  g_assert_cmpfloat (limit.unit_size, ==, 2048);
  g_assert_cmpstr (limit.unit_name, ==, "sticks");
  g_assert_true (plumb_limit_parse_unit (&limit, &metric, "2 KiB", NULL));
  g_assert_null (limit.unit_name);

  g_assert_true (plumb_limit_parse_target (&limit, "70", NULL));
  g_assert_cmpfloat (limit.target, ==, 0.7);
  g_assert_true (plumb_limit_parse_target (&limit, "0.6", NULL));
  g_assert_cmpfloat (limit.target, ==, 0.6);
  g_assert_false (plumb_limit_parse_target (&limit, "120%", NULL));
  g_assert_false (plumb_limit_parse_capacity (&limit, &metric, "0", NULL));
}

static void
test_dates (void)
{
  static const char *const spellings[] = {
    "2027-03-01,1500\n2027-12-24,2000",
    "Forecast for next year\r\n\r\nDate;Orders\r\n24.12.2027;2000\r\n01.03.2027;1,5k\r\n",
    "Day\tvisits\torders\n3/1/2027\t7\t1500\n6/1/2027\t8\t\n12/24/2027\t9\t2k\n",
    "orders,date\n1500,2027-03-01\n2000,2027-12-24\n3500,Total\n",
    "2027-03 1.5k\n2027-12-24   2000\n",
    "Mar 2027,\"1,500\"\n24 Dec 2027,\"2,000\"\n",
  };
  static const char *const refused[][2] = {
    { "", "No line" },
    { "2027-03;1.800\n2027-06;12.500\n", "decimals or thousands" },
    { "2027-03-01,5\nsoon,6", "Line 2" },
    { "2027,5", "not a date" },
    { "2027-03-01,5\n2027-03-01,6", "twice" },
    { "1/2/2027,5\n3/4/2027,6", "day or the month" },
    { "date,a,b\n2027-03-01,5,6", "several values" },
    { "2027-03-01,many", "Line 1" },
  };
  PlumbMetric metric = make_metric ("orders", NULL, 9);

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) dates = plumb_forecast_parse_dates (&metric, spellings[i], &error);

      g_assert_no_error (error);
      g_assert_cmpuint (dates->len, ==, 2);
      g_assert_cmpfloat (g_array_index (dates, PlumbDatedValue, 0).seconds, ==, MARCH_SECONDS);
      g_assert_cmpfloat (g_array_index (dates, PlumbDatedValue, 0).value, ==, 1500);
      g_assert_cmpfloat (g_array_index (dates, PlumbDatedValue, 1).value, ==, 2000);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plumb_forecast_parse_dates (&metric, refused[i][0], &error));
      g_assert_nonnull (strstr (error->message, refused[i][1]));
    }
}

/* The file's other values settle what “1.500” is, whatever the user's locale. */
static void
test_decimal_mark_of_dates (void)
{
  PlumbMetric metric = make_metric ("orders", NULL, 9);
  g_autoptr (GArray) dates =
      plumb_forecast_parse_dates (&metric, "2027-03-01;1.500\n2027-04-01;1.600,5\n", NULL);

  g_assert_cmpfloat (g_array_index (dates, PlumbDatedValue, 0).value, ==, 1500);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/parse/forecasts", test_forecasts);
  g_test_add_func ("/parse/units", test_units);
  g_test_add_func ("/parse/limits", test_limits);
  g_test_add_func ("/parse/dates", test_dates);
  g_test_add_func ("/parse/decimal-mark-of-dates", test_decimal_mark_of_dates);

  return g_test_run ();
}
