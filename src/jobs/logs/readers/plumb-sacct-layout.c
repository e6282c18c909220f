/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/readers/plumb-sacct-layout.h"

#define MAX_CELLS 1024
#define NO_BREAK_SPACE "\xc2\xa0"

/* A column's role is a PlumbSlurmColumn, or one of these. */
enum
{
  ROLE_TEXT = PLUMB_SLURM_N_COLUMNS, /* Written by users, and so may hold the separator. */
  ROLE_UNUSED,
};

typedef struct
{
  const char *name;
  guint8 role;
  gboolean is_telling;
} Title;

static const Title TITLES[] = {
  { "jobid", PLUMB_SLURM_ID },
  { "jobidraw", PLUMB_SLURM_RAW_ID, TRUE },
  { "cluster", PLUMB_SLURM_CLUSTER },
  { "partition", PLUMB_SLURM_PARTITION, TRUE },
  { "account", PLUMB_SLURM_ACCOUNT },
  { "group", PLUMB_SLURM_GROUP },
  { "user", PLUMB_SLURM_USER },
  { "submit", PLUMB_SLURM_SUBMIT, TRUE },
  { "start", PLUMB_SLURM_START },
  { "end", PLUMB_SLURM_END },
  { "state", PLUMB_SLURM_STATE },
  { "exitcode", PLUMB_SLURM_EXIT_CODE, TRUE },
  { "nodelist", PLUMB_SLURM_NODE_LIST, TRUE },
  { "nnodes", PLUMB_SLURM_NODES, TRUE },
  { "allocnodes", PLUMB_SLURM_NODES, TRUE },
  { "ncpus", PLUMB_SLURM_CPUS, TRUE },
  { "alloccpus", PLUMB_SLURM_CPUS, TRUE },
  { "reqcpus", PLUMB_SLURM_REQUESTED_CPUS, TRUE },
  { "alloctres", PLUMB_SLURM_TRES, TRUE },
  { "reqtres", PLUMB_SLURM_REQUESTED_TRES, TRUE },
  { "elapsed", ROLE_UNUSED, TRUE },
  { "maxrss", ROLE_UNUSED, TRUE },
  { "jobname", ROLE_TEXT, TRUE },
  { "admincomment", ROLE_TEXT },
  { "comment", ROLE_TEXT },
  { "constraints", ROLE_TEXT },
  { "container", ROLE_TEXT },
  { "extra", ROLE_TEXT },
  { "licenses", ROLE_TEXT },
  { "mcslabel", ROLE_TEXT },
  { "reason", ROLE_TEXT },
  { "reservation", ROLE_TEXT },
  { "stderr", ROLE_TEXT },
  { "stdin", ROLE_TEXT },
  { "stdout", ROLE_TEXT },
  { "submitline", ROLE_TEXT },
  { "systemcomment", ROLE_TEXT },
  { "wckey", ROLE_TEXT },
  { "workdir", ROLE_TEXT },
};

/* The columns that Open XDMoD asks for, with and without the QOS, and sacct's own default. */
#define XDMOD_START "jobid|jobidraw|cluster|partition|"
#define XDMOD_MIDDLE "account|group|gid|user|uid|submit|eligible|start|end|elapsed|exitcode|state|"
#define XDMOD_END "|timelimit|nodelist|jobname"
static const char *const USUAL_HEADERS[] = {
  XDMOD_START "qos|" XDMOD_MIDDLE "nnodes|ncpus|reqcpus|reqmem|reqtres|alloctres" XDMOD_END,
  XDMOD_START XDMOD_MIDDLE "nnodes|ncpus|reqcpus|reqmem|reqgres|reqtres" XDMOD_END,
  "jobid|jobname|partition|account|alloccpus|state|exitcode",
  "jobid jobname partition account alloccpus state exitcode",
};
#define DEFAULT_RULER "------------ ---------- ---------- ---------- ---------- ---------- --------"

