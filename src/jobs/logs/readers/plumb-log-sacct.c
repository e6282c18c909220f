/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The output of Slurm's "sacct -P" or "-p": a row for each job, or with -D for each attempt.
 * Without a header, the columns are told by their number and content. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_COLUMNS 160
#define SURVEYED_LINES 500
#define MAX_ID_BYTES 128
#define NO_BREAK_SPACE "\xc2\xa0"

/* The columns that Open XDMoD asks for, with and without the QOS, and sacct's own default. */
#define XDMOD_START "jobid|jobidraw|cluster|partition|"
#define XDMOD_REST "account|group|gid|user|uid|submit|eligible|start|end|elapsed|exitcode|state|"
static const char *const USUAL_HEADERS[] = {
  XDMOD_START "qos|" XDMOD_REST "nnodes|ncpus|reqcpus|reqmem|reqtres|alloctres|timelimit|nodelist",
  XDMOD_START XDMOD_REST "nnodes|ncpus|reqcpus|reqmem|reqgres|reqtres|timelimit|nodelist",
  "jobid|jobname|partition|account|alloccpus|state|exitcode",
};

typedef enum
{
  COLUMN_ID,
  COLUMN_RAW_ID,
  COLUMN_CLUSTER,
  COLUMN_NAME,
  COLUMN_PARTITION,
  COLUMN_ACCOUNT,
  COLUMN_GROUP,
  COLUMN_USER,
  COLUMN_SUBMIT,
  COLUMN_START,
  COLUMN_END,
  COLUMN_STATE,
  COLUMN_NODES,
  COLUMN_EXIT_CODE,
  N_COLUMNS,
} Column;

static const char *const COLUMN_NAMES[N_COLUMNS] = {
  "jobid", "jobidraw", "cluster", "jobname", "partition", "account",  "group",
  "user",  "submit",   "start",   "end",     "state",     "nodelist", "exitcode",
};

typedef struct
{
  const char *name;
  PlumbEventKind kind; /* The last event of a row. */
  const char *outcome;
} JobState;

static const JobState JOB_STATES[] = {
  { "COMPLETED", PLUMB_EVENT_ENDED, "ok" },
  { "FAILED", PLUMB_EVENT_ENDED, "failed" },
  { "CANCELLED", PLUMB_EVENT_ENDED, "cancelled" },
  { "REVOKED", PLUMB_EVENT_ENDED, "cancelled" },
  { "TIMEOUT", PLUMB_EVENT_ENDED, "timeout" },
  { "DEADLINE", PLUMB_EVENT_ENDED, "timeout" },
  { "OUT_OF_MEMORY", PLUMB_EVENT_ENDED, "out-of-memory" },
  { "NODE_FAIL", PLUMB_EVENT_ENDED, "node-failure" },
  { "BOOT_FAIL", PLUMB_EVENT_ENDED, "node-failure" },
  { "PREEMPTED", PLUMB_EVENT_ENDED, "preempted" },
  { "REQUEUED", PLUMB_EVENT_REQUEUED, NULL },
  { "RUNNING", PLUMB_EVENT_STARTED, NULL },
  { "COMPLETING", PLUMB_EVENT_STARTED, NULL },
  { "RESIZING", PLUMB_EVENT_STARTED, NULL },
  { "SUSPENDED", PLUMB_EVENT_STARTED, NULL },
  { "PENDING", PLUMB_EVENT_QUEUED, NULL },
};

typedef struct
{
  char separator;
  guint n_columns;
  guint positions[N_COLUMNS]; /* From 1; 0 for a column that is missing. */
} Layout;

typedef struct
{
  Layout layout;
  char *first_cluster;
} State;

static const JobState *
find_job_state (PlumbSlice cell)
{
  PlumbSlice word = plumb_slice_head (cell, 0);

  while (word.length < cell.length
         && (g_ascii_isalnum (cell.data[word.length]) || cell.data[word.length] == '_'))
    word.length++;

  for (gsize i = 0; i < G_N_ELEMENTS (JOB_STATES); i++)
    if (plumb_slice_is (word, JOB_STATES[i].name))
      return &JOB_STATES[i];

  return NULL;
}

