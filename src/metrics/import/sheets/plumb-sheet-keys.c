/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the columns that may be labels, from their headings and the first rows.
 *
 * Text is a candidate. A whole number is one if its heading says so, or if the rows come in rounds,
 * one for each processor or GPU, and it repeats with them and is needed to tell their rows apart.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/import/sheets/plumb-heading.h"
#include "metrics/import/sheets/plumb-sheet-private.h"

/* In a table wider than this, only the leading columns are suspected of being labels. */
#define MAX_LABELLED_COLUMNS 256
#define LEADING_COLUMNS 16

/* A tool that stamps each row as it writes it takes a moment over a round. The pause after that is
 * at least this many times as long as any within. */
#define MIN_PAUSE 3
#define N_CHECKED_ROUNDS 4

/* Working hours come in rounds too. Without a label to go by, it takes rows this close together. */
#define MAX_MOMENT_SECONDS 0.5
#define MIN_UNLABELLED_ROUNDS 3

static double
find_longest_step_in_round (const double *times, guint n_rows, guint size)
{
  double longest = 0;

  for (guint row = 1; row < n_rows; row++)
    if (row % size != 0)
      longest = fmax (longest, fabs (times[row] - times[row - 1]));

  return longest;
}

static gboolean
comes_in_rounds (const double *times, guint n_rows, guint size)
{
  const double longest = find_longest_step_in_round (times, n_rows, size);

  for (guint row = size; row < n_rows; row += size)
    if (!(fabs (times[row] - times[row - 1]) > MIN_PAUSE * longest))
      return FALSE;

  return TRUE;
}

static double *
read_first_times (const PlumbSheet *self)
{
  double *times = g_new (double, self->first_rows->len);

  for (guint row = 0; row < self->first_rows->len; row++)
    {
      g_autofree char *text = plumb_sheet_dup_time_text (self, row);
      gboolean is_wall;

      if (!plumb_time_parse_wall (&self->reading->options->time, text, -1, &times[row], &is_wall))
        times[row] = NAN;
    }

  return times;
}

/* The number of rows that are written at each time, or nearly so. */
static guint
measure_round (const double *times, guint n_rows)
{
  guint n_equal = 1;

  while (n_equal < n_rows && times[n_equal] == times[0])
    n_equal++;

  for (guint size = MAX (n_equal, 2); 2 * size <= n_rows; size++)
    if (comes_in_rounds (times, MIN (n_rows, N_CHECKED_ROUNDS * size), size))
      return size;

  return n_equal;
}

static gboolean
are_equal (const PlumbSheet *self, guint row, guint other_row, guint column)
{
  return g_str_equal (plumb_sheet_get_cell (self, row, column),
                      plumb_sheet_get_cell (self, other_row, column));
}

static gboolean
has_period (const PlumbSheet *self, guint column, guint period)
{
  for (guint row = period; row < self->first_rows->len; row++)
    if (!are_equal (self, row, row - period, column))
      return FALSE;

  return self->first_rows->len >= 2 * period;
}

/* Whether @column differs in two rows of a round that the steady labels do not tell apart. */
static gboolean
tells_rows_apart (const PlumbSheet *self, guint column, guint round_size)
{
  g_autoptr (GArray) steady = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->labels->len; i++)
    if (has_period (self, plumb_sheet_get_label (self, i), round_size))
      g_array_append_val (steady, g_array_index (self->labels, guint, i));

  for (guint row = 1; row < round_size; row++)
    for (guint other = 0; other < row; other++)
      {
        gboolean is_needed = !are_equal (self, row, other, column);

        for (guint i = 0; is_needed && i < steady->len; i++)
          is_needed = are_equal (self, row, other, g_array_index (steady, guint, i));
        if (is_needed)
          return TRUE;
      }

  return FALSE;
}