/* Slurm quotes and pads nothing, but a spreadsheet that the table went through does. */
static PlumbSlice
clean_cell (PlumbSlice cell)
{
  if (cell.length == 0
      || (g_ascii_isgraph (cell.data[0]) && g_ascii_isgraph (cell.data[cell.length - 1])))
    return cell;

  plumb_slice_skip (&cell, NO_BREAK_SPACE);
  if (cell.length >= 2 && memcmp (cell.data + cell.length - 2, NO_BREAK_SPACE, 2) == 0)
    cell.length -= 2;
  return plumb_slice_trim (cell);
}

/* Returns the length of a cell in quotes at the start of @text, with them, or else zero. */
static gsize
measure_quoted (PlumbSlice text, char separator)
{
  gsize length;

  if (!plumb_slice_skip (&text, "\""))
    return 0;

  length = plumb_slice_before (text, '"').length + 1;
  return length == text.length || (length < text.length && text.data[length] == separator)
             ? length + 1
             : 0;
}

static guint
split_at (PlumbSlice line, char separator, PlumbSlice cells[MAX_CELLS])
{
  guint n_cells = 0;

  for (gboolean has_more = TRUE; has_more && n_cells < MAX_CELLS;)
    {
      gsize quoted = measure_quoted (line, separator);
      gsize length = quoted > 0 ? quoted : plumb_slice_before (line, separator).length;

      cells[n_cells++] =
          quoted > 0 ? (PlumbSlice){ line.data + 1, quoted - 2 } : plumb_slice_head (line, length);
      has_more = length < line.length;
      plumb_slice_advance (&line, length + 1);
    }

  return n_cells;
}

static guint
split_words (PlumbSlice line, PlumbSlice cells[MAX_CELLS])
{
  guint n_cells = 0;

  while (n_cells < MAX_CELLS && (cells[n_cells] = plumb_slice_cut_word (&line)).length > 0)
    n_cells++;

  return n_cells;
}

static const Title *
find_title (PlumbSlice cell)
{
  static const Title unknown = { "", ROLE_UNUSED };
  char name[16];
  gsize length = 0;

  for (gsize i = 0; i < cell.length && length < sizeof name - 1; i++)
    if (g_ascii_isalnum (cell.data[i]))
      name[length++] = g_ascii_tolower (cell.data[i]);
  name[length] = '\0';

  for (gsize i = 0; i < G_N_ELEMENTS (TITLES); i++)
    if (name[0] == TITLES[i].name[0] && g_str_equal (name, TITLES[i].name))
      return &TITLES[i];

  return &unknown;
}

/* Returns how many of the titles are known. */
static guint
read_titles (PlumbSacctLayout *self, PlumbSlice line, char separator)
{
  PlumbSlice cells[MAX_CELLS];
  guint n_cells = separator == ' ' ? split_words (line, cells) : split_at (line, separator, cells);
  guint n_known = 0;

  *self = (PlumbSacctLayout){ separator, MIN (n_cells, PLUMB_SACCT_MAX_COLUMNS) };
  for (guint i = 0; i < MIN (n_cells, PLUMB_SACCT_MAX_COLUMNS); i++)
    {
      const Title *title = find_title (cells[i]);

      self->roles[i] = title->role;
      self->n_telling += title->is_telling;
      n_known += *title->name != '\0';
    }

  return n_known;
}

gboolean
plumb_sacct_layout_has (const PlumbSacctLayout *self, PlumbSlurmColumn column)
{
  return memchr (self->roles, (int) column, self->n_columns) != NULL;
}

/* "sacct --delimiter" takes any character, which then follows the first title. */
static char
find_first_punctuation (PlumbSlice line)
{
  for (gsize i = 0; i < line.length; i++)
    if (g_ascii_ispunct (line.data[i]) && line.data[i] != '"')
      return line.data[i];

  return ' ';
}

gboolean
plumb_sacct_layout_is_complete (const PlumbSacctLayout *self)
{
  return plumb_sacct_layout_has (self, PLUMB_SLURM_STATE)
         && (plumb_sacct_layout_has (self, PLUMB_SLURM_ID)
             || plumb_sacct_layout_has (self, PLUMB_SLURM_RAW_ID));
}

