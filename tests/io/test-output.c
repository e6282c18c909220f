/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <grp.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/plumb-init.h"
#include "io/plumb-output.h"
#include "support/plumb-test-cli.h"

#define N_WRITERS 4
#define N_CHANGES 25

enum
{
  ANN = 61001,
  BOB,
  EVE,
  TEAM
};

static void
assert_only_file (const char *path, const char *expected)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *content = NULL;

  g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
  g_assert_cmpstr (content, ==, expected);
  g_assert_nonnull (g_dir_read_name (dir));
  g_assert_null (g_dir_read_name (dir));
}

static void
test_abandoned (void)
{
  g_autofree char *path = plumb_test_file ("file", "old");
  PlumbOutput *output = plumb_output_open (path, NULL, NULL);

  g_assert_true (plumb_output_write (output, "new", 3, NULL));
  plumb_output_free (output);

  assert_only_file (path, "old");
}

static void
test_out_of_space (void)
{
  g_autofree char *path = plumb_test_file ("file", "old");
  g_autoptr (GError) error = NULL;
  struct rlimit usual;
  gboolean replaced;

  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4, usual.rlim_max });
  replaced = plumb_output_replace (path, "far too long", 12, &error);
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_false (replaced);
  g_assert_nonnull (strstr (error->message, path));
  assert_only_file (path, "old");
}

static void
test_keeps_links_and_mode (void)
{
  g_autofree char *path = plumb_test_file ("file", "old");
  g_autofree char *link = plumb_test_file ("link", NULL);
  GStatBuf status;

  g_assert_cmpint (g_chmod (path, 0640), ==, 0);
  g_assert_cmpint (symlink (path, link), ==, 0);
  g_assert_true (plumb_output_replace (link, "new", 3, NULL));

  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_cmpint (g_unlink (link), ==, 0);
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);
  assert_only_file (path, "new");
}

static void
test_refuses_a_folder (void)
{
  g_autofree char *path = plumb_test_file ("", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_output_open (path, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY);
}

static void
test_notices_a_change (void)
{
  g_autofree char *path = plumb_test_file ("file", "old");
  g_autofree char *link = plumb_test_file ("link", NULL);
  PlumbFileTag tag = plumb_file_tag_of_path (path);
  g_autoptr (PlumbOutput) mine = plumb_output_open (path, &tag, NULL);
  g_autoptr (GError) error = NULL;
  GStatBuf old;

  /* Their version differs in nothing but its content. */
  g_assert_cmpint (g_stat (path, &old), ==, 0);
  g_assert_cmpint (symlink ("file", link), ==, 0);
  g_assert_true (plumb_output_replace (link, "new", 3, NULL));
  g_assert_cmpint (utimensat (AT_FDCWD, path, (struct timespec[]){ old.st_atim, old.st_mtim }, 0),
                   ==, 0);
  g_assert_cmpint (g_unlink (link), ==, 0);

  g_assert_false (plumb_output_commit (mine, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  g_clear_pointer (&mine, plumb_output_free);
  assert_only_file (path, "new");
}

static void
test_creates_through_a_link (void)
{
  g_autofree char *path = plumb_test_file ("file", NULL);
  g_autofree char *link = plumb_test_file ("link", NULL);
  PlumbFileTag tag = plumb_file_tag_of_path (path), other_tag = tag;

  g_assert_cmpint (symlink ("file", link), ==, 0);
  g_assert_true (plumb_output_replace_version (link, &tag, "one", 3, NULL));
  g_assert_false (plumb_output_replace_version (path, &other_tag, "bad", 3, NULL));
  g_assert_true (plumb_output_replace_version (link, &tag, "two", 3, NULL));

  g_assert_cmpint (g_unlink (link), ==, 0);
  assert_only_file (path, "two");
}

static gpointer
append_repeatedly (gpointer path)
{
  for (guint n_saved = 0; n_saved < N_CHANGES;)
    {
      PlumbFileTag tag = plumb_file_tag_of_path (path);
      g_autofree char *old = NULL, *new = NULL;
      g_autoptr (GError) error = NULL;

      g_file_get_contents (path, &old, NULL, NULL);
      new = g_strconcat ("x", old, NULL);
      if (plumb_output_replace_version (path, &tag, new, strlen (new), &error))
        n_saved++;
      else
        g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
    }

  return NULL;
}

/* The locks belong to open files, so threads compete as processes do. */
static void
test_racing_writers (void)
{
  g_autofree char *path = plumb_test_file ("file", NULL);
  g_autofree char *expected = g_strnfill ((gsize) N_WRITERS * N_CHANGES, 'x');
  GThread *writers[N_WRITERS];

  for (guint i = 0; i < N_WRITERS; i++)
    writers[i] = g_thread_new (NULL, append_repeatedly, path);
  for (guint i = 0; i < N_WRITERS; i++)
    g_thread_join (writers[i]);

  assert_only_file (path, expected);
}

static gboolean
can_save_as (uid_t user, gid_t other_group, const char *path)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    _exit (setgroups (1, &other_group) != 0 || setgid (user) != 0 || setuid (user) != 0
           || !plumb_output_replace (path, "new", 3, NULL));

  return waitpid (child, &status, 0) == child && status == 0;
}

static void
assert_owners (const char *path, uid_t user, gid_t group)
{
  GStatBuf status;

  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpuint (status.st_uid, ==, user);
  g_assert_cmpuint (status.st_gid, ==, group);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0660);
}

static void
test_keeps_access (void)
{
  g_autofree char *folder = plumb_test_file ("", NULL);
  g_autofree char *path = plumb_test_file ("file", "old");

  if (chown (path, ANN, TEAM) != 0)
    {
      g_test_skip ("Acting as other users takes root");
      return;
    }

  g_assert_cmpint (g_chmod (folder, 0777), ==, 0);
  g_assert_cmpint (g_chmod (path, 0660), ==, 0);
  g_assert_true (plumb_output_replace (path, "new", 3, NULL));
  assert_owners (path, ANN, TEAM);

  g_assert_true (can_save_as (BOB, TEAM, path));
  assert_owners (path, BOB, TEAM);
  g_assert_false (can_save_as (EVE, EVE, path));

  if (getxattr (path, "system.posix_acl_access", NULL, 0) < 0 && errno == ENOTSUP)
    return;

  /* Ann is not in the team: she keeps her access, and the team theirs, through the list. */
  g_assert_true (can_save_as (ANN, ANN, path));
  assert_owners (path, ANN, ANN);
  g_assert_false (can_save_as (EVE, ANN, path));
  g_assert_true (can_save_as (EVE, TEAM, path));
  assert_only_file (path, "new");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/output/abandoned", test_abandoned);
  g_test_add_func ("/output/out-of-space", test_out_of_space);
  g_test_add_func ("/output/keeps-links-and-mode", test_keeps_links_and_mode);
  g_test_add_func ("/output/refuses-a-folder", test_refuses_a_folder);
  g_test_add_func ("/output/keeps-access", test_keeps_access);
  g_test_add_func ("/output/notices-a-change", test_notices_a_change);
  g_test_add_func ("/output/creates-through-a-link", test_creates_through_a_link);
  g_test_add_func ("/output/racing-writers", test_racing_writers);

  return g_test_run ();
}
