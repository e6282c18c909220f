/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From a scheduler's log to its metrics, and to the nodes and the wait of more jobs. */

#include "config.h"

#include <string.h>

#include "base/plumb-init.h"
#include "io/plumb-format.h"
#include "io/plumb-host-list.h"
#include "metrics/cluster/plumb-allocation.h"
#include "metrics/cluster/plumb-cluster-samples.h"
#include "support/plumb-test-cli.h"

#define START 1767225600.0
#define HOUR 3600.0
#define DAY (24 * HOUR)
#define WEEK (7 * DAY)
#define CORES_PER_NODE 4

typedef enum
{
  KEEP_SUBMITTED,
  KEEP_ENDED,
  KEEP_PRESENT, /* As the scheduler knew them at the end. */
} Keep;

static GArray *
new_bookings (void)
{
  return g_array_new (FALSE, FALSE, sizeof (PlumbBooking));
}

/* Place n is the node n, and the last place has the first two nodes. */
static PlumbLedger *
to_ledger (GArray *bookings, guint n_nodes)
{
  PlumbLedger *ledger = plumb_ledger_new ();

  g_ptr_array_add (ledger->queues, g_strdup ("short"));
  g_ptr_array_add (ledger->queues, g_strdup ("a \"b\""));
  for (guint node = 0; node < n_nodes; node++)
    g_ptr_array_add (ledger->places, g_strdup_printf ("cn%02u", node));
  g_ptr_array_add (ledger->places, g_strdup ("cn[00-01]"));
  plumb_ledger_take_array (ledger, bookings);

  return ledger;
}

static GArray *
cut (const GArray *bookings, Keep keep, double from, double to)
{
  GArray *kept = new_bookings ();

  for (guint i = 0; i < bookings->len; i++)
    {
      PlumbBooking job = g_array_index (bookings, PlumbBooking, i);

      if ((keep == KEEP_SUBMITTED ? job.queued : job.ended) < START + from
          || (keep == KEEP_ENDED ? job.ended : job.queued) >= START + to)
        continue;
      if (keep == KEEP_PRESENT && job.started >= START + to)
        job.started = INFINITY;
      if (keep == KEEP_PRESENT && job.ended >= START + to)
        job.ended = INFINITY;
      g_array_append_val (kept, job);
    }

  return kept;
}

/* An M/M/c queue with jobs of an hour. Each goes to the core that has been free for longest, of
 * the first @n_allowed. */
static GArray *
run_queue (guint32 seed, double per_hour, guint n_allowed, double seconds)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
  g_autofree double *free_from = g_new0 (double, n_allowed);
  GArray *bookings = new_bookings ();
  double time = 0;

  while (time < seconds)
    {
      PlumbBooking job = { START + round (time), .job = bookings->len, .cores = 1 };
      guint core = 0;

      for (guint i = 1; i < n_allowed; i++)
        core = free_from[i] < free_from[core] ? i : core;
      job.started = fmax (job.queued, free_from[core]);
      job.ended = free_from[core] = job.started + ceil (-HOUR * log1p (-g_rand_double (chance)));
      job.place = core / CORES_PER_NODE;
      g_array_append_val (bookings, job);
      time -= HOUR / per_hour * log1p (-g_rand_double (chance));
    }

  return bookings;
}

/* The mean wait of that queue, by Erlang's formula. */
static double
erlang_wait (double per_hour, guint n_cores)
{
  double blocking = 1;

  for (guint i = 1; i <= n_cores; i++)
    blocking = per_hour * blocking / (i + per_hour * blocking);

  return HOUR * blocking / (1 - per_hour / n_cores * (1 - blocking)) / (n_cores - per_hour);
}

