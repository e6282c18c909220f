/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-error.h"
#include "logs/reader-cases.h"
#include "support/plumb-test-logs.h"

#define USEC(seconds) (G_GINT64_CONSTANT (seconds) * G_USEC_PER_SEC)

/* 2024-03-05 10:00:00 UTC */
#define TEN_O_CLOCK 1709632800

static PlumbJobs *
read_case (const Case *test, const char *text, const char *second_text, GError **error)
{
  char *patterns[] = { (char *) test->pattern, NULL };
  PlumbLogOptions options = { .patterns = patterns, .written_seconds = TEN_O_CLOCK + 86400 * 200 };

  return plumb_test_read_logs (&options, (const char *[]){ text, second_text, NULL }, error);
}

static void
check_case (const Case *test, const char *text, const char *second_text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbJobs) jobs = read_case (test, text, second_text, &error);
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);
  const PlumbLogSummary *summary;

  g_assert_no_error (error);
  summary = jobs->summaries->pdata[0];
  g_assert_cmpstr (summary->format, ==, test->format);
  g_assert_true (plumb_fields_parse (test->fields, &options->fields, NULL));
  plumb_assert_paths (jobs, options, test->paths);
  g_assert_cmpuint (summary->n_unknown_lines, ==, test->n_unknown_lines);
  g_assert_cmpint (jobs->first_time, ==,
                   test->first_seconds < 0 ? PLUMB_STEP_NO_TIME
                                           : (TEN_O_CLOCK + test->first_seconds) * G_USEC_PER_SEC);
}

/* Any beginning of a log, with any bytes changed, is read or refused. */
static void
check_damage (const Case *test)
{
  for (guint i = 0; i < 100; i++)
    {
      int length = g_test_rand_int_range (1, (int) strlen (test->text));
      g_autofree char *text = g_strndup (test->text, length);
      g_autoptr (GError) error = NULL;
      g_autoptr (PlumbJobs) jobs = NULL;
      g_autofree char *paths = NULL;

      for (guint k = 0; k < i % 4; k++)
        text[g_test_rand_int_range (0, length)] = "\n\"|;=( 9\xff"[g_test_rand_int_range (0, 9)];

      jobs = read_case (test, text, NULL, &error);
      g_assert_true ((jobs == NULL) == (error != NULL));
      paths = jobs != NULL ? plumb_test_describe_jobs (jobs, NULL) : g_strdup (error->message);
      g_assert_true (g_utf8_validate (paths, -1, NULL));
    }
}

static void
test_case (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (GString) windows = g_string_new (test->text);
  g_autoptr (GString) mac = g_string_new (test->text);

  g_string_replace (windows, "\n", "\r\n", 0);
  g_string_replace (mac, "\n", "\r", 0);
  g_string_prepend (windows, "\xef\xbb\xbf");

  check_case (test, test->text, NULL);
  check_case (test, windows->str, NULL);
  check_case (test, mac->str, NULL);
  check_damage (test);
}

static void
test_pasted_logs (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (CASES); i++)
    if (g_strv_contains ((const char *[]){ "slurmctld", "htcondor", "globus", "jobcomp", NULL },
                         CASES[i].format))
      {
        g_autoptr (GString) text = g_string_new (CASES[i].text);

        g_string_replace (text, " ", "\u00a0", 0);
        g_string_replace (text, "\n", "\033[0m\n\033[1;31m", 0);
        check_case (&CASES[i], text->str, NULL);
      }
}

static void
test_overlapping_logs (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (CASES); i++)
    if (!g_strv_contains ((const char *[]){ "abbadingo", "pautomac", "plain", NULL },
                          CASES[i].format))
      check_case (&CASES[i], CASES[i].text, CASES[i].text);
}

#define SACCT_HEADER "JobID|User|Submit|Start|End|State|NodeList\n"
#define AT(minute) "|2024-03-05T10:" #minute ":00"
#define ROW(id, user, submit, start, end, rest)                                                    \
#id "|" #user AT(submit) AT(start) AT(end) "|" rest "\n"
#define TWICE(text) text text
#define STEP(id, activity, minute) #id "," #activity ",2024-03-05T10:" #minute ":00\n"
#define EIGHT_STEPS                                                                                \
  STEP (1, c, 12)                                                                                  \
  TWICE (STEP (2, a, 13))                                                                          \
  STEP (3, a, 14) STEP (1, d, 15) STEP (2, b, 16) STEP (3, b, 17) STEP (3, c, 18)

