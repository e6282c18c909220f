/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "jobs/automata/plumb-flow-comparison.h"
#include "support/plumb-test-flows.h"

#define N_NODES 40
#define MEAN_RUN_SECONDS 1800.0
#define LOG_SECONDS 200000.0

typedef enum
{
  STEADY,
  ONE_GROUP_FAILS,
  ALL_FAIL,
  ONE_QUEUE_WAITS,
  ONE_QUEUE_GROWS,
  ALL_RUN_LONGER,
  N_TROUBLES,
} Trouble;

typedef struct
{
  const char *name;
  double seconds;
  double load;
  double daily_swing; /* Of the submissions, as a share of their mean. */
  gboolean has_campaigns;
} Site;

static const Site SITES[] = {
  { "usual", LOG_SECONDS, 0.8 },
  { "idle", LOG_SECONDS, 0.3 },
  { "crowded", LOG_SECONDS, 0.95 },
  { "short", LOG_SECONDS / 8, 0.8 },
  { "long", 4 * LOG_SECONDS, 0.8 },
  { "daily", 4 * 86400, 0.7, 0.8 },
  { "campaigns", LOG_SECONDS, 0.7, .has_campaigns = TRUE },
};

/* The change that each trouble must show. */
static const char *const SIGNS[] = {
  [ONE_GROUP_FAILS] = "failure_rate node-group:n3 up",
  [ALL_FAIL] = "failure_rate * up",
  [ONE_QUEUE_WAITS] = "wait queue:q1 up",
  [ONE_QUEUE_GROWS] = "share queue:q2 up",
  [ALL_RUN_LONGER] = "run_time * up",
};

static double
draw_exponential (GRand *rand, double mean)
{
  return -mean * log (1 - g_rand_double (rand));
}

/* Writes what a log from 0 to @end shows of the job. */
static void
append_job (GString *text,
            double end,
            guint queue,
            guint node,
            gboolean fails,
            const double times[3])
{
  if (times[2] < 0 || times[0] >= end)
    return;

  if (times[1] < end)
    g_string_append_printf (text, "%sgateway:g%u@%.0f ", times[0] < 0 ? "< " : "", queue % 2,
                            times[0]);
  g_string_append_printf (text, "queue:q%u@%.0f", queue, times[0]);
  if (times[1] < end)
    g_string_append_printf (text, " node-group:n%u@%.0f", node / 10, times[1]);
  if (times[2] < end)
    g_string_append_printf (text, " outcome:%s@%.0f\n", fails ? "failed" : "ok", times[2]);
  else
    g_string_append (text, " >\n");
}

/* The mean is four either way, but a campaign can have hundreds of jobs. */
static int
draw_burst (GRand *rand, const Site *site)
{
  return site->has_campaigns ? (int) fmin (1.7 * pow (1 - g_rand_double (rand), -1 / 1.6), 400)
                             : g_rand_int_range (rand, 1, 8);
}

/* Jobs come in bursts that share their queue and their fate, and wait for
 * the first free node. The trouble lasts for the second half. */
static PlumbTraces *
simulate (const Site *site, guint32 seed, Trouble trouble)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (NULL);
  double free_at[N_NODES];

  for (guint node = 0; node < N_NODES; node++)
    free_at[node] = -LOG_SECONDS;

  for (double now = -LOG_SECONDS / 4; now < site->seconds;)
    {
      Trouble current = now > site->seconds / 2 ? trouble : STEADY;
      guint queue =
          current == ONE_QUEUE_GROWS && g_rand_boolean (rand) ? 2 : g_rand_int_range (rand, 0, 4);
      double risk = g_rand_double (rand) < 0.05 ? 0.8 : current == ALL_FAIL ? 0.4 : 0.05;

      for (int n_jobs = draw_burst (rand, site); n_jobs > 0; n_jobs--)
        {
          double times[3] = { now - (current == ONE_QUEUE_WAITS && queue == 1 ? 9000 : 0) };
          guint node = 0;

          for (guint other = 1; other < N_NODES; other++)
            node = free_at[other] < free_at[node] ? other : node;
          times[1] = fmax (now, free_at[node]);
          times[2] = free_at[node] =
              times[1]
              + draw_exponential (rand, MEAN_RUN_SECONDS) * (current == ALL_RUN_LONGER ? 1.5 : 1);
          append_job (text, site->seconds, queue, node,
                      g_rand_double (rand)
                          < (current == ONE_GROUP_FAILS && node / 10 == 3 ? 0.6 : risk),
                      times);
        }
      now += draw_exponential (rand, 4 * MEAN_RUN_SECONDS / (site->load * N_NODES))
             / (1 + site->daily_swing * sin (2 * G_PI * now / 86400));
    }

  return plumb_test_traces (text->str);
}