static char *
write_sacct (const char *name, GArray *bookings)
{
  g_autoptr (GString) text =
      g_string_new ("JobIDRaw|Partition|AllocCPUS|Submit|Start|End|State|NodeList\n");

  for (guint i = 0; i < bookings->len; i++)
    {
      const PlumbBooking *job = &g_array_index (bookings, PlumbBooking, i);
      const double times[] = { job->queued, job->started, job->ended };

      g_string_append_printf (text, "%u|batch|%u", (guint) job->job + 1, job->cores);
      for (gsize j = 0; j < G_N_ELEMENTS (times); j++)
        {
          g_autofree char *time =
              isinf (times[j]) ? g_strdup ("Unknown") : plumb_format_rfc3339 (times[j]);

          g_string_append_printf (text, "|%.19s", time);
        }
      if (isinf (job->started))
        g_string_append (text, "|PENDING|None assigned\n");
      else
        g_string_append_printf (text, "|%s|cn%02u\n", isinf (job->ended) ? "RUNNING" : "COMPLETED",
                                job->place);
    }
  g_array_unref (bookings);

  return plumb_test_file (name, text->str);
}

static const PlumbSeries *
find_series (const PlumbSamples *samples, const char *name)
{
  for (guint i = 0; i < samples->series->len; i++)
    if (g_str_equal (plumb_samples_get (samples, i)->name, name))
      return plumb_samples_get (samples, i);

  return NULL;
}

static void
append_host (const char *host, gpointer text)
{
  g_string_append_printf (text, "%s ", host);
}

static void
test_host_lists (void)
{
  static const char *const cases[][2] = {
    { "login,cn[08-10,7]", "login cn08 cn09 cn10 cn7 " },
    { "r[1-2]n[1,3]-ib", "r1n1-ib r1n3-ib r2n1-ib r2n3-ib " },
    { "a[b],,c[2-1],d[1", "a[b] c[2-1] d[1 " },
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      plumb_host_list_foreach (cases[i][0], append_host, g_string_truncate (text, 0));
      g_assert_cmpstr (text->str, ==, cases[i][1]);
    }
}

static void
test_backfill (void)
{
  static const PlumbTask tasks[] = {
    { 0, 100, { 6 } },   /* Leaves four cores free. */
    { 1, 50, { 9 } },    /* Is reserved for 100, with one core to spare. */
    { 2, 200, { 2 } },   /* Would delay it. */
    { 3, 200, { 1 } },   /* Takes the spare core. */
    { 4, 90, { 2, 1 } }, /* Is over by then. */
    { 5, 1, { 1, 1 } },  /* Waits for the GPU. */
    { 1000, 5, { 99 } }, /* Takes the whole cluster. */
    { 1001, 5, { 1 } },
  };
  static const double expected[] = { 0, 99, 148, 0, 0, 89, 0, 4 };
  static const double first_fit[] = { 0, 201, 0, 0, 96, 0, 0, 4 };
  double waits[G_N_ELEMENTS (tasks)];

  plumb_backfill (tasks, G_N_ELEMENTS (tasks), (PlumbRoom){ 10, 1 }, PLUMB_BACKFILL_EASY, waits);
  g_assert_cmpmem (waits, sizeof waits, expected, sizeof expected);
  plumb_backfill (tasks, G_N_ELEMENTS (tasks), (PlumbRoom){ 10, 1 }, PLUMB_BACKFILL_FIRST_FIT,
                  waits);
  g_assert_cmpmem (waits, sizeof waits, first_fit, sizeof first_fit);
}

/* Counts second by second. @queue is -1 for all. */
static void
count_row (const PlumbLedger *ledger, int queue, double from, double to, double *values)
{
  double n_starts = 0;

  for (gint64 second = (gint64) from; second < (gint64) to; second++)
    {
      const double time = (double) second, share = 1 / (to - from);
      guint nodes = 0;

      for (const PlumbBooking *job = ledger->all; job < ledger->all + ledger->length; job++)
        {
          const gboolean runs = job->started <= time && time < job->ended;

          if (queue >= 0 && job->queue != (guint) queue)
            continue;
          values[PLUMB_CLUSTER_SUBMITTED] +=
              HOUR * share * (job->queued == time && !job->is_repeat);
          values[PLUMB_CLUSTER_CORES] += share * runs * job->cores;
          values[PLUMB_CLUSTER_GPUS] += share * runs * job->gpus;
          values[PLUMB_CLUSTER_RUNNING] += share * runs;
          values[PLUMB_CLUSTER_WAITING] +=
              share * (job->queued <= time && time < fmin (job->started, job->ended));
          values[PLUMB_CLUSTER_WAIT] += job->started == time ? job->started - job->queued : 0;
          n_starts += job->started == time;
          nodes |= !runs ? 0 : job->place == 6 ? 3 : 1U << job->place;
        }
      values[PLUMB_CLUSTER_NODES] += share * __builtin_popcount (nodes);
    }
  values[PLUMB_CLUSTER_WAIT] /= n_starts;
}

