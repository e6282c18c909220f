/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/system-tools/plumb-tool-lines.h"

#include <glib/gi18n.h>
#include <string.h>
#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"

#define HEAD_BYTES 4096
#define SURVEY_BYTES (1 << 20)
#define STEP_BYTES (1 << 20)
#define MAX_LINE_BYTES (16 << 20)

/* Every file is tried against all signatures, so each is compiled only once. */
static const GRegex *
get_signature (const char *pattern)
{
  static GMutex mutex;
  static GHashTable *signatures;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  GRegex *regex;

  if (signatures == NULL)
    signatures = g_hash_table_new (g_str_hash, g_str_equal);

  regex = g_hash_table_lookup (signatures, pattern);
  if (regex == NULL)
    {
      regex = g_regex_new (
          pattern, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0,
          NULL);
      g_hash_table_insert (signatures, g_strdup (pattern), regex);
    }

  return regex;
}

static gboolean
match_head (const char *text, gsize length, const char *pattern, char *first_captured)
{
  const GRegex *regex = get_signature (pattern);
  g_autoptr (GMatchInfo) match = NULL;
  int start;

  if (length == 0
      || !g_regex_match_full (regex, text, MIN (length, HEAD_BYTES), 0, 0, &match, NULL))
    return FALSE;

  if (first_captured != NULL && g_match_info_fetch_pos (match, 1, &start, NULL) && start >= 0)
    *first_captured = text[start];

  return TRUE;
}

static inline gboolean
is_padding (char c, char separator)
{
  return (c == ' ' || c == '\t') && (c != separator || separator == ' ');
}

/* The first separator or NUL. A word at a time, since the lengths of numbers cannot be predicted.
 */
static inline char *
find_field_end (char *at, char separator)
{
  for (;; at += sizeof (guint64))
    {
      guint64 word = plumb_load_word (at);
      guint64 ends = plumb_word_match (word, separator) | plumb_word_match (word, '\0');

      if (G_LIKELY (ends != 0))
        return at + __builtin_ctzll (ends) / 8;
    }
}

static inline char *
skip_spaces (char *at)
{
  guint64 others;

  while ((others = plumb_load_word (at) ^ PLUMB_EACH_BYTE (' ')) == 0)
    at += sizeof (guint64);

  return at + __builtin_ctzll (others) / 8;
}

/* Drops the padding and the quotes of the field at @at, and returns its separator or NUL. */
static char *
unwrap_field (char *at, char separator, PlumbCsvField *field)
{
  char *closing_quote, *stop, *end;

  while (is_padding (*at, separator))
    at++;

  closing_quote = *at == '"' ? strchr (at + 1, '"') : NULL;
  end = stop = find_field_end (closing_quote != NULL ? closing_quote : at, separator);
  while (end > at && is_padding (end[-1], separator))
    end--;
  if (closing_quote != NULL && end[-1] == '"')
    at++, end--;

  *field = (PlumbCsvField){ at, end - at };

  return stop;
}

/* Ends each field with a NUL, in place. Short numbers are read on the way, which costs little: the
 * processor would otherwise wait for each field's end. */
PLUMB_VECTORISED static void
split (PlumbToolLines *self)
{
  const char separator = self->separator, mark = plumb_tool_lines_get_mark (self);
  PlumbCsvField *fields = self->fields;
  double *values = self->values;
  guint n_written = 0;
  gboolean goes_on = TRUE;

  for (char *at = self->copy; goes_on; at++, n_written++)
    {
      char *start = separator == ' ' ? skip_spaces (at) : at;
      gsize length;

      at = find_field_end (start, separator);
      length = at - start;
      fields[n_written] = (PlumbCsvField){ start, length };

      if (G_UNLIKELY (length == 0 || length > sizeof (guint64)
                      || !plumb_decimal_read_short (start, length, mark, &values[n_written])))
        {
          values[n_written] = NAN;
          if (length > 0 && (*start <= '"' || at[-1] <= ' '))
            {
              at = unwrap_field (start, separator, &fields[n_written]);
              length = fields[n_written].text + fields[n_written].length - start;
            }
        }

      goes_on = *at != '\0';
      start[length] = '\0';
    }

  self->n_written = n_written;
  while (n_written > 0 && fields[n_written - 1].length == 0)
    n_written--;
  self->record.n_fields = n_written;
}