static char *
list_changes (const PlumbFlowComparison *comparison)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < comparison->changes->len; i++)
    {
      const PlumbFlowChange *change = plumb_flow_comparison_get_change (comparison, i);

      g_string_append_printf (
          text, "%s%s %s%s%s %s", i > 0 ? ", " : "", plumb_flow_measure_names[change->measure],
          change->after != NULL ? change->after : "", change->after != NULL ? "→" : "",
          change->symbol != NULL ? change->symbol : "*",
          plumb_flow_change_is_rise (change) ? "up" : "down");
    }

  return g_string_free (text, FALSE);
}

static void
assert_changes (const PlumbFlowComparison *comparison, const char *expected)
{
  g_autofree char *changes = list_changes (comparison);

  g_assert_cmpstr (changes, ==, expected);
}

static void
test_steady (void)
{
  g_autoptr (PlumbTraces) first = simulate (SITES, 100, STEADY);

  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (PlumbTraces) traces = simulate (SITES, seed, STEADY);
      g_autoptr (PlumbFlowComparison) halves =
          plumb_flow_comparison_new_split (traces, NULL, NAN, NAN, NULL, NULL);
      g_autoptr (PlumbFlowComparison) logs = plumb_flow_comparison_new (first, traces, NULL, NULL);

      g_assert_cmpuint (halves->n_tests, >, 25);
      g_assert_cmpfloat_with_epsilon (halves->periods[PLUMB_SIDE_AFTER].from, LOG_SECONDS / 2,
                                      LOG_SECONDS / 10);
      assert_changes (halves, "");
      assert_changes (logs, "");
    }
}

static void
test_troubles (void)
{
  static const char *const expected[] = {
    [ONE_GROUP_FAILS] = "failure_rate * up, failure_rate node-group:n3 up",
    [ALL_FAIL] = "failure_rate * up",
    [ONE_QUEUE_WAITS] = "wait queue:q1 up",
    [ONE_QUEUE_GROWS] = "share queue:q2 up, share gateway:g0 up, share gateway:g1 down",
  };

  for (Trouble trouble = ONE_GROUP_FAILS; trouble < G_N_ELEMENTS (expected); trouble++)
    {
      g_autoptr (PlumbTraces) traces = simulate (SITES, 1, trouble);
      g_autoptr (PlumbFlowComparison) comparison = plumb_flow_comparison_new_split (
          traces, NULL, LOG_SECONDS / 2, LOG_SECONDS / 2, NULL, NULL);

      assert_changes (comparison, expected[trouble]);
    }
}

/* The seeds in which the halves of the log show the trouble's sign or, if steady, any change. */
static guint
count_alarms (const Site *site, Trouble trouble, guint n_seeds)
{
  guint n_alarms = 0;

  for (guint32 seed = 1000; seed < 1000 + n_seeds; seed++)
    {
      g_autoptr (PlumbTraces) traces = simulate (site, seed, trouble);
      g_autoptr (PlumbFlowComparison) halves = plumb_flow_comparison_new_split (
          traces, NULL, site->seconds / 2, site->seconds / 2, NULL, NULL);
      g_autofree char *changes = list_changes (halves);

      if (trouble == STEADY && *changes != '\0')
        g_test_message ("%s, seed %u: %s", site->name, seed, changes);
      n_alarms += trouble == STEADY ? *changes != '\0' : strstr (changes, SIGNS[trouble]) != NULL;
    }

  return n_alarms;
}