static void
test_exact_means (void)
{
  static const char *const labels[] = { "", "{queue=\"short\"}", "{queue=\"a \\\"b\\\"\"}" };
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  GArray *bookings = new_bookings ();
  g_autoptr (PlumbLedger) ledger = NULL;
  g_autoptr (PlumbSamples) samples = NULL;

  for (guint i = 0; i < 200; i++)
    {
      PlumbBooking job = { START + g_rand_int_range (chance, 0, 3000),
                           .queue = i % 2,
                           .place = i % 7,
                           .cores = 1 + i % 5,
                           .gpus = i % 3,
                           .is_repeat = i % 11 == 0 };

      job.started = job.queued + g_rand_int_range (chance, 0, 60);
      job.ended = job.started + g_rand_int_range (chance, 0, 100);
      job.started = i % 13 == 0 ? INFINITY : job.started;
      job.ended = i % 65 < 2 ? INFINITY : job.ended;
      g_array_append_val (bookings, job);
    }
  ledger = to_ledger (bookings, 6);
  samples = plumb_cluster_samples_new (ledger, NULL, NULL);
  g_assert_cmpuint (plumb_series_get_length (plumb_samples_get (samples, 0)), >, 250);

  for (int queue = -1; queue < 2; queue++)
    for (gsize row = 0; row < plumb_series_get_length (plumb_samples_get (samples, 0)); row++)
      {
        const double time = plumb_series_get_times (plumb_samples_get (samples, 0))[row];
        double values[PLUMB_N_CLUSTER_METRICS] = { 0 };

        count_row (ledger, queue, time - 10, time, values);
        for (guint i = 0; i < PLUMB_N_CLUSTER_METRICS; i++)
          {
            g_autofree char *name =
                g_strconcat (plumb_cluster_metric_names[i], labels[queue + 1], NULL);
            const double value = plumb_series_get_values (find_series (samples, name))[row];

            g_assert_true (plumb_cluster_has_metric (name));
            g_assert_true (fabs (value - values[i]) < 1e-9 || (isnan (value) && isnan (values[i])));
          }
      }
}

/* Returns the days that have a value. */
static double
assert_level (GArray *bookings, double cores)
{
  g_autoptr (PlumbLedger) ledger = to_ledger (bookings, 1);
  g_autoptr (PlumbSamples) samples = plumb_cluster_samples_new (ledger, NULL, NULL);
  const PlumbSeries *series = find_series (samples, "cores_in_use");
  double days = 0;

  g_assert_cmpuint (samples->notes->len, ==, 0);
  for (gsize row = 0; row < plumb_series_get_length (series); row++)
    if (!isnan (plumb_series_get_values (series)[row]))
      {
        g_assert_cmpfloat_with_epsilon (plumb_series_get_values (series)[row], cores,
                                        0.021 * cores);
        days += HOUR / DAY;
      }

  return days;
}

