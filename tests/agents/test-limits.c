/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The agents' limits, each just beyond its value. No server takes part. */

#include "config.h"

#include "support/plumb-test-cli.h"

#define SITE "[Site]\nname=north\nstate-folder=state\n"

static void
assert_manager_says (const char *config, int status, const char *words)
{
  g_autofree char *path = plumb_test_file ("site.conf", config);
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("agent", "manager", "--once", "--config", path, NULL);

  g_assert_cmpint (run->status, ==, status);
  if (strstr (run->errors, words) == NULL)
    g_error ("No “%s” in: %s", words, run->errors);
}

static void
test_configuration (void)
{
  g_autoptr (GString) logs = g_string_new (SITE);
  g_autofree char *name = g_strnfill (65, 'n');
  g_autofree char *named = g_strconcat ("[Site]\nname=", name, NULL);

  for (guint i = 0; i <= 1000; i++)
    g_string_append_printf (logs, "[Log l%u]\npath=log\n", i);

  assert_manager_says (logs->str, 2, "[Log l1000] path: A site can have at most 1000 logs");
  assert_manager_says (named, 2, "up to 64 letters");
  assert_manager_says (SITE "window=3651d", 2, "between 1 s and 3650 d");
  assert_manager_says (SITE "interval=0.9s", 2, "between 1 s and 3650 d");
}

/* The site itself is the first. */
static void
test_sites (void)
{
  for (guint i = 0; i < 1000; i++)
    {
      g_autofree char *name = g_strdup_printf ("s%u.json", i);
      g_autofree char *path = plumb_test_file (name, NULL);

      g_assert_true (g_file_set_contents_full (path, "{\"interval_seconds\":60}", -1,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }

  assert_manager_says (SITE "[Models]\nfolder=.", 0,
                       "1 site is left out, since at most 1000 can take part");
}

static void
test_events (void)
{
  g_autofree char *large_event = g_strnfill ((64 << 10) + 1, 'x');
  g_autofree char *long_line = g_strnfill ((16 << 20) + 1, 'x');
  g_autofree char *log = g_strjoin ("\n", "a b", large_event, long_line, "a c\n", NULL);
  g_autofree char *path = plumb_test_file ("state/status.json", NULL);
  g_autofree char *status = NULL;

  g_free (plumb_test_file ("log", log));
  assert_manager_says (SITE "[Log head]\npath=log", 0,
                       "head: 2 lines are of no known kind, or too long");
  g_assert_true (g_file_get_contents (path, &status, NULL, NULL));
  g_assert_nonnull (strstr (status, "\"events\":2,"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/agent-limits/configuration", test_configuration);
  g_test_add_func ("/agent-limits/sites", test_sites);
  g_test_add_func ("/agent-limits/events", test_events);

  return g_test_run ();
}
