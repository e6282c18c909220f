/* SPDX-License-Identifier: GPL-3.0-or-later */

/* No command loses the user's files or another writer's changes. */

#include "config.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/plumb-helper.h"
#include "support/plumb-test-cli.h"

#define TABLE "time,web\n1767225600,1\n1767225660,2\n1767225720,4\n"

static GBytes *
read_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
assert_content (const char *path, GBytes *expected)
{
  g_autoptr (GBytes) found = read_file (path);

  g_assert_true (g_bytes_equal (found, expected));
}

static char *
copy_fixture (const char *fixture, const char *name)
{
  g_autoptr (GBytes) content = read_file (
      g_test_get_filename (G_TEST_DIST, "project", "fixtures", "format-1", fixture, NULL));
  char *path = plumb_test_file (name, NULL);

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (content, NULL),
                                      (gssize) g_bytes_get_size (content), NULL));

  return path;
}

/* Runs @script in the scratch folder, with $0 for plumbline-cli. */
static GSubprocess *
start (const char *script)
{
  g_autofree char *program = plumb_helper_get_path ("plumbline-cli");
  g_autofree char *folder = plumb_test_file ("", NULL);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE);

  g_subprocess_launcher_set_cwd (launcher, folder);

  return g_subprocess_launcher_spawn (launcher, NULL, "sh", "-c", script, program, NULL);
}

static int
finish (GSubprocess *process, char **errors)
{
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, errors, NULL));
  g_test_message ("%s", *errors);
  g_assert_true (g_subprocess_get_if_exited (process));

  return g_subprocess_get_exit_status (process);
}

static void
assert_run (const char *arguments, int status, const char *words)
{
  g_autofree char *script = g_strconcat ("exec \"$0\" ", arguments, NULL);
  g_autoptr (GSubprocess) process = start (script);
  g_autofree char *errors = NULL;

  g_assert_cmpint (finish (process, &errors), ==, status);
  g_assert_nonnull (strstr (errors, words));
}

static void
test_exports (void)
{
  static const char *const commands[] = {
    "report p --set web=2x -o out.csv",
    "report p --set web=2x -o out.json",
    "report p --set web=2x -o out.html",
    "report p --set web=2x -o out.pdf",
    "network p -o out.dot",
    "network p -o out.graphml",
    "chart p --metric cpu -o out.png",
    "timeline p --baseline -o out.svg",
    "dfa draw m -o out.pdf",
  };
  g_autofree char *project = copy_fixture ("metrics.plumb", "p");
  g_autofree char *model = copy_fixture ("model-private.json", "m");
  g_autoptr (GBytes) content = read_file (model);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *path = copy_fixture ("model-private.json", strrchr (commands[i], ' ') + 1);
      g_autofree char *forced = g_strconcat (commands[i], " --force", NULL);

      assert_run (commands[i], 2, "--force");
      assert_content (path, content);
      assert_run (forced, 0, "");
      assert_run (commands[i], 0, "");
    }

  g_free (plumb_test_file ("data.csv", TABLE));
  assert_run ("report p --set web=2x -o data.csv", 2, "--force");
}

/* Many programs draw with Cairo. */
static void
test_foreign_pictures (void)
{
  static const char *const names[] = { "theirs.pdf", "theirs.svg", "theirs.png" };
  g_autofree char *project = copy_fixture ("metrics.plumb", "p");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = plumb_test_file (names[i], NULL);
      g_autofree char *command = g_strconcat ("network p -o ", names[i], NULL);
      g_autofree char *forced = g_strconcat (command, " --force", NULL);
      cairo_surface_t *surface = i == 1 ? cairo_svg_surface_create (path, 9, 9)
                                        : cairo_pdf_surface_create (i == 0 ? path : NULL, 9, 9);
      cairo_t *cr = cairo_create (surface);
      g_autoptr (GBytes) content = NULL;

      cairo_paint (cr);
      cairo_destroy (cr);
      if (i == 2)
        cairo_surface_write_to_png (surface, path);
      cairo_surface_destroy (surface);
      content = read_file (path);

      assert_run (command, 2, "--force");
      assert_content (path, content);
      assert_run (forced, 0, "");
      assert_run (command, 0, "");
    }
}

static void
test_standard_input (void)
{
  g_autofree char *path = plumb_test_file ("data", TABLE);
  g_autoptr (GBytes) content = read_file (path);

  assert_run ("learn - -o data --force < data", 2, "is an input");
  assert_run ("dfa learn - -o data --force < data", 2, "is an input");
  assert_content (path, content);
}

