/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A metric's sketch is its orthonormal projection onto the means of segments of rows, less the
 * overall mean. Projecting can only shorten a residual. So if y = a x + b leaves a share ε of y's
 * variation, and y's sketch holds a share e of that variation, the angle θ between the two sketches
 * obeys e sin²θ ≤ ε. Leaving out rows is a projection too, which lets metrics with gaps take part.
 *
 * Sketching is O(rows) a metric, and comparing O(segments) a pair. */

#include "config.h"

#include "metrics/relations/search/plumb-sketch.h"

#include <cblas.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"

#define MIN_SEGMENTS 48

/* Of white noise, a sketch keeps one row's share for each segment. That must be this many times
 * what a residual may be. */
#define KEPT_RESIDUALS 3

/* Well above the rounding of a cosine in single precision. */
#define COSINE_MARGIN 1e-4

struct _PlumbSketch
{
  const PlumbTable *table;
  const guint *metrics;
  guint n_metrics;
  double max_residual_share;

  guint n_segments;
  guint *segment_starts;
  double *segment_sizes;
  double *row_is_used; /* 1 or 0 */
  guint n_used_rows;

  guint *places; /* Of each metric of the table in these two, or PLUMB_NO_METRIC. */
  float *directions;
  float *limits;
};

/* Adds metrics to the sketch in turn and drops the rows where they have gaps, as long as half of
 * the first metric's rows are left. */
static void
choose_rows (PlumbSketch *self, guint n_metrics, const PlumbMonitor *monitor)
{
  const PlumbTable *table = self->table;
  guint min_rows =
      n_metrics > 0 ? (table->n_rows - table->metrics[self->metrics[0]].n_gaps) / 2 : 0;

  self->n_used_rows = table->n_rows;
  self->row_is_used = g_new (double, table->n_rows);
  for (guint row = 0; row < table->n_rows; row++)
    self->row_is_used[row] = 1;

  for (; self->n_metrics < n_metrics && !plumb_monitor_is_cancelled (monitor); self->n_metrics++)
    {
      const PlumbMetric *metric = &table->metrics[self->metrics[self->n_metrics]];
      guint n_lost = 0;

      for (guint row = 0; metric->n_gaps > 0 && row < table->n_rows; row++)
        n_lost += isnan (metric->values[row]) && self->row_is_used[row] != 0;

      if (self->n_used_rows - n_lost < min_rows)
        return;

      self->n_used_rows -= n_lost;
      for (guint row = 0; n_lost > 0 && row < table->n_rows; row++)
        if (isnan (metric->values[row]))
          self->row_is_used[row] = 0;
    }
}

static void
divide_rows (PlumbSketch *self)
{
  guint segment = 0, rank = 0;

  self->n_segments = CLAMP (KEPT_RESIDUALS * self->max_residual_share * self->n_used_rows,
                            MIN_SEGMENTS, PLUMB_MAX_SEGMENTS);
  self->n_segments = MIN (self->n_segments, self->n_used_rows);
  self->segment_starts = g_new0 (guint, self->n_segments + 1);
  self->segment_sizes = g_new0 (double, self->n_segments);

  for (guint row = 0; row < self->table->n_rows; row++)
    if (self->row_is_used[row] != 0)
      {
        segment = (guint64) rank++ * self->n_segments / self->n_used_rows;
        self->segment_sizes[segment]++;
        self->segment_starts[segment + 1] = row + 1;
      }
}

PLUMB_VECTORISED static void
sketch_metric (gsize index, guint worker, gpointer user_data)
{
  PlumbSketch *self = user_data;
  const PlumbMetric *metric = &self->table->metrics[self->metrics[index]];
  const double *values = metric->values, *row_is_used = self->row_is_used, mean = metric->mean;
  double sums[PLUMB_MAX_SEGMENTS];
  double total = 0, variation = 0, share, scale;

  for (guint segment = 0; segment < self->n_segments; segment++)
    {
      const gsize end = self->segment_starts[segment + 1];
      double sum = 0;

#pragma omp simd simdlen(4) reduction(+ : sum)
      for (gsize row = self->segment_starts[segment]; row < end; row++)
        {
          const double offset = values[row] - mean;

          sum += row_is_used[row] != 0 ? offset : 0;
        }

      sums[segment] = sum / metric->deviation;
      total += sums[segment];
    }

  for (guint segment = 0; segment < self->n_segments; segment++)
    {
      double size = self->segment_sizes[segment];

      sums[segment] = (sums[segment] - total * size / self->n_used_rows) / sqrt (size);
      variation += sums[segment] * sums[segment];
    }

  share = variation / (self->table->n_rows - metric->n_gaps);
  scale = variation > 0 ? 1 / sqrt (variation) : 0;
  self->limits[index] =
      share > self->max_residual_share ? 1 - self->max_residual_share / share - COSINE_MARGIN : 0;
  for (guint segment = 0; segment < self->n_segments; segment++)
    self->directions[index * self->n_segments + segment] = sums[segment] * scale;
}

PlumbSketch *
plumb_sketch_new (const PlumbTable *table,
                  const guint *metrics,
                  guint n_metrics,
                  double max_residual_share,
                  const PlumbMonitor *monitor,
                  GError **error)
{
  g_autoptr (PlumbSketch) self = g_new (PlumbSketch, 1);

  *self = (PlumbSketch){ table, metrics, 0, max_residual_share };
  choose_rows (self, n_metrics, monitor);
  divide_rows (self);

  self->places = g_new (guint, table->n_metrics);
  for (guint metric = 0; metric < table->n_metrics; metric++)
    self->places[metric] = PLUMB_NO_METRIC;
  for (guint i = 0; i < self->n_metrics; i++)
    self->places[metrics[i]] = i;

  self->directions = g_new (float, (gsize) self->n_metrics * self->n_segments);
  self->limits = g_new (float, self->n_metrics);
  if (!plumb_parallel_for (self->n_metrics, sketch_metric, self, monitor, _ ("Sketching metrics"),
                           error))
    return NULL;

  return g_steal_pointer (&self);
}

void
plumb_sketch_free (PlumbSketch *self)
{
  g_free (self->segment_starts);
  g_free (self->segment_sizes);
  g_free (self->row_is_used);
  g_free (self->places);
  g_free (self->directions);
  g_free (self->limits);
  g_free (self);
}

guint
plumb_sketch_get_n_metrics (const PlumbSketch *self)
{
  return self->n_metrics;
}

guint
plumb_sketch_get_n_segments (const PlumbSketch *self)
{
  return self->n_segments;
}

gboolean
plumb_sketch_gather (const PlumbSketch *self, const PlumbTileSide *side, PlumbSketchSide *gathered)
{
  const gsize n = self->n_segments;

  gathered->n_metrics = side->n_metrics;
  for (gsize i = 0; i < side->n_metrics; i++)
    {
      const guint place = self->places[side->metrics[i]];

      if (place == PLUMB_NO_METRIC)
        return FALSE;

      gathered->limits[i] = self->limits[place];
      memcpy (gathered->directions + i * n, self->directions + place * n, n * sizeof (float));
    }

  return TRUE;
}

void
plumb_sketch_compare (const PlumbSketch *self,
                      const PlumbSketchSide *rows,
                      const PlumbSketchSide *columns,
                      float *cosines)
{
  const guint n = self->n_segments;

  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, rows->n_metrics, columns->n_metrics, n, 1,
               rows->directions, n, columns->directions, n, 0, cosines, PLUMB_TILE_SIDE);
}