/* Slurm quotes nothing, but a spreadsheet that the table went through does. */
static PlumbSlice
cut_cell (PlumbSlice *line, char separator)
{
  PlumbSlice rest = *line;

  if (plumb_slice_skip (&rest, "\"") && plumb_slice_contains (rest, "\""))
    {
      PlumbSlice cell = plumb_slice_cut (&rest, '"');

      if (rest.length == 0 || rest.data[0] == separator)
        {
          plumb_slice_advance (&rest, 1);
          *line = rest;
          return cell;
        }
    }

  rest = plumb_slice_cut (line, separator);
  plumb_slice_skip (&rest, NO_BREAK_SPACE);
  if (rest.length >= 2 && memcmp (rest.data + rest.length - 2, NO_BREAK_SPACE, 2) == 0)
    rest.length -= 2;
  return plumb_slice_trim (rest);
}

static gboolean
is_title (PlumbSlice title, const char *name)
{
  for (gsize i = 0; i < title.length; i++)
    if (g_ascii_isalnum (title.data[i]) && g_ascii_tolower (title.data[i]) != *name++)
      return FALSE;

  return *name == '\0';
}

static gboolean
parse_header (PlumbSlice line, char separator, Layout *layout)
{
  *layout = (Layout){ separator };
  while (line.length > 0 && layout->n_columns < MAX_COLUMNS)
    {
      PlumbSlice title = cut_cell (&line, separator);

      layout->n_columns++;
      for (Column column = 0; column < N_COLUMNS; column++)
        if (is_title (title, COLUMN_NAMES[column]))
          layout->positions[column] = layout->n_columns;
    }

  return layout->positions[COLUMN_STATE] != 0
         && (layout->positions[COLUMN_ID] != 0 || layout->positions[COLUMN_RAW_ID] != 0);
}

/* Returns the row's state. Cells beyond the layout's come from separators in the job's name. */
static const JobState *
split_row (const Layout *layout, PlumbSlice line, PlumbSlice cells[N_COLUMNS])
{
  guint name = layout->positions[COLUMN_NAME];
  PlumbSlice all[MAX_COLUMNS + 1] = { 0 };
  guint n_cells = 0, n_extra;

  while (line.length > 0 && n_cells < MAX_COLUMNS)
    all[++n_cells] = cut_cell (&line, layout->separator);
  n_extra = name != 0 && n_cells > layout->n_columns ? n_cells - layout->n_columns : 0;

  for (Column column = 0; column < N_COLUMNS; column++)
    {
      guint position = layout->positions[column];

      cells[column] = all[position > name ? position + n_extra : position];
    }

  if (cells[COLUMN_RAW_ID].length == 0)
    cells[COLUMN_RAW_ID] = cells[COLUMN_ID];
  if (cells[COLUMN_RAW_ID].length == 0 || !g_ascii_isdigit (cells[COLUMN_RAW_ID].data[0]))
    return NULL;

  return find_job_state (cells[COLUMN_STATE]);
}

/* Without a header, only the id, the state and the times in their usual order can be recognised. */
static gboolean
guess_layout (PlumbSlice line, Layout *layout)
{
  static const Column times[][3] = { { COLUMN_END },
                                     { COLUMN_START, COLUMN_END },
                                     { COLUMN_SUBMIT, COLUMN_START, COLUMN_END } };
  guint time_positions[MAX_COLUMNS], n_times = 0;
  gint64 n[6];

  *layout = (Layout){ '|', .positions[COLUMN_ID] = 1 };
  while (line.length > 0 && layout->n_columns < MAX_COLUMNS)
    {
      PlumbSlice cell = plumb_slice_cut (&line, '|');

      layout->n_columns++;
      if (find_job_state (cell) != NULL)
        layout->positions[COLUMN_STATE] = layout->n_columns;
      else if (plumb_slice_is (cell, "Unknown") || plumb_slice_is (cell, "None")
               || plumb_slice_scan (&cell, "#-#-#T#:#:#", n))
        time_positions[n_times++] = layout->n_columns;
    }

  for (guint i = 0; n_times <= G_N_ELEMENTS (times) && i < n_times; i++)
    layout->positions[times[n_times - 1][i]] = time_positions[i];

  return layout->positions[COLUMN_STATE] != 0;
}

static gboolean
find_layout (PlumbSlice line, Layout *layout)
{
  PlumbSlice cells[N_COLUMNS];
  gint64 exit_code[2];

  if (parse_header (line, '|', layout))
    return TRUE;

  /* With another separator, only Slurm's own columns tell it from an event table. */
  for (const char *separator = ",;\t"; *separator != '\0'; separator++)
    if (parse_header (line, *separator, layout)
        && (layout->positions[COLUMN_PARTITION] != 0 || layout->positions[COLUMN_NODES] != 0))
      return TRUE;

  if (!plumb_slice_contains (line, "|"))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (USUAL_HEADERS); i++)
    if (parse_header (plumb_slice_of (USUAL_HEADERS[i]), '|', layout)
        && split_row (layout, line, cells) != NULL
        && plumb_slice_scan (&cells[COLUMN_EXIT_CODE], "#:#", exit_code)
        && cells[COLUMN_EXIT_CODE].length == 0
        && !plumb_slice_contains (cells[COLUMN_PARTITION], ":"))
      return TRUE;

  return guess_layout (line, layout) && split_row (layout, line, cells) != NULL;
}

