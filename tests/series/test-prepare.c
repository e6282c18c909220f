/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "metrics/prepare/plumb-prepare.h"
#include "metrics/series/plumb-kind.h"
#include "stats/plumb-sums.h"

#define LIST(...) (const double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const double[]){ __VA_ARGS__ }))

static void
add_series (PlumbSamples *samples,
            const char *name,
            double start,
            double step,
            const double *values,
            gsize length)
{
  double *seconds = g_new (double, length);
  g_autoptr (GBytes) times = g_bytes_new_take (seconds, length * sizeof (double));
  g_autoptr (GBytes) copy = g_bytes_new (values, length * sizeof (double));

  for (gsize i = 0; i < length; i++)
    seconds[i] = start + step * i;

  plumb_samples_add (samples, name, NULL, PLUMB_KIND_UNKNOWN, times, copy);
}

static PlumbTable *
prepare (const PlumbSamples *samples, const PlumbPrepareOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_choose (samples, options, NULL, &error);
  PlumbTable *table = plumb_prepare_baseline (samples, recipe, options, NULL, &error);

  g_assert_no_error (error);

  return table;
}

static void
assert_rows (const PlumbTable *table, guint metric, const double *expected, gsize length)
{
  g_assert_cmpuint (table->n_rows, ==, length);

  for (gsize row = 0; row < length; row++)
    if (isnan (expected[row]))
      g_assert_true (isnan (table->metrics[metric].values[row]));
    else
      g_assert_cmpfloat_with_epsilon (table->metrics[metric].values[row], expected[row], 1e-9);
}

static PlumbKind
judge (const char *name, PlumbKind claimed, const double *values, gsize length)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  PlumbSeries series;

  add_series (samples, name, 0, 1, values, length);
  series = *plumb_samples_get (samples, 0);
  series.kind = claimed;

  return plumb_kind_judge (&series);
}

static void
test_kinds (void)
{
  static const double rising[] = { 1, 3, 4, 8, 9, 12, 13, 17, 20, 21, 25, 26, 30 };
  static const double restarting[] = { 1, 3, 4, 8, 9, 12, 13, 1, 3, 6, 7, 9, 12 };
  static const double moving[] = { 5, 3, 6, 2, 7, 4, 8, 3, 5, 2, 6, 1, 4 };
  static const double filling[] = { 1, 1.3, 2, 2.8, 3, 3.2, 4, 4.7, 5, 5.1, 6, 6.6, 7 };
  static const double blocks[] = { 512,  1024, 2048, 2560, 4096, 4608, 5120,
                                   6144, 7168, 7680, 8192, 9216, 10240 };
  static const double flat[G_N_ELEMENTS (rising)] = { 0 };
  static const struct
  {
    const char *name;
    const double *values;
    PlumbKind claimed, expected;
  } cases[] = {
    { "requests", rising, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "requests", restarting, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "requests", flat, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "requests", rising, PLUMB_KIND_GAUGE, PLUMB_KIND_GAUGE },
    { "requests", flat, PLUMB_KIND_COUNTER, PLUMB_KIND_COUNTER },
    { "requests", moving, PLUMB_KIND_COUNTER, PLUMB_KIND_GAUGE },
    { "requests_total{job=\"memory\"}", flat, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "requests_total", moving, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "requests_total", rising, PLUMB_KIND_GAUGE, PLUMB_KIND_COUNTER },
    { "evicted_keys_total", flat, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "disk_written_bytes_total", rising, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "latency_sum", flat, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "cart/requests Sum", restarting, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "memory_total", flat, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "thread_count", flat, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "disk_used_bytes", rising, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "/var", filling, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "/var", rising, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "C:", rising, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "/api/requests", rising, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "vol1", filling, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "vol1", blocks, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "pgfault", rising, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "cpu_seconds", filling, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "disk_bytes_written", blocks, PLUMB_KIND_UNKNOWN, PLUMB_KIND_COUNTER },
    { "read_cache", rising, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
    { "pod/MemoryUsage(Mi)", restarting, PLUMB_KIND_UNKNOWN, PLUMB_KIND_GAUGE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_test_message ("case %zu: %s", i, cases[i].name);
      g_assert_cmpint (
          judge (cases[i].name, cases[i].claimed, cases[i].values, G_N_ELEMENTS (rising)), ==,
          cases[i].expected);
    }

  g_assert_cmpint (judge ("cpu", PLUMB_KIND_UNKNOWN, LIST (3, 4, 5)), ==, PLUMB_KIND_GAUGE);
}

static void
test_rates (void)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbTable) table = NULL;

  add_series (samples, "restarts_bytes_total", 1000, 10, LIST (500, 520, 550, 10, 50, 60, 80, 90));
  add_series (samples, "gap_total", 1000, 10, LIST (0, 10, NAN, 50, 60, 70, 90, 120));
  add_series (samples, "sum_of_pods_total", 1000, 10,
              LIST (900, 910, 930, 400, 420, 430, 440, 460));
  add_series (samples, "load", 1000, 10, LIST (1, 2, NAN, 2, 1, 3, 1, 2));
  table = prepare (samples, NULL);

  g_assert_cmpfloat (table->start_seconds, ==, 1010);
  assert_rows (table, 0, LIST (2, 3, 1, 4, 1, 2, 1));
  assert_rows (table, 1, LIST (1, NAN, NAN, 1, 1, 2, 3));
  assert_rows (table, 2, LIST (1, 2, NAN, 2, 1, 1, 2));
  assert_rows (table, 3, LIST (2, NAN, 2, 1, 3, 1, 2));
  g_assert_cmpuint (table->metrics[0].n_resets, ==, 1);
  g_assert_cmpstr (table->metrics[0].unit, ==, "B/s");
  g_assert_null (table->metrics[3].unit);
}

