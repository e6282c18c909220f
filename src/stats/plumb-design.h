/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_MAX_DESIGN_COLUMNS 9

/* A series, standardised as (value − mean) / deviation. Neither need be exact. */
typedef struct
{
  const double *values;
  double mean, deviation;
} PlumbDesignColumn;

/* The design matrix of a regression, with the response as its last column. A row is complete if
 * no column has a gap in it. */
typedef struct
{
  guint n_columns;
  PlumbDesignColumn columns[PLUMB_MAX_DESIGN_COLUMNS];
  gsize n_rows;
  gboolean has_gaps; /* FALSE promises that there are none, which saves looking for them. */
} PlumbDesign;

/* Cuts the complete rows evenly into @n_blocks, so that series that exist for only part of the time
 * still fill every block. Writes where each starts, and then where the last ends, to @starts. */
void plumb_design_cut (const PlumbDesign *self, guint n_blocks, gsize *starts);

/* Writes the square matrix of the sums of products of the constant 1 and the standardised columns,
 * over the complete rows from @first_row to before @end_row. Takes O(rows × columns²) time. */
void plumb_design_sum_products (const PlumbDesign *self,
                                gsize first_row,
                                gsize end_row,
                                double *products);