/* Text that was copied from a terminal or a mail keeps its colours and its unbreakable spaces. */
static void
clean (char *line, char separator)
{
  char *kept = line;

  while (*line != '\0')
    {
      gsize n_digits = g_str_has_prefix (line, "\033[") ? strspn (line + 2, "0123456789;") : 0;
      gboolean is_blank = separator == ' '
                          && (*line == '\t' || g_str_has_prefix (line, "\u00a0")
                              || g_str_has_prefix (line, "\u202f"));

      if (g_str_has_prefix (line, "\033[") && line[n_digits + 2] == 'm')
        line += n_digits + 3;
      else
        {
          const char *next = is_blank ? g_utf8_next_char (line) : line + 1;

          *kept++ = is_blank ? ' ' : *line;
          line += next - line;
        }
    }

  *kept = '\0';
}

/* Whether the line surely needs no cleaning. The last word that is looked at overlaps the one
 * before. */
static gboolean
is_plain (const char *line, gsize length)
{
  guint64 bits = 0;

  if (length < sizeof (guint64))
    return FALSE;

  for (gsize i = 0; i < length; i += sizeof (guint64))
    {
      guint64 word = plumb_load_word (line + MIN (i, length - sizeof (guint64)));

      bits |= word | (word - PLUMB_EACH_BYTE (' '));
    }

  return (bits & PLUMB_EACH_BYTE (0x80)) == 0;
}

/* A line has at most one field more than it has bytes. Only what is used becomes resident. */
static void
make_room (PlumbToolLines *self, gsize length)
{
  if (length < self->capacity)
    return;

  self->capacity = MIN (2 * length, MAX_LINE_BYTES) + 1;
  g_free (self->copy);
  self->copy = g_malloc0 (self->capacity + sizeof (guint64));
  self->joined = g_realloc (self->joined, self->capacity);
  self->record.fields = self->fields = g_renew (PlumbCsvField, self->fields, self->capacity);
  self->values = g_renew (double, self->values, self->capacity);
}

static gboolean
take_line (PlumbToolLines *self, char line_end, GError **error)
{
  const char *text_end = self->reading->text + self->reading->length;
  const char *start = self->at, *end = memchr (start, line_end, text_end - start);
  gsize length = (end != NULL ? end : text_end) - start;

  self->record.line++;
  self->record.offset = self->at - self->reading->text;
  self->is_unfinished = end == NULL;
  if (length > MAX_LINE_BYTES)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                           _ ("It is longer than 16 MiB"));
      return FALSE;
    }

  while (length > 0 && start[length - 1] == '\r')
    length--;
  self->at = end != NULL ? end + 1 : text_end;
  self->n_written = self->record.n_fields = 0;
  if (self->is_wanted != NULL && !self->is_wanted (start, length))
    return TRUE;

  make_room (self, length);
  *(char *) mempcpy (self->copy, start, length) = '\0';
  if (!is_plain (start, length))
    clean (self->copy, self->separator);
  split (self);

  return TRUE;
}

static gboolean
survey_numbers (const PlumbToolLines *line, gpointer survey, GError **error)
{
  /* Only the values at a line's end count: a version or a date may look like a number too. */
  for (guint i = MAX (line->record.n_fields / 2, 2); i < line->record.n_fields; i++)
    if (g_ascii_isdigit (*line->fields[i].text)
        && g_ascii_isdigit (line->fields[i].text[line->fields[i].length - 1]))
      plumb_number_survey_add (survey, line->fields[i].text, line->fields[i].length);

  return line->record.offset < SURVEY_BYTES;
}

gboolean
plumb_tool_text_matches (const char *text, gsize length, const char *pattern)
{
  return match_head (text, length, pattern, NULL);
}

char
plumb_tool_text_find_separator (const char *text, gsize length, const char *pattern)
{
  char separator = '\0';

  match_head (text, length, pattern, &separator);

  return separator;
}

gboolean
plumb_tool_lines_for_each (PlumbReading *reading,
                           char separator,
                           PlumbToolLineFunc func,
                           gpointer user_data,
                           GError **error)
{
  return plumb_tool_lines_survey (reading, separator, NULL, func, user_data, error);
}