/* It prints the table in docs/comparing-jobs.md. */
static void
test_rates (void)
{
  const guint n_steady = 200, n_troubled = 20;
  guint n_false = 0, n_logs = 0;

  for (const Site *site = SITES; site < SITES + G_N_ELEMENTS (SITES); site++)
    {
      guint n_alarms = count_alarms (site, STEADY, n_steady);

      g_test_message ("%s: %u false alarms in %u", site->name, n_alarms, n_steady);
      n_false += n_alarms;
      n_logs += n_steady;
      for (Trouble trouble = ONE_GROUP_FAILS; trouble < N_TROUBLES; trouble++)
        g_test_message ("%s: %s in %u of %u", site->name, SIGNS[trouble],
                        count_alarms (site, trouble, n_troubled), n_troubled);
    }

  g_assert_cmpfloat (n_false, <=, PLUMB_FLOW_CHANGE_LEVEL * n_logs);
}

/* A job comes every @gap seconds, and one in fifty runs for long. */
static PlumbTraces *
export_jobs (guint gap)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint job = 0; job < 1000; job++)
    g_string_append_printf (text, "queue:q@%u node-group:n@%u outcome:ok@%u\n", gap * job,
                            100 * job, 100 * job + (job % 50 == 0 ? 100000 : 10));

  return plumb_test_traces (text->str);
}

static void
test_stragglers (void)
{
  g_autoptr (PlumbTraces) week = export_jobs (100);
  g_autoptr (PlumbTraces) sweep = export_jobs (0);
  g_autoptr (PlumbFlowComparison) comparison = plumb_flow_comparison_new (week, sweep, NULL, NULL);

  g_assert_cmpfloat_with_epsilon (comparison->periods[PLUMB_SIDE_BEFORE].to, 99900, 0.001);
  g_assert_cmpfloat_with_epsilon (comparison->periods[PLUMB_SIDE_AFTER].to, 195000, 0.001);
}

static PlumbTraces *
repeat (const char *lines)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 100; i++)
    g_string_append (text, lines);

  return plumb_test_traces (text->str);
}

static void
test_failure_rate (void)
{
  g_autoptr (PlumbTraces) before = repeat ("queue:a outcome:ok\nqueue:a outcome:cancelled\n");
  g_autoptr (PlumbTraces) after =
      repeat ("queue:a outcome:failed outcome:resubmitted queue:a outcome:ok\n");
  g_autoptr (PlumbFlowComparison) comparison =
      plumb_flow_comparison_new (before, after, NULL, NULL);
  const PlumbFlowChange *change = plumb_flow_comparison_get_change (comparison, 0);

  g_assert_cmpint (change->measure, ==, PLUMB_MEASURE_FAILURES);
  g_assert_cmpfloat (change->counts[PLUMB_SIDE_BEFORE], ==, 100);
  g_assert_cmpfloat (change->values[PLUMB_SIDE_AFTER], ==, 0.5);
}

/* Both have each step as often, but in another order. */
static void
test_activities (void)
{
  g_autoptr (PlumbTraces) before = repeat ("a x\nb y\n");
  g_autoptr (PlumbTraces) after = repeat ("a y\nb x\n");
  g_autoptr (PlumbFlowComparison) comparison =
      plumb_flow_comparison_new (before, after, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (comparison->changes->len, ==, 4);
  for (guint i = 0; i < comparison->changes->len; i++)
    {
      const PlumbFlowChange *change = plumb_flow_comparison_get_change (comparison, i);
      gboolean is_new = (*change->after == 'a') == (*change->symbol == 'y');

      g_assert_cmpfloat (change->values[PLUMB_SIDE_BEFORE], ==, !is_new);
      g_assert_cmpfloat (change->values[PLUMB_SIDE_AFTER], ==, is_new);
      g_assert_cmpfloat (change->counts[PLUMB_SIDE_AFTER], ==, 100);
    }

  g_assert_null (plumb_flow_comparison_new_split (before, NULL, NAN, NAN, NULL, &error));
  g_assert_nonnull (strstr (error->message, "no times"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/comparison/steady", test_steady);
  g_test_add_func ("/comparison/troubles", test_troubles);
  g_test_add_func ("/comparison/stragglers", test_stragglers);
  g_test_add_func ("/comparison/failure-rate", test_failure_rate);
  g_test_add_func ("/comparison/activities", test_activities);
  if (g_test_slow ())
    g_test_add_func ("/comparison/rates", test_rates);

  return g_test_run ();
}
