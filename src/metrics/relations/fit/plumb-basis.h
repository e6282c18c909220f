/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/relations/plumb-members.h"

#define PLUMB_MAX_TERMS (PLUMB_MAX_WORKLOADS + 1)
#define PLUMB_MIN_FIT_ROWS 12
#define PLUMB_N_JACKKNIFE_BLOCKS 12

/* The given metrics, turned into the uncorrelated directions in which they really moved. Term 0 is
 * the constant, and term j the score on direction j − 1, with unit variance. */
typedef struct
{
  guint n_given;
  guint given[PLUMB_MAX_WORKLOADS];
  double mean[PLUMB_MAX_WORKLOADS];
  double mean_remainder[PLUMB_MAX_WORKLOADS]; /* What rounding took off the mean. */
  double deviation[PLUMB_MAX_WORKLOADS];

  /* Over the standardised metrics. The first n_terms − 1 directions are seen, the rest unseen. */
  double directions[PLUMB_MAX_WORKLOADS][PLUMB_MAX_WORKLOADS];
  double spread[PLUMB_MAX_WORKLOADS];
  guint n_terms;

  guint window_rows;
  guint n_rows;
  guint *rows;         /* The table's rows in which every given metric has a value. */
  guint *week_seconds; /* For each of those, on the wall clock. NULL where no task could recur. */
  double *terms;       /* n_terms columns of n_rows. */
  double *instruments; /* The same shape: what neighbouring rows say of the terms. */

  /* For each row, the given metrics as one load: their sum, if they are counts of like things. */
  double *overall;

  /* The row number, split into what the terms explain and what they leave of it. */
  double time_coefficients[PLUMB_MAX_TERMS];
  double *time_left;

  /* For each block of rows, n_terms × n_terms sums of products. */
  double *term_products;
  double *instrument_products;
} PlumbBasis;

/* @is_usable, if not NULL, says for each row whether to learn from it. */
PlumbBasis *plumb_basis_new (const PlumbTable *table,
                             const guint *given,
                             guint n_given,
                             const gboolean *is_usable,
                             const PlumbMonitor *monitor,
                             GError **error);

/* The same terms on the rows from index @first to before @end. They are no longer uncorrelated. */
PlumbBasis *plumb_basis_slice (const PlumbBasis *self, guint first, guint end);

/* The basis of one series that is no metric of @table, such as a function of one. It stands for
 * @metric, and has the @rows_of another basis. NULL if it has too few values, or never changes. */
PlumbBasis *plumb_basis_new_for_series (const PlumbTable *table,
                                        guint metric,
                                        GBytes *values,
                                        const PlumbBasis *rows_of);

void plumb_basis_free (PlumbBasis *self);

/* Whether the rows show enough of each term, apart from the others, to give it a coefficient. */
gboolean plumb_basis_is_determined (const PlumbBasis *self);

/* The index of the first of the basis's rows that is not before the table's @row. */
guint plumb_basis_find_row (const PlumbBasis *self, double row);

/* The position of @metric among the given ones, or -1. */
int plumb_basis_find_given (const PlumbBasis *self, guint metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbBasis, plumb_basis_free)
