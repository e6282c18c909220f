/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The table that Slurm's sacct prints: a row for each job, or with -D for each attempt. */

#include "config.h"

#include <glib/gi18n.h>

#include "io/plumb-time-survey.h"
#include "jobs/logs/readers/plumb-sacct-layout.h"

#define SURVEYED_LINES 1000

typedef struct
{
  PlumbSacctLayout layout;
  PlumbInterner *names; /* The cells of the first rows. */
} State;

static gboolean
is_typical_line (PlumbSlice line)
{
  PlumbSacctLayout layout;

  return plumb_sacct_layout_parse_header (&layout, line) ? plumb_sacct_layout_is_complete (&layout)
                                                         : plumb_sacct_layout_guess (&layout, line);
}

static gboolean
is_incomplete_header (PlumbSlice line)
{
  PlumbSacctLayout layout;

  return plumb_sacct_layout_parse_header (&layout, line)
         && !plumb_sacct_layout_is_complete (&layout);
}

/* Takes what a line says about the layout. Exports that were joined can each have their own. */
static gboolean
update_layout (State *state, PlumbSlice line)
{
  gboolean is_known = state->layout.n_columns > 0;
  PlumbSacctLayout layout;

  if (is_known && plumb_sacct_layout_parse_ruler (&state->layout, line))
    return TRUE;

  if (plumb_sacct_layout_parse_header (&layout, line))
    {
      state->layout = layout;
      return TRUE;
    }

  if ((!is_known || (state->layout.separator == ' ' && state->layout.widths[0] == 0))
      && plumb_sacct_layout_guess (&layout, line))
    state->layout = layout;
  return FALSE;
}

/* SLURM_TIME_FORMAT or a spreadsheet can give dates whose order only all rows together settle. */
static gboolean
settle_date_order (PlumbLogReader *reader, PlumbSlice text, GError **error)
{
  const State *state = reader->state;
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();

  for (guint i = 0;
       text.length > 0 && (i < SURVEYED_LINES || plumb_time_survey_needs_order (survey)); i++)
    {
      PlumbSlurmRow row;

      if (!plumb_monitor_check (reader->monitor, error))
        return FALSE;

      plumb_sacct_layout_split (&state->layout, plumb_slice_cut_line (&text), state->names, &row);
      for (PlumbSlurmColumn column = PLUMB_SLURM_SUBMIT; column <= PLUMB_SLURM_END; column++)
        if (row.cells[column].length > 0)
          plumb_time_survey_add (survey, row.cells[column].data, (gssize) row.cells[column].length);
    }

  return !plumb_time_survey_needs_order (survey)
         || plumb_time_survey_decide (survey, PLUMB_DATE_ORDER_UNKNOWN, &reader->time_format,
                                      error);
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;
  PlumbSlice rest = beginning;
  gboolean has_rows = FALSE;

  state->names = plumb_interner_new ();
  for (guint i = 0; i < SURVEYED_LINES && rest.length > 0; i++)
    {
      PlumbSlice line = plumb_slice_cut_line (&rest);
      PlumbSlurmRow row;

      if ((!has_rows && update_layout (state, line))
          || !plumb_sacct_layout_split (&state->layout, line, NULL, &row)
          || !plumb_slurm_is_state (row.cells[PLUMB_SLURM_STATE]))
        continue;

      has_rows = TRUE;
      for (PlumbSlurmColumn column = 0; column < PLUMB_SLURM_N_COLUMNS; column++)
        plumb_interner_add (state->names, row.cells[column].data, row.cells[column].length);
    }

  return settle_date_order (reader, beginning, error);
}

static gboolean
is_shortened (PlumbSlice cell)
{
  return cell.length > 0 && cell.data[cell.length - 1] == '+';
}

static gboolean
lacks (const State *state, const PlumbSlurmRow *row, PlumbSlurmColumn column)
{
  return plumb_sacct_layout_has (&state->layout, column) && row->cells[column].length == 0;
}

/* An id that is too long for its column may be that of several rows, and may hide the dot that
 * marks a step. But a step has no partition or user of its own. */
static gboolean
read_row (PlumbLogReader *reader, PlumbSlice line)
{
  const State *state = reader->state;
  g_autofree char *unique_id = NULL;
  PlumbSlurmRow row;
  PlumbSlice *id = &row.cells[PLUMB_SLURM_ID];

  plumb_sacct_layout_split (&state->layout, line, state->names, &row);
  if (is_shortened (*id) && row.cells[PLUMB_SLURM_RAW_ID].length == 0)
    {
      g_autofree char *start = plumb_slice_dup (*id);

      if (lacks (state, &row, PLUMB_SLURM_PARTITION) || lacks (state, &row, PLUMB_SLURM_USER))
        return TRUE;

      unique_id = g_strdup_printf ("%s%" G_GUINT64_FORMAT, start, reader->summary->n_lines);
      *id = plumb_slice_of (unique_id);
    }

  return plumb_slurm_read_row (reader, &row);
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  return read_row (reader, line) || update_layout (reader->state, line) || read_row (reader, line);
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  g_clear_pointer (&state->names, plumb_interner_free);
}

const PlumbLogFormat plumb_log_format_sacct = {
  .name = "sacct",
  .title = N_ ("Slurm accounting"),
  .is_from_scheduler = TRUE,
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
  .clear = clear,
};

/* Without an id, neither a job's steps nor its requeues can be told from other jobs. */
const PlumbLogFormat plumb_log_format_sacct_incomplete = {
  .title = N_ ("Slurm accounting without a JobID or State column"),
  .advice = N_ (
      "Export it again with “sacct -a -D -X -P -S DATE -o "
      "JobID,JobIDRaw,User,Account,Partition,Submit,Start,End,State,ExitCode,AllocTRES,NodeList”"),
  .is_typical_line = is_incomplete_header,
};
