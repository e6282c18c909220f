/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-interner.h"
#include "base/plumb-parallel.h"
#include "metrics/import/sheets/plumb-sheet-private.h"

/* A run of whole lines, which one worker parses. */
typedef struct
{
  const char *start, *end;
  gsize first_row, n_rows;
  GArray *defective_rows;
  PlumbInterner *keys; /* The rows' raw labels, each with a NUL. */
  PlumbNumberSurvey survey;
  gboolean is_overrun; /* A quoted cell runs on into the next chunk. */
} PlumbChunk;

typedef struct
{
  const PlumbSheet *sheet;
  PlumbCells *cells;
  PlumbDecimalMark mark;
  guint *runs; /* By column: how many columns of values start with it. */
  GArray *chunks;
  double *tiles[PLUMB_MAX_THREADS];
} PlumbScan;

/* Two PlumbParallelFuncs over a PlumbScan's chunks. The first sets n_rows; the second needs the
 * cells allocated, and first_row set. */
void plumb_chunk_count (gsize index, guint worker, gpointer user_data);
void plumb_chunk_parse (gsize index, guint worker, gpointer user_data);