gboolean
plumb_tool_lines_survey (PlumbReading *reading,
                         char separator,
                         gboolean (*is_wanted) (const char *line, gsize length),
                         PlumbToolLineFunc func,
                         gpointer user_data,
                         GError **error)
{
  g_autoptr (GError) cause = NULL;
  PlumbOccurrences texts = { 0 };
  PlumbToolLines self = { .reading = reading,
                          .texts = &texts,
                          .separator = separator,
                          .is_wanted = is_wanted,
                          .at = reading->text };
  char line_end =
      memchr (reading->text, '\n', MIN (reading->length, MAX_LINE_BYTES)) != NULL ? '\n' : '\r';
  gboolean goes_on = TRUE;

  for (gsize stepped = 0; goes_on && self.at < reading->text + reading->length;)
    {
      goes_on = take_line (&self, line_end, &cause)
                && (self.record.n_fields == 0 || func (&self, user_data, &cause));
      if (goes_on && self.record.offset - stepped >= STEP_BYTES)
        {
          plumb_input_release (reading->input, reading->text + stepped,
                               self.record.offset - stepped);
          stepped = self.record.offset;
          goes_on = plumb_monitor_step (reading->monitor, _ ("Reading"),
                                        (double) stepped / (double) reading->length, &cause);
        }
    }

  g_free (self.copy);
  g_free (self.joined);
  g_free (self.fields);
  g_free (self.values);
  if (texts.count > 0)
    plumb_samples_add_note (
        reading->samples,
        ngettext ("%zu value is not a number, and counts as a gap (line %zu).",
                  "%zu values are not numbers, and count as gaps (such as on line %zu).",
                  texts.count),
        texts.count, texts.first_line);
  if (cause == NULL)
    return TRUE;

  g_propagate_prefixed_error (error, g_steal_pointer (&cause), _ ("Line %u: "),
                              (guint) self.record.line);

  return FALSE;
}

gboolean
plumb_tool_lines_decide_numbers (PlumbReading *reading, char separator, GError **error)
{
  PlumbNumberSurvey survey = { 0 };

  return plumb_tool_lines_for_each (reading, separator, survey_numbers, &survey, error)
         && plumb_reading_decide_numbers (reading, &survey, PLUMB_DECIMAL_POINT, error);
}

const char *
plumb_tool_lines_join (const PlumbToolLines *self, guint first, guint end)
{
  char *at = self->joined;

  for (guint i = first; i < end; i++)
    {
      at = mempcpy (at, self->fields[i].text, self->fields[i].length);
      *at++ = ' ';
    }
  at[first < end ? -1 : 0] = '\0';

  return self->joined;
}

/* Words are a remark, or a plug-in's text. Digits that are no number show a wrong decimal mark. */
static gboolean
accept_text (const PlumbToolLines *self, guint index, GError **error)
{
  const char *text = plumb_tool_lines_get (self, index);

  if (self->is_unfinished)
    return TRUE;

  if (strpbrk (text, "0123456789") != NULL && text[strspn (text, "-0123456789.,")] == '\0')
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not a number"), text);
      return FALSE;
    }

  plumb_occurrences_add (self->texts, self->record.line);

  return TRUE;
}

gboolean
plumb_tool_lines_add_row (const PlumbToolLines *self,
                          guint first,
                          const GArray *series,
                          double seconds,
                          PlumbSeriesBuilder *builder,
                          GError **error)
{
  const guint *numbers = (const guint *) (gconstpointer) series->data;

  for (guint i = 0; i < series->len; i++)
    if (G_LIKELY (numbers[i] != PLUMB_NO_SERIES)
        && G_UNLIKELY (plumb_tool_lines_parse (self, first + i) == PLUMB_CELL_TEXT)
        && !accept_text (self, first + i, error))
      return FALSE;

  plumb_series_builder_add_row (builder, numbers, series->len, seconds, self->values + first);

  return TRUE;
}

gboolean
plumb_tool_lines_read_time (const PlumbToolLines *self,
                            const PlumbTimeFormat *format,
                            const char *text,
                            double *seconds,
                            GError **error)
{
  if (plumb_time_parse (format, text, -1, seconds))
    return TRUE;

  if (self->is_unfinished)
    plumb_tool_lines_reject (self, NULL);
  else
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not a time, or is ambiguous"),
                 text);

  return FALSE;
}

gboolean
plumb_tool_lines_reject (const PlumbToolLines *self, GError **error)
{
  if (self->is_unfinished)
    plumb_samples_add_note (self->reading->samples,
                            _ ("The last line is cut off, and was left out."));
  else
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("The values do not match the header above them"));

  return self->is_unfinished;
}

GTimeZone *
plumb_tool_choose_zone (PlumbReading *reading, const char *name)
{
  GTimeZone *zone = NULL;

  if (reading->options->time.zone == NULL && name != NULL && *name != '\0')
    zone = plumb_time_zone_parse (name, NULL);
  if (zone != NULL)
    {
      reading->relevant |= 1U << PLUMB_IMPORT_OPTION_ZONE;
      plumb_reading_keep_zone (reading, zone);
      return zone;
    }

  return g_time_zone_ref (plumb_reading_assume_zone (reading));
}
