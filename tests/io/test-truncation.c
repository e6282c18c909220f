/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Log rotation may empty a file at any moment of its reading. */

#include "config.h"

#include <unistd.h>

#include "jobs/logs/plumb-collector.h"
#include "metrics/import/plumb-read-file.h"
#include "project/logs/plumb-logs.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-series.h"

#define FILE_BYTES (3 << 19)
#define CAUSE "large.txt: The file was cut short"

static char *
write_large (const char *header, const char *line_end)
{
  g_autoptr (GString) text = g_string_new (header);

  for (int seconds = 1773489600; text->len < FILE_BYTES; seconds++)
    g_string_append_printf (text, "%d%s\n", seconds, line_end);

  return plumb_test_file ("large.txt", text->str);
}

static void
empty_file (const char *stage, double fraction, gpointer path)
{
  g_assert_no_errno (truncate (path, 0));
}

static void
test_table (void)
{
  g_autofree char *path = write_large ("time,a,b\n", ",1.5,2.5");
  g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, NULL);
  g_autoptr (PlumbReading) reading = plumb_reading_new (NULL, path);
  g_autoptr (GError) error = NULL;

  g_assert_false (
      plumb_reading_run (reading, input, &(PlumbMonitor){ NULL, empty_file, path }, &error));
  plumb_test_assert_message (error, CAUSE);
}

static void
test_log (void)
{
  g_autofree char *path = write_large ("", " submit start end");
  g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, NULL);
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (GError) error = NULL;

  g_assert_false (plumb_collector_read (collector, input, &(PlumbLogOptions){ 0 },
                                        &(PlumbMonitor){ NULL, empty_file, path }, &error));
  plumb_test_assert_message (error, CAUSE);
}

static void
test_stored_log (void)
{
  g_autofree char *path = write_large ("", " submit start end");
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_logs_load ((const char *[]){ path, NULL },
                                  &(PlumbMonitor){ NULL, empty_file, path }, &error));
  plumb_test_assert_message (error, CAUSE);
}

static void
test_last_byte (void)
{
  g_autofree char *path = write_large ("", ",1");
  g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, NULL);
  g_autoptr (GError) error = NULL;
  off_t size = (off_t) g_bytes_get_size (input->bytes);

  g_assert_no_errno (truncate (path, size + 1));
  g_assert_true (plumb_input_check_whole (input, NULL));

  g_assert_no_errno (truncate (path, size - 1));
  g_assert_false (plumb_input_check_whole (input, &error));
  plumb_test_assert_message (error, CAUSE);
}

static void
test_refilled (void)
{
  g_autofree char *path = write_large ("", ",1");
  g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, NULL);

  g_assert_no_errno (truncate (path, 0));
  g_assert_cmpint (*(const guint8 *) g_bytes_get_data (input->bytes, NULL), ==, 0);
  g_assert_no_errno (truncate (path, 2 * FILE_BYTES));
  g_assert_false (plumb_input_check_whole (input, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/truncation/table", test_table);
  g_test_add_func ("/truncation/log", test_log);
  g_test_add_func ("/truncation/stored-log", test_stored_log);
  g_test_add_func ("/truncation/last-byte", test_last_byte);
  g_test_add_func ("/truncation/refilled", test_refilled);

  return g_test_run ();
}