/* With a separator that sacct does not use by itself, it may well be another kind of table. */
static gboolean
is_header (PlumbSacctLayout *self, PlumbSlice line, char separator)
{
  guint n_known = read_titles (self, line, separator);
  gboolean is_own = separator == '|' || (separator == ' ' && plumb_slice_contains (line, "  "));

  if (plumb_sacct_layout_is_complete (self))
    return is_own || self->n_telling > 0;
  if (!plumb_slice_contains (line, "State") && !plumb_slice_contains (line, "JobID"))
    return FALSE;

  return is_own ? self->n_telling > 0 && 2 * n_known > self->n_columns && n_known > 1
                : self->n_telling > 1 && 4 * n_known > 3 * self->n_columns;
}

gboolean
plumb_sacct_layout_parse_header (PlumbSacctLayout *self, PlumbSlice line)
{
  const char separators[] = { '|', ',', ';', '\t', find_first_punctuation (line) };

  if (!plumb_slice_has_letter (line))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (separators); i++)
    if (is_header (self, line, separators[i]))
      return TRUE;

  return FALSE;
}

gboolean
plumb_sacct_layout_parse_ruler (PlumbSacctLayout *self, PlumbSlice line)
{
  PlumbSlice cells[MAX_CELLS];

  if (!plumb_slice_starts_with (line, "-"))
    return FALSE;
  if (split_words (line, cells) != self->n_columns)
    return FALSE;

  for (guint i = 0; i < self->n_columns; i++)
    self->widths[i] = (guint16) MIN (cells[i].length, G_MAXUINT16);
  return TRUE;
}

static gboolean
is_time (PlumbSlice cell)
{
  gint64 n[6];

  return plumb_slice_is (cell, "Unknown") || plumb_slice_is (cell, "None")
         || plumb_slice_scan (&cell, "#-#-#T#:#:#", n);
}

static gboolean
is_exit_code (PlumbSlice cell)
{
  gint64 n[2];

  return plumb_slice_scan (&cell, "#:#", n) && cell.length == 0;
}

static gboolean
is_numeric (PlumbSlice cell)
{
  return cell.length > 0 && g_ascii_isdigit (cell.data[0]);
}

static gboolean
fits (guint8 role, PlumbSlice cell, const PlumbInterner *names)
{
  guint32 id;

  switch (role)
    {
    case PLUMB_SLURM_STATE:
      return plumb_slurm_is_state (cell);
    case PLUMB_SLURM_SUBMIT:
    case PLUMB_SLURM_START:
    case PLUMB_SLURM_END:
      return is_time (cell);
    case PLUMB_SLURM_EXIT_CODE:
      return is_exit_code (cell);
    case PLUMB_SLURM_ID:
    case PLUMB_SLURM_RAW_ID:
    case PLUMB_SLURM_NODES:
    case PLUMB_SLURM_CPUS:
    case PLUMB_SLURM_REQUESTED_CPUS:
      return is_numeric (cell) && !is_time (cell) && !is_exit_code (cell);
    case PLUMB_SLURM_TRES:
    case PLUMB_SLURM_REQUESTED_TRES:
      return plumb_slice_contains (cell, "cpu=");
    default:
      return role < ROLE_TEXT && names != NULL && cell.length > 0
             && plumb_interner_find (names, cell.data, cell.length, &id);
    }
}

/* The columns between two texts lie some cells further right than their titles. Each such run gets
 * the shift at which most of its cells fit, and the last one rather all that are left. */
static void
remove_extra_cells (const PlumbSacctLayout *self,
                    PlumbSlice *cells,
                    guint n_extra,
                    const PlumbInterner *names)
{
  guint shift = 0;

  for (guint first = 0, end; first < self->n_columns; first = end + 1)
    {
      guint best_score = 0;

      for (end = first; end < self->n_columns && self->roles[end] != ROLE_TEXT;)
        end++;

      for (guint candidate = shift; first > 0 && candidate <= n_extra; candidate++)
        {
          guint score = 0;

          for (guint i = first; i < end; i++)
            score += fits (self->roles[i], cells[i + candidate], names);
          if (score > best_score || (score == best_score && end == self->n_columns))
            {
              best_score = score;
              shift = candidate;
            }
        }

      for (guint i = first; i < end; i++)
        cells[i] = cells[i + shift];
    }
}