static void
test_cut_off_ends (void)
{
  g_autoptr (GArray) steady = new_bookings ();
  g_autoptr (GArray) later = NULL;
  GArray *with_hole;

  for (guint i = 0; i < 50 * 144; i++)
    g_array_append_vals (steady,
                         &(PlumbBooking){ START + 600 * i, START + 600 * i + 6 * HOUR,
                                          START + 600 * i + 30 * HOUR, .cores = 2 },
                         1);

  g_assert_cmpfloat (assert_level (cut (steady, KEEP_SUBMITTED, 5 * DAY, 20 * DAY), 288), >, 13.5);
  g_assert_cmpfloat (assert_level (cut (steady, KEEP_ENDED, 5 * DAY, 20 * DAY), 288), >, 13.5);
  g_assert_cmpfloat (assert_level (cut (steady, KEEP_PRESENT, 5 * DAY, 20 * DAY), 288), >, 14.9);

  with_hole = cut (steady, KEEP_ENDED, 5 * DAY, 20 * DAY);
  later = cut (steady, KEEP_ENDED, 30 * DAY, 45 * DAY);
  g_array_append_vals (with_hole, later->data, later->len);
  g_array_append_vals (with_hole, &(PlumbBooking){ 0, 1, 2, .cores = 1 }, 1);
  g_assert_cmpfloat (assert_level (with_hole, 288), >, 27);
}

static PlumbJobReplay *
replay (GArray *bookings, guint n_nodes)
{
  g_autoptr (PlumbLedger) ledger = to_ledger (bookings, n_nodes);

  return plumb_job_replay_new (ledger, -INFINITY, INFINITY, NULL, NULL);
}

static void
test_against_erlang (void)
{
  for (guint32 seed = 1; seed <= 3; seed++)
    {
      g_autoptr (PlumbJobReplay) light = replay (run_queue (seed, 11, 20, 8.2 * WEEK), 5);
      g_autoptr (PlumbJobReplay) heavy = replay (run_queue (seed, 18, 20, 8.2 * WEEK), 5);

      g_assert_cmpint (light->verdict, ==, PLUMB_REPLAY_HOLDS);
      g_assert_true (light->size.cores == 20 && light->n_nodes == 5 && !light->is_full);
      g_assert_cmpfloat_with_epsilon (light->busy_cores, 11, 0.3);
      g_assert_cmpfloat_with_epsilon (
          plumb_allocate_size (light, 1.5, 1).wait / erlang_wait (16.5, 20), 1, 0.35);

      g_assert_cmpint (heavy->verdict, ==, PLUMB_REPLAY_HOLDS);
      g_assert_cmpfloat_with_epsilon (plumb_allocate_size (heavy, 1, 1).wait, heavy->seen_wait,
                                      1e-6);
      g_assert_true (isinf (plumb_allocate_size (heavy, 1.5, 1).wait));
      g_assert_cmpfloat_with_epsilon (
          20 * plumb_allocate_for_wait (heavy, 1.5, erlang_wait (27, 31)).size, 31, 1);
    }
}

/* The second queue has idle nodes of its own, which are no help to the first. */
static void
test_partitions (void)
{
  GArray *bookings = run_queue (1, 18, 20, 4.2 * WEEK);
  g_autoptr (GArray) idle = run_queue (2, 6, 20, 4.2 * WEEK);
  g_autoptr (PlumbJobReplay) both = NULL;
  PlumbAllocation needed;

  for (guint i = 0; i < idle->len; i++)
    {
      g_array_index (idle, PlumbBooking, i).queue = 1;
      g_array_index (idle, PlumbBooking, i).place += 5;
    }
  both = replay (g_array_append_vals (bookings, idle->data, idle->len), 10);
  g_assert_cmpint (both->verdict, ==, PLUMB_REPLAY_HOLDS);
  g_assert_cmpuint (both->n_nodes, ==, 10);
  g_assert_true (isinf (plumb_allocate_size (both, 1.2, 1).wait));

  /* Three of four jobs are the first queue's. */
  needed = plumb_allocate_for_wait (both, 1.5, 0.75 * erlang_wait (27, 31));
  g_assert_cmpfloat_with_epsilon (20 * needed.sizes[0], 31, 1);
  g_assert_cmpfloat (needed.sizes[1], ==, 1);
  g_assert_cmpfloat_with_epsilon (plumb_allocate_size (both, 1.5, needed.size).wait, needed.wait,
                                  0.01);
}

