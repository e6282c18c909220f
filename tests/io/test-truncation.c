/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Log rotation may cut a file at any moment of its reading. The changes here are made from a report
 * of progress, once a part of the file has been copied. */

#include "config.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/plumb-parallel.h"
#include "io/plumb-input.h"
#include "io/plumb-snapshot.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-series.h"

/* More than one piece of the copy, and not a whole number of pages. */
#define FILE_BYTES ((5 << 20) + 100)
#define CAUSE "The file was cut short"

typedef struct
{
  const char *name;
  off_t cut_size;
  off_t grown_size;
  char filler; /* A NUL leaves a hole, as a writer that keeps its offset does. */
} Change;

typedef struct
{
  const Change *change; /* NULL once it is made. */
  int fd;
} Rotation;

static const Change changes[] = {
  { "emptied", 0, 0 },
  { "last-byte", FILE_BYTES - 1, FILE_BYTES - 1 },
  { "regrown", 0, FILE_BYTES + 1, 'b' },
  { "regrown-with-hole", 0, FILE_BYTES + 1 },
  { "appended", FILE_BYTES, FILE_BYTES + 9, 'b' },
};

static char *
write_large (void)
{
  g_autofree char *text = g_strnfill (FILE_BYTES, 'a');

  return plumb_test_file ("large.txt", text);
}

static void
rotate (const char *stage, double fraction, gpointer user_data)
{
  Rotation *rotation = user_data;
  const Change *change = rotation->change;
  g_autofree char *text = NULL;
  gssize length;

  if (fraction == 0 || change == NULL)
    return;

  length = change->filler != '\0' ? change->grown_size - change->cut_size : 0;
  text = g_strnfill (length, change->filler);
  g_assert_no_errno (ftruncate (rotation->fd, change->cut_size));
  g_assert_no_errno (ftruncate (rotation->fd, change->grown_size));
  g_assert_cmpint (pwrite (rotation->fd, text, length, change->cut_size), ==, length);
  rotation->change = NULL;
}

static void
assert_original (GBytes *bytes)
{
  g_autofree char *text = g_strnfill (FILE_BYTES, 'a');

  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, FILE_BYTES);
}

static void
check_change (const Change *change, gboolean is_on_disk)
{
  g_autofree char *path = write_large ();
  Rotation rotation = { change, open (path, O_RDWR) };
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;
  struct stat status;

  g_assert_no_errno (fstat (rotation.fd, &status));
  bytes = (is_on_disk ? plumb_snapshot_on_disk : plumb_snapshot_in_memory) (
      rotation.fd, &status, &(PlumbMonitor){ NULL, rotate, &rotation }, &error);
  g_assert_null (rotation.change);

  if (change->cut_size < FILE_BYTES)
    {
      g_assert_null (bytes);
      plumb_test_assert_message (error, CAUSE);
    }
  else
    {
      /* Once the copy is taken, nothing that happens to the file shows in it. */
      g_assert_no_error (error);
      g_assert_no_errno (ftruncate (rotation.fd, 0));
      if (is_on_disk)
        plumb_snapshot_release (g_bytes_get_data (bytes, NULL), FILE_BYTES);
      assert_original (bytes);
    }

  close (rotation.fd);
}

static void
test_change (gconstpointer change)
{
  check_change (change, FALSE);
  check_change (change, TRUE);
}

static void
test_input (void)
{
  g_autofree char *path = write_large ();
  g_autoptr (PlumbInput) earlier = plumb_input_open (path, NULL, NULL);
  Rotation rotation = { &changes[0], open (path, O_RDWR) };
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_input_open (path, &(PlumbMonitor){ NULL, rotate, &rotation }, &error));
  plumb_test_assert_message (error, "large.txt: " CAUSE);
  close (rotation.fd);

  plumb_input_release (earlier, g_bytes_get_data (earlier->bytes, NULL), FILE_BYTES);
  assert_original (earlier->bytes);
}

static void
test_no_temporary_folder (void)
{
  g_autofree char *path = plumb_test_file ("huge.txt", "first");
  g_autofree char *missing = plumb_test_file ("missing", NULL);
  g_autoptr (PlumbInput) input = NULL;

  g_assert_no_errno (truncate (path, PLUMB_INPUT_MAX_RESIDENT_BYTES + 1));
  g_setenv ("TMPDIR", missing, TRUE);
  input = plumb_input_open (path, NULL, NULL);
  g_unsetenv ("TMPDIR");

  g_assert_false (input->is_on_disk);
  g_assert_cmpuint (g_bytes_get_size (input->bytes), ==, PLUMB_INPUT_MAX_RESIDENT_BYTES + 1);
  g_assert_cmpstr (g_bytes_get_data (input->bytes, NULL), ==, "first");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_parallel_set_n_threads (1);

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autofree char *path = g_strconcat ("/truncation/", changes[i].name, NULL);

      g_test_add_data_func (path, &changes[i], test_change);
    }
  g_test_add_func ("/truncation/input", test_input);
  g_test_add_func ("/truncation/no-temporary-folder", test_no_temporary_folder);

  return g_test_run ();
}