static guint
split_by_widths (const PlumbSacctLayout *self, PlumbSlice line, PlumbSlice cells[MAX_CELLS])
{
  for (guint i = 0; i < self->n_columns; i++)
    {
      cells[i] = plumb_slice_head (line, self->widths[i]);
      plumb_slice_advance (&line, self->widths[i] + 1);
    }

  return self->n_columns;
}

gboolean
plumb_sacct_layout_split (const PlumbSacctLayout *self,
                          PlumbSlice line,
                          const PlumbInterner *names,
                          PlumbSlurmRow *row)
{
  PlumbSlice cells[MAX_CELLS];
  guint n_cells = self->separator != ' ' ? split_at (line, self->separator, cells)
                  : self->widths[0] > 0  ? split_by_widths (self, line, cells)
                                         : 0;

  if (n_cells > self->n_columns)
    remove_extra_cells (self, cells, n_cells - self->n_columns, names);

  *row = (PlumbSlurmRow){ 0 };
  for (guint i = 0; i < MIN (n_cells, self->n_columns); i++)
    if (self->roles[i] < ROLE_TEXT && row->cells[self->roles[i]].length == 0)
      row->cells[self->roles[i]] = clean_cell (cells[i]);

  return n_cells <= self->n_columns;
}

static gboolean
guess_usual_layout (PlumbSacctLayout *self, PlumbSlice line)
{
  for (gsize i = 0; i < G_N_ELEMENTS (USUAL_HEADERS); i++)
    {
      PlumbSlice header = plumb_slice_of (USUAL_HEADERS[i]);
      PlumbSlurmRow row;

      read_titles (self, header, find_first_punctuation (header));
      if (self->separator == ' ')
        plumb_sacct_layout_parse_ruler (self, plumb_slice_of (DEFAULT_RULER));

      plumb_sacct_layout_split (self, line, NULL, &row);
      if (is_numeric (row.cells[PLUMB_SLURM_ID])
          && plumb_slurm_is_state (row.cells[PLUMB_SLURM_STATE])
          && is_exit_code (row.cells[PLUMB_SLURM_EXIT_CODE])
          && !plumb_slice_contains (row.cells[PLUMB_SLURM_PARTITION], ":"))
        return TRUE;
    }

  return FALSE;
}

/* Of other columns, only the id, the state and the times in their usual order can be recognised. */
gboolean
plumb_sacct_layout_guess (PlumbSacctLayout *self, PlumbSlice line)
{
  static const guint8 times[][3] = { { PLUMB_SLURM_END },
                                     { PLUMB_SLURM_START, PLUMB_SLURM_END },
                                     { PLUMB_SLURM_SUBMIT, PLUMB_SLURM_START, PLUMB_SLURM_END } };
  guint time_columns[PLUMB_SACCT_MAX_COLUMNS], n_times = 0, state_column = 0, n_cells;
  PlumbSlice cells[MAX_CELLS];

  if (!is_numeric (plumb_slice_trim (line)) || !plumb_slice_has_letter (line))
    return FALSE;
  if (guess_usual_layout (self, line))
    return TRUE;

  n_cells = split_at (line, '|', cells);
  *self = (PlumbSacctLayout){ '|', MIN (n_cells, PLUMB_SACCT_MAX_COLUMNS) };
  for (guint i = 1; i < self->n_columns; i++)
    {
      self->roles[i] = ROLE_TEXT;
      if (plumb_slurm_is_state (cells[i]))
        state_column = i;
      else if (is_time (cells[i]))
        time_columns[n_times++] = i;
    }

  for (guint i = 0; n_times <= G_N_ELEMENTS (times) && i < n_times; i++)
    self->roles[time_columns[i]] = times[n_times - 1][i];
  self->roles[state_column] = PLUMB_SLURM_STATE;
  self->roles[0] = PLUMB_SLURM_ID;

  return state_column > 0 && !is_time (cells[0]);
}
