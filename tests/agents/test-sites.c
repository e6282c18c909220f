/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Two sites as in Figure 5 of Mulder, Jacobs and van Someren, with a real server and each agent in
 * a process of its own. */

#include "config.h"

#include <glib/gstdio.h>

#include "jobs/automata/plumb-model-check.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-learn.h"
#include "jobs/logs/plumb-collector.h"
#include "jobs/logs/plumb-paths.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-grid.h"
#include "support/plumb-test-site.h"

#define N_PORTIONS 12
#define N_NORTH_GATEWAY_LOGS 3
#define NOTHING_WITHHELD "[Sharing]\nmin-jobs=1\n"

static const char *const SITES[] = { "north", "south" };

static char *
read_file (const char *folder, const char *name)
{
  g_autofree char *path = plumb_test_site_path (folder, name);
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

/* What one learner with the logs of both sites sees. A job that moved between them counts at each,
 * as it must where job ids stay at their site. */
static PlumbTraces *
read_traces (const char *folder)
{
  PlumbTracesBuilder *builder = plumb_traces_builder_new ();

  for (guint s = 0; s < G_N_ELEMENTS (SITES); s++)
    {
      g_autoptr (PlumbCollector) collector = plumb_collector_new ();
      g_autofree char *gateway = g_strdup (PLUMB_TEST_SITE_GATEWAY);
      g_autoptr (PlumbJobs) jobs = NULL;
      g_autoptr (PlumbTraces) traces = NULL;

      for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
        if (g_str_has_prefix (plumb_test_grid_log_names[i], SITES[s]))
          {
            g_autofree char *path = plumb_test_site_path (folder, plumb_test_grid_log_names[i]);
            g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, NULL);

            g_assert_true (plumb_collector_read (
                collector, input, &(PlumbLogOptions){ .gateway = gateway }, NULL, NULL));
          }

      jobs = plumb_collector_join (collector, NULL, NULL);
      traces = plumb_jobs_to_traces (jobs, NULL, NULL, NULL);
      for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
        {
          const PlumbTrace *trace =
              plumb_traces_get_distinct (traces, plumb_traces_get_job_trace (traces, job));

          for (guint32 i = 0; i < trace->length; i++)
            plumb_traces_builder_add_step (
                builder,
                plumb_traces_builder_intern (builder, PLUMB_FIELD_ACTIVITY,
                                             plumb_traces_get_symbol (traces, trace->symbols[i]),
                                             -1),
                PLUMB_STEP_NO_TIME);
          plumb_traces_builder_end_job (builder, &(PlumbJobLabel){ NULL, SITES[s], trace->flags });
        }
    }

  return plumb_traces_builder_finish (builder);
}

/* Each trace with one step replaced by any symbol, or left out. */
static PlumbTraces *
corrupt (const PlumbTraces *traces)
{
  PlumbTracesBuilder *builder = plumb_traces_builder_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      const PlumbTrace *trace =
          plumb_traces_get_distinct (traces, plumb_traces_get_job_trace (traces, job));
      guint32 place = g_rand_int (random) % trace->length;

      for (guint32 i = 0; i < trace->length; i++)
        {
          guint32 symbol = i == place ? g_rand_int (random) % plumb_traces_get_n_symbols (traces)
                                      : trace->symbols[i];

          if (i != place || job % 2 == 0)
            plumb_traces_builder_add_step (
                builder,
                plumb_traces_builder_intern (builder, PLUMB_FIELD_ACTIVITY,
                                             plumb_traces_get_symbol (traces, symbol), -1),
                PLUMB_STEP_NO_TIME);
        }
      plumb_traces_builder_end_job (builder, NULL);
    }

  return plumb_traces_builder_finish (builder);
}

static double
measure_agreement (const PlumbModel *one, const PlumbModel *other, const PlumbTraces *traces)
{
  g_autoptr (PlumbCheck) first = plumb_model_check (one, traces, NULL, NULL);
  g_autoptr (PlumbCheck) second = plumb_model_check (other, traces, NULL, NULL);
  double n_agreed = 0;

  for (guint32 i = 0; i < plumb_traces_get_n_distinct (traces); i++)
    if ((first->findings[i].verdict == PLUMB_VERDICT_ACCEPTED)
        == (second->findings[i].verdict == PLUMB_VERDICT_ACCEPTED))
      n_agreed += plumb_traces_get_distinct (traces, i)->count;

  return n_agreed / plumb_traces_get_n_jobs (traces);
}

static PlumbModel *
load_global (const char *state)
{
  g_autofree char *path = plumb_test_site_path (state, "global.json");

  return plumb_model_load (path, NULL);
}

