/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The least-squares fit of a relation. Whether it is an invariant is for search/ to say. */

#pragma once

#include "metrics/relations/plumb-moments.h"
#include "stats/plumb-least-squares.h"

#define PLUMB_NO_FOLD PLUMB_N_FOLDS

/* A fit needs this many more rows than it has weights. */
#define PLUMB_MIN_SPARE_ROWS 6

typedef struct
{
  double swept[PLUMB_MAX_VARIABLES * PLUMB_MAX_VARIABLES];
  double n_rows;
  double variation; /* Of the response about its mean. */
  double error;     /* The residual sum of squares. */
} PlumbRelationFit;

/* Fits on all blocks but @left_out, which may be PLUMB_NO_FOLD. @n is the number of variables.
 * Inlined, so that the compiler unrolls it for pairs, of which there can be many millions. */
G_ALWAYS_INLINE static inline gboolean
plumb_relation_fit_without (const PlumbMoments *moments,
                            gsize n,
                            guint left_out,
                            PlumbRelationFit *fit)
{
  double products[PLUMB_MAX_VARIABLES * PLUMB_MAX_VARIABLES];

  memset (products, 0, n * n * sizeof (double));
  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    for (gsize i = 0; block != left_out && i < n * n; i++)
      products[i] += moments->blocks[block][i];

  fit->n_rows = products[0];
  if (fit->n_rows < n - 1 + PLUMB_MIN_SPARE_ROWS
      || !plumb_least_squares_fit (products, n, fit->swept, &fit->variation))
    return FALSE;

  fit->error = plumb_sweep_get_error (fit->swept, n);

  return fit->variation > PLUMB_MIN_OWN_SHARE * products[n * n - 1];
}

/* Gives @relation the weights of @fit, in the metrics' own units, and its fitness. */
void plumb_relation_fit_apply (const PlumbTable *table,
                               const PlumbRelationFit *fit,
                               PlumbRelationDraft *relation);

/* Fits @relation however badly it holds. Fails if its members have too few rows in common, or an
 * input adds nothing to the others. */
gboolean plumb_relation_draft_fit (const PlumbTable *table, PlumbRelationDraft *relation);
