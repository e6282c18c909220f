/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A table is read in steps, each in a file of its own:
 *
 *   head       finds the first rows
 *   header     names the columns
 *   pairs      splits cells that hold two values, and starts again
 *   columns    finds the column of times, and how to read them
 *   keys       finds the columns that may be labels
 *   scan       parses all rows in parallel, straight into columns
 *   rows       accounts for the rows that had no time, and converts the others' to UTC
 *   labels     decides which columns tell series apart, if any do
 *   spellings  joins the series whose labels are only spelt differently
 *   series     hands over the result
 */

#pragma once

#include "metrics/import/reading/plumb-timeline.h"
#include "metrics/import/sheets/plumb-sheet.h"

#define PLUMB_SHEET_NONE G_MAXUINT
#define PLUMB_SHEET_MAX_ROWS 200000000
#define PLUMB_SHEET_CHUNK_BYTES (8 << 20)

/* What a cell held besides a number. Any other mark is a place in the units. */
#define PLUMB_MARK_PLAIN 0
#define PLUMB_MARK_TEXT 255

typedef enum
{
  PLUMB_COLUMN_VALUE,
  PLUMB_COLUMN_TIME,
  PLUMB_COLUMN_CLOCK, /* The time of day, where the date is in another column. */
  PLUMB_COLUMN_LABEL,
  PLUMB_COLUMN_IGNORED,
} PlumbColumnRole;

typedef enum
{
  PLUMB_DEFECT_TIME,  /* The row has no time that can be read. */
  PLUMB_DEFECT_LONG,  /* It has more cells than there are columns. */
  PLUMB_DEFECT_SHORT, /* It has fewer. */
  PLUMB_DEFECT_QUOTE, /* It opens a quote that is never closed. */
} PlumbRowDefect;

typedef struct
{
  PlumbRowDefect defect;
  gboolean is_unended; /* The text ends in it. */
  gsize row;
  gsize offset;
} PlumbDefectiveRow;

/* The parsed body. There is a row for each line, and a slot for each column of values. */
typedef struct
{
  gsize n_rows;
  double *times; /* NaN for a row that is left out. */
  guint8 *is_wall;

  guint n_slots;
  guint *columns; /* By slot. */
  GBytes *storage;
  double *values; /* Slot after slot. */
  guint8 *marks;  /* Row after row. */
  int *is_marked; /* By slot. */
  const char *units[PLUMB_MARK_TEXT];

  guint32 *keys;     /* By row: a place in the tuples. NULL if there are no labels. */
  GPtrArray *tuples; /* For each, a GStrv of its labels. There is at least one. */

  GArray *defective_rows;
  PlumbNumberSurvey survey;
  gboolean is_overrun; /* A quoted cell ran on past a chunk, so these are void. */
} PlumbCells;

typedef struct
{
  PlumbReading *reading;
  const PlumbDialect *dialect;
  const char *text;
  gsize length;
  char separator;

  gboolean has_header;
  guint n_columns;
  GStrv headings; /* As written; some may be empty or the same. */
  GStrv names;    /* Unique. */
  GStrv units;    /* From a row of units; NULL if there is none. */
  gsize body_offset;
  gsize body_line;
  GPtrArray *first_rows; /* Each an array of n_columns cells. */
  GArray *records;       /* What those point into. */

  PlumbColumnRole *roles;
  guint time_column;
  guint clock_column;
  guint count_column; /* Headed as a time, but only a count from some start. */
  GArray *labels;     /* The columns with that role, from left to right. */
  gboolean has_numeric_label;
  gboolean lacks_seconds;

  PlumbCells *cells;
  PlumbTimeline *timeline;
} PlumbSheet;

/* How many of a column's first cells hold what. */
typedef struct
{
  guint n_filled;
  guint n_numbers;
  guint n_whole;
  guint n_epochs;
  guint n_days;        /* Of those, the ones in a spreadsheet's day numbers. */
  guint n_dates;       /* Times that are spelt out. */
  double step;         /* The last difference between two numbers; 0 if they never differ. */
  gboolean is_steady;  /* The numbers rise or fall, always by the same amount or not at all. */
  gboolean is_ordered; /* Nearly all of their steps go one way. */
} PlumbCellCounts;

static inline gboolean
plumb_is_most (guint count, const PlumbCellCounts *counts)
{
  return 2 * count > counts->n_filled;
}

gboolean plumb_sheet_find_head (PlumbSheet *self, GError **error);
gboolean plumb_sheet_is_sideways (const PlumbSheet *self);
gboolean plumb_sheet_read_sideways (const PlumbSheet *self, GError **error);
gboolean plumb_sheet_has_pairs (const PlumbSheet *self);
gboolean plumb_sheet_read_pairs (const PlumbSheet *self, GError **error);
gboolean plumb_sheet_assign_roles (PlumbSheet *self, GError **error);
gboolean plumb_sheet_find_label_columns (PlumbSheet *self, GError **error);

/* For a table that seems to have no labels: fails if its rows belong to several series after all.
 */
gboolean plumb_sheet_check_unlabelled (const PlumbSheet *self, GError **error);

PlumbCells *plumb_sheet_scan (const PlumbSheet *self, PlumbDecimalMark mark, GError **error);
void plumb_cells_free (PlumbCells *self);
gboolean plumb_sheet_settle_rows (PlumbSheet *self, GError **error);

/* For each of the labels, whether it tells series apart. NULL for a wide table. */
gboolean *plumb_sheet_choose_labels (const PlumbSheet *self);

/* Numbers the tuples so that those equal in the chosen labels share a number. @append, unless NULL,
 * writes the form of a label that is compared. Once cancelled, it puts the rest into one group. */
guint32 *plumb_sheet_group_tuples (const PlumbSheet *self,
                                   const gboolean *is_chosen,
                                   void (*append) (GString *key, const char *label),
                                   guint *n_groups);

void plumb_sheet_unify_spellings (const PlumbSheet *self, const gboolean *is_chosen);
gboolean plumb_sheet_add_wide (PlumbSheet *self, GError **error);
gboolean plumb_sheet_add_long (PlumbSheet *self, const gboolean *is_chosen, GError **error);

PlumbCellCounts plumb_sheet_count_cells (const PlumbSheet *self, guint column);

/* By its name, or else its heading. PLUMB_SHEET_NONE if there is none. */
guint plumb_sheet_find_column (const PlumbSheet *self, const char *name);

/* The text of the time of one of the first rows. */
char *plumb_sheet_dup_time_text (const PlumbSheet *self, guint row);

/* Says that the text between two offsets has been read. */
void plumb_sheet_release (const PlumbSheet *self, gsize start, gsize end);

/* The text of a row's time, from one cell or two. */
char *plumb_sheet_join_time (const PlumbSheet *self,
                             const char *date,
                             gsize date_length,
                             const char *clock,
                             gsize clock_length);

static inline const char *
plumb_sheet_get_cell (const PlumbSheet *self, guint row, guint column)
{
  return ((const char **) self->first_rows->pdata[row])[column];
}

static inline guint
plumb_sheet_get_label (const PlumbSheet *self, guint index)
{
  return g_array_index (self->labels, guint, index);
}

static inline double *
plumb_cells_get_values (const PlumbCells *self, guint slot)
{
  return self->values + slot * self->n_rows;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCells, plumb_cells_free)