static void
test_shared_ids (void)
{
  static const char *const cases[][3] = {
    /* Used again, at once, in either order of the rows. */
    { SACCT_HEADER ROW (1, u, 13, 14, 15, "COMPLETED|b") ROW (1, u, 10, 11, 12, "COMPLETED|a"),
      NULL, "1 node:b outcome:ok\n1 node:a outcome:ok\n" },
    { SACCT_HEADER ROW (1, u, 10, 11, 12, "NODE_FAIL|a") ROW (1, v, 13, 14, 15, "COMPLETED|b"),
      NULL, "1 node:a outcome:node-failure\n1 node:b outcome:ok\n" },
    { "03/05/2024 10:00:00;E;1.s;qtime=1709632000 exec_host=a/0 end=1709632800 Exit_status=0\n"
      "03/05/2024 10:10:00;E;1.s;qtime=1709632900 exec_host=b/0 Exit_status=1\n",
      NULL, "1.s node:a outcome:ok\n1.s node:b outcome:failed\n" },
    /* Requeued for its exit code, and in the next export. */
    { SACCT_HEADER ROW (1, u, 10, 11, 12, "FAILED|a"),
      SACCT_HEADER ROW (1, u, 12, 14, 15, "COMPLETED|b"),
      "1* node:a outcome:requeued node:b outcome:ok\n" },
    /* Requeued, and cancelled while it waits. */
    { SACCT_HEADER ROW (1, u, 10, 11, 12, "NODE_FAIL|a")
          ROW (1, u, 12, 15, 15, "CANCELLED|None assigned"),
      NULL, "1* node:a outcome:requeued outcome:cancelled\n" },
    /* Exports that overlap, in one file or in two. */
    { SACCT_HEADER "1|u" AT (10) AT (11) "|Unknown|RUNNING|a\n" ROW (2, u, 10, 11, 12, "FAILED|b")
          SACCT_HEADER ROW (1, u, 10, 11, 20, "COMPLETED|a") ROW (2, u, 10, 11, 12, "FAILED|b"),
      NULL, "1 node:a outcome:ok\n2 node:b outcome:failed\n" },
    { "case,activity,time\n1,a,2024-03-05\n1,b,2024-03-06\n1,b,2024-03-06\n",
      "case,activity,time\n1,b,2024-03-06\n1,b,2024-03-06\n1,c,2024-03-07\n", "1 a b b c\n" },
    { "case,activity,time\n" STEP (1, a, 10) TWICE (STEP (1, b, 11)) EIGHT_STEPS
      "case,activity,time\n" EIGHT_STEPS STEP (3, e, 30),
      NULL, "1 a b b c d\n2 a a b\n3 a b c e\n" },
    { "case,activity\n" TWICE ("1,a\n1,a\n2,b\n1,c\n"), NULL, "1 a a c\n2 b\n" },
    { "case,activity,time\n" TWICE (STEP (1, a, 10) STEP (1, b, 11)), NULL, "1 a b\n" },
    /* Rows that recur, but are no copy. */
    { "case,activity,time\n" TWICE (STEP (1, a, 10) STEP (1, b, 11)) STEP (1, c, 12), NULL,
      "1 a a b b c\n" },
    { "case,activity\n" TWICE ("1,a\n1,b\n"), NULL, "1 a b a b\n" },
    { "case,activity\n1,a\n1,b\n", "case,activity\n1,b\n1,c\n", "1 a b b c\n" },
    /* An array's tasks wait in one row, and have ids of their own in the next export. */
    { "JobIDRaw|" SACCT_HEADER "5|5_[1-2,7]|u" AT (10) "|Unknown|Unknown|PENDING|None assigned\n",
      "JobIDRaw|" SACCT_HEADER
      "6|" ROW (5_1, u, 10, 11, 12, "FAILED|a") "5|" ROW (5_7, u, 10, 11, 12, "COMPLETED|b"),
      "6 node:a outcome:failed\n5_2  …\n5 node:b outcome:ok\n" },
    /* The controller's log beside the accounting, with times or without. */
    { SACCT_HEADER ROW (1, u, 10, 11, 12, "COMPLETED|a"),
      "[2024-03-05T10:10:01.2] _slurm_rpc_submit_batch_job: JobId=1\n"
      "[2024-03-05T10:11:00.2] sched: Allocate JobId=1 NodeList=a\n"
      "[2024-03-05T10:12:00.2] _job_complete: JobId=1 WEXITSTATUS 0\n",
      "1 node:a outcome:ok\n" },
    { "JobID|State\n1|COMPLETED\n", SACCT_HEADER ROW (1, u, 10, 11, 12, "COMPLETED|a"),
      "1 node:a outcome:ok\n" },
    /* Two clusters, told by the times, the users, the nodes, or the other jobs. */
    { SACCT_HEADER ROW (1, u, 10, 11, 30, "FAILED|a"),
      SACCT_HEADER ROW (1, u, 20, 21, 40, "COMPLETED|a"),
      "1 node:a outcome:failed\n1 node:a outcome:ok\n" },
    { SACCT_HEADER ROW (1, u, 10, 11, 12, "FAILED|a"),
      SACCT_HEADER ROW (1, v, 10, 11, 12, "FAILED|a"),
      "1 node:a outcome:failed\n1 node:a outcome:failed\n" },
    { SACCT_HEADER ROW (1, u, 10, 11, 12, "FAILED|a"),
      SACCT_HEADER ROW (1, u, 10, 11, 12, "FAILED|b"),
      "1 node:a outcome:failed\n1 node:b outcome:failed\n" },
    { SACCT_HEADER ROW (1, u, 10, 11, 12, "NODE_FAIL|a") ROW (2, u, 10, 11, 12, "FAILED|a")
          ROW (3, u, 10, 11, 12, "FAILED|a"),
      SACCT_HEADER ROW (1, u, 13, 14, 15, "FAILED|b") ROW (2, v, 10, 11, 12, "FAILED|b")
          ROW (3, v, 10, 11, 12, "FAILED|b"),
      "1 node:a outcome:node-failure\n2 node:a outcome:failed\n3 node:a outcome:failed\n"
      "1 node:b outcome:failed\n2 node:b outcome:failed\n3 node:b outcome:failed\n" },
    { "JobID|State\n1|FAILED\n2|FAILED\n", "JobID|State\n1|FAILED\n2|COMPLETED\n",
      "1 outcome:failed\n2 outcome:failed\n1 outcome:failed\n2 outcome:ok\n" },
    { "case,activity,time\n1,a,2024-03-05\n1,b,2024-03-07\n",
      "case,activity,time\n1,a,2024-03-06\n1,c,2024-03-08\n", "1 a b\n1 a c\n" },
  };
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);

  g_assert_true (plumb_fields_parse ("node,activity,outcome", &options->fields, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlumbJobs) jobs =
          plumb_test_read_logs (NULL, (const char *[]){ cases[i][0], cases[i][1], NULL }, NULL);

      plumb_assert_paths (jobs, options, cases[i][2]);
    }
}