/* Now and then a job takes the whole cluster, and the others either pass it or wait for it. */
static void
test_policy_is_found (void)
{
  for (PlumbBackfillPolicy policy = 0; policy < PLUMB_N_BACKFILL_POLICIES; policy++)
    {
      GArray *bookings = run_queue (1, 4, 20, 3.2 * WEEK);
      PlumbBooking *jobs = (PlumbBooking *) bookings->data;
      g_autofree PlumbTask *tasks = g_new (PlumbTask, bookings->len);
      g_autofree double *waits = g_new (double, bookings->len);
      g_autoptr (PlumbJobReplay) found = NULL;

      for (guint i = 0; i < bookings->len; i++)
        {
          jobs[i].cores = i % 50 == 49 ? 20 : 1;
          tasks[i] =
              (PlumbTask){ jobs[i].queued, jobs[i].ended - jobs[i].started, { jobs[i].cores } };
        }
      plumb_backfill (tasks, bookings->len, (PlumbRoom){ 20 }, policy, waits);
      for (guint i = 0; i < bookings->len; i++)
        {
          jobs[i].started = jobs[i].queued + waits[i];
          jobs[i].ended = jobs[i].started + tasks[i].run_seconds;
          jobs[i].place = 0;
        }

      found = replay (bookings, 1);
      g_assert_cmpint (found->verdict, ==, PLUMB_REPLAY_HOLDS);
      g_assert_cmpint (found->partitions[0].table.policy, ==, policy);
      g_assert_cmpfloat_with_epsilon (found->replayed_wait / found->seen_wait, 1, 0.05);
    }
}

static void
test_cannot_say (void)
{
  GArray *held = run_queue (1, 8, 20, 4.2 * WEEK);
  g_autoptr (PlumbJobReplay) brief = replay (run_queue (1, 18, 20, 5 * DAY), 5);
  g_autoptr (PlumbJobReplay) unexplained = NULL;

  /* Half of the jobs wait for others to end, and not for room. */
  for (guint i = 0; i < held->len; i += 2)
    g_array_index (held, PlumbBooking, i).queued -= 6 * HOUR;
  unexplained = replay (held, 5);

  g_assert_cmpint (brief->verdict, ==, PLUMB_REPLAY_TOO_SHORT);
  g_assert_cmpfloat (brief->needed_seconds, ==, WEEK);
  g_assert_cmpfloat_with_epsilon (brief->busy_cores, 18, 1);
  g_assert_cmpint (unexplained->verdict, >=, PLUMB_REPLAY_OTHER_WAITS);
}

static char *
succeed (PlumbTestRun *run)
{
  g_autoptr (PlumbTestRun) own = run;

  g_assert_cmpint (own->status, ==, 0);

  return g_steal_pointer (&own->output);
}

static JsonObject *
find_resource (JsonObject *plan, const char *metric)
{
  JsonArray *resources = json_object_get_array_member (plan, "resources");

  for (guint i = 0; i < json_array_get_length (resources); i++)
    if (g_str_equal (
            json_object_get_string_member (json_array_get_object_element (resources, i), "metric"),
            metric))
      return json_array_get_object_element (resources, i);

  g_assert_not_reached ();
}

