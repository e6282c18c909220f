/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Abbadingo: a header "COUNT ALPHABET-SIZE", then lines "LABEL LENGTH SYMBOL…". */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-format.h"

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

/* Leaves the symbols in @line. */
static gboolean
cut_label (PlumbSlice *line, gint64 *label)
{
  gint64 length;

  if (!plumb_slice_to_int (plumb_slice_cut_word (line), label)
      || !plumb_slice_to_int (plumb_slice_before (plumb_slice_cut_word (line), ':'), &length))
    return FALSE;

  for (PlumbSlice rest = *line; plumb_slice_cut_word (&rest).length > 0;)
    length--;
  return length == 0;
}

static gboolean
recognise (PlumbSlice head, const PlumbLogOptions *options)
{
  guint n_matching = 0, n_others = 0;

  head = plumb_slice_trim (head);
  if (!is_header (plumb_slice_cut_line (&head)))
    return FALSE;

  while (head.length > 0)
    {
      PlumbSlice line = plumb_slice_trim (plumb_slice_cut_line (&head));
      gint64 label;

      if (line.length > 0)
        *(cut_label (&line, &label) ? &n_matching : &n_others) += 1;
    }

  return n_matching > 2 * n_others;
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  PlumbEvent event = { .time = PLUMB_STEP_NO_TIME };
  PlumbSlice symbols = line;
  gint64 label;

  if (!cut_label (&symbols, &label))
    return reader->summary->n_events == 0 && is_header (line);

  event.kind = label == 1 ? PLUMB_EVENT_TRACE : PLUMB_EVENT_OTHER_TRACE;
  event.values[PLUMB_FIELD_ACTIVITY] = symbols;
  plumb_log_reader_emit (reader, &event);
  return TRUE;
}

const PlumbLogFormat plumb_log_format_abbadingo = {
  .name = "abbadingo",
  .title = N_ ("Abbadingo traces"),
  .recognise = recognise,
  .read_line = read_line,
};
