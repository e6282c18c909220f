/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plain traces: one a line, with blanks between the symbols and perhaps "ID," in front. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-format.h"

#define SURVEYED_LINES 500
#define FIRST_LIKELY_SECONDS 1000000000
#define MAX_PARTS 8 /* Of a symbol, between colons. An IPv6 address has that many. */

typedef struct
{
  gboolean has_ids;
} State;

static gboolean
has_date_or_time (PlumbSlice line)
{
  gint64 n[3];

  if (!plumb_slice_contains (line, ":") && !plumb_slice_contains (line, "-"))
    return FALSE;

  for (; line.length > 0; plumb_slice_advance (&line, 1))
    if (plumb_slice_scan (&line, "#:#:#", n)
        || (plumb_slice_scan (&line, "#-#-#", n) && n[0] > 1900))
      return TRUE;

  return FALSE;
}

static gboolean
is_table_row (PlumbSlice line)
{
  PlumbSlice word = plumb_slice_cut_word (&line);

  for (const char *separator = ",;|"; *separator != '\0'; separator++)
    {
      PlumbSlice rest = word;

      plumb_slice_cut (&rest, *separator);
      if (plumb_slice_before (rest, *separator).length < rest.length)
        return TRUE;
    }

  return FALSE;
}

/* A decimal, or what could be a time in Unix seconds. */
static gboolean
is_measurement (PlumbSlice word)
{
  gint64 n[2];

  plumb_slice_skip (&word, "-");
  if (plumb_slice_scan (&word, "#.#", n))
    return word.length == 0 || plumb_slice_scan (&word, "e-#", n)
           || plumb_slice_scan (&word, "e+#", n);

  return plumb_slice_to_int (word, n) && n[0] >= FIRST_LIKELY_SECONDS && n[0] <= G_MAXINT32;
}

/* Only an id, which comes first, may have a comma after it. */
static gboolean
is_punctuated (PlumbSlice word, gboolean is_first)
{
  char last = word.data[word.length - 1];

  return plumb_slice_is (word, "=") || plumb_slice_is (word, "|")
         || plumb_slice_before (word, '"').length < word.length
         || (word.length > 1 && (strchr (".;:", last) != NULL || (last == ',' && !is_first)));
}

static guint
count_parts (PlumbSlice word)
{
  guint n_parts = 0;

  for (; word.length > 0; n_parts++)
    plumb_slice_cut (&word, ':');

  return n_parts;
}

/* Symbols may hold most signs, but not as fields, settings, comments or sentences do. */
static gboolean
has_structure (PlumbSlice line)
{
  const char *start = line.data;
  PlumbSlice first_key = { 0 };
  guint n_other_keys = 0;

  if (strchr ("{}[]<", *start) != NULL || plumb_slice_starts_with (line, "# ")
      || plumb_slice_contains (line, "    "))
    return TRUE;

  for (PlumbSlice word; (word = plumb_slice_cut_word (&line)).length > 0;)
    {
      PlumbSlice key = plumb_slice_before (word, '=');

      if (key.length < word.length && first_key.length == 0)
        first_key = key;
      n_other_keys += key.length < word.length && !plumb_slice_equal (key, first_key);
      if (is_measurement (word) || is_punctuated (word, word.data == start) || n_other_keys > 1
          || count_parts (word) > MAX_PARTS)
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_ruler (PlumbSlice line)
{
  return plumb_slice_starts_with (line, "-----") || plumb_slice_starts_with (line, "=====")
         || plumb_slice_starts_with (line, "+----");
}

static gboolean
is_binary (PlumbSlice text)
{
  for (gsize i = 0; i < text.length; i++)
    if ((guchar) text.data[i] < '\b')
      return TRUE;

  return FALSE;
}

/* Read as traces, a log or a table of an unknown kind would give a model of its words. */
static gboolean
recognise (PlumbSlice head, const PlumbLogOptions *options)
{
  guint n_lines = 0, n_foreign = 0;

  head = plumb_slice_trim (head);
  if (is_binary (head) || plumb_slice_starts_with (head, "{")
      || plumb_slice_starts_with (head, "<?xml"))
    return FALSE;

  while (head.length > 0)
    {
      PlumbSlice line = plumb_slice_trim (plumb_slice_cut_line (&head));

      if (is_ruler (line))
        return FALSE;

      n_lines += line.length > 0;
      n_foreign += line.length > 0
                   && (has_date_or_time (line) || is_table_row (line) || has_structure (line));
    }

  return 3 * n_foreign <= n_lines;
}

/* Unlike the rows of a table, traces have no decimals or comments. They differ in length, or start
 * with a word and are mostly words. */
static gboolean
is_unmistakable (PlumbSlice head)
{
  guint n_lines = 0, n_changes = 0, previous_length = 0, n_words = 0, n_numbers = 0;
  gboolean start_with_words = TRUE;

  while (head.length > 0)
    {
      PlumbSlice line = plumb_slice_cut_line (&head);
      guint length = 0;
      gint64 n[2];

      for (PlumbSlice word; (word = plumb_slice_cut_word (&line)).length > 0; length++)
        {
          start_with_words &= length > 0 || !g_ascii_isdigit (word.data[0]);
          n_numbers += plumb_slice_to_int (word, n);
          if (plumb_slice_starts_with (word, "#") || plumb_slice_starts_with (word, "--")
              || (plumb_slice_scan (&word, "#.#", n) && word.length == 0))
            return FALSE;
        }

      n_words += length;
      n_lines += length > 0;
      n_changes += length > 0 && previous_length > 0 && length != previous_length;
      previous_length = length;
    }

  return (n_changes > 1 && n_changes > n_lines / 10)
         || (start_with_words && n_words > n_lines && 2 * n_numbers < n_words);
}

static gboolean
starts_with_id (PlumbSlice line)
{
  PlumbSlice id = plumb_slice_cut (&line, ',');

  return line.length > 0 && !plumb_slice_contains (id, " ") && !plumb_slice_contains (line, ",");
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;

  state->has_ids = beginning.length > 0;
  for (guint i = 0; i < SURVEYED_LINES && beginning.length > 0; i++)
    {
      PlumbSlice line = plumb_slice_trim (plumb_slice_cut_line (&beginning));

      state->has_ids &= line.length == 0 || starts_with_id (line);
    }

  return TRUE;
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  const State *state = reader->state;
  PlumbEvent event = { PLUMB_EVENT_TRACE, PLUMB_STEP_NO_TIME };

  if (state->has_ids && plumb_slice_contains (line, ","))
    event.job = plumb_slice_trim (plumb_slice_cut (&line, ','));
  event.values[PLUMB_FIELD_ACTIVITY] = line;
  plumb_log_reader_emit (reader, &event);
  return TRUE;
}

const PlumbLogFormat plumb_log_format_plain = {
  .name = "plain",
  .title = N_ ("Plain traces"),
  .state_size = sizeof (State),
  .recognise = recognise,
  .is_unmistakable = is_unmistakable,
  .prepare = prepare,
  .read_line = read_line,
};