static void
add_label (PlumbSheet *self, guint column)
{
  guint place = 0;

  if (self->roles[column] != PLUMB_COLUMN_VALUE)
    return;

  while (place < self->labels->len && plumb_sheet_get_label (self, place) < column)
    place++;

  self->roles[column] = PLUMB_COLUMN_LABEL;
  g_array_insert_val (self->labels, place, column);
}

static gboolean
is_named (PlumbHeading heading)
{
  return heading == PLUMB_HEADING_LABEL || heading == PLUMB_HEADING_NAME;
}

static guint
count_suspects (const PlumbSheet *self)
{
  return self->n_columns > MAX_LABELLED_COLUMNS ? LEADING_COLUMNS : self->n_columns;
}

static gboolean
counts_from_zero (const PlumbSheet *self, guint column)
{
  return self->first_rows->len > 1 && g_str_equal (plumb_sheet_get_cell (self, 0, column), "0")
         && g_str_equal (plumb_sheet_get_cell (self, 1, column), "1");
}

static gboolean
is_numeric_label (const PlumbSheet *self, guint column, guint round_size)
{
  gboolean is_index = plumb_heading_classify (self->headings[column]) == PLUMB_HEADING_INDEX;

  /* Series may also follow one another. Only the whole table will show whether they do. */
  if (round_size == 1)
    return is_index && has_period (self, column, 1)
           && strcasestr (self->headings[column], "index") != NULL;

  return has_period (self, column, round_size)
         && ((is_index && counts_from_zero (self, column))
             || tells_rows_apart (self, column, round_size));
}

/* What is left of "used / limit" when a script splits a line at its blanks. */
static gboolean
is_punctuation (const PlumbSheet *self, guint column)
{
  return g_str_equal (self->headings[column], "/")
         && g_str_equal (plumb_sheet_get_cell (self, 0, column), "/");
}

static void
find_labels (PlumbSheet *self)
{
  g_autoptr (GArray) wholes = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree double *times = read_first_times (self);
  const guint round_size = measure_round (times, self->first_rows->len);

  for (guint i = 0; i < count_suspects (self); i++)
    {
      PlumbHeading heading = plumb_heading_classify (self->headings[i]);
      PlumbCellCounts counts = plumb_sheet_count_cells (self, i);

      if (is_punctuation (self, i))
        self->roles[i] = PLUMB_COLUMN_IGNORED;
      if (self->roles[i] != PLUMB_COLUMN_VALUE || heading == PLUMB_HEADING_VALUE
          || plumb_is_most (counts.n_dates, &counts)
          || (self->n_columns > MAX_LABELLED_COLUMNS && !is_named (heading) && round_size == 1))
        continue;

      if (plumb_is_most (counts.n_filled - counts.n_numbers, &counts)
          || (is_named (heading) && counts.n_numbers < counts.n_filled))
        add_label (self, i);
      else if (counts.n_whole == counts.n_filled && is_named (heading))
        {
          add_label (self, i);
          self->has_numeric_label = TRUE;
        }
      else if (counts.n_whole == counts.n_filled)
        g_array_append_val (wholes, i);
    }

  /* A steady metric, such as each GPU's memory, tells the rows apart as well as their index. */
  for (guint i = 0, n_likely = 0; i < wholes->len; i++)
    {
      guint column = g_array_index (wholes, guint, i);

      if (counts_from_zero (self, column)
          || plumb_heading_classify (self->headings[column]) == PLUMB_HEADING_INDEX)
        {
          g_array_remove_index (wholes, i);
          g_array_insert_val (wholes, n_likely++, column);
        }
    }

  for (guint i = 0; i < wholes->len; i++)
    if (is_numeric_label (self, g_array_index (wholes, guint, i), round_size))
      {
        add_label (self, g_array_index (wholes, guint, i));
        self->has_numeric_label = TRUE;
      }
}

