/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A table with a row for each event, and columns for its case, its activity and perhaps its time.
 * Columns named after fields, such as "node", are read too. */

#include "config.h"

#include <glib/gi18n.h>

#include "io/plumb-csv.h"
#include "io/plumb-time-survey.h"
#include "jobs/logs/readers/plumb-lifecycle.h"
#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_HEADER_LINE 50
#define MAX_HEADER_BYTES (64 << 10)
#define MAX_RECORD_LINES 100
#define MAX_TIME_BYTES 128
#define NO_COLUMN G_MAXUINT

typedef enum
{
  ROLE_CASE,
  ROLE_ACTIVITY,
  ROLE_TIME,
  ROLE_DATE,
  ROLE_LIFECYCLE,
  ROLE_PHASE, /* A lifecycle only if all its values say so. */
  N_ROLES,
} Role;

/* In lower case and without punctuation, the likeliest first. */
static const char *const TITLES[N_ROLES] = {
  "caseconceptname caseid case casename casenumber jobid job traceid trace sessionid session "
  "blockid processid instanceid instance requestid orderid ticketid id",
  "conceptname activity activityname activityid eventname event eventtype task action step eventid "
  "state status",
  "timetimestamp timestamp time datetime eventtime completetimestamp starttimestamp starttime "
  "start startdate completetime endtimestamp endtime end ts",
  "date day",
  "lifecycletransition lifecycle lifecyclestate",
  "transition eventtype phase type status state event",
};

typedef struct
{
  char separator;
  gsize offset; /* Of the header, which starts the table. */
  guint roles[N_ROLES];
  guint fields[PLUMB_N_FIELDS];
  gboolean has_metrics;
} Layout;

typedef struct
{
  Layout layout;
  char *header;
  GString *record; /* Lines inside an open quote. */
  guint64 record_line;
  PlumbLifecycle best_lifecycle;
  GString *step;
} State;

/* Drops a remark in brackets too, as in "Time (UTC)". */
static char *
simplify_title (const char *title)
{
  g_autofree char *folded = g_utf8_casefold (title, (gssize) strcspn (title, "(["));
  GString *simple = g_string_new (NULL);

  for (const char *c = folded; *c != '\0'; c++)
    if (g_ascii_isalnum (*c) || (guchar) *c > 127)
      g_string_append_c (simple, *c);

  return g_string_free (simple, FALSE);
}

static guint
find_column (const GPtrArray *titles, const char *candidates)
{
  for (PlumbSlice rest = plumb_slice_of (candidates); rest.length > 0;)
    {
      PlumbSlice candidate = plumb_slice_cut_word (&rest);

      for (guint i = 0; i < titles->len; i++)
        if (plumb_slice_is (candidate, titles->pdata[i]))
          return i;
    }

  return NO_COLUMN;
}

static gboolean
parse_header (const PlumbCsvRecord *header, const char *columns, Layout *layout)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) named = g_strsplit (columns != NULL ? columns : "", ",", -1);

  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    layout->fields[field] = NO_COLUMN;

  for (guint i = 0; i < header->n_fields; i++)
    {
      g_autofree char *title = g_utf8_make_valid (header->fields[i].text, -1);
      PlumbField field;

      g_ptr_array_add (titles, simplify_title (title));
      if (plumb_field_from_name (title, &field) && field != PLUMB_FIELD_OTHER)
        layout->fields[field] = i;
    }

  for (Role role = 0; role < N_ROLES; role++)
    {
      g_autofree char *title = role < g_strv_length (named) ? simplify_title (named[role]) : NULL;

      layout->roles[role] = find_column (titles, title != NULL ? title : TITLES[role]);
      if (title != NULL && layout->roles[role] == NO_COLUMN)
        return FALSE;
    }

  layout->has_metrics = find_column (titles, "value metric measurement") != NO_COLUMN;
  layout->fields[PLUMB_FIELD_ACTIVITY] = layout->roles[ROLE_ACTIVITY];
  return layout->roles[ROLE_CASE] != NO_COLUMN && layout->roles[ROLE_ACTIVITY] != NO_COLUMN;
}

