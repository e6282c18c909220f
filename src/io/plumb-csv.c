/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-csv.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"

#define SAMPLE_LINES 64
#define SAMPLE_BYTES (64 << 10)
#define MIN_SAMPLE_LINES 4
#define MAX_SAMPLE_BYTES (64 << 20)
#define MAX_FIELDS (4 << 20)
#define MAX_RECORD_BYTES (256 << 20)
#define BUFFER_STEP_BYTES (64 << 10)

struct _PlumbCsvReader
{
  const char *text;
  gsize length;
  gsize offset;
  gsize line;
  char separator;

  struct csv_parser parser;
  gboolean is_complete;
  GString *storage; /* The record's fields, each with its NUL. */
  PlumbCsvField *fields;
  gsize capacity;
  PlumbCsvRecord record;
};

/* If two fit equally well, the earlier wins. The comma comes late, as fields often contain one. */
static const char separators[] = "\t;|, ";
#define N_SEPARATORS (sizeof separators - 1)

/* The separator that a first line such as sep=; names for Excel, quoted or not; 0 if there is none.
 */
static char
read_hint (const char *text, gsize length)
{
  gsize start = length > 0 && *text == '"';

  return length >= start + 5 && g_ascii_strncasecmp (text + start, "sep=", 4) == 0
                 && (g_ascii_ispunct (text[start + 4]) || text[start + 4] == '\t')
             ? text[start + 4]
             : 0;
}

/* Counts each separator outside quotes, and returns the start of the next line. */
static const char *
count_separators (const char *text, const char *end, guint counts[N_SEPARATORS])
{
  guint seen[128] = { 0 };
  gboolean is_quoted = FALSE;
  gboolean after_blank = TRUE;

  for (; text < end && *text != '\n' && *text != '\r'; text++)
    {
      guchar c = *text;

      is_quoted ^= c == '"';
      if (c < 128 && !is_quoted && !(c == ' ' && after_blank))
        seen[c]++;
      after_blank = c == ' ';
    }

  for (gsize i = 0; i < N_SEPARATORS; i++)
    counts[i] = seen[(guchar) separators[i]];

  while (text < end && (*text == '\n' || *text == '\r'))
    text++;

  return text;
}

/* The most lines that have the same number of one separator. */
static guint
count_agreeing (guint counts[][N_SEPARATORS], guint n_lines, gsize separator)
{
  guint most = 0;

  for (guint i = 0; i < n_lines; i++)
    {
      guint n_agreeing = 0;

      for (guint j = i; counts[i][separator] > 0 && j < n_lines; j++)
        n_agreeing += counts[j][separator] == counts[i][separator];
      most = MAX (most, n_agreeing);
    }

  return most;
}

char
plumb_csv_detect_separator (const char *text, gsize length)
{
  guint counts[SAMPLE_LINES][N_SEPARATORS];
  const char *at = text;
  guint n_lines = 0, n_long_lines = 0, best = 0;
  char separator = read_hint (text, length);

  if (separator != 0)
    return separator;

  length = MIN (length, MAX_SAMPLE_BYTES);

  for (guint i = 0; i < 4 * SAMPLE_LINES && at < text + length && n_lines < SAMPLE_LINES
                    && (at - text < SAMPLE_BYTES || n_long_lines < MIN_SAMPLE_LINES);
       i++)
    {
      const char *start = at;

      at = count_separators (at, text + length, counts[n_lines]);
      n_long_lines += at - start > SAMPLE_BYTES / SAMPLE_LINES;
      n_lines += *start != '#';
    }

  separator = ',';
  for (gsize i = 0; i < N_SEPARATORS; i++)
    {
      guint n_agreeing = count_agreeing (counts, n_lines, i);

      /* Blanks are in titles and times too, so they count only where nothing else does. */
      if (separators[i] == ' ' ? best <= n_lines / 8 && 2 * n_agreeing > n_lines
                               : n_agreeing > best)
        {
          best = n_agreeing;
          separator = separators[i];
        }
    }

  return separator;
}

static void
add_field (void *text, size_t length, void *user_data)
{
  PlumbCsvReader *self = user_data;
  const char *start = text;

  while (length > 0 && (start[length - 1] == ' ' || start[length - 1] == '\t'))
    length--;
  for (; length > 0 && (*start == ' ' || *start == '\t'); length--)
    start++;

  if ((length == 0 && self->separator == ' ') || self->record.n_fields > MAX_FIELDS)
    return;

  if (self->record.n_fields == self->capacity)
    {
      self->capacity = MAX (16, 2 * self->capacity);
      self->fields = g_renew (PlumbCsvField, self->fields, self->capacity);
    }

  self->fields[self->record.n_fields++].length = length;
  g_string_append_len (self->storage, start, (gssize) length);
  g_string_append_c (self->storage, '\0');
}

