/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Robust statistics by blocks of time.
 *
 * Medians of rows cannot tell an outage from the spikes that a healthy metric has every hour: both
 * are a small share of the rows. Blocks can. The rows are cut into 20 blocks, a statistic is taken
 * in each, and a quantile of those is the answer: what happens in most blocks is usual, and what
 * happens in a few is not. Lines are fitted by least trimmed squares over whole blocks, with the
 * concentration steps of Rousseeuw and Van Driessen. Drift is von Neumann's ratio of the block
 * means. Gaps are skipped, and so are blocks that hold nothing else. Everything takes O(rows). */

#include "config.h"

#include "metrics/faults/scoring/plumb-blocks.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/plumb-parallel.h"

#define SCALE_RANK 0.6
#define USUAL_RANK 0.8

/* A block belongs to an outage if it is this many times as far out as the usual ones. */
#define OUTAGE_FACTOR 2.0

/* Von Neumann's ratio is about 2 for independent block means, and below 1 for a random walk. */
#define MAX_DRIFT_RATIO 1.0
#define MIN_DRIFT_SHARE 0.5
#define MIN_DRIFT_BLOCKS 8

#define N_CONCENTRATIONS 3

typedef struct
{
  double count, sum, squares, min, max;
} Summary;

typedef struct
{
  double count, x, y, xx, xy, yy;
} Moments;

double
plumb_select_rank (double *values, guint n_values, double rank)
{
  guint n_known = 0;

  for (guint i = 0; i < n_values; i++)
    if (!isnan (values[i]))
      values[n_known++] = values[i];

  if (n_known == 0)
    return NAN;

  return gsl_stats_select (values, 1, n_known, (gsize) lround (rank * (n_known - 1)));
}

/* Counting the smaller values for each has no branches, and is several times faster on so few. */
PLUMB_VECTORISED static double
get_block_quantile (const double values[PLUMB_N_TIME_BLOCKS], double rank)
{
  double n_below[PLUMB_N_TIME_BLOCKS] = { 0 }, n_known = 0, wanted, quantile = -INFINITY;

  for (guint other = 0; other < PLUMB_N_TIME_BLOCKS; other++)
    {
      n_known += isnan (values[other]) ? 0.0 : 1.0;
#pragma omp simd
      for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
        n_below[block] += values[other] < values[block] ? 1.0 : 0.0;
    }

  wanted = rank * (n_known - 1) + 0.5;

#pragma omp simd simdlen(4) reduction(max : quantile)
  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      double value = values[block], candidate = n_below[block] <= wanted ? value : -INFINITY;

      quantile = candidate > quantile ? candidate : quantile;
    }

  return n_known > 0 ? quantile : NAN;
}

/* The greatest of @sizes that is not an outage's. */
static double
get_usual_maximum (const double sizes[PLUMB_N_TIME_BLOCKS])
{
  double usual = get_block_quantile (sizes, USUAL_RANK), maximum = usual;

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    if (sizes[block] > maximum && sizes[block] <= OUTAGE_FACTOR * usual)
      maximum = sizes[block];

  return maximum;
}

/* Here and below, vectors are kept short: a day has 14 rows in a block, and folding wide vectors
 * into one sum would cost more than filling them. */
PLUMB_VECTORISED static void
summarise (const double *values, guint n_rows, double origin, Summary blocks[PLUMB_N_TIME_BLOCKS])
{
  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      gsize end = plumb_block_get_start (block + 1, n_rows);
      double count = 0, sum = 0, squares = 0, min = INFINITY, max = -INFINITY;

#pragma omp simd simdlen(4) reduction(+ : count, sum, squares) reduction(min : min) \
    reduction(max : max)
      for (gsize row = plumb_block_get_start (block, n_rows); row < end; row++)
        {
          double value = values[row] - origin, known = isnan (value) ? 0 : value;

          count += isnan (value) ? 0.0 : 1.0;
          sum += known;
          squares += known * known;
          min = value < min ? value : min;
          max = value > max ? value : max;
        }

      blocks[block] = (Summary){ count, sum, squares, min, max };
    }
}