/* Without times, only a heading and a strict cycle together show that the rows come in rounds. */
static void
find_untimed_labels (PlumbSheet *self)
{
  for (guint i = 0; i < count_suspects (self); i++)
    {
      PlumbHeading heading = plumb_heading_classify (self->headings[i]);
      guint period = 1;

      if (!is_named (heading) && (heading != PLUMB_HEADING_INDEX || !counts_from_zero (self, i)))
        continue;

      while (2 * period <= self->first_rows->len && !has_period (self, i, period))
        period++;
      if (period > 1 && 2 * period <= self->first_rows->len)
        add_label (self, i);
    }
}

/* Whether a column has another name in each row, and comes back to the first. */
static gboolean
takes_turns (const PlumbSheet *self, guint column)
{
  guint n_rounds = 1;
  PlumbCellCounts counts;

  if (!g_ascii_isalpha (*plumb_sheet_get_cell (self, 0, column)))
    return FALSE;

  for (guint row = 1; row < self->first_rows->len; row++)
    {
      if (are_equal (self, row, row - 1, column))
        return FALSE;
      n_rounds += are_equal (self, row, 0, column);
    }

  counts = plumb_sheet_count_cells (self, column);

  return n_rounds >= MIN_UNLABELLED_ROUNDS && counts.n_filled > 0 && counts.n_numbers == 0;
}

gboolean
plumb_sheet_check_unlabelled (const PlumbSheet *self, GError **error)
{
  const guint n_rows = self->first_rows->len;
  g_autofree double *times = NULL;
  double moment_seconds;
  guint size;

  if (self->reading->options->labels != NULL || self->count_column != PLUMB_SHEET_NONE)
    return TRUE;

  for (guint i = 0; self->time_column == PLUMB_SHEET_NONE && i < count_suspects (self); i++)
    if (takes_turns (self, i))
      return plumb_reading_ask (
          self->reading, PLUMB_IMPORT_OPTION_LABELS, error,
          _ ("The rows take turns in “%s”, as those of several series do. Name the columns that "
             "tell series apart, or say that there are none"),
          self->names[i]);
  if (self->time_column == PLUMB_SHEET_NONE)
    return TRUE;

  times = read_first_times (self);
  size = measure_round (times, n_rows);
  moment_seconds = find_longest_step_in_round (times, n_rows, size);

  return moment_seconds == 0 || moment_seconds > MAX_MOMENT_SECONDS
         || n_rows < MIN_UNLABELLED_ROUNDS * size || !comes_in_rounds (times, n_rows, size)
         || plumb_reading_ask (
             self->reading, PLUMB_IMPORT_OPTION_LABELS, error,
             _ ("The rows come in rounds of %u, as those of several devices do, but nothing tells "
                "them apart. Record a column that does, such as nvidia-smi’s “index”, or say that "
                "there are no labels"),
             size);
}

gboolean
plumb_sheet_find_label_columns (PlumbSheet *self, GError **error)
{
  const char *const *chosen = (const char *const *) self->reading->options->labels;
  const char *const *names = chosen != NULL ? chosen : self->dialect->labels;

  if (self->count_column != PLUMB_SHEET_NONE)
    return TRUE;

  if (names == NULL && self->time_column == PLUMB_SHEET_NONE)
    find_untimed_labels (self);
  else if (names == NULL)
    find_labels (self);

  for (; names != NULL && *names != NULL; names++)
    {
      guint column = plumb_sheet_find_column (self, *names);

      if (column != PLUMB_SHEET_NONE)
        add_label (self, column);
      else if (self->dialect->builder == NULL)
        return plumb_reading_ask (self->reading, PLUMB_IMPORT_OPTION_LABELS, error,
                                  _ ("There is no column “%s” to tell series apart"), *names);
    }

  /* Whatever the user leaves out of a format's own labels is still no metric. */
  for (names = self->dialect->labels; names != NULL && *names != NULL; names++)
    if (plumb_sheet_find_column (self, *names) != PLUMB_SHEET_NONE
        && self->roles[plumb_sheet_find_column (self, *names)] == PLUMB_COLUMN_VALUE)
      self->roles[plumb_sheet_find_column (self, *names)] = PLUMB_COLUMN_IGNORED;

  return TRUE;
}
