/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A sentinel's rate into a real server, a manager's rate out of it, the bytes that a site shares,
 * and the merge of 100 sites. Usage: bench-agents */

#include "config.h"

#include "jobs/agents/plumb-roster.h"
#include "jobs/automata/plumb-model-share.h"
#include "jobs/logs/plumb-collector.h"
#include "jobs/logs/plumb-paths.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-grid.h"
#include "support/plumb-test-nats.h"

#define N_JOBS 200000
#define N_SITES 100
#define N_SITE_JOBS 5000

static double
time_agent (const char *role, const char *config, const char *option, gsize *output_size)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (PlumbTestRun) run = plumb_test_cli ("agent", role, "--config", config, option, NULL);

  g_assert_cmpint (run->status, ==, 0);
  if (output_size != NULL)
    *output_size = strlen (run->output);
  return g_timer_elapsed (timer, NULL);
}

static void
bench_site (void)
{
  g_autoptr (PlumbTestNats) server = plumb_test_nats_new (NULL);
  g_autofree char *folder = plumb_test_file ("", NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *config = NULL;
  gsize n_lines = 0, n_bytes = 0, n_shared;
  double seconds;

  plumb_test_grid_write (folder, N_JOBS, 1);
  g_string_printf (text,
                   "[Site]\nname=north\nwindow=3000d\nstate-folder=state\n[Events]\nserver=%s\n",
                   server->address);
  for (guint i = 0; g_str_has_prefix (plumb_test_grid_log_names[i], "north"); i++)
    {
      g_autofree char *path = plumb_test_file (plumb_test_grid_log_names[i], NULL);
      g_autofree char *log = NULL;

      g_string_append_printf (text, "[Log log%u]\npath=%s\ngateway=ce1.north.example\n", i, path);
      g_assert_true (g_file_get_contents (path, &log, NULL, NULL));
      for (const char *at = log; *at != '\0'; at++, n_bytes++)
        n_lines += *at == '\n';
    }
  config = plumb_test_file ("north.conf", text->str);

  seconds = time_agent ("sentinel", config, "--once", NULL);
  g_print ("sentinel: %zu lines in %.2f s, %.0f a second\n", n_lines, seconds,
           (double) n_lines / seconds);
  seconds = time_agent ("preview", config, "--json", &n_shared);
  g_print ("manager: received and learnt in %.2f s, %.0f lines a second\n", seconds,
           (double) n_lines / seconds);
  g_print ("shared: %zu bytes for %zu bytes of logs\n", n_shared, n_bytes);
}

/* The sites have organisations, queues and outcomes in common, and their own gateways and nodes. */
static GBytes *
make_posting (const char *site, guint32 seed)
{
  g_autofree char *folder = plumb_test_file ("", NULL);
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (PlumbJobs) jobs = NULL;
  g_autoptr (PlumbTraces) traces = NULL;
  g_autoptr (PlumbModel) model = NULL;

  plumb_test_grid_write (folder, N_SITE_JOBS, seed);
  for (guint i = 1; g_str_has_prefix (plumb_test_grid_log_names[i], "north"); i++)
    {
      g_autofree char *path = plumb_test_file (plumb_test_grid_log_names[i], NULL);
      g_autoptr (GBytes) original = plumb_input_read_text (path, "UTF-8", NULL);
      GString *log = g_string_new_len (g_bytes_get_data (original, NULL),
                                       (gssize) g_bytes_get_size (original));
      g_autoptr (GBytes) renamed = NULL;
      g_autoptr (PlumbInput) input = NULL;

      for (char *at = log->str; (at = strstr (at, "north")) != NULL;)
        at = mempcpy (at, site, strlen ("north"));
      for (char *at = log->str; (at = strstr (at, "=wn-")) != NULL;)
        at = mempcpy (at + 1, site + strlen ("nor"), strlen ("wn"));

      renamed = g_string_free_to_bytes (log);
      input = plumb_input_new_for_bytes (path, renamed, NULL, NULL);
      g_assert_true (
          plumb_collector_read (collector, input, &(PlumbLogOptions){ NULL }, NULL, NULL));
    }

  jobs = plumb_collector_join (collector, NULL, NULL);
  traces = plumb_jobs_to_traces (jobs, NULL, NULL, NULL);
  model = plumb_model_learn_shareable (traces, plumb_traces_get_public_names (traces), NULL, NULL,
                                       &(PlumbSourceName){ site, 1 }, NULL, NULL);
  return plumb_posting_write (model, 60);
}

static void
bench_merge (void)
{
  g_autoptr (PlumbTestNats) server = plumb_test_nats_new (NULL);
  g_autoptr (PlumbExchange) exchange =
      plumb_nats_models_open (&(PlumbServer){ server->address }, NULL);
  g_autoptr (PlumbRoster) roster = plumb_roster_new ();
  g_autoptr (PlumbSites) sites = NULL;
  g_autoptr (GTimer) timer = g_timer_new ();
  double fetch_seconds;

  for (guint i = 0; i < N_SITES; i++)
    {
      g_autofree char *site = g_strdup_printf ("lab%02u", i);
      g_autoptr (GBytes) posting = make_posting (site, i);

      g_assert_true (exchange->publish (exchange, site, posting, NULL));
    }

  g_timer_start (timer);
  g_assert_true (plumb_roster_refresh (roster, exchange, NULL));
  fetch_seconds = g_timer_elapsed (timer, NULL);
  sites = plumb_roster_dup_sites (roster);
  g_print (
      "%u sites: fetched and read in %.3f s, merged in %.3f s into %u states and %u transitions\n",
      sites->global->sources->len, fetch_seconds, g_timer_elapsed (timer, NULL) - fetch_seconds,
      sites->global->dfa->n_states, sites->global->dfa->n_edges);
}

/* These are test cases only for their scratch folders. */
int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/agents/site", bench_site);
  g_test_add_func ("/agents/merge", bench_merge);

  return g_test_run ();
}
