/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-csv.h"
#include "metrics/import/load-tests/plumb-load-test.h"

#define PLUMB_REQUEST_TABLE_MAX_COLUMNS 16

/* Separated values with a row for each request, whose columns are known by their headings. */
typedef struct
{
  PlumbReading *reading;
  PlumbLoadTest *test;
  const PlumbCsvRecord *record;
  double seconds; /* The row's time. */
  guint places[PLUMB_REQUEST_TABLE_MAX_COLUMNS];
} PlumbRequestTable;

typedef struct
{
  const char *const *headings; /* The time, then @n_numbers of numbers, then any others. */
  guint n_numbers;
  const char *const *unheaded; /* The columns of a file without a header, or NULL. */

  /* Returns FALSE if the row cannot be read. */
  gboolean (*read_row) (const PlumbRequestTable *table, gpointer user_data);
} PlumbRequestFormat;

/* Reads all rows into @test. A header may recur, also with other columns. */
gboolean plumb_request_table_read (PlumbReading *reading,
                                   const PlumbRequestFormat *format,
                                   PlumbLoadTest *test,
                                   gpointer user_data,
                                   GError **error);

/* The cell under the format's heading number @column. It is empty if the file has no such column.
 */
static inline const char *
plumb_request_table_get (const PlumbRequestTable *self, guint column)
{
  return plumb_csv_record_get (self->record, self->places[column])->text;
}

/* NaN unless the cell is a number, and not negative. */
double plumb_request_table_get_number (const PlumbRequestTable *self, guint column);