static PlumbWander
measure_wander (const Summary blocks[PLUMB_N_TIME_BLOCKS])
{
  double n_blocks = 0, sum = 0, between = 0, total = 0, steps = 0, previous = NAN;
  PlumbWander wander;

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      double share = 1 / blocks[block].count, mean = blocks[block].sum * share;

      if (blocks[block].count == 0)
        continue;

      n_blocks++;
      sum += mean;
      between += mean * mean;
      total += blocks[block].squares * share;
      steps += isnan (previous) ? 0 : (mean - previous) * (mean - previous);
      previous = mean;
    }

  between -= sum * sum / n_blocks;
  total -= sum * sum / n_blocks;

  wander.share = total > 0 ? CLAMP (between / total, 0, 1) : 0;
  wander.drifts = n_blocks >= MIN_DRIFT_BLOCKS && wander.share > MIN_DRIFT_SHARE
                  && steps < MAX_DRIFT_RATIO * between;

  return wander;
}

double
plumb_blocks_measure_residuals (const double *residuals, guint n_rows, PlumbWander *wander)
{
  double mean_squares[PLUMB_N_TIME_BLOCKS];
  Summary blocks[PLUMB_N_TIME_BLOCKS];

  summarise (residuals, n_rows, 0, blocks);
  *wander = measure_wander (blocks);

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    mean_squares[block] = blocks[block].squares / blocks[block].count;

  return sqrt (get_block_quantile (mean_squares, SCALE_RANK));
}

double
plumb_find_first_value (const double *values, guint n_rows)
{
  for (guint row = 0; row < n_rows; row++)
    if (!isnan (values[row]))
      return values[row];

  return NAN;
}

PlumbSpread
plumb_blocks_measure_spread (const double *values, guint n_rows)
{
  double origin = plumb_find_first_value (values, n_rows), centre;
  double sizes[PLUMB_N_TIME_BLOCKS], above[PLUMB_N_TIME_BLOCKS], below[PLUMB_N_TIME_BLOCKS];
  Summary blocks[PLUMB_N_TIME_BLOCKS];
  PlumbSpread spread;

  summarise (values, n_rows, origin, blocks);

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    sizes[block] = blocks[block].sum / blocks[block].count;
  centre = get_block_quantile (sizes, 0.5);

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      const Summary *summary = &blocks[block];
      double square = (summary->squares - 2 * centre * summary->sum) / summary->count;

      sizes[block] = sqrt (fabs (square + centre * centre));
      above[block] = summary->count > 0 ? MAX (summary->max - centre, 0) : NAN;
      below[block] = summary->count > 0 ? MAX (centre - summary->min, 0) : NAN;
    }

  spread.centre = origin + centre;
  spread.deviation = get_block_quantile (sizes, SCALE_RANK);
  spread.low = spread.centre - get_usual_maximum (below);
  spread.high = spread.centre + get_usual_maximum (above);
  spread.drifts = spread.deviation > 0 && measure_wander (blocks).drifts;

  return spread;
}

PLUMB_VECTORISED double
plumb_blocks_measure_scale (const double *residuals, guint n_rows)
{
  double mean_squares[PLUMB_N_TIME_BLOCKS];

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      gsize end = plumb_block_get_start (block + 1, n_rows);
      double count = 0, squares = 0;

#pragma omp simd simdlen(4) reduction(+ : count, squares)
      for (gsize row = plumb_block_get_start (block, n_rows); row < end; row++)
        {
          count += isnan (residuals[row]) ? 0.0 : 1.0;
          squares += isnan (residuals[row]) ? 0.0 : residuals[row] * residuals[row];
        }

      mean_squares[block] = squares / count;
    }

  return sqrt (get_block_quantile (mean_squares, SCALE_RANK));
}

