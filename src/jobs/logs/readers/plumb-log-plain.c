/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plain traces: one a line, with blanks between the symbols and perhaps "ID," in front. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-format.h"

#define SURVEYED_LINES 500

typedef struct
{
  gboolean has_ids;
} State;

static gboolean
has_date_or_time (PlumbSlice line)
{
  gint64 n[3];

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

/* Read as traces, a log or a table of an unknown kind would give a model of its words. */
static gboolean
recognise (PlumbSlice head, const PlumbLogOptions *options)
{
  guint n_lines = 0, n_foreign = 0;

  if (plumb_slice_before (head, '\0').length < head.length || plumb_slice_starts_with (head, "{")
      || plumb_slice_starts_with (head, "<?xml"))
    return FALSE;

  while (head.length > 0)
    {
      PlumbSlice line = plumb_slice_trim (plumb_slice_cut_line (&head));

      n_lines += line.length > 0;
      n_foreign += has_date_or_time (line) || is_table_row (line);
    }

  return 2 * n_foreign <= n_lines;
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