static void
test_plan (void)
{
  g_autofree char *log = write_sacct ("jobs.txt", run_queue (1, 18, 20, 8.2 * WEEK));
  g_autofree char *project = plumb_test_file ("jobs.plumb", NULL);
  g_autofree char *text = NULL, *bought = NULL, *corrected = NULL;
  g_autoptr (PlumbTestRun) run = NULL;
  g_autoptr (JsonObject) plan = NULL;
  JsonObject *cores;

  g_free (succeed (plumb_test_cli ("learn", log, "-o", project, NULL)));
  run = plumb_test_cli ("plan", project, "--scale", "+50%", "--limit", "wait_time=6 min", "--price",
                        "cores_in_use=1000", "--json", NULL);
  plan = plumb_test_run_get_json (run);
  cores = find_resource (plan, "cores_in_use");

  /* By Erlang's formula, 31 cores make 27 jobs an hour wait 5 min, and 30 cores 9 min. */
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (cores, "value"), 30.8, 1);
  g_assert_cmpfloat (json_object_get_double_member (cores, "capacity"), ==, 20);
  g_assert_cmpstr (json_object_get_string_member (cores, "advice"), ==, "Grow to 8 nodes");
  g_assert_cmpfloat (json_object_get_double_member (plan, "total_cost"), ==, 3000);
  g_assert_cmpstr (json_object_get_string_member (find_resource (plan, "wait_time"), "verdict"), ==,
                   "short");

  g_assert_cmpfloat_with_epsilon (
      json_object_get_double_member (json_object_get_object_member (plan, "cluster"), "busy_cores"),
      27, 0.5);

  text = succeed (plumb_test_cli ("plan", project, "--set", "jobs_submitted_per_hour=1.5x", NULL));
  g_assert_nonnull (strstr (text, "With 1.5× the jobs on 5 nodes, the queue grows without end"));
  bought = succeed (plumb_test_cli ("plan", project, "--scale", "+50%", "--capacity",
                                    "cores_in_use=8 nodes", NULL));
  g_assert_true (g_regex_match_simple ("on 8 nodes, the mean wait is [234] min", bought, 0, 0));

  /* Nodes that stood idle while jobs waited are no room for more. */
  corrected = succeed (plumb_test_cli ("plan", project, "--scale", "+50%", "--limit",
                                       "cores_in_use=10 nodes", NULL));
  g_assert_nonnull (
      strstr (corrected, "With 1.5× the jobs on 10 nodes, the queue grows without end"));
}

static char *
learn_bookings (GArray *bookings)
{
  g_autofree char *log = write_sacct ("learnt.txt", bookings);
  char *project = plumb_test_file ("learnt.plumb", NULL);

  g_free (succeed (plumb_test_cli ("learn", log, "-o", project, "--force", NULL)));

  return project;
}

static void
assert_plan_says (const char *project, const char *option, const char *said, const char *unsaid)
{
  g_autofree char *text = succeed (plumb_test_cli ("plan", project, option, NULL));

  g_assert_nonnull (strstr (text, said));
  g_assert_null (strstr (text, unsaid));
}

static void
test_claims_no_more_than_it_knows (void)
{
  GArray *bookings = run_queue (1, 14, 16, 4.2 * WEEK);
  g_autofree char *partly_used = NULL, *brief = NULL;

  /* Each job waits a minute for the scheduler, and one shows a node that the others never got. */
  for (guint i = 0; i < bookings->len; i++)
    g_array_index (bookings, PlumbBooking, i).queued -= 60;
  g_array_index (bookings, PlumbBooking, bookings->len / 2).place = 4;
  partly_used = learn_bookings (bookings);
  assert_plan_says (partly_used, "--scale=1.3x", "so full that the queue may grow", "queue grows");
  assert_plan_says (partly_used, "--scale=1.6x", "the queue grows without end", "so full");
  assert_plan_says (partly_used, "--limit=wait_time=10 s", "No size keeps it", "Keeps wait_time");

  brief = learn_bookings (run_queue (1, 18, 20, 5 * DAY));
  assert_plan_says (brief, "--scale=1.45x", "with no core idle, that takes 7 nodes", "mean wait");
  assert_plan_says (brief, "--scale=1x", "cannot say how long", "no core idle");
}

/* The table's columns share the hours of the day, and a fit on them would give a wrong number. */
static void
test_table_is_no_log (void)
{
  g_autofree char *log = write_sacct ("jobs.txt", run_queue (1, 11, 20, 2 * WEEK));
  g_autofree char *table = succeed (plumb_test_cli ("table", log, NULL));
  g_autofree char *csv = plumb_test_file ("table.csv", table);
  g_autofree char *project = plumb_test_file ("table.plumb", NULL);
  g_autofree char *plan = NULL;

  g_free (succeed (plumb_test_cli ("learn", csv, "-o", project, NULL)));
  plan = succeed (plumb_test_cli ("plan", project, "--scale", "+50%", NULL));
  g_assert_nonnull (strstr (plan, "No estimate for 5 metrics: Needs the scheduler’s log itself"));
}