static void
test_wrong_samples (void)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbTable) table = NULL;

  add_series (samples, "zero_total", 0, 10, LIST (500, 520, 0, 550, 560, 580, 590, 600));
  add_series (samples, "zeros_total", 0, 10, LIST (500, 520, 530, 0, 0, 580, 590, 600));
  add_series (samples, "ends_total", 0, 10, LIST (0, 5020, 5030, 5050, 5060, 5080, 5090, 0));
  add_series (samples, "dip_total", 0, 10, LIST (500, 520, 530, 300, 560, 580, 590, 600));
  add_series (samples, "peak_total", 0, 10, LIST (500, 520, 530, 9e9, 560, 580, 590, 600));
  add_series (samples, "young_total", 0, 10, LIST (0, 20, 30, 10, 30, 50, 60, 70));
  table = prepare (samples, NULL);

  assert_rows (table, 0, LIST (2, NAN, NAN, 1, 2, 1, 1));
  assert_rows (table, 1, LIST (2, 1, NAN, NAN, NAN, 1, 1));
  assert_rows (table, 2, LIST (NAN, 1, 2, 1, 2, 1, NAN));
  assert_rows (table, 3, LIST (2, 1, NAN, NAN, 2, 1, 1));
  assert_rows (table, 4, LIST (2, 1, NAN, NAN, 2, 1, 1));
  assert_rows (table, 5, LIST (2, 1, 1, 2, 2, 1, 1));
}

/* From a wrap in the whole series to one at nearly every sample. */
static void
test_wraps (void)
{
  static const double usual_rises[] = { 3e7, 4e8, 1.5e9, 3e9 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double values[200], rates[G_N_ELEMENTS (values) - 1];

  for (gsize i = 0; i < G_N_ELEMENTS (usual_rises); i++)
    {
      g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
      g_autoptr (PlumbTable) table = NULL;

      values[0] = 1000;
      for (gsize row = 0; row < G_N_ELEMENTS (rates); row++)
        {
          rates[row] = round (usual_rises[i] * g_rand_double_range (rand, 0.9, 1.1));
          values[row + 1] = fmod (values[row] + rates[row], 0x1p32);
        }

      add_series (samples, "ifInOctets", 0, 1, values, G_N_ELEMENTS (values));
      for (gsize row = 0; row < G_N_ELEMENTS (values); row++)
        values[row] -= values[row] >= 0x1p31 ? 0x1p32 : 0;
      add_series (samples, "signedOctets", 0, 1, values, G_N_ELEMENTS (values));
      table = prepare (samples, NULL);
      assert_rows (table, 0, rates, G_N_ELEMENTS (rates));
      assert_rows (table, 1, rates, G_N_ELEMENTS (rates));
    }

  for (gsize row = 0; row < G_N_ELEMENTS (values); row++)
    values[row] = g_rand_int (rand);
  g_assert_cmpint (judge ("sent_total", PLUMB_KIND_UNKNOWN, values, G_N_ELEMENTS (values)), ==,
                   PLUMB_KIND_GAUGE);
}

/* Every 15 s for @n_fine samples, and then every minute. Both series stand for 2 a second. */
static void
assert_changing_interval (guint n_fine, guint n_coarse, double step_seconds)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbTable) table = NULL;
  gsize length = n_fine + n_coarse + 1, size = length * sizeof (double);
  double *seconds = g_malloc0 (size), *counts = g_malloc0 (size), *levels = g_malloc0 (size);
  g_autoptr (GBytes) times = g_bytes_new_take (seconds, size);
  g_autoptr (GBytes) counter = g_bytes_new_take (counts, size);
  g_autoptr (GBytes) gauge = g_bytes_new_take (levels, size);

  for (gsize i = 1; i < length; i++)
    {
      seconds[i] = seconds[i - 1] + (i <= n_fine ? 15 : 60);
      counts[i] = 2 * seconds[i];
      levels[i] = i <= n_fine && step_seconds == 60 ? 1 + i % 2 * 2 : 2;
    }

  plumb_samples_add (samples, "requests_total", NULL, PLUMB_KIND_UNKNOWN, times, counter);
  plumb_samples_add (samples, "load", NULL, PLUMB_KIND_GAUGE, times, gauge);
  table = prepare (samples, NULL);

  g_assert_cmpfloat (table->step_seconds, ==, step_seconds);
  g_assert_cmpuint (table->n_rows, ==, seconds[length - 1] / step_seconds);
  for (guint row = 0; row < table->n_rows; row++)
    for (guint metric = 0; metric < 2; metric++)
      g_assert_cmpfloat_with_epsilon (table->metrics[metric].values[row], 2, 1e-9);
}

