/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-series-builder.h"

/* What a format knows of its tables. A member that is zero is found out from the text. */
typedef struct
{
  char separator;
  PlumbDecimalMark
      decimal_mark; /* These two are defaults, for a file that allows either reading. */
  PlumbDateOrder date_order;
  gboolean is_typed;         /* The text was made from a workbook's cells. */
  gboolean counts_from_1904; /* The workbook counts its days from 1904. */
  const char *const *labels;
  const char *const *ignored;  /* Columns that mean nothing. */
  const char *const *defaults; /* By column, what an empty label stands for. */

  /* For one of a file's several tables: its series go here, and it settles no columns. */
  PlumbSeriesBuilder *builder;
  gsize lines_before;
} PlumbDialect;

/* Reads a table of separated values: wide, with a column for each metric, or long, with columns
 * that say which series a row belongs to. */
gboolean plumb_sheet_read (PlumbReading *reading,
                           const char *text,
                           gsize length,
                           const PlumbDialect *dialect,
                           GError **error);
