/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/relations/plumb-relation-private.h"

/* Up to this many columns, the whole matrix is held: 256 MiB. */
#define PLUMB_MAX_HELD_COLUMNS 8192

/* The correlations on which overlays are proposed, in single precision. Each candidate metric is a
 * column for each lag: first all at lag 0, then all at lag 1, and so on. Immutable. */
typedef struct
{
  const PlumbTable *table;
  const guint *metrics;
  guint n_metrics;
  guint n_lags;
  guint n_columns;

  guint n_rows;
  float *columns; /* Each with mean 0 and length 1. */
  float *matrix;  /* NULL if rows are computed as they are needed. */
} PlumbCorrelations;

/* Uses the first @n_rows of @table. @metrics must be active, and outlive the result. */
PlumbCorrelations *plumb_correlations_new (const PlumbTable *table,
                                           const guint *metrics,
                                           guint n_metrics,
                                           guint max_lag,
                                           guint n_rows,
                                           guint max_held_columns,
                                           const PlumbMonitor *monitor,
                                           GError **error);

/* The same for a few of the metrics of @whole, given by their @positions there. It has no matrix.
 * The metrics themselves are written to @metrics, which must outlive the result. */
PlumbCorrelations *plumb_correlations_new_subset (const PlumbCorrelations *whole,
                                                  const guint *positions,
                                                  guint n_metrics,
                                                  guint *metrics);
void plumb_correlations_free (PlumbCorrelations *self);

/* The correlations of @column with @others or, if that is NULL, with the first @n_others columns.
 * They are in @buffer, or in the matrix. */
const float *plumb_correlations_get (const PlumbCorrelations *self,
                                     guint column,
                                     const guint *others,
                                     guint n_others,
                                     float *buffer);

/* The correlations of a run of columns with all, a row each. Without a matrix they are written to
 * @buffer, and one call for many columns is far faster than a call for each. */
const float *plumb_correlations_get_rows (const PlumbCorrelations *self,
                                          guint first_column,
                                          guint n_columns,
                                          float *buffer);

static inline PlumbTerm
plumb_correlations_get_term (const PlumbCorrelations *self, guint column)
{
  return (PlumbTerm){ self->metrics[column % self->n_metrics], column / self->n_metrics };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCorrelations, plumb_correlations_free)