static void
test_changing_interval (void)
{
  assert_changing_interval (400, 40, 15);
  assert_changing_interval (400, 200, 60);
  assert_changing_interval (40, 200, 60);
}

static void
test_window_range_and_overruling (void)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (NULL);
  g_autoptr (PlumbTable) table = NULL;

  add_series (samples, "jobs", 0, 1, LIST (0, 2, 6, 6, 14, 16, 20, 30));
  add_series (samples, "level_total", 0, 1, LIST (0, 2, 6, 6, 14, 16, 20, 30));
  g_hash_table_insert (options->kinds, g_strdup ("jobs"), GUINT_TO_POINTER (PLUMB_KIND_COUNTER));
  g_hash_table_insert (options->kinds, g_strdup ("level_total"),
                       GUINT_TO_POINTER (PLUMB_KIND_GAUGE));
  options->window_seconds = 2;
  options->from_seconds = 2.5;
  options->to_seconds = 6;

  table = prepare (samples, options);
  assert_rows (table, 0, LIST (2, 4, 5, 3));
  assert_rows (table, 1, LIST (6, 10, 15, 18));

  g_array_append_val (options->cuts, ((PlumbPeriod){ 4, 4 }));
  plumb_table_unref (table);
  table = prepare (samples, options);
  assert_rows (table, 0, LIST (2, NAN, NAN, 3));
  assert_rows (table, 1, LIST (6, NAN, NAN, 18));
}

static void
test_offsets_and_steps (void)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbTable) table = NULL;

  add_series (samples, "on_grid", 0, 60, LIST (5, 1, 4, 2));
  add_series (samples, "late", 15, 60, LIST (8, 4, 0, 12));
  add_series (samples, "jittered", 0.004, 59.998, LIST (7, 3, 9, 1));
  add_series (samples, "fine", 0, 20, LIST (9, 1, 2, 3, 8, 7, 6, 1, 1, 4));
  table = prepare (samples, NULL);

  g_assert_cmpfloat (table->step_seconds, ==, 60);
  assert_rows (table, 1, LIST (8, 5, 1, 9));
  assert_rows (table, 2, LIST (7, 3, 9, 1));
  assert_rows (table, 3, LIST (9, 2, 7, 2));
}

/* Two series by the minute, and three by the hour. All follow the time of day. */
static PlumbTable *
prepare_mixed_steps (gboolean are_related)
{
  enum
  {
    N_HOURS = 240,
    N_MINUTES = 60 * N_HOURS,
  };
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree double *load = g_new (double, N_MINUTES);
  double hourly[N_HOURS], total[N_HOURS];

  for (guint i = 0; i < N_MINUTES; i++)
    load[i] = 100 + 50 * sin (2 * G_PI * i / 1440) + g_rand_double_range (rand, -1, 1);
  for (guint i = 0; i < N_HOURS; i++)
    {
      hourly[i] = are_related && i > 0
                      ? plumb_mean (load + 60 * i - 59, 60)
                      : 20 + 5 * sin (2 * G_PI * i / 24) + g_rand_double_range (rand, 0, 0.01);
      total[i] = 7200 * i + 3600 * (i % 2);
    }

  add_series (samples, "requests", 0, 60, load, N_MINUTES);
  add_series (samples, "cpu", 0, 60, load, N_MINUTES);
  add_series (samples, "outside", 0, 3600, hourly, N_HOURS);
  add_series (samples, "inside", 0, 3600, hourly, N_HOURS);
  add_series (samples, "energy_total", 0, 3600, total, N_HOURS);

  return prepare (samples, NULL);
}

