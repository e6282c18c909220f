/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <archive.h>
#include <archive_entry.h>
#include <gio/gio.h>

#include "base/plumb-error.h"
#include "io/plumb-input.h"
#include "io/plumb-unpack.h"
#include "support/plumb-test-cli.h"

#define TABLE "time,cpu\n2026-03-14 12:00,5\n"
#define ARCHIVE_BYTES (64 << 10)

static GBytes *
pack (int format, int filter, const char *text, guint n_files)
{
  struct archive *archive = archive_write_new ();
  char *buffer = g_malloc (ARCHIVE_BYTES);
  size_t size;

  archive_write_set_format (archive, format);
  archive_write_add_filter (archive, filter);
  archive_write_set_bytes_in_last_block (archive, 1);
  archive_write_open_memory (archive, buffer, ARCHIVE_BYTES, &size);

  for (guint i = 0; i < n_files; i++)
    {
      struct archive_entry *entry = archive_entry_new ();

      archive_entry_set_pathname (entry, i == 0 ? "a.csv" : "b.csv");
      archive_entry_set_filetype (entry, AE_IFREG);
      archive_entry_set_size (entry, (la_int64_t) strlen (text));
      archive_write_header (archive, entry);
      archive_write_data (archive, text, strlen (text));
      archive_entry_free (entry);
    }

  g_assert_cmpint (archive_write_free (archive), ==, ARCHIVE_OK);

  return g_bytes_new_take (buffer, size);
}

static void
assert_reads_as (GBytes *bytes, const char *encoding, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbInput) input = plumb_input_new_for_bytes ("table", bytes, NULL, &error);

  g_assert_no_error (error);
  plumb_input_decode (input, encoding, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (input->bytes, NULL), g_bytes_get_size (input->bytes), expected,
                   strlen (expected));
  g_bytes_unref (bytes);
}

static void
test_unpacking (void)
{
  g_autoptr (GBytes) several = pack (ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, TABLE, 2);
  g_autoptr (GBytes) same = plumb_unpack (several, G_MAXINT, NULL, NULL);

  assert_reads_as (pack (ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP, TABLE, 1), NULL, TABLE);
  assert_reads_as (pack (ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ, TABLE, 1), NULL, TABLE);
  assert_reads_as (pack (ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_ZSTD, TABLE, 1), NULL, TABLE);
  assert_reads_as (pack (ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, TABLE, 1), NULL, TABLE);
  assert_reads_as (pack (ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_BZIP2, TABLE, 1), NULL, TABLE);
  g_assert_true (same == several);
}