static void
test_unknown_format (void)
{
  /* Each text has a word of its format's title, unless that is unknown. */
  static const char *const cases[][2] = {
    { "2024-03-05 10:00:00 job 7 started\n" },
    { "a,b,c\n1,2,3\n" },
    { "{\"a\": 1}\n" },
    { "[\n 1,\n 2\n]\n" },
    { "<html>\n<p>a b</p>\n" },
    { "id state\n----- -----\n1 done\n2 done\n" },
    { "job=1 user=u state=done\n" },
    { "1709632800 7 started\n" },
    { "a 0.5\nb 0.25\n" },
    { "2\n1.5e-08\n2.5e+09\n" },
    { "name: a\nstate: done\n" },
    { "A note, which is\nnot over\n" },
    { "# TYPE up gauge\nup{job=\"a\"} 1\n" },
    { "AllocCPUS|Partition|State\n4|p|FAILED\n", "JobID" },
    { "JobID           JobName     MaxRSS \n------------ ---------- ---------- \n", "State" },
    { "\"JOB_FINISH\" \"10.1\" 1709632800 7 500\n", "LSF" },
    { "JOBID USER STAT QUEUE\n7 u DONE q\n", "LSF" },
    { "<c>\n<a n=\"MyType\"><s>SubmitEvent</s></a>\n</c>\n", "XML" },
    { "ClusterId = 7\nOwner = \"u\"\n*** Offset = 0 ClusterId = 7\n", "history" },
    { "   JOBID PARTITION     NAME     USER ST\n", "Slurm queue" },
    { "PARTITION AVAIL TIMELIMIT NODES STATE NODELIST\nq up infinite 2 idle n1\n", "Slurm node" },
    { "NODELIST NODES PARTITION STATE\nn1 1 q idle\n", "Slurm node" },
    { "JobId=7 JobName=a\n   UserId=u(1)\n", "Slurm queue" },
    { "{\"jobs\": [{\"job_id\": 7, \"job_state\": [\"RUNNING\"]}]}", "Slurm queue" },
    { "03/05/2024 10:00:00;0008;Server@h;Job;7.h;Job Queued\n", "PBS daemon" },
    { "Job Id: 7.h\n    job_state = R\n", "PBS job" },
    { "==========\nqname        q\nhostname     n1\n", "Grid Engine" },
    { "<?xml version='1.0'?>\n<job_info>\n", "Grid Engine" },
    { "<WorkflowLog>\n", "MXML" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlumbJobs) jobs =
          plumb_test_read_logs (NULL, (const char *[]){ cases[i][0], NULL }, NULL);
      const PlumbLogSummary *summary = jobs->summaries->pdata[0];

      g_test_message ("%s", cases[i][0]);
      g_assert_cmpstr (summary->format, ==, NULL);
      g_assert_nonnull (strstr (summary->title, cases[i][1] != NULL ? cases[i][1] : "Unknown"));
      g_assert_true ((summary->advice != NULL) == (cases[i][1] != NULL));
      g_assert_cmpuint (summary->n_unknown_lines, ==, summary->n_lines);
    }
}