static gboolean
have_converged (double n_jobs)
{
  g_autofree char *north = read_file ("state-north", "global.json");
  g_autofree char *south = read_file ("state-south", "global.json");
  g_autoptr (PlumbModel) global = load_global ("state-north");

  return north != NULL && g_strcmp0 (north, south) == 0
         && plumb_model_get_n_jobs (global) == n_jobs;
}

static gboolean
global_agrees (const PlumbModel *model, const PlumbTraces *traces)
{
  g_autoptr (PlumbModel) global = load_global ("state-south");

  return measure_agreement (model, global, traces) >= 0.99;
}

static gboolean
status_matches (const char *state, const char *pattern)
{
  g_autofree char *status = read_file (state, "status.json");

  return status != NULL && g_regex_match_simple (pattern, status, 0, 0);
}

/* Joining forgives a repeated record, so the count of events is the stricter test. */
static gboolean
has_all_events (guint log)
{
  g_autofree char *path = plumb_test_site_path ("whole", plumb_test_grid_log_names[log]);
  g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, NULL);
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autofree char *pattern = NULL;

  g_assert_true (plumb_collector_read (collector, input, &(PlumbLogOptions){ NULL }, NULL, NULL));
  pattern =
      g_strdup_printf ("\"log%u\",\"events\":%u,", log, plumb_collector_get_n_events (collector));
  return status_matches ("state-north", pattern) || status_matches ("state-south", pattern);
}

/* Portions end anywhere in a line. */
static void
append_portion (guint portion)
{
  for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
    {
      g_autofree char *text = read_file ("whole", plumb_test_grid_log_names[i]);
      g_autofree char *path = plumb_test_site_path ("logs", plumb_test_grid_log_names[i]);
      gsize start = strlen (text) * portion / N_PORTIONS;
      gsize length = strlen (text) * (portion + 1) / N_PORTIONS - start;
      FILE *file = g_fopen (path, "ae");

      g_assert_cmpuint (fwrite (text + start, 1, length, file), ==, length);
      g_assert_cmpint (fclose (file), ==, 0);
    }
}

static GSubprocess *
start_sentinel (char *const *configs, guint log)
{
  g_autofree char *name = g_strdup_printf ("log%u", log);

  return plumb_test_agent_start (
      "sentinel", configs[g_str_has_prefix (plumb_test_grid_log_names[log], "south")], name);
}

static void
test_crashes (void)
{
  g_autoptr (PlumbTestNats) server = plumb_test_site_start_server ();
  g_autofree char *north = plumb_test_site_write_config ("north", server, NOTHING_WITHHELD);
  g_autofree char *south = plumb_test_site_write_config ("south", server, NOTHING_WITHHELD);
  g_autofree char *logs = plumb_test_file ("logs", NULL);
  char *configs[] = { north, south };
  GSubprocess *sentinels[PLUMB_TEST_GRID_N_LOGS];
  GSubprocess *managers[2];
  g_autoptr (PlumbTraces) traces = NULL;

  plumb_test_site_write_logs ("whole", 1);
  traces = read_traces ("whole");
  g_mkdir (logs, 0700);
  append_portion (0);
  for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
    sentinels[i] = start_sentinel (configs, i);
  for (guint i = 0; i < 2; i++)
    managers[i] = plumb_test_agent_start ("manager", configs[i], NULL);
  plumb_test_wait_until (status_matches ("state-north", "\"south\",\"jobs\":[1-9]"));

  for (guint portion = 1; portion < N_PORTIONS; portion++)
    {
      guint log = portion % PLUMB_TEST_GRID_N_LOGS;

      append_portion (portion);
      g_usleep (g_test_rand_int_range (20000, 200000));
      plumb_test_kill (sentinels[log]);
      sentinels[log] = start_sentinel (configs, log);

      if (portion % 4 == 0)
        plumb_test_nats_restart (server);
      if (portion % 3 == 0)
        {
          plumb_test_kill (managers[portion % 2]);
          managers[portion % 2] = plumb_test_agent_start ("manager", configs[portion % 2], NULL);
        }
    }

  for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
    plumb_test_wait_until (has_all_events (i));
  plumb_test_wait_until (have_converged (plumb_traces_get_n_jobs (traces)));

  /* A site that falls silent keeps its place in the model. */
  plumb_test_kill (managers[1]);
  plumb_test_wait_until (
      status_matches ("state-north", "\"south\",\"jobs\":[1-9][^}]*\"stale\":true"));

  plumb_test_kill (managers[0]);
  for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
    {
      g_assert_true (has_all_events (i));
      plumb_test_kill (sentinels[i]);
    }
}