static void
test_coarse_series (void)
{
  g_autoptr (PlumbTable) related = prepare_mixed_steps (TRUE);
  g_autoptr (PlumbTable) unrelated = prepare_mixed_steps (FALSE);

  g_assert_cmpfloat (related->step_seconds, ==, 3600);
  g_assert_cmpfloat (unrelated->step_seconds, ==, 60);

  /* The first row is at minute 1, since a counter needs a sample before it. */
  g_assert_cmpuint (unrelated->n_rows - unrelated->metrics[2].n_gaps, ==, 239);
  g_assert_cmpuint (unrelated->n_rows - unrelated->metrics[4].n_gaps, ==, 239);
  g_assert_cmpfloat (unrelated->metrics[4].values[59], ==, 3);
  g_assert_cmpfloat (unrelated->metrics[4].values[119], ==, 1);
}

static void
test_constants_and_duplicates (void)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbTable) table = NULL;
  g_auto (GStrv) summary = NULL;

  add_series (samples, "a", 0, 1, LIST (0, 5, 1, NAN, 2, 1));
  add_series (samples, "copy", 0, 1, LIST (0, 5, 1, NAN, 2, 1));
  add_series (samples, "shuffled", 0, 1, LIST (0, 1, 5, NAN, 2, 1));
  add_series (samples, "flat", 0, 1, LIST (0.1, 0.1, NAN, 0.1, 0.1, 0.1));
  add_series (samples, "clock_total", 0, 1,
              LIST (1e9 + 0.1, 1e9 + 0.2, 1e9 + 0.3, 1e9 + 0.4, 1e9 + 0.5, 1e9 + 0.6));
  add_series (samples, "empty", 0, 1, LIST (NAN, NAN, 1, NAN, NAN, NAN));
  table = prepare (samples, NULL);

  g_assert_cmpint (table->metrics[1].status, ==, PLUMB_METRIC_DUPLICATE);
  g_assert_cmpuint (table->metrics[1].twin, ==, 0);
  g_assert_cmpint (table->metrics[2].status, ==, PLUMB_METRIC_ACTIVE);
  g_assert_cmpint (table->metrics[3].status, ==, PLUMB_METRIC_CONSTANT);
  g_assert_cmpint (table->metrics[4].status, ==, PLUMB_METRIC_CONSTANT);
  g_assert_cmpint (table->metrics[5].status, ==, PLUMB_METRIC_SPARSE);

  summary = plumb_prepare_summarise (table);
  g_assert_true (g_strv_contains ((const char *const *) summary, "2 constants were set aside."));
  g_assert_true (g_strv_contains ((const char *const *) summary, "Learning uses 2 of 6 metrics."));
}

/* Two targets count the same requests; the second is scraped @offset steps later. */
static guint
choose_window_for_offset (double offset)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (PlumbTable) table = NULL;
  double first[1000], second[G_N_ELEMENTS (first)], total = 0;

  for (guint i = 0; i < G_N_ELEMENTS (first); i++)
    {
      double rate = 100 + 50 * sin (i / 30.0) + g_rand_double_range (rand, -40, 40);

      first[i] = total;
      second[i] = total + offset * rate;
      total += rate;
    }

  add_series (samples, "sent_total", 0, 1, first, G_N_ELEMENTS (first));
  add_series (samples, "received_total", 0, 1, second, G_N_ELEMENTS (second));
  table = prepare (samples, NULL);

  return table->window_rows;
}

static void
test_window_follows_blur (void)
{
  g_assert_cmpuint (choose_window_for_offset (0), ==, 1);
  g_assert_cmpuint (choose_window_for_offset (0.7), ==, 10);
}

static void
test_refusals (void)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_new (1, 1);
  g_autoptr (GError) error = NULL;

  add_series (samples, "a", 0, 1, LIST (1, 3, 2));
  g_assert_null (plumb_prepare (samples, recipe, 100, 200, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE);
  g_clear_error (&error);

  add_series (samples, "decades_later", 1.7e9, 1, LIST (1, 3, 2));
  g_assert_null (plumb_prepare (samples, recipe, -INFINITY, INFINITY, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/prepare/kinds", test_kinds);
  g_test_add_func ("/prepare/rates", test_rates);
  g_test_add_func ("/prepare/wrong-samples", test_wrong_samples);
  g_test_add_func ("/prepare/wraps", test_wraps);
  g_test_add_func ("/prepare/changing-interval", test_changing_interval);
  g_test_add_func ("/prepare/window-range-and-overruling", test_window_range_and_overruling);
  g_test_add_func ("/prepare/offsets-and-steps", test_offsets_and_steps);
  g_test_add_func ("/prepare/coarse-series", test_coarse_series);
  g_test_add_func ("/prepare/constants-and-duplicates", test_constants_and_duplicates);
  g_test_add_func ("/prepare/window-follows-blur", test_window_follows_blur);
  g_test_add_func ("/prepare/refusals", test_refusals);

  return g_test_run ();
}