static char *
make_table (guint n_rows)
{
  GString *text = g_string_new ("time,web,jobs,cpu\n");

  for (guint row = 0; row < n_rows; row++)
    g_string_append_printf (text, "%u,%u,%u,%u\n", 1767237000 + 60 * row, row % 17, row % 5,
                            2 * (row % 17) + 1);

  return g_string_free (text, FALSE);
}

static void
test_says_what_is_dropped (void)
{
  g_autofree char *project = copy_fixture ("metrics.plumb", "p");
  g_autofree char *table = make_table (100);
  g_autofree char *data = plumb_test_file ("data.csv", table);

  assert_run ("learn data.csv -o p --force", 0,
              ": scenarios, limits, workloads and pools, annotations and titles, notes on "
              "incidents, mutes, periods left out, accepted periods, metrics being checked, edits "
              "to the network, the network’s layout, Prometheus queries.\n");
}

/* Opening the pipe returns once the command reads its input, by when it has seen the project. */
static void
test_change_meanwhile (gconstpointer script)
{
  g_autofree char *project = copy_fixture ("metrics.plumb", "p");
  g_autofree char *pipe_path = plumb_test_file ("pipe", NULL);
  g_autofree char *table = make_table (100);
  g_autofree char *errors = NULL;
  g_autoptr (GSubprocess) slow = NULL;
  g_autoptr (GBytes) theirs = NULL;
  int fd;

  g_assert_cmpint (mkfifo (pipe_path, 0600), ==, 0);
  slow = start (script);
  fd = open (pipe_path, O_WRONLY | O_CLOEXEC);

  assert_run ("scenario p --remove Outage", 0, "");
  theirs = read_file (project);
  g_assert_cmpint (write (fd, table, strlen (table)), ==, strlen (table));
  close (fd);

  g_assert_cmpint (finish (slow, &errors), ==, 2);
  g_assert_nonnull (strstr (errors, "Another program has changed"));
  assert_content (project, theirs);
}

static void
test_out_of_memory (void)
{
  g_autofree char *table = NULL, *data = NULL, *project = NULL;
  guint n_refused = 0;

  if (g_strcmp0 (g_getenv ("PLUMBLINE_SANITIZE"), "none") != 0)
    {
      g_test_skip ("The sanitizers need an unlimited address space");
      return;
    }

  table = make_table (200000);
  data = plumb_test_file ("data.csv", table);
  project = plumb_test_file ("p", NULL);

  for (guint mib = 64; !g_file_test (project, G_FILE_TEST_EXISTS); mib += mib / 8)
    {
      g_autofree char *script = g_strdup_printf ("ulimit -v %u; \"$0\" --version || exit 127; "
                                                 "exec \"$0\" learn data.csv -o p --threads 2",
                                                 mib << 10);
      g_autoptr (GSubprocess) process = start (script);
      g_autofree char *errors = NULL;
      int status = finish (process, &errors);

      /* With too little even for its libraries, the program does not start. */
      g_assert_true (status == 0 || status == 2 || status == 127);
      g_assert_cmpint (g_file_test (project, G_FILE_TEST_EXISTS), ==, status == 0);
      g_assert_true (status != 2 || strstr (errors, "memory") != NULL
                     || strstr (errors, "too large") != NULL);
      n_refused += status == 2;
    }

  g_assert_cmpuint (n_refused, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/outputs/exports", test_exports);
  g_test_add_func ("/outputs/foreign-pictures", test_foreign_pictures);
  g_test_add_func ("/outputs/standard-input", test_standard_input);
  g_test_add_func ("/outputs/says-what-is-dropped", test_says_what_is_dropped);
  g_test_add_data_func ("/outputs/change-during-baseline",
                        "exec \"$0\" baseline p pipe --accept 1767237600..1767241000",
                        test_change_meanwhile);
  g_test_add_data_func ("/outputs/change-during-learn", "exec \"$0\" learn pipe -o p --force",
                        test_change_meanwhile);
  g_test_add_data_func ("/outputs/change-during-dfa-learn",
                        "exec \"$0\" dfa learn --columns jobs,web pipe -o p --force",
                        test_change_meanwhile);
  g_test_add_func ("/outputs/out-of-memory", test_out_of_memory);

  return g_test_run ();
}
