/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "metrics/faults/following/plumb-feed.h"
#include "metrics/faults/following/plumb-follower.h"
#include "metrics/faults/incidents/plumb-replay.h"
#include "metrics/faults/incidents/plumb-splice.h"
#include "support/plumb-test-chains.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-growth.h"

#define BASELINE_ROWS 576
#define N_ROWS 1000
#define RESET_ROW 620

static const PlumbTestFault faults[] = { { 2, 680, 30, 2 },
                                         { 7, 780, 25, NAN },
                                         { 9, 900, 30, 3 } };

/* As counters, which restart once. */
static PlumbSamples *
make_samples (void)
{
  g_autoptr (PlumbTable) table = plumb_test_chains_run (
      &(PlumbTestChains){ 2, 5, 2, N_ROWS, 0.01, 0.35, 1 }, faults, G_N_ELEMENTS (faults));
  PlumbSamples *samples = plumb_samples_new (TRUE);

  for (guint i = 0; i < table->n_metrics; i++)
    {
      double times[N_ROWS], totals[N_ROWS], total = 0;
      g_autoptr (GBytes) time_bytes = NULL, total_bytes = NULL;

      for (guint row = 0; row < N_ROWS; row++)
        {
          double rate = table->metrics[i].values[row];

          total = (row == RESET_ROW ? 0 : total) + (isnan (rate) ? 0 : rate);
          times[row] = plumb_test_time (row);
          totals[row] = isnan (rate) ? NAN : total;
        }

      time_bytes = g_bytes_new (times, sizeof times);
      total_bytes = g_bytes_new (totals, sizeof totals);
      plumb_samples_add (samples, table->metrics[i].name, NULL, PLUMB_KIND_COUNTER, time_bytes,
                         total_bytes);
    }

  return samples;
}

static void
log_incident (PlumbIncident *incident, gpointer log)
{
  if (!incident->is_open)
    g_string_append_printf (log, "%.0f-%.0f:%u ", incident->start_seconds, incident->end_seconds,
                            plumb_incident_get_suspect (incident, 0)->metric);
}

static void
push_rows (PlumbFollower *follower, const PlumbSamples *samples, guint first_row, guint n_rows)
{
  g_autoptr (PlumbSamples) batch = plumb_samples_excerpt (samples, plumb_test_time (first_row),
                                                          plumb_test_time (first_row + n_rows - 1));
  g_autoptr (GError) error = NULL;

  plumb_follower_push (follower, batch, &error);
  g_assert_no_error (error);
}

static void
test_batches_make_no_difference (void)
{
  const guint batch_sizes[] = { 1, 7, N_ROWS };
  g_autoptr (PlumbSamples) samples = make_samples ();
  g_autoptr (PlumbSamples) later =
      plumb_samples_excerpt (samples, plumb_test_time (BASELINE_ROWS), INFINITY);
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_new (PLUMB_TEST_STEP_SECONDS, 3);
  g_autoptr (PlumbTable) all = plumb_prepare (samples, recipe, -INFINITY, INFINITY, NULL, NULL);
  g_autoptr (PlumbWatch) watch = plumb_test_watch (all, BASELINE_ROWS);
  g_autoptr (PlumbTable) table = plumb_replay (all, recipe, later, NULL, NULL);
  g_autoptr (PlumbDetection) detection = plumb_detect (watch, table, "later", NULL, NULL);
  g_autoptr (GString) expected = g_string_new (NULL);

  /* The reset is not among them. */
  g_assert_cmpuint (detection->incidents->len, ==, G_N_ELEMENTS (faults));
  for (guint i = 0; i < detection->incidents->len; i++)
    log_incident (detection->incidents->pdata[i], expected);

  for (gsize i = 0; i < G_N_ELEMENTS (batch_sizes); i++)
    {
      g_autoptr (GString) log = g_string_new (NULL);
      g_autoptr (PlumbFollower) follower = plumb_follower_new (watch, recipe, log_incident, log);

      /* Each batch repeats the last row of the one before. */
      for (guint row = BASELINE_ROWS; row < N_ROWS; row += batch_sizes[i])
        push_rows (follower, later, row - 1, batch_sizes[i] + 1);

      plumb_follower_finish (follower);
      g_assert_cmpstr (log->str, ==, expected->str);
    }
}

/* @n_rows from @first_row on, dated @shift_rows later. */
static void
push_misdated (PlumbFollower *follower,
               const PlumbSamples *samples,
               guint first_row,
               guint n_rows,
               int shift_rows)
{
  g_autoptr (PlumbSamples) batch = plumb_samples_new (TRUE);
  g_autofree double *times = g_new (double, n_rows);
  g_autoptr (GBytes) time_bytes = NULL;

  for (guint i = 0; i < n_rows; i++)
    times[i] = plumb_test_time (first_row + i) + shift_rows * PLUMB_TEST_STEP_SECONDS;
  time_bytes = g_bytes_new (times, n_rows * sizeof (double));

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      g_autoptr (GBytes) values = g_bytes_new_from_bytes (
          series->values, first_row * sizeof (double), n_rows * sizeof (double));

      plumb_samples_add (batch, series->name, NULL, series->kind, time_bytes, values);
    }

  g_assert_true (plumb_follower_push (follower, batch, NULL));
}

