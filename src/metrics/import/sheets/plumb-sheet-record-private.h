/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/sheets/plumb-sheet-private.h"

#define PLUMB_JUDGED_COLUMNS 32

typedef enum
{
  PLUMB_SHAPE_EMPTY,
  PLUMB_SHAPE_NUMBER,
  PLUMB_SHAPE_TIME,
  PLUMB_SHAPE_TEXT,
  PLUMB_N_SHAPES,
} PlumbShape;

/* One of a table's first lines, before it is known which of them are rows. */
typedef struct
{
  const char **cells; /* In one allocation. */
  guint n_cells;
  guint n_filled;
  guint extent; /* Up to the last that is filled. */
  gsize line, offset;
  PlumbShape shapes[PLUMB_JUDGED_COLUMNS];
} PlumbRecord;

/* Names the sheet's columns from the records before @first_row. The rows have @width cells. */
void plumb_sheet_read_header (PlumbSheet *self,
                              const PlumbRecord *records,
                              guint first_row,
                              guint n_records,
                              guint width);

static inline gboolean
plumb_record_is_comment (const PlumbRecord *record)
{
  return record->cells[0][0] == '#' && record->shapes[0] == PLUMB_SHAPE_TEXT;
}

static inline gboolean
plumb_record_has_data (const PlumbRecord *record)
{
  for (guint i = 0; i < PLUMB_JUDGED_COLUMNS; i++)
    if (record->shapes[i] == PLUMB_SHAPE_NUMBER || record->shapes[i] == PLUMB_SHAPE_TIME)
      return !plumb_record_is_comment (record);

  return FALSE;
}

static inline const char *
plumb_record_get_cell (const PlumbRecord *record, guint column)
{
  return record != NULL && column < record->n_cells ? record->cells[column] : "";
}