static void
test_agreement (void)
{
  g_autoptr (PlumbTestNats) server = plumb_test_nats_new (NULL);
  g_autofree char *north = plumb_test_site_write_config ("north", server, NOTHING_WITHHELD);
  g_autofree char *south = plumb_test_site_write_config ("south", server, NOTHING_WITHHELD);
  g_autoptr (PlumbTraces) traces = NULL, fresh = NULL, corrupted = NULL;
  g_autoptr (PlumbModel) single = NULL;
  GSubprocess *manager = plumb_test_agent_start ("manager", north, NULL);
  GSubprocess *late_manager, *batch_sentinel, *gateway_sentinels[N_NORTH_GATEWAY_LOGS];

  plumb_test_site_write_logs ("logs", 2);
  plumb_test_site_write_logs ("fresh", 3);
  traces = read_traces ("logs");
  single = plumb_model_learn (traces, NULL, NULL, NULL, NULL);
  fresh = read_traces ("fresh");
  corrupted = corrupt (fresh);

  /* North meets the peer's model before its own, and south its own before the peer's. */
  g_free (plumb_test_site_run ("sentinel", south, "--once"));
  late_manager = plumb_test_agent_start ("manager", south, NULL);
  plumb_test_wait_until (status_matches ("state-north", "\"south\",\"jobs\":[1-9]"));

  /* The gateways' logs alone name every job, so the count of jobs is complete before their paths
   * are. The managers must revise the model when the batch system's log follows. */
  for (guint i = 0; i < G_N_ELEMENTS (gateway_sentinels); i++)
    gateway_sentinels[i] = start_sentinel ((char *[]){ north, south }, i);
  plumb_test_wait_until (have_converged (plumb_traces_get_n_jobs (traces)));
  g_assert_false (global_agrees (single, fresh));

  batch_sentinel = start_sentinel ((char *[]){ north, south }, N_NORTH_GATEWAY_LOGS);
  plumb_test_wait_until (global_agrees (single, fresh) && global_agrees (single, corrupted)
                         && have_converged (plumb_traces_get_n_jobs (traces)));

  plumb_test_kill (manager);
  plumb_test_kill (late_manager);
  plumb_test_kill (batch_sentinel);
  for (guint i = 0; i < G_N_ELEMENTS (gateway_sentinels); i++)
    plumb_test_kill (gateway_sentinels[i]);
}

static void
test_folder (void)
{
  g_autofree char *north =
      plumb_test_site_write_config ("north", NULL, "[Models]\nfolder=models\n" NOTHING_WITHHELD);
  g_autofree char *south =
      plumb_test_site_write_config ("south", NULL, "[Models]\nfolder=models\n" NOTHING_WITHHELD);
  g_autofree char *models = plumb_test_file ("models", NULL);
  g_autofree char *state = plumb_test_file ("state-north", NULL);
  g_autofree char *preview = NULL;
  g_autoptr (PlumbTraces) traces = NULL;
  GSubprocess *manager;

  plumb_test_site_write_logs ("logs", 6);
  traces = read_traces ("logs");
  g_mkdir (models, 0700);

  preview = plumb_test_site_run ("preview", north, NULL);
  g_assert_nonnull (strstr (preview, "Jobs shared: "));
  g_assert_false (g_file_test (state, G_FILE_TEST_EXISTS));
  g_assert_null (read_file ("models", "north.json"));
  plumb_test_site_assert_fails ("sentinel", north, "--once", "follows the logs itself");

  g_free (plumb_test_site_run ("manager", north, "--once"));
  manager = plumb_test_agent_start ("manager", south, NULL);
  g_free (plumb_test_site_run ("manager", north, "--once"));
  plumb_test_wait_until (status_matches ("state-south", "\"south\",\"jobs\":[1-9]"));
  plumb_test_site_assert_fails ("manager", south, "--once", "Another manager");
  g_free (plumb_test_site_run ("manager", north, "--once"));
  plumb_test_wait_until (have_converged (plumb_traces_get_n_jobs (traces)));
  plumb_test_kill (manager);
}

static void
test_stitching (void)
{
  g_autofree char *config = plumb_test_site_write_config ("south", NULL, "stitch=models\n");
  g_autoptr (PlumbModel) global = NULL;
  guint32 end;

  plumb_test_site_write_logs ("logs", 7);
  g_free (plumb_test_site_run ("manager", config, "--once"));
  global = load_global ("state-south");
  end = plumb_model_follow (
      global,
      (const char *[]){ "organisation:physics", "gateway:ce.south.example", "queue:long", NULL });
  g_assert_cmpuint (end, !=, PLUMB_DFA_NONE);
  g_assert_cmpuint (global->open_ends->len, ==, 0);
  g_assert_cmpstr (plumb_model_get_source (global, 0)->id, ==, "south");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/sites/crashes", test_crashes);
  g_test_add_func ("/sites/agreement", test_agreement);
  g_test_add_func ("/sites/folder", test_folder);
  g_test_add_func ("/sites/stitching", test_stitching);

  return g_test_run ();
}
