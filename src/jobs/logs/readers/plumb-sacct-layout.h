/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-interner.h"
#include "jobs/logs/readers/plumb-log-slurm.h"

#define PLUMB_SACCT_MAX_COLUMNS 160

/* Which columns a table from sacct has, and how they are set apart. */
typedef struct
{
  char separator; /* A blank for columns of fixed widths. */
  guint n_columns;
  guint n_telling; /* How many of the titles only Slurm uses. */
  guint8 roles[PLUMB_SACCT_MAX_COLUMNS];
  guint16 widths[PLUMB_SACCT_MAX_COLUMNS];
} PlumbSacctLayout;

/* Whether @line has the titles of such a table, even if it lacks columns that are needed. */
gboolean plumb_sacct_layout_parse_header (PlumbSacctLayout *self, PlumbSlice line);

/* Takes the widths from the dashes below a header, if that is what @line has. */
gboolean plumb_sacct_layout_parse_ruler (PlumbSacctLayout *self, PlumbSlice line);

/* Whether @line is a row whose columns can be told without a header. */
gboolean plumb_sacct_layout_guess (PlumbSacctLayout *self, PlumbSlice line);

gboolean plumb_sacct_layout_has (const PlumbSacctLayout *self, PlumbSlurmColumn column);

/* Whether it has an id and a state. */
gboolean plumb_sacct_layout_is_complete (const PlumbSacctLayout *self);

/* Returns FALSE if the line has too many cells, because a text in it holds the separator. The cells
 * are then put where they fit best, for which @names, if given, has those of other rows. */
gboolean plumb_sacct_layout_split (const PlumbSacctLayout *self,
                                   PlumbSlice line,
                                   const PlumbInterner *names,
                                   PlumbSlurmRow *row);
