/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Made-up sites with known faults. With "-m slow", each is tried with many more seeds. */

#include "config.h"

#include <math.h>

#include "jobs/causes/plumb-job-times.h"
#include "jobs/logs/plumb-collector.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-logs.h"

#define N_JOBS 4000
#define N_USERS 30
#define N_NODES 40
#define USUAL_RATE 0.04

/* The parties are numbers. A negative one is not in the log. */
typedef struct
{
  guint number;
  int user;
  int account;
  int gateway;
  int queue;
  int node;
  int n_nodes; /* The first and those that follow it. */
  double failure_rate;
} Job;

typedef struct
{
  const char *name;
  void (*change) (Job *job, GRand *random);
  const char *causes; /* In alphabetical order. */
} Site;

static int
pick (GRand *random, int count)
{
  return g_rand_int_range (random, 0, count);
}

static void
fail_if (Job *job, gboolean condition, double rate)
{
  if (condition)
    job->failure_rate = rate;
}

static void
keep_healthy (Job *job, GRand *random)
{
}

static void
fail_often (Job *job, GRand *random)
{
  job->failure_rate = 0.4;
}

/* The user's jobs mostly land on one healthy node. */
static void
break_user_and_node (Job *job, GRand *random)
{
  if (job->user < 3)
    *job = (Job){
      job->number, 0, 0, job->gateway, job->queue, pick (random, 5) > 0 ? 7 : job->node, 1
    };
  fail_if (job, job->node == 31, 0.7);
  fail_if (job, job->user == 0, 0.98);
}

/* They outnumber the rest of their account, and have a gateway to themselves. */
static void
break_two_users (Job *job, GRand *random)
{
  if (pick (random, 3) == 0)
    *job = (Job){ job->number, 40 + pick (random, 2), 0, 9, job->queue, job->node, 1, 0.95 };
}

static void
break_four_users (Job *job, GRand *random)
{
  if (job->user < 4)
    *job = (Job){ job->number, job->user, 0, 0, 0, job->node, 1, 0.8 };
}

static void
break_gateway (Job *job, GRand *random)
{
  job->gateway = job->user % 4;
  fail_if (job, job->gateway == 2, 0.5);
}

static void
break_account (Job *job, GRand *random)
{
  fail_if (job, job->account == 1, 0.6);
}

static void
break_queue_with_own_nodes (Job *job, GRand *random)
{
  job->queue = job->node < 8;
  fail_if (job, job->queue == 1, 0.6);
}

static void
break_only_node_of_queue (Job *job, GRand *random)
{
  job->queue = job->node == 5;
  fail_if (job, job->node == 5, 0.9);
}

static void
break_rack (Job *job, GRand *random)
{
  fail_if (job, job->node < 6, 0.95);
}

/* A node that fails at once is always free, and so hides a lesser one from the same users. */
static void
swallow_most_jobs (Job *job, GRand *random)
{
  job->user %= 2;
  job->account = 0;
  if (pick (random, 10) > 1)
    job->node = 3;
  fail_if (job, job->node == 3 || job->node == 4, 1);
}

/* For some minutes, before it is mended. */
static void
swallow_one_batch (Job *job, GRand *random)
{
  if (job->number / 300 == 5)
    *job = (Job){ job->number, 1, 0, 0, 0, 3, 1, 1 };
}

static void
swallow_all_jobs_of_its_users (Job *job, GRand *random)
{
  if (job->number % 20 == 0)
    *job = (Job){ job->number, 40 + pick (random, 2), 0, 0, 0, 50, 1, 1 };
}

/* A broken script keeps failing on the few nodes that are free. */
static void
break_one_batch (Job *job, GRand *random)
{
  if (job->number / 300 == 5)
    *job = (Job){ job->number, 1, 0, 0, 0, pick (random, 6), 1, 1 };
}

/* Sixteen tasks start together on one node, and all fail. */
static void
break_arrays (Job *job, GRand *random)
{
  guint array = job->number / 400;

  if (job->number % 400 < 16)
    *job = (Job){ 400 * array, 1, 0, 0, 0, 3 * (int) array, 1, 1 };
}

static void
break_node_without_users (Job *job, GRand *random)
{
  job->user = job->account = -1;
  fail_if (job, job->node == 9, 0.6);
}

