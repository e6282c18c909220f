/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "base/plumb-error.h"
#include "io/plumb-follow.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-growth.h"

static void
assert_reads (PlumbFollow *follow, const char *expected, gboolean expects_start)
{
  g_autoptr (GError) error = NULL;
  gboolean is_start;
  g_autoptr (GBytes) lines = plumb_follow_read (follow, &is_start, &error);

  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (lines, NULL), g_bytes_get_size (lines), expected,
                   strlen (expected));
  g_assert_cmpint (is_start, ==, expects_start);
}

static void
test_half_written_lines (void)
{
  g_autofree char *path = plumb_test_file ("log", "one\ntw");
  g_autoptr (PlumbFollow) follow = plumb_follow_new (path, NULL, NULL);

  assert_reads (follow, "one\n", TRUE);
  assert_reads (follow, "", FALSE);
  plumb_test_append (path, "o\nthree\nf");
  assert_reads (follow, "two\nthree\n", FALSE);
}

static void
test_rotation (void)
{
  g_autofree char *path = plumb_test_file ("log", "one\n"), *old = plumb_test_file ("log.1", NULL);
  g_autoptr (PlumbFollow) follow = plumb_follow_new (path, NULL, NULL);

  assert_reads (follow, "one\n", TRUE);
  g_rename (path, old);
  assert_reads (follow, "", FALSE);
  plumb_test_rewrite (path, "");
  assert_reads (follow, "", FALSE);
  plumb_test_append (old, "late\nhal");
  plumb_test_append (path, "new\n");
  assert_reads (follow, "late\n", FALSE);
  assert_reads (follow, "new\n", TRUE);
}

static void
test_truncation (void)
{
  g_autofree char *path = plumb_test_file ("log", "head\none\n");
  g_autoptr (PlumbFollow) follow = plumb_follow_new (path, NULL, NULL);

  assert_reads (follow, "head\none\n", TRUE);
  plumb_test_rewrite (path, "head\n");
  assert_reads (follow, "head\n", TRUE);
  plumb_test_rewrite (path, "another\nand longer\n");
  assert_reads (follow, "another\nand longer\n", TRUE);
}

static void
test_copy_before_truncation (void)
{
  g_autofree char *path = plumb_test_file ("live.csv", "one\n");
  g_autofree char *other = plumb_test_file ("live-2.csv", "of another machine\n");
  g_autofree char *copy = plumb_test_file ("live.1.csv", NULL);
  g_autoptr (PlumbFollow) follow = plumb_follow_new (path, NULL, NULL);
  FILE *writer = g_fopen (path, "r+e");

  assert_reads (follow, "one\n", TRUE);
  plumb_test_append (path, "two\n");
  plumb_test_rewrite (copy, "one\ntwo\n");
  plumb_test_rewrite (path, "");
  assert_reads (follow, "two\n", FALSE);
  assert_reads (follow, "", FALSE);

  /* This writer goes on at its old offset. */
  g_assert_cmpint (fseek (writer, 8, SEEK_SET), ==, 0);
  g_assert_cmpint (fputs ("three\n", writer), >=, 0);
  g_assert_cmpint (fclose (writer), ==, 0);
  assert_reads (follow, "three\n", TRUE);
  g_assert_false (plumb_follow_take_gap (follow));
}

static void
test_resuming (void)
{
  g_autofree char *path = plumb_test_file ("log", "one\ntw"),
                  *old = plumb_test_file ("log.1", NULL);
  g_autoptr (PlumbFollow) first = plumb_follow_new (path, NULL, NULL);
  g_autoptr (PlumbFollow) grown = NULL, rotated = NULL, lost = NULL;
  PlumbFollowPosition position;

  assert_reads (first, "one\n", TRUE);
  position = plumb_follow_get_position (first);

  plumb_test_append (path, "o\n");
  grown = plumb_follow_new (path, &position, NULL);
  assert_reads (grown, "two\n", FALSE);

  g_rename (path, old);
  plumb_test_rewrite (path, "three\n");
  rotated = plumb_follow_new (path, &position, NULL);
  assert_reads (rotated, "two\n", FALSE);
  assert_reads (rotated, "three\n", TRUE);

  g_remove (old);
  lost = plumb_follow_new (path, &position, NULL);
  assert_reads (lost, "three\n", TRUE);
  g_assert_true (plumb_follow_take_gap (lost));
  g_assert_false (plumb_follow_take_gap (rotated));
}

static void
test_overlong_line (void)
{
  g_autofree char *line = g_strnfill (PLUMB_FOLLOW_MAX_LINE_BYTES + 100, 'x');
  g_autofree char *path = plumb_test_file ("log", line);
  g_autoptr (PlumbFollow) follow = plumb_follow_new (path, NULL, NULL);
  g_autoptr (GError) error = NULL;

  plumb_test_append (path, "\nnext\n");
  g_assert_null (plumb_follow_read (follow, &(gboolean){ FALSE }, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);
  assert_reads (follow, "next\n", FALSE);
}

static void
test_missing_file (void)
{
  g_autofree char *path = plumb_test_file ("absent.log", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_follow_new (path, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_assert_nonnull (strstr (error->message, "absent.log"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/follow/half-written-lines", test_half_written_lines);
  g_test_add_func ("/follow/rotation", test_rotation);
  g_test_add_func ("/follow/truncation", test_truncation);
  g_test_add_func ("/follow/copy-before-truncation", test_copy_before_truncation);
  g_test_add_func ("/follow/resuming", test_resuming);
  g_test_add_func ("/follow/overlong-line", test_overlong_line);
  g_test_add_func ("/follow/missing-file", test_missing_file);

  return g_test_run ();
}
