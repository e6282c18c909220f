/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The limits on logs that are cheap to pass, each at its value and just beyond. */

#include "config.h"

#include <unistd.h>

#include "project/logs/plumb-logs.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-logs.h"

#define PBS_LINE "03/05/2024 10:00:00;Q;1.s;queue=q "

static PlumbJobs *
read_log (const char *text, const char *pattern)
{
  char *patterns[] = { (char *) pattern, NULL };

  return plumb_test_read_logs (&(PlumbLogOptions){ .patterns = patterns },
                               (const char *const[]){ text, NULL }, NULL);
}

static const PlumbLogSummary *
get_summary (const PlumbJobs *jobs)
{
  return jobs->summaries->pdata[0];
}

static void
test_line_length (void)
{
  for (guint excess = 0; excess < 2; excess++)
    {
      g_autofree char *padding =
          g_strnfill (PLUMB_LOG_MAX_LINE_BYTES + excess - strlen (PBS_LINE), 'x');
      g_autofree char *text = g_strconcat (PBS_LINE, padding, "\n" PBS_LINE, NULL);
      g_autoptr (PlumbJobs) jobs = read_log (text, NULL);

      g_assert_cmpuint (get_summary (jobs)->n_unknown_lines, ==, excess);
      g_assert_cmpuint (get_summary (jobs)->n_events, ==, 2 - excess);
    }
}

static void
test_unknown_lines (void)
{
  for (guint n_lines = 499; n_lines <= 500; n_lines++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (PlumbJobs) jobs = NULL;

      for (guint i = 0; i < n_lines; i++)
        g_string_append (text, "10:00:00 something else\n");
      jobs = read_log (g_string_append (text, PBS_LINE)->str, NULL);

      g_assert_cmpstr (get_summary (jobs)->format, ==, n_lines < 500 ? "pbs" : NULL);
      g_assert_cmpuint (get_summary (jobs)->unknown_lines->len, ==, 100);
    }
}

static void
test_matched_part (void)
{
  for (guint excess = 0; excess < 2; excess++)
    {
      g_autofree char *padding = g_strnfill (8192 + excess - strlen ("7 a"), '-');
      g_autofree char *text = g_strconcat (padding, "7 a", NULL);
      g_autoptr (PlumbJobs) jobs = read_log (text, "(?<job>\\d) (?<activity>a)");

      g_assert_cmpuint (get_summary (jobs)->n_unknown_lines, ==, excess);
    }
}

/* The file is a hole, and takes no room. */
static void
test_stored_size (void)
{
  g_autofree char *path = plumb_test_file ("log", PBS_LINE);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (truncate (path, PLUMB_INPUT_MAX_UNPACKED_BYTES + 1));
  g_assert_null (plumb_logs_load ((const char *const[]){ path, NULL }, NULL, &error));
  g_assert_nonnull (strstr (error->message, "log: A project holds logs of up to 2 GiB each"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/log-limits/line-length", test_line_length);
  g_test_add_func ("/log-limits/unknown-lines", test_unknown_lines);
  g_test_add_func ("/log-limits/matched-part", test_matched_part);
  g_test_add_func ("/log-limits/stored-size", test_stored_size);

  return g_test_run ();
}