/* Wide jobs fail more often, and keep to one part of the cluster. */
static void
run_parallel_jobs (Job *job, GRand *random)
{
  if (job->number % 3 == 0)
    {
      job->node = 4 * pick (random, 4) + pick (random, 2);
      job->n_nodes = 4;
      job->failure_rate = 0.2;
    }
}

static void
break_node_of_parallel_jobs (Job *job, GRand *random)
{
  run_parallel_jobs (job, random);
  fail_if (job, job->node <= 6 && 6 < job->node + job->n_nodes, 0.95);
}

static const Site SITES[] = {
  { "healthy", keep_healthy, "" },
  { "healthy-with-many-failures", fail_often, "" },
  { "healthy-with-parallel-jobs", run_parallel_jobs, "" },
  { "user-and-node", break_user_and_node, "n31 u0" },
  { "two-users", break_two_users, "u40 u41" },
  { "four-users", break_four_users, "u0 u1 u2 u3" },
  { "one-batch", break_one_batch, "u1" },
  { "arrays", break_arrays, "u1" },
  { "gateway", break_gateway, "g2" },
  { "account", break_account, "a1" },
  { "queue-with-own-nodes", break_queue_with_own_nodes, "q1" },
  { "only-node-of-queue", break_only_node_of_queue, "n5" },
  { "rack", break_rack, "n0 n1 n2 n3 n4 n5" },
  { "node-with-most-jobs", swallow_most_jobs, "n3 n4" },
  { "node-with-one-batch", swallow_one_batch, "n3" },
  { "node-with-all-jobs-of-its-users", swallow_all_jobs_of_its_users, "n50" },
  { "node-without-users", break_node_without_users, "n9" },
  { "node-of-parallel-jobs", break_node_of_parallel_jobs, "n6" },
};

static void
add_job (PlumbCollector *collector, const Job *job, const char *outcome, gint16 exit_code)
{
  const struct
  {
    PlumbField field;
    int number;
  } parties[] = { { PLUMB_FIELD_USER, job->user },
                  { PLUMB_FIELD_ACCOUNT, job->account },
                  { PLUMB_FIELD_GATEWAY, job->gateway },
                  { PLUMB_FIELD_QUEUE, job->queue },
                  { PLUMB_FIELD_NODE, job->node } };
  char names[G_N_ELEMENTS (parties)][16], id[16], node_list[32];
  PlumbEvent event = { PLUMB_EVENT_ENDED, job->number * G_TIME_SPAN_MINUTE,
                       .exit.code = exit_code };

  for (gsize i = 0; i < G_N_ELEMENTS (parties); i++)
    {
      g_snprintf (names[i], sizeof names[i], "%c%d", *plumb_field_get_name (parties[i].field),
                  parties[i].number);
      event.values[parties[i].field] = plumb_slice_of (parties[i].number >= 0 ? names[i] : NULL);
    }

  g_snprintf (id, sizeof id, "%u", plumb_collector_get_n_events (collector));
  g_snprintf (node_list, sizeof node_list, "n[%d-%d]", job->node, job->node + job->n_nodes - 1);
  event.job = plumb_slice_of (id);
  event.node_list = plumb_slice_of (job->n_nodes > 1 ? node_list : NULL);
  event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (outcome);
  plumb_collector_add (collector, &event);
}