static gboolean
is_typical_line (PlumbSlice line)
{
  Layout layout;

  return find_layout (line, &layout);
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;
  gboolean has_layout = FALSE;

  for (guint i = 0; i < 2 * SURVEYED_LINES && state->first_cluster == NULL; i++)
    {
      PlumbSlice line = plumb_slice_cut_line (&beginning);
      PlumbSlice cells[N_COLUMNS];

      has_layout = has_layout || find_layout (line, &state->layout);
      if (has_layout && split_row (&state->layout, line, cells) != NULL)
        state->first_cluster = plumb_slice_dup (cells[COLUMN_CLUSTER]);
    }

  return TRUE;
}

/* Each cluster numbers its own jobs. */
static PlumbSlice
get_id (State *state, const PlumbSlice *cells, char buffer[MAX_ID_BYTES])
{
  PlumbSlice id = plumb_slice_head (cells[COLUMN_RAW_ID], MAX_ID_BYTES);
  PlumbSlice cluster = plumb_slice_head (cells[COLUMN_CLUSTER], MAX_ID_BYTES);

  if (state->first_cluster == NULL)
    state->first_cluster = plumb_slice_dup (cluster);
  if (cluster.length == 0 || plumb_slice_is (cluster, state->first_cluster))
    return id;

  g_snprintf (buffer, MAX_ID_BYTES, "%.*s@%.*s", (int) id.length, id.data, (int) cluster.length,
              cluster.data);
  return plumb_slice_of (buffer);
}

static void
read_row (PlumbLogReader *reader, const PlumbSlice *cells, const JobState *job_state)
{
  char id[MAX_ID_BYTES], host[PLUMB_LOG_MAX_HOST_BYTES];
  PlumbEvent event = { PLUMB_EVENT_QUEUED,
                       plumb_log_reader_parse_time (reader, cells[COLUMN_SUBMIT]),
                       get_id (reader->state, cells, id) };

  event.values[PLUMB_FIELD_USER] = cells[COLUMN_USER];
  event.values[PLUMB_FIELD_ACCOUNT] =
      cells[cells[COLUMN_ACCOUNT].length > 0 ? COLUMN_ACCOUNT : COLUMN_GROUP];
  event.values[PLUMB_FIELD_QUEUE] = cells[COLUMN_PARTITION];
  plumb_log_reader_emit (reader, &event);
  if (job_state->kind == PLUMB_EVENT_QUEUED)
    return;

  /* A job that is cancelled while it waits has a start time, but no node. */
  event.kind = PLUMB_EVENT_STARTED;
  event.time = plumb_log_reader_parse_time (reader, cells[COLUMN_START]);
  event.values[PLUMB_FIELD_NODE] = plumb_log_get_first_host (cells[COLUMN_NODES], host);
  if (event.values[PLUMB_FIELD_NODE].length > 0 || cells[COLUMN_NODES].length == 0)
    plumb_log_reader_emit (reader, &event);
  if (job_state->kind == PLUMB_EVENT_STARTED)
    return;

  event.kind = job_state->kind;
  event.time = plumb_log_reader_parse_time (reader, cells[COLUMN_END]);
  event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (job_state->outcome);
  plumb_log_reader_emit (reader, &event);
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  State *state = reader->state;
  PlumbSlice cells[N_COLUMNS];
  const JobState *job_state = split_row (&state->layout, line, cells);
  Layout layout;

  if (job_state == NULL)
    {
      if (!parse_header (line, state->layout.separator, &layout))
        return FALSE;
      state->layout = layout;
    }
  /* An id with a dot is a step within a job. */
  else if (!plumb_slice_contains (cells[COLUMN_RAW_ID], "."))
    read_row (reader, cells, job_state);

  return TRUE;
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  g_free (state->first_cluster);
}

const PlumbLogFormat plumb_log_format_sacct = {
  .name = "sacct",
  .title = N_ ("Slurm accounting"),
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
  .clear = clear,
};