static void
test_stray_times (void)
{
  g_autoptr (PlumbSamples) samples = make_samples ();
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_new (PLUMB_TEST_STEP_SECONDS, 3);
  g_autoptr (PlumbTable) all = plumb_prepare (samples, recipe, -INFINITY, INFINITY, NULL, NULL);
  g_autoptr (PlumbWatch) watch = plumb_test_watch (all, BASELINE_ROWS);
  g_autoptr (PlumbFollower) follower = plumb_follower_new (watch, recipe, NULL, NULL);

  /* As the very first row, a day ahead, and years ago. */
  push_misdated (follower, samples, 576, 1, 288);
  push_rows (follower, samples, 577, 20);
  push_misdated (follower, samples, 597, 2, 288);
  push_rows (follower, samples, 599, 1);
  push_misdated (follower, samples, 600, 1, -1000000);
  push_rows (follower, samples, 601, 9);
  g_assert_cmpuint (plumb_follower_take_strays (follower).n_rows, ==, 4);
  g_assert_cmpfloat (plumb_follower_get_time (follower), ==, plumb_test_time (609));

  /* The rows after a real gap are held, and then checked. */
  for (guint row = 640; row < 650; row++)
    push_rows (follower, samples, row, 1);
  g_assert_cmpuint (plumb_follower_take_strays (follower).n_rows, ==, 0);
  g_assert_cmpfloat (plumb_follower_get_time (follower), ==, plumb_test_time (649));

  /* A clock that was wrong for long enough to be believed is put right. */
  push_misdated (follower, samples, 650, 10, 288);
  for (guint row = 660; row < 675; row++)
    push_rows (follower, samples, row, 1);
  g_assert_cmpfloat (plumb_follower_get_time (follower), ==, plumb_test_time (674));
}

static void
assert_feeds (PlumbFeed *feed, const char *name, double value)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples = plumb_feed_read (feed, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpint (samples != NULL, ==, name != NULL);
  if (samples == NULL)
    return;

  g_assert_cmpstr (plumb_samples_get (samples, 0)->name, ==, name);
  g_assert_cmpfloat (plumb_series_get_values (plumb_samples_get (samples, 0))[0], ==, value);
}

static void
test_file_feed_keeps_the_header (void)
{
  g_autofree char *path = plumb_test_file ("live.csv", "Exported metrics\n\ntime;a;b\n");
  g_autoptr (PlumbFeed) feed = plumb_feed_new_for_file (path, NULL, NULL);

  assert_feeds (feed, NULL, 0);
  plumb_test_append (path,
                     "2026-01-01 00:00:00;1,5;2\n2026-01-01 00:01:00;2,5;2\n2026-01-01 00:02:00;3");
  assert_feeds (feed, "a", 1.5);
  assert_feeds (feed, NULL, 0);
  plumb_test_append (path, ",125;2\n");
  assert_feeds (feed, "a", 3.125);

  g_file_set_contents (path, "2026-01-01 00:03:00;4;2\n", -1, NULL);
  assert_feeds (feed, "a", 4);

  g_file_set_contents (path, "time;c;a\n2026-01-01 00:04:00;5;2\n", -1, NULL);
  assert_feeds (feed, "c", 5);
  g_assert_false (plumb_feed_is_stalled (feed, 60));
}

static void
test_file_feed_resumes (void)
{
  g_autofree char *path =
      plumb_test_file ("resumed.csv", "time;a\n31.01.2026 00:00;1,5\n31.01.2026 00:01;2,5\n");
  g_autoptr (PlumbFeed) feed = plumb_feed_new_for_file (path, NULL, NULL);
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (PlumbFeed) resumed = NULL;
  g_autoptr (JsonObject) place = NULL;
  const char *text;
  gsize length;

  assert_feeds (feed, "a", 1.5);
  plumb_json_begin_object (json, NULL);
  plumb_feed_save_place (feed, json);
  plumb_json_end_object (json);
  text = plumb_json_writer_get_text (json, &length);
  place = plumb_json_parse (text, length, NULL);

  /* Alone, this line would show neither the decimal mark nor the order of day and month. */
  plumb_test_append (path, "01.02.2026 00:00;3,125\n");
  resumed = plumb_feed_resume_file (path, NULL, place, NULL);
  assert_feeds (resumed, "a", 3.125);
}

static void
test_rows_without_a_clock_are_numbered_on (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((double[]){ 0, 1 }, 2 * sizeof (double));
  g_autoptr (PlumbSamples) batch = plumb_samples_new (FALSE);
  g_autoptr (PlumbSamples) both = NULL;
  const double expected[] = { 0, 1, 2, 3 };

  plumb_samples_add (batch, "a", NULL, PLUMB_KIND_GAUGE, bytes, bytes);
  both = plumb_samples_splice (batch, batch);

  g_assert_cmpmem (plumb_series_get_times (plumb_samples_get (both, 0)),
                   g_bytes_get_size (plumb_samples_get (both, 0)->times), expected,
                   sizeof expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();
  g_test_add_func ("/follower/batches-make-no-difference", test_batches_make_no_difference);
  g_test_add_func ("/follower/stray-times", test_stray_times);
  g_test_add_func ("/follower/file-feed-resumes", test_file_feed_resumes);
  g_test_add_func ("/follower/file-feed-keeps-the-header", test_file_feed_keeps_the_header);
  g_test_add_func ("/follower/rows-without-a-clock-are-numbered-on",
                   test_rows_without_a_clock_are_numbered_on);

  return g_test_run ();
}
