/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sample is bounded, so that a stretch of any length takes O(1) time but for its gaps. */

#include "config.h"

#include "metrics/relations/fit/plumb-stretch.h"

#include <math.h>

#include "metrics/relations/plumb-calendar.h"
#include "stats/plumb-blocks.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-vector.h"

#define MAX_SAMPLED_BLOCKS 20
#define BLOCK_POINTS 13
#define MIN_POINTS 64
#define OUTER_SHARE 0.05
#define NORMAL_QUANTILE_80 1.28 /* Of the absolute value. */
#define MIN_COMMON_POINTS 8
#define NEARBY_SHARE 0.2
#define LONG_DAYS 10

/* A line is trusted beyond its range of load by this share of that range. */
#define REACH_SHARE 0.25

static void
sample_block (PlumbStretch *self, const PlumbFitRows *rows, guint first, guint end, guint n_wanted)
{
  for (guint i = 0, next = first; i < n_wanted; i++)
    {
      guint start = first + plumb_block_start (i, n_wanted, end - first);

      next = plumb_skip_gaps (rows->values, MAX (start, next), end);
      if (next >= end)
        return;

      self->indices[self->n_points] = next;
      self->loads[self->n_points] = rows->fitted[next];
      self->values[self->n_points++] = rows->values[next++];
    }
}

/* Over many blocks, a slow drift is no longer noise but the change to be found. Then only the steps
 * from block to block count. */
static double
measure_wander (const PlumbStretch *self, const guint *starts, guint n_sampled)
{
  double errors[PLUMB_MAX_RESISTANT_POINTS], sizes[MAX_SAMPLED_BLOCKS], steps[MAX_SAMPLED_BLOCKS];
  double previous = NAN, size;

  for (guint i = 0; i < self->n_points; i++)
    errors[i] = self->values[i] - plumb_resistant_line_evaluate (&self->line, self->loads[i]);
  for (guint i = 0; i < n_sampled; i++)
    {
      double median = plumb_quantile (&errors[starts[i]], starts[i + 1] - starts[i], 0.5);

      sizes[i] = fabs (median);
      steps[i] = fabs (median - previous) / G_SQRT2;
      previous = median;
    }

  size = plumb_quantile (sizes, n_sampled, 0.8);
  if (self->is_long)
    size = fmin (size, plumb_quantile (steps, n_sampled, 0.8));

  return size / NORMAL_QUANTILE_80;
}

PlumbStretch *
plumb_stretch_new (const PlumbFitRows *rows, guint first, guint end, guint block_rows)
{
  PlumbStretch *self = g_new (PlumbStretch, 1);
  const guint n_blocks = MAX ((end - first) / block_rows, 1);
  const guint n_sampled = MIN (n_blocks, MAX_SAMPLED_BLOCKS);
  guint starts[MAX_SAMPLED_BLOCKS + 1] = { 0 };

  self->first = first;
  self->end = end;
  self->n_blocks = n_blocks;
  self->is_long = rows->table->has_clock
                  && (end - first) * rows->table->step_seconds >= LONG_DAYS * PLUMB_DAY_SECONDS;
  self->n_points = 0;
  for (guint i = 0; i < n_sampled; i++)
    {
      guint block = (2 * i + 1) * n_blocks / (2 * n_sampled);

      sample_block (self, rows, first + plumb_block_start (block, n_blocks, end - first),
                    first + plumb_block_start (block + 1, n_blocks, end - first),
                    MAX (BLOCK_POINTS, MIN_POINTS / n_sampled));
      starts[i + 1] = self->n_points;
    }

  /* The values may all lie between the blocks that were sampled. */
  if (self->n_points == 0)
    sample_block (self, rows, first, end, MIN_POINTS);

  self->line = self->n_points > 0
                   ? plumb_resistant_line_fit (self->loads, self->values, self->n_points)
                   : (PlumbResistantLine){ NAN, NAN, NAN };
  self->low = plumb_quantile (self->loads, self->n_points, OUTER_SHARE);
  self->high = plumb_quantile (self->loads, self->n_points, 1 - OUTER_SHARE);
  self->wander = fmax (measure_wander (self, starts, n_sampled), 0);

  return self;
}

/* The line at @load, corrected by the points from @low to @high, where a curve may have left it. */
static double
read_off (const PlumbStretch *self, double load, double low, double high)
{
  double errors[PLUMB_MAX_RESISTANT_POINTS];
  guint n = 0;

  for (guint i = 0; i < self->n_points; i++)
    if (self->loads[i] >= low && self->loads[i] <= high)
      errors[n++] = self->values[i] - plumb_resistant_line_evaluate (&self->line, self->loads[i]);

  return plumb_resistant_line_evaluate (&self->line, load)
         + (n >= MIN_COMMON_POINTS ? plumb_quantile_in_place (errors, n, 0.5) : 0);
}

/* The line at @load, corrected by the points that lie nearest to that. */
static double
read_off_nearby (const PlumbStretch *self, double load)
{
  double distances[PLUMB_MAX_RESISTANT_POINTS], reach;

  for (guint i = 0; i < self->n_points; i++)
    distances[i] = fabs (self->loads[i] - load);
  reach = plumb_quantile_in_place (distances, self->n_points, NEARBY_SHARE);

  return read_off (self, load, load - reach, load + reach);
}

PlumbComparison
plumb_stretch_compare (const PlumbStretch *earlier, const PlumbStretch *later)
{
  const double low = fmax (earlier->low, later->low), high = fmin (earlier->high, later->high);
  const double reach = REACH_SHARE * (earlier->high - earlier->low + later->high - later->low);
  const gboolean has_common_load =
      earlier->n_points > 0 && later->n_points > 0 && low - high <= reach;
  double load = has_common_load ? (low + high) / 2 : (later->low + later->high) / 2;
  guint nearest = 0;

  for (guint i = 1; i < later->n_points; i++)
    if (fabs (later->loads[i] - load) < fabs (later->loads[nearest] - load))
      nearest = i;

  /* The middle of the range may lie where no row does. */
  if (has_common_load && later->loads[nearest] >= low && later->loads[nearest] <= high)
    load = later->loads[nearest];

  return (PlumbComparison){ has_common_load,
                            later->n_points > 0 ? later->indices[nearest] : later->first,
                            read_off (earlier, load, low, high), read_off (later, load, low, high),
                            read_off_nearby (later, load) - read_off_nearby (earlier, load) };
}
