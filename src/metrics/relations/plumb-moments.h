/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation-private.h"

/* Relations are validated on this many consecutive blocks of rows. */
#define PLUMB_N_FOLDS 5

/* The constant 1, the inputs and the response, in that order. */
#define PLUMB_MAX_VARIABLES (PLUMB_MAX_INPUTS + 2)

/* All that least squares needs to know about the members of a relation: for each block of the rows
 * on which none has a gap, the sums of products of the standardised variables. */
typedef struct
{
  guint n_variables;
  double blocks[PLUMB_N_FOLDS][PLUMB_MAX_VARIABLES * PLUMB_MAX_VARIABLES]; /* n × n each */
} PlumbMoments;

/* Only the members and lags of @relation count. O(rows × variables²). */
void plumb_moments_measure (PlumbMoments *self,
                            const PlumbTable *table,
                            const PlumbRelationDraft *relation);

/* Removes an input from both. */
void plumb_moments_drop_input (PlumbMoments *self, PlumbRelationDraft *relation, guint input);
