/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Welch's test on batch means. Jobs come in bursts and share their fate, so a test that took them
 * to be independent would find a change between any two days. The variance of a mean comes instead
 * from the residuals of its blocks, as for a ratio in cluster sampling.
 *
 * With a short memory it is taken from successive differences (von Neumann), which a change that
 * begins within the period hardly inflates. With a long one, blocks are paired, and their variance
 * is widened by their correlation with the next. */

#include "config.h"

#include "stats/plumb-block-test.h"

#include <math.h>

#define MIN_BLOCKS 3
#define MAX_CORRELATION 0.8
#define SMALLEST_TAIL 1e-14

typedef struct
{
  double variance; /* Of the mean. */
  double degrees;  /* Zero if there are too few blocks. */
} Spread;

double
plumb_block_sums_count (const PlumbBlockSums *self)
{
  double count = 0;

  for (guint i = 0; i < PLUMB_N_TEST_BLOCKS; i++)
    count += self->counts[i];

  return count;
}

double
plumb_block_sums_get_mean (const PlumbBlockSums *self)
{
  double sum = 0;

  for (guint i = 0; i < PLUMB_N_TEST_BLOCKS; i++)
    sum += self->sums[i];

  return sum / plumb_block_sums_count (self);
}

/* What each run of @width blocks adds to the error of the mean. Returns how many are not empty. */
static guint
find_residuals (const PlumbBlockSums *self, guint width, double *residuals)
{
  double mean = plumb_block_sums_get_mean (self);
  double total = plumb_block_sums_count (self);
  guint n = 0;

  for (guint first = 0; first < PLUMB_N_TEST_BLOCKS; first += width)
    {
      double sum = 0, count = 0;

      for (guint i = first; i < first + width; i++)
        {
          sum += self->sums[i];
          count += self->counts[i];
        }
      if (count > 0)
        residuals[n++] = (sum - mean * count) / total;
    }

  return n;
}

static Spread
measure_spread (const PlumbBlockSums *self, PlumbMemory memory)
{
  double residuals[PLUMB_N_TEST_BLOCKS];
  guint n = find_residuals (self, memory == PLUMB_MEMORY_LONG ? 2 : 1, residuals);
  double squares = 0, differences = 0, products = 0, correlation;

  if (n < MIN_BLOCKS)
    return (Spread){ 0 };

  for (guint i = 0; i < n; i++)
    {
      squares += pow (residuals[i], 2);
      differences += i > 0 ? pow (residuals[i] - residuals[i - 1], 2) : 0;
      products += i > 0 ? residuals[i] * residuals[i - 1] : 0;
    }

  if (memory == PLUMB_MEMORY_SHORT)
    return (Spread){ differences / 2 * n / (n - 1), 2.0 * (n - 1) * (n - 1) / (3 * n - 4) };

  /* A short series understates its correlation by about (1 + 4ρ) / n. One more n-th allows for the
   * noise of the estimate. */
  correlation = squares > 0 ? products / squares : 0;
  correlation = CLAMP (correlation + (2 + 4 * correlation) / n, 0, MAX_CORRELATION);
  return (Spread){ squares * n / (n - 1) * (1 + correlation) / (1 - correlation), n - 1 };
}

double
plumb_block_test (const PlumbBlockSums *a,
                  const PlumbBlockSums *b,
                  double variance,
                  PlumbMemory memory)
{
  const PlumbBlockSums *sides[] = { a, b };
  double difference = plumb_block_sums_get_mean (b) - plumb_block_sums_get_mean (a);
  double total = 0, uncertainty = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      Spread spread = measure_spread (sides[i], memory);

      if (spread.degrees == 0)
        return NAN;

      spread.variance = fmax (spread.variance, variance / plumb_block_sums_count (sides[i]));
      total += spread.variance;
      uncertainty += pow (spread.variance, 2) / spread.degrees;
    }

  return total > 0
             ? plumb_student_tail (difference / sqrt (total), (guint) (total * total / uncertainty))
             : NAN;
}

/* The finite series in the angle whose tangent is t / √degrees. */
double
plumb_student_tail (double t, guint degrees)
{
  double angle = atan (fabs (t) / sqrt (degrees));
  gboolean is_odd = degrees % 2 == 1;
  double term = is_odd ? cos (angle) : 1;
  double series = 0;

  for (guint power = degrees % 2; power + 2 <= degrees; power += 2)
    {
      series += term;
      term *= pow (cos (angle), 2) * (power + 1) / (power + 2);
    }

  series *= sin (angle);
  return fmax (1 - (is_odd ? (angle + series) / G_PI_2 : series), SMALLEST_TAIL);
}