static void
end_record (int terminator, void *user_data)
{
  PlumbCsvReader *self = user_data;

  self->is_complete = TRUE;
}

static void
start_parser (PlumbCsvReader *self)
{
  csv_init (&self->parser, CSV_REPALL_NL);
  csv_set_delim (&self->parser, self->separator);
  csv_set_blk_size (&self->parser,
                    CLAMP (self->length / 64, BUFFER_STEP_BYTES, MAX_RECORD_BYTES / 64));
}

/* Gives libcsv one line with its end, so that it finishes at most one record. */
static void
feed_line (PlumbCsvReader *self)
{
  const char *start = self->text + self->offset;
  gsize rest = self->length - self->offset;
  gsize length = 0;

  /* A block at a time, or looking for a line feed in a file without any would be quadratic. */
  while (length < rest && length <= MAX_RECORD_BYTES)
    {
      gsize size = MIN (rest - length, 1024);
      const char *feed = memchr (start + length, '\n', size);
      const char *back = memchr (start + length, '\r', feed != NULL ? feed - start - length : size);

      length = back != NULL ? back - start : feed != NULL ? feed - start : (gssize) (length + size);
      if (back != NULL || feed != NULL)
        break;
    }

  if (length <= MAX_RECORD_BYTES)
    {
      csv_parse (&self->parser, start, length, add_field, end_record, self);
      csv_parse (&self->parser, "\n", 1, add_field, end_record, self);
    }

  length += length + 1 < rest && start[length] == '\r' && start[length + 1] == '\n';
  self->offset += MIN (length + 1, rest);
  self->line++;
}

PlumbCsvReader *
plumb_csv_reader_new (const char *text, gsize length, char separator)
{
  PlumbCsvReader *self = g_new0 (PlumbCsvReader, 1);

  self->text = text;
  self->length = length;
  self->line = 1;
  self->separator = separator != 0 ? separator : plumb_csv_detect_separator (text, length);
  self->storage = g_string_new (NULL);
  start_parser (self);

  if (read_hint (text, length) != 0)
    feed_line (self);

  return self;
}

void
plumb_csv_reader_free (PlumbCsvReader *self)
{
  csv_free (&self->parser);
  g_string_free (self->storage, TRUE);
  g_free (self->fields);
  g_free (self);
}

char
plumb_csv_reader_get_separator (const PlumbCsvReader *self)
{
  return self->separator;
}

static gboolean
read_record (PlumbCsvReader *self, GError **error)
{
  self->record = (PlumbCsvRecord){ .line = self->line, .offset = self->offset };
  self->is_complete = FALSE;
  g_string_truncate (self->storage, 0);

  while (!self->is_complete && self->offset < self->length
         && self->offset - self->record.offset <= MAX_RECORD_BYTES)
    feed_line (self);

  if (!self->is_complete)
    {
      csv_free (&self->parser);
      start_parser (self);
      if (self->line == self->record.line + 1
          && self->offset - self->record.offset > MAX_RECORD_BYTES)
        g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                     _ ("Line %zu is longer than %u MiB"), self->record.line,
                     MAX_RECORD_BYTES >> 20);
      else
        g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                     _ ("Line %zu opens a quote that is never closed"), self->record.line);
    }
  else if (self->record.n_fields > MAX_FIELDS)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("Line %zu has more than %u fields"),
                 self->record.line, MAX_FIELDS);

  return self->is_complete && self->record.n_fields <= MAX_FIELDS;
}

const PlumbCsvRecord *
plumb_csv_reader_next (PlumbCsvReader *self, GError **error)
{
  const char *text;

  do
    if (self->offset == self->length || !read_record (self, error))
      return NULL;
  while (self->storage->len == self->record.n_fields);

  text = self->storage->str;
  for (guint i = 0; i < self->record.n_fields; i++)
    {
      self->fields[i].text = text;
      text += self->fields[i].length + 1;
    }
  self->record.fields = self->fields;

  return &self->record;
}

void
plumb_csv_reader_seek (PlumbCsvReader *self, gsize offset, gsize line)
{
  g_return_if_fail (offset <= self->length);

  self->offset = offset;
  self->line = line;
}

void
plumb_csv_reader_tell (const PlumbCsvReader *self, gsize *offset, gsize *line)
{
  *offset = self->offset;
  *line = self->line;
}
