/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times each stage from the generated logs of two sites to traces.
 *
 *   bench-logs [JOBS [FOLDER]]
 *
 * With a FOLDER the logs are left there. The example's are those of 4000 jobs, packed with xz. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/plumb-init.h"
#include "jobs/causes/plumb-causes.h"
#include "jobs/logs/plumb-collector.h"
#include "support/plumb-test-grid.h"

#define DEFAULT_JOBS 1000000
#define SEED 1

static void
report (GTimer *timer, const char *stage, guint64 count, const char *unit)
{
  double seconds = g_timer_elapsed (timer, NULL);

  g_print ("%-28s %7.3f s  %10.0f %s/s\n", stage, seconds, (double) count / seconds, unit);
  g_timer_start (timer);
}

static void
serialise_event (const PlumbEvent *event, gpointer user_data)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_event_write (event, json);
}

static void
time_log (PlumbCollector *collector, const char *path, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, &error);
  g_auto (PlumbLogOptions) options = { g_strndup (name, strcspn (name, "-")),
                                       .zone = g_strdup ("UTC") };
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (PlumbLogSummary) summary = NULL;

  g_assert_no_error (error);
  summary = plumb_log_read (input, &options, serialise_event, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  g_print ("%s\n", name);
  report (timer, "  to JSON events", summary->n_lines, "lines");

  plumb_collector_read (collector, input, &options, NULL, &error);
  g_assert_no_error (error);
  report (timer, "  into the collector", summary->n_lines, "lines");
}

static void
time_jobs (const PlumbCollector *collector)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (PlumbJobs) jobs = plumb_collector_join (collector, NULL, NULL);

  report (timer, "Joining", jobs->jobs->len, "jobs");
  plumb_traces_unref (plumb_jobs_to_traces (jobs, NULL, NULL, NULL));
  report (timer, "Traces", jobs->jobs->len, "jobs");
  plumb_causes_unref (plumb_causes_find (jobs, NULL, NULL, NULL));
  report (timer, "Causes", jobs->jobs->len, "jobs");
}

int
main (int argc, char **argv)
{
  guint n_jobs = argc > 1 ? (guint) g_ascii_strtoull (argv[1], NULL, 10) : DEFAULT_JOBS;
  g_autofree char *folder = argc > 2 ? g_strdup (argv[2]) : g_dir_make_tmp (NULL, NULL);
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();

  plumb_init ();
  plumb_test_grid_write (folder, n_jobs, SEED);
  for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
    {
      g_autofree char *path = g_build_filename (folder, plumb_test_grid_log_names[i], NULL);

      time_log (collector, path, plumb_test_grid_log_names[i]);
      if (argc <= 2)
        g_unlink (path);
    }

  time_jobs (collector);
  return argc > 2 ? 0 : g_rmdir (folder);
}
