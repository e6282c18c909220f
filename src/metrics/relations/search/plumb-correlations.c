/* SPDX-License-Identifier: GPL-3.0-or-later */

/* These correlations only propose; what is proposed is verified on the rows themselves. So two
 * short cuts are safe. Gaps are bridged by lines, because correlations over differing rows would
 * not be those of any one table. And where the product would be costly, neighbouring rows are
 * summed, which leaves every linear relation intact. */

#include "config.h"

#include "metrics/relations/search/plumb-correlations.h"

#include <cblas.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"

#define TILE_SIDE 192
#define MIRRORED_COLUMNS 64
#define MAX_PRODUCT_OPERATIONS 2.5e9
#define MIN_SUMMED_ROWS 384

typedef struct
{
  PlumbCorrelations *self;
  guint rows_per_sum;
} Builder;

static void
bridge_gaps (double *values, guint n_rows)
{
  for (guint first = 0; first < n_rows; first++)
    {
      guint end = first;

      while (end < n_rows && isnan (values[end]))
        end++;

      for (guint row = first; row < end; row++)
        {
          double before = first > 0 ? values[first - 1] : end < n_rows ? values[end] : 0;
          double after = end < n_rows ? values[end] : before;

          values[row] = before + (after - before) * (row - first + 1) / (end - first + 1);
        }
      first = end;
    }
}

PLUMB_VECTORISED static void
standardise (const double *values,
             const PlumbMetric *metric,
             gsize rows_per_sum,
             gsize n_rows,
             float *column)
{
  double scale = 1 / metric->deviation;
  float sum = 0, squares = 0, mean, factor;

  memset (column, 0, n_rows * sizeof *column);
  for (gsize part = 0; part < rows_per_sum; part++)
    {
#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        column[row] += (float) ((values[row * rows_per_sum + part] - metric->mean) * scale);
    }

#pragma omp simd reduction(+ : sum)
  for (gsize row = 0; row < n_rows; row++)
    sum += column[row];
  mean = sum / n_rows;

#pragma omp simd reduction(+ : squares)
  for (gsize row = 0; row < n_rows; row++)
    squares += (column[row] - mean) * (column[row] - mean);
  factor = squares > 0 ? 1 / sqrtf (squares) : 0;

#pragma omp simd
  for (gsize row = 0; row < n_rows; row++)
    column[row] = (column[row] - mean) * factor;
}

static void
fill_columns (gsize index, guint worker, gpointer user_data)
{
  const Builder *builder = user_data;
  const PlumbCorrelations *self = builder->self;
  const PlumbMetric *metric = &self->table->metrics[self->metrics[index]];
  g_autofree double *bridged = NULL;

  if (metric->n_gaps > 0)
    {
      bridged = g_memdup2 (metric->values, self->table->n_rows * sizeof (double));
      bridge_gaps (bridged, self->table->n_rows);
    }

  for (gsize lag = 0; lag < self->n_lags; lag++)
    standardise ((bridged != NULL ? bridged : metric->values) + self->n_lags - 1 - lag, metric,
                 builder->rows_per_sum, self->n_rows,
                 self->columns + (lag * self->n_metrics + index) * self->n_rows);
}

static void
multiply_strip (gsize strip, guint worker, gpointer user_data)
{
  const PlumbCorrelations *self = user_data;
  const gsize n = self->n_columns, first = strip * TILE_SIDE, height = MIN (TILE_SIDE, n - first);
  const float *columns = self->columns + first * self->n_rows;

  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, height, n - first, self->n_rows, 1, columns,
               self->n_rows, columns, self->n_rows, 0, self->matrix + first * n + first, n);

  for (gsize j = first + height; j < n; j += MIRRORED_COLUMNS)
    cblas_somatcopy (CblasRowMajor, CblasTrans, height, MIN (MIRRORED_COLUMNS, n - j), 1,
                     self->matrix + first * n + j, n, self->matrix + j * n + first, n);
}

PlumbCorrelations *
plumb_correlations_new (const PlumbTable *table,
                        const guint *metrics,
                        guint n_metrics,
                        guint max_lag,
                        guint n_rows,
                        guint max_held_columns,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  g_autoptr (PlumbCorrelations) self = g_new (PlumbCorrelations, 1);
  const gsize n = (gsize) n_metrics * (max_lag + 1);
  const double affordable_rows = fmax (MAX_PRODUCT_OPERATIONS / (n * n), MIN_SUMMED_ROWS);
  Builder builder = { self, fmax (floor ((n_rows - max_lag) / affordable_rows), 1) };
  const char *stage = _ ("Correlating representatives");

  *self = (PlumbCorrelations){ table,       metrics, n_metrics,
                               max_lag + 1, n,       (n_rows - max_lag) / builder.rows_per_sum };
  self->columns = plumb_alloc_large (n * self->n_rows, sizeof (float));
  if (!plumb_parallel_for (n_metrics, fill_columns, &builder, monitor, stage, error))
    return NULL;

  if (n <= max_held_columns)
    {
      self->matrix = plumb_alloc_large (n * n, sizeof (float));
      if (!plumb_parallel_for ((n + TILE_SIDE - 1) / TILE_SIDE, multiply_strip, self, monitor,
                               stage, error))
        return NULL;
    }

  return g_steal_pointer (&self);
}

PlumbCorrelations *
plumb_correlations_new_subset (const PlumbCorrelations *whole,
                               const guint *positions,
                               guint n_metrics,
                               guint *metrics)
{
  PlumbCorrelations *self = g_new (PlumbCorrelations, 1);
  const gsize n = (gsize) n_metrics * whole->n_lags, n_rows = whole->n_rows;

  *self = (PlumbCorrelations){ whole->table, metrics, n_metrics, whole->n_lags, n, n_rows };
  self->columns = g_new (float, n *n_rows);

  for (gsize i = 0; i < n_metrics; i++)
    {
      metrics[i] = whole->metrics[positions[i]];
      for (gsize lag = 0; lag < whole->n_lags; lag++)
        memcpy (self->columns + (lag * n_metrics + i) * n_rows,
                whole->columns + (lag * whole->n_metrics + positions[i]) * n_rows,
                n_rows * sizeof (float));
    }

  return self;
}

void
plumb_correlations_free (PlumbCorrelations *self)
{
  g_free (self->columns);
  g_free (self->matrix);
  g_free (self);
}

const float *
plumb_correlations_get (const PlumbCorrelations *self,
                        guint column,
                        const guint *others,
                        guint n_others,
                        float *buffer)
{
  const float *row = self->matrix != NULL ? self->matrix + (gsize) column * self->n_columns : NULL;
  const gsize n_rows = self->n_rows;

  if (row != NULL && others == NULL)
    return row;

  for (guint i = 0; i < n_others; i++)
    {
      guint other = others != NULL ? others[i] : i;

      buffer[i] = row != NULL ? row[other]
                              : cblas_sdot (n_rows, self->columns + column * n_rows, 1,
                                            self->columns + other * n_rows, 1);
    }

  return buffer;
}

const float *
plumb_correlations_get_rows (const PlumbCorrelations *self,
                             guint first_column,
                             guint n_columns,
                             float *buffer)
{
  const gsize n = self->n_columns, n_rows = self->n_rows;

  if (self->matrix != NULL)
    return self->matrix + first_column * n;

  if (n_columns == 1)
    return plumb_correlations_get (self, first_column, NULL, n, buffer);

  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, n_columns, n, n_rows, 1,
               self->columns + first_column * n_rows, n_rows, self->columns, n_rows, 0, buffer, n);

  return buffer;
}