static PlumbCauses *
find_causes (const PlumbCollector *collector)
{
  g_autoptr (PlumbJobs) jobs = plumb_collector_join (collector, NULL, NULL);

  return plumb_causes_find (jobs, NULL, NULL, NULL);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static char *
name_causes (const Site *site, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (PlumbCauses) found = NULL;

  for (guint i = 0; i < N_JOBS; i++)
    {
      Job job = { i, pick (random, N_USERS), .n_nodes = 1, .failure_rate = USUAL_RATE };

      job.account = job.user / 6;
      job.gateway = pick (random, 2);
      job.queue = pick (random, 3);
      job.node = pick (random, N_NODES);
      site->change (&job, random);
      add_job (collector, &job, g_rand_double (random) < job.failure_rate ? "failed" : "ok", 0);
    }

  found = find_causes (collector);
  for (guint i = 0; i < found->causes->len; i++)
    g_ptr_array_add (names, (gpointer) plumb_causes_get (found, i)->party.value);
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return g_strjoinv (" ", (GStrv) names->pdata);
}

static void
test_site (gconstpointer data)
{
  const Site *site = data;
  guint n_seeds = g_test_slow () ? 200 : 4, n_wrong = 0;

  for (guint32 seed = 1; seed <= n_seeds; seed++)
    {
      g_autofree char *names = name_causes (site, seed);

      if (!g_str_equal (names, site->causes))
        {
          g_test_message ("%s, seed %u: %s", site->name, seed, names);
          n_wrong++;
        }
    }

  g_assert_cmpuint (n_wrong, <=, PLUMB_CAUSE_SIGNIFICANCE * n_seeds);
}

static void
add_jobs (PlumbCollector *collector,
          int user,
          int node,
          guint count,
          const char *outcome,
          gint16 exit_code)
{
  for (guint i = 0; i < count; i++)
    add_job (collector, &(Job){ 0, user, user, -1, 0, node, 1 }, outcome, exit_code);
}

/* Of the first user's 11 failures in 24 starts, 10 fall on one node's 12 in 792 of C(24, 11) ways,
 * and 11 in 12. The second user's one failure falls on it in one of four. */
static void
test_exact_significance (void)
{
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (PlumbCauses) found = NULL;
  const PlumbCause *node;

  add_jobs (collector, 1, 1, 3, "failed", 1);
  add_jobs (collector, 1, 1, 7, "failed", 127);
  add_jobs (collector, 1, 1, 2, "ok", 0);
  add_jobs (collector, 1, 2, 1, "timeout", 0);
  add_jobs (collector, 1, 2, 11, "ok", 0);
  add_jobs (collector, 1, 2, 50, "cancelled", 0);
  add_jobs (collector, 1, 2, 50, "preempted", 0);
  add_jobs (collector, 2, 1, 1, "failed", 127);
  add_jobs (collector, 2, 2, 3, "ok", 0);
  found = find_causes (collector);

  g_assert_cmpuint (found->causes->len, ==, 1);
  g_assert_cmpuint (found->n_tested_nodes, ==, 2);
  node = plumb_causes_get (found, 0);
  g_assert_cmpstr (node->party.value, ==, "n1");
  g_assert_cmpfloat_with_epsilon (node->p_value, 2 * (792 / 4.0 + 12) / 2496144, 1e-12);
  g_assert_cmpfloat_with_epsilon (node->expected_rate, 1 / 13.0, 1e-12);
  g_assert_cmpfloat_with_epsilon (node->other_rate, 1 / 15.0, 1e-12);
  g_assert_cmpuint (node->n_users, ==, 2);
  g_assert_cmpint (g_array_index (node->modes, PlumbFailureMode, 0).exit.code, ==, 127);
  g_assert_cmpuint (g_array_index (node->modes, PlumbFailureMode, 0).count, ==, 8);
}

/* The user alone has an account and a node. The queue has all jobs, which says nothing. */
static void
test_twins (void)
{
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (PlumbCauses) found = NULL;
  const PlumbCause *user;

  add_jobs (collector, 1, 1, 500, "failed", 1);
  add_jobs (collector, 2, 2, 20, "ok", 0);
  found = find_causes (collector);

  g_assert_cmpuint (found->causes->len, ==, 1);
  user = plumb_causes_get (found, 0);
  g_assert_cmpstr (user->party.value, ==, "u1");
  g_assert_cmpuint (user->twins->len, ==, 2);
  g_assert_cmpstr (g_array_index (user->twins, PlumbParty, 0).value, ==, "n1");
  g_assert_cmpstr (g_array_index (user->twins, PlumbParty, 1).value, ==, "a1");
}

static PlumbJobs *
read_log (const char *text)
{
  return plumb_test_read_logs (NULL, (const char *[]){ text, NULL }, NULL);
}

/* Twelve jobs fail on one node after ten minutes, and then run elsewhere for @minutes up to the end
 * of the log. */
static guint
count_causes_of_running_jobs (guint minutes)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (PlumbJobs) jobs = NULL;
  g_autoptr (PlumbCauses) found = NULL;

  for (guint i = 1; i <= 12; i++)
    g_string_append_printf (log,
                            "03/05/2024 10:00:00;S;%u.s;user=ann queue=q exec_host=bad/0\n"
                            "03/05/2024 10:10:00;R;%u.s;\n"
                            "03/05/2024 10:10:00;S;%u.s;user=ann queue=q exec_host=n%u/0\n",
                            i, i, i, i);
  g_string_append_printf (log, "03/05/2024 10:%u:00;Q;99.s;queue=q\n", 10 + minutes);
  jobs = read_log (log->str);
  found = plumb_causes_find (jobs, NULL, NULL, NULL);

  for (guint i = 0; i < found->causes->len; i++)
    g_assert_cmpstr (plumb_causes_get (found, i)->party.value, ==, "bad");
  return found->causes->len;
}

