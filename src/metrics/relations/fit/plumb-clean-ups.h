/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* A sudden and lasting fall, as when old files are deleted. */
typedef struct
{
  guint first_row, end_row; /* The last row before it, and the first after. */
  double top;               /* The value that it fell from. */
  double size;
} PlumbCleanUp;

/* The PlumbCleanUp in @values, which has one for each of the table's rows. */
GArray *plumb_clean_ups_find (const PlumbTable *table, const double *values);

/* @values as they would have been with all @clean_ups done before the first row. */
double *plumb_clean_ups_undo (const GArray *clean_ups, const double *values, guint n_rows);