static gboolean
find_layout (PlumbSlice text, const char *columns, Layout *layout)
{
  PlumbSlice rest = text;

  for (guint i = 0; i < MAX_HEADER_LINE && rest.length > 0; i++)
    {
      gsize offset = text.length - rest.length;
      PlumbSlice line = plumb_slice_head (plumb_slice_cut_line (&rest), MAX_HEADER_BYTES);

      for (const char *separator = ",;\t|"; *separator != '\0'; separator++)
        {
          g_autoptr (PlumbCsvReader) csv = NULL;
          const PlumbCsvRecord *header;

          if (plumb_slice_before (line, *separator).length == line.length)
            continue;

          csv = plumb_csv_reader_new (line.data, line.length, *separator);
          header = plumb_csv_reader_next (csv, NULL);
          *layout = (Layout){ *separator, offset };
          if (header != NULL && parse_header (header, columns, layout))
            return TRUE;
        }
    }

  return FALSE;
}

static gboolean
recognise (PlumbSlice head, const PlumbLogOptions *options)
{
  Layout layout;

  return find_layout (head, options->columns, &layout);
}

static PlumbSlice
get_cell (const PlumbCsvRecord *record, guint column)
{
  const PlumbCsvField *field = plumb_csv_record_get (record, column);

  return (PlumbSlice){ field->text, field->length };
}

/* A table of metrics can have labels such as "job" and "state", but is mostly about its numbers. */
static gboolean
is_unmistakable (PlumbSlice head)
{
  g_autoptr (PlumbCsvReader) csv = NULL;
  const PlumbCsvRecord *row;
  Layout layout;

  if (!find_layout (head, NULL, &layout) || layout.has_metrics)
    return FALSE;

  csv = plumb_csv_reader_new (head.data + layout.offset, head.length - layout.offset,
                              layout.separator);
  plumb_csv_reader_next (csv, NULL);
  row = plumb_csv_reader_next (csv, NULL);
  return row != NULL && !g_ascii_isdigit (*get_cell (row, layout.roles[ROLE_ACTIVITY]).data);
}

/* The date may have a column of its own. */
static PlumbSlice
get_time (const Layout *layout, const PlumbCsvRecord *record, char buffer[MAX_TIME_BYTES])
{
  PlumbSlice date = get_cell (record, layout->roles[ROLE_DATE]);
  PlumbSlice time = get_cell (record, layout->roles[ROLE_TIME]);
  PlumbSlice rest = time;
  gint64 n[2];

  if (time.length == 0)
    return date;
  if (date.length == 0 || !plumb_slice_scan (&rest, "#:#", n))
    return time;

  g_snprintf (buffer, MAX_TIME_BYTES, "%s %s", date.data, time.data);
  return plumb_slice_of (buffer);
}

/* @seen has a bit for each PlumbLifecycle in the column. */
static void
choose_lifecycle (State *state, guint seen)
{
  guint *roles = state->layout.roles;

  if (roles[ROLE_LIFECYCLE] == NO_COLUMN && roles[ROLE_PHASE] != roles[ROLE_ACTIVITY]
      && (seen & 1 << PLUMB_LIFECYCLE_START) && (seen & 1 << PLUMB_LIFECYCLE_COMPLETE)
      && !(seen & 1 << PLUMB_LIFECYCLE_CUSTOM))
    roles[ROLE_LIFECYCLE] = roles[ROLE_PHASE];
  state->best_lifecycle = g_bit_storage (seen) - 1;
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;
  const guint *roles = state->layout.roles;
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (PlumbCsvReader) csv = NULL;
  const PlumbCsvRecord *record;
  guint lifecycles = 0;

  state->record = g_string_new (NULL);
  state->step = g_string_new (NULL);
  find_layout (beginning, reader->options.columns, &state->layout);
  plumb_slice_advance (&beginning, state->layout.offset);
  state->header = plumb_slice_dup (plumb_slice_cut_line (&beginning));
  if (beginning.length == 0)
    return TRUE;

  csv = plumb_csv_reader_new (beginning.data, beginning.length, state->layout.separator);
  while ((record = plumb_csv_reader_next (csv, NULL)) != NULL)
    {
      char buffer[MAX_TIME_BYTES];
      PlumbSlice time = get_time (&state->layout, record, buffer);
      Role role = roles[ROLE_LIFECYCLE] != NO_COLUMN ? ROLE_LIFECYCLE : ROLE_PHASE;

      if (!plumb_monitor_check (reader->monitor, error))
        return FALSE;
      plumb_time_survey_add (survey, time.data, (gssize) time.length);
      lifecycles |= 1 << plumb_lifecycle_parse (get_cell (record, roles[role]));
    }

  choose_lifecycle (state, lifecycles);
  return (roles[ROLE_TIME] == NO_COLUMN && roles[ROLE_DATE] == NO_COLUMN)
         || plumb_time_survey_decide (survey, PLUMB_DATE_ORDER_UNKNOWN, &reader->time_format,
                                      error);
}