static void
test_running_jobs (void)
{
  g_assert_cmpuint (count_causes_of_running_jobs (5), ==, 0);
  g_assert_cmpuint (count_causes_of_running_jobs (30), ==, 1);
}

/* A letter for how each attempt ended, in lower case if it never started. */
static char *
describe_attempts (const char *kinds, PlumbStop stop)
{
  static const char letters[] = "QSIRE";
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (PlumbJobs) jobs = NULL;
  GString *text = g_string_new (NULL);

  for (const char *kind = kinds; *kind != '\0'; kind++)
    {
      PlumbEvent event = { PLUMB_EVENT_QUEUED, (kind - kinds) * G_TIME_SPAN_MINUTE,
                           plumb_slice_of ("1") };

      event.kind += (guint) (strchr (letters, *kind == 'C' ? 'E' : *kind) - letters);
      event.stop = *kind == 'I' || *kind == 'R' ? stop : PLUMB_STOP_UNTOLD;
      event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (*kind == 'E'   ? "ok"
                                                          : *kind == 'C' ? "cancelled"
                                                                         : NULL);
      plumb_collector_add (collector, &event);
    }

  jobs = plumb_collector_join (collector, NULL, NULL);
  for (guint i = 0; i < jobs->attempts->len; i++)
    {
      const PlumbAttempt *attempt = plumb_jobs_get_attempt (jobs, i);

      g_string_append_c (text, (attempt->has_started ? "NOFPCU" : "nofpcu")[attempt->ending]);
    }

  return g_string_free (text, FALSE);
}

/* The events are queued, started, interrupted, requeued, ended well and cancelled. */
static void
test_endings (void)
{
  static const struct
  {
    const char *kinds;
    PlumbStop stop;
    const char *endings;
  } cases[] = {
    { "Q", PLUMB_STOP_UNTOLD, "n" },         { "QC", PLUMB_STOP_UNTOLD, "c" },
    { "QSRRSE", PLUMB_STOP_UNTOLD, "FO" },   { "QSR", PLUMB_STOP_UNTOLD, "Fn" },
    { "RS", PLUMB_STOP_UNTOLD, "FN" },       { "QSRSE", PLUMB_STOP_PREEMPTED, "PO" },
    { "QSISE", PLUMB_STOP_PREEMPTED, "PO" }, { "QSIC", PLUMB_STOP_PREEMPTED, "C" },
    { "QSISE", PLUMB_STOP_BY_USER, "CO" },   { "QSIC", PLUMB_STOP_ERROR, "F" },
    { "QSI", PLUMB_STOP_ERROR, "F" },        { "QISE", PLUMB_STOP_ERROR, "O" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *endings = describe_attempts (cases[i].kinds, cases[i].stop);

      g_assert_cmpstr (endings, ==, cases[i].endings);
    }
}

/* The log begins at 1709632800. Only the first job is whole. The second waited an hour and is
 * started twice, the third started before the log, and the fourth still waits. */
static void
test_times_of_cut_off_jobs (void)
{
  g_autoptr (PlumbJobs) jobs = read_log (
      "03/05/2024 10:00:00;Q;1.s;queue=q\n"
      "03/05/2024 10:00:00;S;2.s;queue=q qtime=1709629200 start=1709632800 exec_host=n2/0\n"
      "03/05/2024 10:01:00;S;1.s;queue=q qtime=1709632800 start=1709632860 exec_host=n1/0\n"
      "03/05/2024 10:02:00;E;1.s;queue=q start=1709632860 end=1709632920 Exit_status=0\n"
      "03/05/2024 10:03:00;R;2.s;\n"
      "03/05/2024 10:04:00;S;2.s;queue=q qtime=1709629200 start=1709633040 exec_host=n2/0\n"
      "03/05/2024 10:05:00;E;3.s;queue=q qtime=1709000000 start=1709623100 end=1709633100 "
      "exec_host=n3/0 Exit_status=0\n"
      "03/05/2024 10:06:00;Q;4.s;queue=q\n");
  g_autoptr (PlumbJobTimes) times = plumb_job_times_measure (jobs, NULL, NULL, NULL);
  const PlumbDurations *waits = &g_array_index (times->waits, PlumbDurations, 0);
  const PlumbDurations *runs = &g_array_index (times->runs, PlumbDurations, 0);

  g_assert_cmpstr (waits->name, ==, "q");
  g_assert_cmpuint (waits->count, ==, 2);
  g_assert_cmpfloat (waits->median_seconds, ==, (60 + 3600) / 2.0);
  g_assert_cmpstr (runs->name, ==, "n*");
  g_assert_cmpuint (runs->count, ==, 3);
  g_assert_cmpfloat (runs->median_seconds, ==, 180);
  g_assert_cmpfloat (runs->long_seconds, ==, 10000);
  g_assert_cmpint (jobs->first_time, ==, 1709632800 * G_TIME_SPAN_SECOND);
}

/* One user always fails, with an account of the same name, and one of ten nodes always fails. */
static char *
write_accounting (void)
{
  g_autoptr (GString) log =
      g_string_new ("JobIDRaw|User|Account|Partition|Submit|Start|End|State|ExitCode|NodeList\n");

  for (guint i = 0; i < 210; i++)
    g_string_append_printf (
        log, "%u|u%u|a%u|q|2024-03-05T10:00:00|2024-03-05T10:05:00|2024-03-05T10:06:00|%s|n%u\n",
        i + 1, i % 7, i % 7,
        i % 10 == 3  ? "FAILED|0:9"
        : i % 7 == 2 ? "FAILED|127:0"
                     : "COMPLETED|0:0",
        i % 10);

  return plumb_test_file ("accounting.txt", log->str);
}

static JsonObject *
get_only_item (JsonObject *object, const char *key)
{
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (object, key)), ==, 1);
  return json_array_get_object_element (json_object_get_array_member (object, key), 0);
}