static void
test_advised_pattern (void)
{
  const char *texts[] = {
    "\"JOB_NEW\" \"10.1\" 1709632800 7 500\n\"JOB_START\" \"10.1\" 1709632801 7 4\n", NULL
  };
  g_autoptr (PlumbJobs) refused = plumb_test_read_logs (NULL, texts, NULL);
  const PlumbLogSummary *summary = refused->summaries->pdata[0];
  char *patterns[] = { strchr (summary->advice, '^'), NULL };
  g_autoptr (PlumbJobs) jobs =
      plumb_test_read_logs (&(PlumbLogOptions){ .patterns = patterns }, texts, NULL);

  plumb_assert_paths (jobs, NULL, "7 JOB_NEW JOB_START\n");
}

static void
test_damaged_documents (void)
{
  g_autofree char *brackets = g_strnfill (100, '[');
  g_autofree char *deep = g_strconcat ("{\"allocation_nodes\": ", brackets, NULL);
  const char *const cases[][2] = {
    { deep, "line 1: The JSON is damaged, or nested" },
    { "{\"jobs\": [{\"allocation_nodes\": 1,\n", "ends in the middle" },
    { "<log xes.version='1'>\n<trace>\n", "ends in the middle" },
    { "<log xes.version='1'>\n<trace></log>\n", "line 2: The XML is damaged" },
    { "<!DOCTYPE log [<!ENTITY a 'b'>]>\n<log xes.version='1'>&a;</log>\n", "document type" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plumb_test_read_logs (NULL, (const char *[]){ cases[i][0], NULL }, &error));
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

static void
test_resources (void)
{
  static const char *const cases[][2] = {
    { "JobID|State|ExitCode|NCPUS|AllocTRES|NodeList\n"
      "1|FAILED|2:0|2K|gres/gpu:a=2,gres/gpu:b=1,node=3|n[1-3]\n",
      "2048 3 3 n[1-3] 2:0 " },
    { "{\"jobs\": [{\"job_id\": 1, \"allocation_nodes\": 1, \"state\": {\"current\": \"FAILED\"}, "
      "\"exit_code\": {\"return_code\": {\"number\": 0}, \"signal\": {\"id\": {\"number\": 9}}}, "
      "\"tres\": {\"allocated\": [{\"type\": \"cpu\", \"name\": \"\", \"count\": 8}, "
      "{\"type\": \"gres\", \"name\": \"gpu\", \"count\": 2}]}}]}",
      "8 1 2  0:9 " },
    { "03/05/2024 10:00:00;E;1.s;exec_host=a/0-3,7+b/0+a/9 Resource_List.nodes=2:ppn=4:gpus=2 "
      "Exit_status=271\n",
      "7 2 4 a,b 0:15 " },
    { "03/05/2024 10:00:00;E;1.s;exec_host=a/0*4+b/1*4 Resource_List.ngpus=1 Exit_status=3\n",
      "8 2 1 a,b 3:0 " },
    { "001 (1.0.0) 03/05 10:00:05 Job executing on host: <n4:1>\n\tCpus = 4\n\tGPUs = 1\n...\n"
      "012 (1.0.0) 03/05 10:00:06 Job was held.\n\tError from slot1@n4: full\n\tCode 13 Subcode 28\n",
      "4 1 1  0:0 full" },
    { "005 (1.0.0) 03/05 10:00:06 Job terminated.\n\t(0) Abnormal termination (signal 11)\n"
      "\t   Cpus                 :     0.11        1         2\n",
      "2 0 0  0:11 " },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlumbJobs) jobs =
          plumb_test_read_logs (NULL, (const char *[]){ cases[i][0], NULL }, NULL);
      const PlumbAttempt *attempt = plumb_jobs_get_attempt (jobs, 0);
      g_autofree char *text = g_strdup_printf (
          "%u %u %u %s %d:%d %s", attempt->resources.cores, attempt->resources.nodes,
          attempt->resources.gpus, plumb_jobs_get_value (jobs, attempt->node_list),
          attempt->exit.code, attempt->exit.signal, plumb_jobs_get_value (jobs, attempt->reason));

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_new_year (void)
{
  const char *texts[] = { "000 (1.0.0) 12/31 23:59:59 Job submitted\n...\n"
                          "009 (1.0.0) 01/01 00:00:01 Job was aborted.\n...\n"
                          "000 (2.0.0) 12/31 23:59:58 Job submitted from host: <a>\n...\n",
                          NULL };
  PlumbLogOptions options = { .written_seconds = TEN_O_CLOCK };
  g_autoptr (PlumbJobs) jobs = plumb_test_read_logs (&options, texts, NULL);

  g_assert_cmpint (jobs->first_time, ==, USEC (1704067198));
  g_assert_cmpint (jobs->last_time, ==, USEC (1704067201));
}

static void
test_ambiguous_dates (void)
{
  const char *texts[] = { "Vorgang,Schritt,Zeit\n1,a,01/02/2024\n2,b,01/02/2024\n", NULL };
  PlumbLogOptions options = { .columns = (char *) "vorgang,schritt,zeit" };
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbJobs) jobs = NULL;

  g_assert_null (plumb_test_read_logs (&options, texts, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS);

  options.date_order = PLUMB_DATE_ORDER_DMY;
  jobs = plumb_test_read_logs (&options, texts, NULL);
  g_assert_cmpint (jobs->first_time, ==, USEC (1706745600));
}

static void
test_faulty_patterns (void)
{
  static const char *const faults[][2] = {
    { "(?<job>a", "(?<job>a" },
    { "(?<activity>a)", "job’s id" },
    { "(?<job>a)", "the step" },
    { "(?<job>(a|aa)+)+(?<activity>[bc])", "line 1: The pattern takes too long" },
  };
  const char *texts[] = { "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n",
                          NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      char *patterns[] = { (char *) faults[i][0], NULL };
      g_autoptr (GError) error = NULL;

      g_assert_null (
          plumb_test_read_logs (&(PlumbLogOptions){ .patterns = patterns }, texts, &error));
      g_assert_nonnull (strstr (error->message, faults[i][1]));
    }
}

static gboolean
is_recognised (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (PlumbInput) input = plumb_input_new_for_bytes ("log", bytes, NULL, NULL);

  return plumb_log_is_recognised (input);
}

static void
test_told_from_metrics (void)
{
  g_assert_true (is_recognised (CASES[0].text));
  g_assert_true (is_recognised ("case,activity\n1,Order\n"));
  g_assert_true (is_recognised ("a b\na b c\na\n"));
  g_assert_true (is_recognised ("open 0a 1b close\nopen 0b 1b close\n"));
  g_assert_true (is_recognised ("queued group3 node43 ok\n"));
  g_assert_false (is_recognised ("time load\n1709632800 1k\n1709632860 2k\n"));
  g_assert_false (is_recognised ("up 1\nload 3\n"));
  g_assert_false (is_recognised (""));
  g_assert_false (is_recognised ("time,Partition,State,NNodes\n1,p,idle,3\n"));
  g_assert_false (is_recognised ("1 2 3\n4 5 6\n7 8 9\n"));
  g_assert_false (is_recognised ("time,job,state,value\n1,node,idle,3\n"));
  g_assert_false (is_recognised ("time,id,status\n1,7,200\n"));
  g_assert_false (is_recognised ("# HELP up Whether it is up\n# TYPE up gauge\nup 1\n"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (CASES); i++)
    {
      g_autofree char *path = g_strconcat ("/readers/", CASES[i].name, NULL);

      g_test_add_data_func (path, &CASES[i], test_case);
    }
  g_test_add_func ("/readers/overlapping-logs", test_overlapping_logs);
  g_test_add_func ("/readers/pasted-logs", test_pasted_logs);
  g_test_add_func ("/readers/shared-ids", test_shared_ids);
  g_test_add_func ("/readers/unknown-format", test_unknown_format);
  g_test_add_func ("/readers/advised-pattern", test_advised_pattern);
  g_test_add_func ("/readers/damaged-documents", test_damaged_documents);
  g_test_add_func ("/readers/resources", test_resources);
  g_test_add_func ("/readers/new-year", test_new_year);
  g_test_add_func ("/readers/ambiguous-dates", test_ambiguous_dates);
  g_test_add_func ("/readers/faulty-patterns", test_faulty_patterns);
  g_test_add_func ("/readers/told-from-metrics", test_told_from_metrics);

  return g_test_run ();
}