/* Jobs that ran or waited when the first log was taken are finished by the second. */
static void
test_update (void)
{
  g_autoptr (GArray) all = run_queue (1, 19, 20, 3 * WEEK);
  g_autofree char *first = write_sacct ("first.txt", cut (all, KEEP_PRESENT, DAY, 9 * DAY));
  g_autofree char *second = write_sacct ("second.txt", cut (all, KEEP_PRESENT, 8 * DAY, 18 * DAY));
  g_autofree char *whole = write_sacct ("whole.txt", cut (all, KEEP_PRESENT, DAY, 18 * DAY));
  g_autofree char *updated = plumb_test_file ("updated.plumb", NULL);
  g_autofree char *learnt = plumb_test_file ("learnt.plumb", NULL);
  g_autofree char *plan = NULL, *expected = NULL;

  g_free (succeed (plumb_test_cli ("learn", first, "-o", updated, NULL)));
  g_free (succeed (plumb_test_cli ("update", updated, second, NULL)));
  g_free (succeed (plumb_test_cli ("update", updated, first, NULL)));
  g_free (succeed (plumb_test_cli ("learn", whole, "-o", learnt, NULL)));
  plan = succeed (plumb_test_cli ("plan", updated, NULL));
  expected = succeed (plumb_test_cli ("plan", learnt, NULL));
  g_assert_nonnull (strstr (plan, "the mean wait is"));
  g_assert_cmpstr (plan, ==, expected);
}

/* The second log has the job's next start, but not the end of the one before. */
static void
test_merge_restart (void)
{
  const PlumbBooking running = { 1, 2, INFINITY, 7 }, again = { 5, 8, 9, 7 };
  g_autoptr (PlumbLedger) first = to_ledger (g_array_append_vals (new_bookings (), &running, 1), 1);
  g_autoptr (PlumbLedger) second = to_ledger (g_array_append_vals (new_bookings (), &again, 1), 1);
  g_autoptr (PlumbLedger) merged = plumb_ledger_merge (first, second);

  g_assert_cmpuint (merged->length, ==, 2);
  g_assert_cmpfloat (merged->all[0].ended, ==, 5);
}

static void
test_other_files (void)
{
  g_autofree char *log = write_sacct ("jobs.txt", run_queue (1, 18, 20, 2 * DAY));
  g_autofree char *power =
      plumb_test_file ("power.csv", "time,watts\n2026-01-01T20:00:00Z,1\n2026-01-01T20:05:00Z,2\n");
  g_autofree char *events =
      plumb_test_file ("events.csv", "time,job,activity,cores\n2026-01-01T20:00:00Z,a,start,4\n"
                                     "2026-01-01T20:05:00Z,a,start,8\n");
  g_autofree char *joined = succeed (plumb_test_cli ("table", "--raw", "--include", "cores*",
                                                     "--include", "watts", power, log, NULL));
  g_autofree char *table = succeed (plumb_test_cli ("table", "--raw", events, NULL));

  g_assert_true (g_str_has_prefix (joined, "time,cores_in_use,watts"));
  g_assert_nonnull (strstr (table, "2026-01-01T20:05:00Z,8"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/cluster/host-lists", test_host_lists);
  g_test_add_func ("/cluster/backfill", test_backfill);
  g_test_add_func ("/cluster/exact-means", test_exact_means);
  g_test_add_func ("/cluster/cut-off-ends", test_cut_off_ends);
  g_test_add_func ("/cluster/against-erlang", test_against_erlang);
  g_test_add_func ("/cluster/partitions", test_partitions);
  g_test_add_func ("/cluster/policy-is-found", test_policy_is_found);
  g_test_add_func ("/cluster/cannot-say", test_cannot_say);
  g_test_add_func ("/cluster/plan", test_plan);
  g_test_add_func ("/cluster/claims-no-more-than-it-knows", test_claims_no_more_than_it_knows);
  g_test_add_func ("/cluster/table-is-no-log", test_table_is_no_log);
  g_test_add_func ("/cluster/update", test_update);
  g_test_add_func ("/cluster/merge-restart", test_merge_restart);
  g_test_add_func ("/cluster/other-files", test_other_files);

  return g_test_run ();
}