static void
test_command (void)
{
  g_autofree char *log = write_accounting ();
  g_autoptr (PlumbTestRun) text = plumb_test_cli ("jobs", log, NULL);
  g_autoptr (PlumbTestRun) run = plumb_test_cli ("jobs", "--json", log, NULL);
  g_autoptr (JsonObject) result = plumb_test_run_get_json (run);
  JsonObject *node = get_only_item (result, "black_holes");
  JsonObject *user = get_only_item (result, "causes");

  g_assert_cmpstr (json_object_get_string_member (node, "node"), ==, "n3");
  g_assert_cmpint (json_object_get_int_member (get_only_item (node, "failure_modes"), "signal"), ==,
                   9);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (node, "site_failure_rate"),
                                  1 / 7.0, 1e-9);
  g_assert_cmpstr (json_object_get_string_member (user, "field"), ==, "user");
  g_assert_cmpstr (json_object_get_string_member (user, "value"), ==, "u2");
  g_assert_cmpint (json_object_get_int_member (user, "failures"), ==, 30);
  g_assert_cmpint (json_object_get_int_member (user, "own_failures"), ==, 27);
  g_assert_cmpstr (json_object_get_string_member (get_only_item (user, "same_jobs"), "value"), ==,
                   "a2");
  g_assert_cmpfloat (
      json_object_get_double_member (get_only_item (result, "queues"), "median_wait"), ==, 300);

  g_assert_nonnull (strstr (text->output, "Node n3: Drain the node"));
  g_assert_nonnull (strstr (text->output, "User u2: Talk to the user"));
  g_assert_nonnull (strstr (text->output, "27 × Exit code 127"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/causes/exact-significance", test_exact_significance);
  g_test_add_func ("/causes/twins", test_twins);
  g_test_add_func ("/causes/running-jobs", test_running_jobs);
  g_test_add_func ("/causes/command", test_command);
  g_test_add_func ("/causes/endings", test_endings);
  g_test_add_func ("/causes/times-of-cut-off-jobs", test_times_of_cut_off_jobs);
  for (gsize i = 0; i < G_N_ELEMENTS (SITES); i++)
    {
      g_autofree char *path = g_strconcat ("/causes/site/", SITES[i].name, NULL);

      g_test_add_data_func (path, &SITES[i], test_site);
    }

  return g_test_run ();
}