static void
test_bad_archives (void)
{
  g_autofree char *text = g_strnfill (2 << 20, 'x');
  g_autoptr (GBytes) packed = pack (ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP, text, 1);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (packed, 0, g_bytes_get_size (packed) / 2);
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_unpack (packed, 1 << 20, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);
  g_clear_error (&error);

  g_assert_null (plumb_input_new_for_bytes ("cut.gz", cut, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
  g_assert_true (g_str_has_prefix (error->message, "cut.gz: "));
}

static GBytes *
encode (const char *text, const char *encoding)
{
  gsize size;
  char *data = g_convert (text, -1, encoding, "UTF-8", NULL, &size, NULL);

  return g_bytes_new_take (data, size);
}

static void
test_encodings (void)
{
  static const char russian[] = "время,Доступно памяти,Загрузка процессора\n" TABLE;
  g_autofree char *lead = g_strnfill (100000, '\n');
  g_autofree char *late = g_strconcat (lead, "Größe der Übertragung\n", NULL);

  assert_reads_as (encode ("\ufeff" TABLE, "UTF-8"), NULL, TABLE);
  assert_reads_as (encode ("\ufeff" TABLE, "UTF-16LE"), NULL, TABLE);
  assert_reads_as (encode ("\ufeff" TABLE, "UTF-16BE"), NULL, TABLE);
  assert_reads_as (encode (TABLE, "UTF-16LE"), "UTF-16LE", TABLE);
  assert_reads_as (encode ("wait µs," TABLE, "UTF-8"), NULL, "wait µs," TABLE);
  assert_reads_as (encode ("café 🚀," TABLE, "UTF-8"), NULL, "café 🚀," TABLE);
  assert_reads_as (encode (russian, "WINDOWS-1251"), NULL, russian);
  assert_reads_as (encode (late, "WINDOWS-1252"), NULL, late);
}

static void
assert_refused (const char *text, gsize length, const char *encoding, const char *cause)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);
  g_autoptr (PlumbInput) input = plumb_input_new_for_bytes ("table", bytes, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (plumb_input_decode (input, encoding, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_bad_text (void)
{
  assert_refused ("ab\xff-", 4, "UTF-8", "table: Byte 3 is not UTF-8 text");
  assert_refused ("ab", 2, "Klingon", "not a known text encoding");
  assert_refused ("\x7f\0\0\0", 4, "UCS-4BE", "name its encoding");

  /* A file that is still being written may end within a character. */
  assert_reads_as (g_bytes_new_static ("\xff\xfe"
                                       "a\0b",
                                       5),
                   NULL, "a");
}

static void
test_start (void)
{
  g_autofree char *large = g_strnfill (3 << 20, '1');
  g_autofree char *path = plumb_test_file ("start.csv", large);
  g_autoptr (GBytes) packed = pack (ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP, large, 1);
  g_autoptr (PlumbInput) start = plumb_input_open_start (path, NULL);
  g_autoptr (PlumbInput) unpacked = NULL;

  g_assert_cmpuint (g_bytes_get_size (start->bytes), ==, 1 << 20);

  g_file_set_contents (path, g_bytes_get_data (packed, NULL), (gssize) g_bytes_get_size (packed),
                       NULL);
  unpacked = plumb_input_open_start (path, NULL);
  g_assert_cmpuint (g_bytes_get_size (unpacked->bytes), ==, 3 << 20);
}

/* Text is checked in pieces of 8 MiB. */
static void
test_large_utf8 (void)
{
  g_autoptr (GString) text = g_string_new ("\ufeff");
  g_autoptr (PlumbInput) input = NULL;
  g_autofree char *path = NULL;

  while (text->len < 9 << 20)
    g_string_append (text, "🚀🚀🚀🚀🚀🚀🚀🚀");
  path = plumb_test_file ("large.csv", text->str);
  input = plumb_input_open (path, NULL, NULL);

  g_assert_true (plumb_input_decode (input, NULL, NULL, NULL));
  g_assert_cmpstr (input->encoding, ==, "UTF-8");
  g_assert_cmpuint (g_bytes_get_size (input->bytes), ==, text->len - strlen ("\ufeff"));
}

static void
test_files (void)
{
  g_autofree char *large = g_strnfill (3 << 20, '1');
  g_autofree char *path = plumb_test_file ("large.csv", large);
  g_autofree char *missing = plumb_test_file ("missing.csv", NULL);
  g_autoptr (PlumbInput) input = plumb_input_open (path, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (plumb_input_decode (input, NULL, NULL, NULL));
  g_assert_cmpstr (input->encoding, ==, "ASCII");
  g_assert_cmpuint (g_bytes_get_size (input->bytes), ==, 3 << 20);

  g_assert_null (plumb_input_read_text (missing, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_assert_true (g_str_has_prefix (error->message, missing));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/input/unpacking", test_unpacking);
  g_test_add_func ("/input/bad-archives", test_bad_archives);
  g_test_add_func ("/input/encodings", test_encodings);
  g_test_add_func ("/input/bad-text", test_bad_text);
  g_test_add_func ("/input/start", test_start);
  g_test_add_func ("/input/large-utf8", test_large_utf8);
  g_test_add_func ("/input/files", test_files);

  return g_test_run ();
}
