/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-expectations.h"

/* How unusual the latest rows are. */
typedef struct _PlumbScore PlumbScore;

/* What some metrics add to the score of a row. */
typedef struct
{
  double squares, excess_squares;
  double n_known;   /* That could be judged. */
  double n_present; /* Of the expected ones. */
} PlumbScoreSums;

/* @watch must outlive it. */
PlumbScore *plumb_score_new (const PlumbWatch *watch);
void plumb_score_free (PlumbScore *self);

/* @deviations has a value, or NaN, for each check. Shards may run on different threads. */
PlumbScoreSums plumb_score_measure (PlumbScore *self,
                                    const PlumbShard *shard,
                                    const double *deviations);

/* Takes the next row's sums over all shards. Returns NaN if no check was made. */
double plumb_score_step (PlumbScore *self, const PlumbScoreSums *sums, guint n_vanished);
