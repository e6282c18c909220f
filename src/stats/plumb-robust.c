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

#include "stats/plumb-robust.h"

#include <math.h>

#include "stats/plumb-blocks.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-vector.h"

#define SCALE_RANK 0.6
#define USUAL_RANK 0.8

/* A block belongs to an outage if it is this many times as far out as the usual ones. */
#define OUTAGE_FACTOR 2.0

/* Von Neumann's ratio is about 2 for independent block means, and below 1 for a random walk. */
#define MAX_DRIFT_RATIO 1.0
#define MIN_DRIFT_SHARE 0.5
#define MIN_DRIFT_BLOCKS 8

#define N_CONCENTRATIONS 3

static gsize
get_start (guint block, gsize n_rows)
{
  return plumb_block_start (block, PLUMB_N_TIME_BLOCKS, n_rows);
}

static gsize
get_length (guint block, gsize n_rows)
{
  return get_start (block + 1, n_rows) - get_start (block, n_rows);
}

static double
get_block_quantile (const double values[PLUMB_N_TIME_BLOCKS], double share)
{
  return plumb_quantile (values, PLUMB_N_TIME_BLOCKS, share);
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

static PlumbWander
measure_wander (const PlumbSums blocks[PLUMB_N_TIME_BLOCKS])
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
plumb_robust_measure_scale (const double *residuals, guint n_rows, PlumbWander *wander)
{
  double mean_squares[PLUMB_N_TIME_BLOCKS];
  PlumbSums blocks[PLUMB_N_TIME_BLOCKS];

  plumb_sum_blocks (residuals, n_rows, 0, PLUMB_N_TIME_BLOCKS, blocks);
  if (wander != NULL)
    *wander = measure_wander (blocks);

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    mean_squares[block] = blocks[block].squares / blocks[block].count;

  return sqrt (get_block_quantile (mean_squares, SCALE_RANK));
}

PlumbSpread
plumb_robust_measure_spread (const double *values, guint n_rows)
{
  double origin = plumb_find_first_value (values, n_rows), centre;
  double sizes[PLUMB_N_TIME_BLOCKS], above[PLUMB_N_TIME_BLOCKS], below[PLUMB_N_TIME_BLOCKS];
  PlumbSums blocks[PLUMB_N_TIME_BLOCKS];
  PlumbSpread spread;

  plumb_sum_blocks (values, n_rows, origin, PLUMB_N_TIME_BLOCKS, blocks);

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    sizes[block] = blocks[block].sum / blocks[block].count;
  centre = get_block_quantile (sizes, 0.5);

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      const PlumbSums *sums = &blocks[block];
      PlumbExtremes extremes =
          plumb_find_extremes (&values[get_start (block, n_rows)], get_length (block, n_rows));
      double square = (sums->squares - 2 * centre * sums->sum) / sums->count;

      sizes[block] = sqrt (fabs (square + centre * centre));
      above[block] = sums->count > 0 ? MAX (extremes.max - origin - centre, 0) : NAN;
      below[block] = sums->count > 0 ? MAX (centre - (extremes.min - origin), 0) : NAN;
    }

  spread.centre = origin + centre;
  spread.deviation = get_block_quantile (sizes, SCALE_RANK);
  spread.low = spread.centre - get_usual_maximum (below);
  spread.high = spread.centre + get_usual_maximum (above);
  spread.drifts = spread.deviation > 0 && measure_wander (blocks).drifts;

  return spread;
}

/* Least squares over the blocks whose misfit is at most @factor times the usual one. */
static PlumbLineFit
fit_blocks (const PlumbPairSums blocks[PLUMB_N_TIME_BLOCKS],
            const double misfits[PLUMB_N_TIME_BLOCKS],
            double factor)
{
  const double bound = factor * get_block_quantile (misfits, USUAL_RANK);
  PlumbPairSums kept = { 0 };

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    if (misfits[block] <= bound)
      plumb_pair_sums_add (&kept, &blocks[block]);

  return plumb_line_fit (&kept);
}

gboolean
plumb_robust_fit_line (const double *x,
                       const double *y,
                       guint n_rows,
                       double x_centre,
                       double y_centre,
                       double *intercept,
                       double *weight)
{
  PlumbPairSums blocks[PLUMB_N_TIME_BLOCKS];
  double misfits[PLUMB_N_TIME_BLOCKS];
  PlumbLineFit line;

  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      gsize first = get_start (block, n_rows);

      blocks[block] =
          plumb_sum_pairs (&x[first], &y[first], get_length (block, n_rows), x_centre, y_centre);
    }

  /* A spike in x would pull a first fit to itself, so the blocks where x is wildest sit it out. */
  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    misfits[block] = blocks[block].xx / blocks[block].count;
  line = fit_blocks (blocks, misfits, 1);

  for (guint step = 1; step <= N_CONCENTRATIONS; step++)
    {
      for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
        misfits[block] = plumb_line_fit_measure_error (&line, &blocks[block]) / blocks[block].count;

      /* The last step takes back the blocks that fit a little worse, but are no outage. */
      line =
          fit_blocks (blocks, misfits, step < N_CONCENTRATIONS ? 1 : OUTAGE_FACTOR * OUTAGE_FACTOR);
    }

  *weight = line.slope;
  *intercept = y_centre + line.intercept - line.slope * x_centre;

  return isfinite (*intercept) && line.slope != 0;
}
