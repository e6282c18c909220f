/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The formats of two contests in learning automata. Both have a header "COUNT ALPHABET-SIZE". Then
 * Abbadingo has lines "LABEL LENGTH SYMBOL…", and PAutomaC the same without the label. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-format.h"

typedef struct
{
  gboolean has_lines;
  gint64 count;
} State;

static gboolean
is_header (PlumbSlice line)
{
  gint64 count, alphabet_size;

  /* FlexFringe declares attributes after a colon. */
  return plumb_slice_to_int (plumb_slice_before (plumb_slice_cut_word (&line), ':'), &count)
         && plumb_slice_to_int (plumb_slice_before (plumb_slice_cut_word (&line), ':'),
                                &alphabet_size)
         && plumb_slice_cut_word (&line).length == 0;
}

/* Each leaves the symbols in @line. */
static gboolean
cut_length (PlumbSlice *line)
{
  gint64 length;

  if (!plumb_slice_to_int (plumb_slice_before (plumb_slice_cut_word (line), ':'), &length))
    return FALSE;

  for (PlumbSlice rest = *line; plumb_slice_cut_word (&rest).length > 0;)
    length--;
  return length == 0;
}

static gboolean
cut_label (PlumbSlice *line, gint64 *label)
{
  return plumb_slice_to_int (plumb_slice_cut_word (line), label) && cut_length (line);
}

/* A line can fit both formats, so the one that more lines fit is taken. */
static const PlumbLogFormat *
find_format (PlumbSlice head)
{
  guint n_lines = 0, n_labelled = 0, n_unlabelled = 0;

  head = plumb_slice_trim (head);
  if (!is_header (plumb_slice_cut_line (&head)))
    return NULL;

  while (head.length > 0)
    {
      PlumbSlice line = plumb_slice_trim (plumb_slice_cut_line (&head)), copy = line;
      gint64 label;

      n_lines += line.length > 0;
      n_labelled += cut_label (&line, &label);
      n_unlabelled += cut_length (&copy);
    }

  if (3 * MAX (n_labelled, n_unlabelled) <= 2 * n_lines)
    return NULL;
  return n_labelled >= n_unlabelled ? &plumb_log_format_abbadingo : &plumb_log_format_pautomac;
}

static gboolean
recognise_abbadingo (PlumbSlice head, const PlumbLogOptions *options)
{
  return find_format (head) == &plumb_log_format_abbadingo;
}

static gboolean
recognise_pautomac (PlumbSlice head, const PlumbLogOptions *options)
{
  return find_format (head) == &plumb_log_format_pautomac;
}

static gint64
get_count (PlumbSlice header)
{
  gint64 count = 0;

  header = plumb_slice_trim (header);
  plumb_slice_scan (&header, "#", &count);
  return count;
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;

  state->count = get_count (beginning);
  return TRUE;
}

/* A header such as "1 3" also looks like a trace, and so is told by its place. */
static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  State *state = reader->state;
  PlumbEvent event = { .time = PLUMB_STEP_NO_TIME };
  gboolean is_first = !state->has_lines;
  PlumbSlice symbols = line;
  gint64 label = 1;

  state->has_lines = TRUE;
  if (is_first && is_header (line) && get_count (line) == state->count)
    return TRUE;
  if (reader->format == &plumb_log_format_abbadingo ? !cut_label (&symbols, &label)
                                                    : !cut_length (&symbols))
    return FALSE;

  event.kind = label == 1 ? PLUMB_EVENT_TRACE : PLUMB_EVENT_OTHER_TRACE;
  event.values[PLUMB_FIELD_ACTIVITY] = symbols;
  plumb_log_reader_emit (reader, &event);
  return TRUE;
}

const PlumbLogFormat plumb_log_format_abbadingo = {
  .name = "abbadingo",
  .title = N_ ("Abbadingo traces"),
  .state_size = sizeof (State),
  .recognise = recognise_abbadingo,
  .prepare = prepare,
  .read_line = read_line,
};

const PlumbLogFormat plumb_log_format_pautomac = {
  .name = "pautomac",
  .title = N_ ("PAutomaC traces"),
  .state_size = sizeof (State),
  .recognise = recognise_pautomac,
  .prepare = prepare,
  .read_line = read_line,
};
