/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-score.h"
#include "metrics/faults/scoring/plumb-scorer.h"

/* All the work on a row that does not depend on incidents, done a batch ahead and on all cores. */
typedef struct _PlumbBatchScorer PlumbBatchScorer;

/* Returns whether it wants to see @check in the next row, however quiet it is then. */
typedef gboolean (*PlumbCheckFunc) (guint check, gpointer user_data);

/* @watch must outlive it. */
PlumbBatchScorer *plumb_batch_scorer_new (const PlumbWatch *watch);
void plumb_batch_scorer_free (PlumbBatchScorer *self);

/* Goes on to @row. The rows from there to @end_row must be the next that are asked for. Until then,
 * the caller may change its deviations. */
const PlumbCheckedRow *plumb_batch_scorer_advance (PlumbBatchScorer *self,
                                                   const PlumbRows *rows,
                                                   guint row,
                                                   guint end_row);

/* Calls @func, in their order, for the checks that are beyond their limits or were asked for. */
void plumb_batch_scorer_visit_exceeding (PlumbBatchScorer *self,
                                         PlumbCheckFunc func,
                                         gpointer user_data);

/* The row's score; to be asked once for each. */
double plumb_batch_scorer_score (PlumbBatchScorer *self, guint n_vanished);

/* The share of the expected metrics that the row has. */
double plumb_batch_scorer_get_checked_share (const PlumbBatchScorer *self);

/* As plumb_scorer_measure_jumps(). */
double *plumb_batch_scorer_measure_jumps (const PlumbBatchScorer *self);

/* Each check's mean deviation of late, before this row. The caller may change it. */
double *plumb_batch_scorer_get_standing (PlumbBatchScorer *self);