static gboolean
read_record (PlumbLogReader *reader, const PlumbCsvRecord *record)
{
  const State *state = reader->state;
  char buffer[MAX_TIME_BYTES];
  PlumbSlice time = get_time (&state->layout, record, buffer);
  PlumbEvent event = { PLUMB_EVENT_STEP, plumb_log_reader_parse_time (reader, time),
                       get_cell (record, state->layout.roles[ROLE_CASE]) };
  PlumbSlice *activity = &event.values[PLUMB_FIELD_ACTIVITY];

  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    event.values[field] = get_cell (record, state->layout.fields[field]);

  if (event.job.length == 0 || activity->length == 0
      || (time.length > 0 && event.time == PLUMB_STEP_NO_TIME))
    return FALSE;

  /* A case whose first activity is still under way counts too. */
  *activity =
      plumb_lifecycle_get_step (*activity, get_cell (record, state->layout.roles[ROLE_LIFECYCLE]),
                                state->best_lifecycle, state->step);
  if (activity->length == 0)
    event = (PlumbEvent){ PLUMB_EVENT_STEP, event.time, event.job,
                          .values[PLUMB_FIELD_SITE] = event.values[PLUMB_FIELD_SITE] };

  plumb_log_reader_emit (reader, &event);
  return TRUE;
}

/* Gives up the lines of a quote that is never closed. */
static void
finish (PlumbLogReader *reader)
{
  State *state = reader->state;
  PlumbSlice lines = { state->record->str, state->record->len };

  while (reader->is_inside_record && lines.length > 0)
    plumb_log_summary_add_unknown (reader->summary, state->record_line++,
                                   plumb_slice_cut_line (&lines));
  reader->is_inside_record = FALSE;
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  State *state = reader->state;
  g_autoptr (PlumbCsvReader) csv = NULL;
  g_autoptr (GError) open_quote = NULL;
  const PlumbCsvRecord *record;

  if (plumb_slice_is (line, state->header))
    return TRUE;

  if (reader->is_inside_record && reader->summary->n_lines - state->record_line > MAX_RECORD_LINES)
    finish (reader);
  if (!reader->is_inside_record)
    {
      g_string_truncate (state->record, 0);
      state->record_line = reader->summary->n_lines;
    }

  g_string_append_c (g_string_append_len (state->record, line.data, (gssize) line.length), '\n');
  csv = plumb_csv_reader_new (state->record->str, state->record->len, state->layout.separator);
  record = plumb_csv_reader_next (csv, &open_quote);
  reader->is_inside_record = open_quote != NULL;

  return record == NULL || read_record (reader, record);
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  g_free (state->header);
  if (state->record != NULL)
    {
      g_string_free (state->record, TRUE);
      g_string_free (state->step, TRUE);
    }
}

const PlumbLogFormat plumb_log_format_event_table = {
  .name = "event-table",
  .title = N_ ("Event table"),
  .state_size = sizeof (State),
  .recognise = recognise,
  .is_unmistakable = is_unmistakable,
  .prepare = prepare,
  .read_line = read_line,
  .finish = finish,
  .clear = clear,
};