PLUMB_VECTORISED PlumbExcursion
plumb_blocks_measure_peak (const double *residuals, guint n_rows, guint window_rows)
{
  double peaks[PLUMB_N_TIME_BLOCKS];
  PlumbExcursion result = { 0 };

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      gsize first = MAX (plumb_block_get_start (block, n_rows), window_rows);
      gsize end = plumb_block_get_start (block + 1, n_rows);
      double peak = -1;

#pragma omp simd simdlen(4) reduction(max : peak)
      for (gsize row = first; row < end; row++)
        {
          double now = fabs (residuals[row]), before = fabs (residuals[row - window_rows]);
          double kept = isnan (now + before) ? -1 : MIN (now, before);

          peak = kept > peak ? kept : peak;
        }

      peaks[block] = peak < 0 ? NAN : peak;
      if (peak > result.highest)
        result = (PlumbExcursion){ .highest = peak, .block = block };
    }

  result.usual = get_usual_maximum (peaks);

  return result;
}

PLUMB_VECTORISED static void
take_moments (const double *x,
              const double *y,
              guint n_rows,
              double x_centre,
              double y_centre,
              Moments blocks[PLUMB_N_TIME_BLOCKS])
{
  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      gsize end = plumb_block_get_start (block + 1, n_rows);
      double count = 0, sx = 0, sy = 0, xx = 0, xy = 0, yy = 0;

#pragma omp simd simdlen(4) reduction(+ : count, sx, sy, xx, xy, yy)
      for (gsize row = plumb_block_get_start (block, n_rows); row < end; row++)
        {
          double u = x[row] - x_centre, v = y[row] - y_centre, both = u + v;

          u = isnan (both) ? 0 : u;
          v = isnan (both) ? 0 : v;
          count += isnan (both) ? 0.0 : 1.0;
          sx += u;
          sy += v;
          xx += u * u;
          xy += u * v;
          yy += v * v;
        }

      blocks[block] = (Moments){ count, sx, sy, xx, xy, yy };
    }
}

/* Least squares over the blocks whose @misfit is at most @bound. */
static void
fit_blocks (const Moments blocks[PLUMB_N_TIME_BLOCKS],
            const double misfits[PLUMB_N_TIME_BLOCKS],
            double bound,
            double *intercept,
            double *weight)
{
  Moments all = { 0 };

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    if (misfits[block] <= bound)
      {
        all.count += blocks[block].count;
        all.x += blocks[block].x;
        all.y += blocks[block].y;
        all.xx += blocks[block].xx;
        all.xy += blocks[block].xy;
      }

  *weight = (all.xy - all.x * all.y / all.count) / (all.xx - all.x * all.x / all.count);
  *intercept = (all.y - *weight * all.x) / all.count;
}

gboolean
plumb_blocks_fit_line (const double *x,
                       const double *y,
                       guint n_rows,
                       double x_centre,
                       double y_centre,
                       double *intercept,
                       double *weight)
{
  Moments blocks[PLUMB_N_TIME_BLOCKS];
  double misfits[PLUMB_N_TIME_BLOCKS], a, b;

  take_moments (x, y, n_rows, x_centre, y_centre, blocks);

  /* A spike in x would pull a first fit to itself, so the blocks where x is wildest sit it out. */
  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    misfits[block] = blocks[block].xx / blocks[block].count;
  fit_blocks (blocks, misfits, get_block_quantile (misfits, USUAL_RANK), &a, &b);

  for (guint step = 1; step <= N_CONCENTRATIONS; step++)
    {
      double readmission = step == N_CONCENTRATIONS ? OUTAGE_FACTOR * OUTAGE_FACTOR : 1;

      for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
        {
          const Moments *m = &blocks[block];
          double squares = m->yy + b * b * m->xx - 2 * (b * m->xy + a * m->y - a * b * m->x);

          misfits[block] = fabs (squares / m->count + a * a);
        }

      fit_blocks (blocks, misfits, readmission * get_block_quantile (misfits, USUAL_RANK), &a, &b);
    }

  *weight = b;
  *intercept = y_centre + a - b * x_centre;

  return isfinite (*intercept) && b != 0;
}
