/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stated limits that are cheap to pass. Each refusal names the file and the limit. */

#include "config.h"

#include <string.h>
#include <unistd.h>

#include "io/plumb-input.h"
#include "support/plumb-test-cli.h"

/* Frees @run. */
static void
assert_refused (PlumbTestRun *run, const char *cause)
{
  g_assert_cmpint (run->status, ==, 2);
  g_assert_nonnull (strstr (run->errors, cause));
  plumb_test_run_free (run);
}

static void
assert_table_refused (const char *text, const char *option, const char *cause)
{
  g_autofree char *path = plumb_test_file ("a.csv", text);

  assert_refused (plumb_test_cli ("table", path, option, NULL), cause);
}

/* The files are holes, and take no room. */
static void
test_file_size (void)
{
  g_autofree char *path = plumb_test_file ("large", "");

  g_assert_no_errno (truncate (path, PLUMB_INPUT_MAX_TEXT_BYTES + 1));
  assert_refused (plumb_test_cli ("dfa", "show", path, NULL), "large: It is larger than 512 MiB");

  g_assert_no_errno (truncate (path, PLUMB_INPUT_MAX_FILE_BYTES + 1));
  assert_refused (plumb_test_cli ("table", path, NULL), "large: It is larger than 16 GiB");
  assert_refused (plumb_test_cli ("jobs", path, NULL), "large: It is larger than 16 GiB");
}

static void
test_nesting (void)
{
  g_autofree char *brackets = g_strnfill (64, '[');
  g_autofree char *text = g_strconcat (
      "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"x\":", brackets, "[", NULL);
  g_autofree char *path = plumb_test_file ("deep.json", text);

  assert_refused (plumb_test_cli ("table", path, NULL), "nested more than 64");
  assert_refused (plumb_test_cli ("dfa", "show", path, NULL), "nested more than 64");
}

static void
test_rows (void)
{
  const char *start = "time,a\n1773489600,1\n1773489601,5\n1773489602,2\n1773489603,4\n";
  g_autofree char *wrong_year = g_strconcat (start, "1805025600,3\n", NULL);

  assert_table_refused (wrong_year, "--step=1", "a.csv: The samples span 31536001 steps");
  assert_table_refused (start, "--window=1001", "a.csv: The window is longer than 1000 steps");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/file-size", test_file_size);
  g_test_add_func ("/limits/nesting", test_nesting);
  g_test_add_func ("/limits/rows", test_rows);

  return g_test_run ();
}
