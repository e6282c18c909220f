/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-expectations.h"

/* Rows are checked this many at a time, so that what a shard needs is fetched once for all. */
#define PLUMB_BATCH_ROWS 16

/* Data to check. */
typedef struct
{
  const double *const *columns; /* From plumb_watch_find_columns(). */
  double start_seconds, step_seconds;
} PlumbRows;

/* The outcome of a row. Deviations are NaN for a check that could not be made. */
typedef struct
{
  const double *values; /* For each metric. */
  double *deviations;   /* For each check; positive where the value is above the expected one. */
  double seconds;
} PlumbCheckedRow;

/* Holds rows against a watch, one after another, using nothing but the rows so far. */
typedef struct _PlumbScorer PlumbScorer;

/* Makes every check if @only_check is PLUMB_NO_CHECK, and otherwise has one shard and takes
 * batches of one row. @watch must outlive the scorer. */
PlumbScorer *plumb_scorer_new (const PlumbWatch *watch, guint only_check);
void plumb_scorer_free (PlumbScorer *self);

const PlumbShard *plumb_scorer_get_shards (const PlumbScorer *self, guint *n_shards);

/* Takes the next batch, of up to PLUMB_BATCH_ROWS. Each shard must then check each of its rows in
 * turn, which is when its part of their deviations changes. Shards may run on different threads. */
const PlumbCheckedRow *plumb_scorer_read (PlumbScorer *self,
                                          const PlumbRows *rows,
                                          guint first_row,
                                          guint n_rows);
void plumb_scorer_check (PlumbScorer *self, const PlumbShard *shard, guint index);

/* Of the row that was checked last. */
double plumb_scorer_get_expected (const PlumbScorer *self, guint check);
double plumb_scorer_get_scale (const PlumbScorer *self, guint check);

/* For each metric, its move in the window before a row of the batch, in the scale of its changes.
 */
double *plumb_scorer_measure_jumps (const PlumbScorer *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbScorer, plumb_scorer_free)
