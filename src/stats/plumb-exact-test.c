/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Given its margins, the hits of a table are hypergeometric, and the test's statistic is their sum:
 * M. W. Birch, "The detection of partial association, I", J. R. Statist. Soc. B 26 (1964).
 *
 * The tables' distributions are convolved. Each is first tilted by a common odds ratio that puts
 * the mean of the sum near what was observed, so that far tails can be dropped without touching the
 * result. The time is linear in the trials, plus the tables times the variance of the sum.
 *
 * The correction is from S. Holm, "A simple sequentially rejective multiple test procedure",
 * Scand. J. Statist. 6 (1979). */

#include "config.h"

#include "stats/plumb-exact-test.h"

#include <float.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

#define NEGLIGIBLE 1e-20
#define MAX_TILT 64.0
#define MAX_TILT_STEPS 60

/* The chances of @first, @first + 1 and so on. */
typedef struct
{
  GArray *chances;
  gint64 first;
} Distribution;

typedef struct
{
  double mean;
  double variance;
  double log_scale; /* Of the tilted weights, which are taken to be 1 at the observed sum. */
} Moments;

static double *
get_chances (const Distribution *self)
{
  return &g_array_index (self->chances, double, 0);
}

/* The weight of @hits + 1 over that of @hits. */
static double
get_step (const PlumbContingency *table, double hits, double odds)
{
  double all_hits = (double) table->hits + table->other_hits;

  return odds * (all_hits - hits) * (table->trials - hits)
         / ((hits + 1) * (table->other_trials - all_hits + hits + 1));
}

static guint32
find_mode (const PlumbContingency *table, guint32 low, guint32 high, double odds)
{
  while (low < high)
    {
      guint32 middle = low + (high - low) / 2;

      if (get_step (table, middle, odds) > 1)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

/* Fills @result with the tilted distribution of a table's hits, and adds to @moments. */
static void
tilt_table (const PlumbContingency *table, double tilt, Distribution *result, Moments *moments)
{
  guint32 all_hits = table->hits + table->other_hits;
  guint32 low = all_hits - MIN (all_hits, table->other_trials);
  guint32 high = MIN (all_hits, table->trials);
  double odds = exp (tilt), weight = 1, sum = 0, shift = 0, square = 0;
  guint32 mode = find_mode (table, low, high, odds), hits = mode;

  while (hits > low && weight > NEGLIGIBLE)
    weight /= get_step (table, --hits, odds);

  result->first = hits;
  g_array_set_size (result->chances, 0);
  for (; hits <= high && (hits <= mode || weight > NEGLIGIBLE); hits++)
    {
      double distance = (double) hits - mode;

      g_array_append_val (result->chances, weight);
      sum += weight;
      shift += weight * distance;
      square += weight * distance * distance;
      weight *= get_step (table, hits, odds);
    }

  for (guint i = 0; i < result->chances->len; i++)
    get_chances (result)[i] /= sum;

  moments->mean += mode + shift / sum;
  moments->variance += square / sum - (shift / sum) * (shift / sum);
  moments->log_scale += log (sum) + tilt * ((double) mode - table->hits)
                        + gsl_sf_lnchoose (table->trials, mode)
                        + gsl_sf_lnchoose (table->other_trials, all_hits - mode)
                        - gsl_sf_lnchoose (table->trials + table->other_trials, all_hits);
}

/* Newton's method within a bracket. Any tilt gives the same result, so near is good enough. */
static double
find_tilt (const PlumbContingency *tables,
           gsize n_tables,
           double hits,
           Distribution *scratch,
           Moments *moments)
{
  double low = 0, high = MAX_TILT, tilt = 0;

  for (guint step = 0;; step++)
    {
      double gap;

      *moments = (Moments){ 0 };
      for (gsize i = 0; i < n_tables; i++)
        tilt_table (&tables[i], tilt, scratch, moments);

      gap = hits - moments->mean;
      if (gap * gap <= fmax (moments->variance, 0.25) || (gap < 0 && step == 0)
          || step == MAX_TILT_STEPS)
        return tilt;

      *(gap > 0 ? &low : &high) = tilt;
      tilt += CLAMP (gap / fmax (moments->variance, DBL_MIN), -2, 2);
      if (tilt <= low || tilt >= high)
        tilt = (low + high) / 2;
    }
}

/* Adds a variable of distribution @term to one of distribution @self. */
static void
convolve (Distribution *self, const Distribution *term)
{
  guint length = self->chances->len, n_dropped = 0;
  double *chances;

  g_array_set_size (self->chances, length + term->chances->len - 1);
  chances = get_chances (self);
  for (guint i = self->chances->len; i-- > 0;)
    {
      double sum = 0;

      for (guint j = i < length ? 0 : i - length + 1; j <= i && j < term->chances->len; j++)
        sum += chances[i - j] * get_chances (term)[j];
      chances[i] = sum;
    }

  while (chances[self->chances->len - 1] < NEGLIGIBLE)
    g_array_set_size (self->chances, self->chances->len - 1);
  while (chances[n_dropped] < NEGLIGIBLE)
    n_dropped++;
  g_array_remove_range (self->chances, 0, n_dropped);
  self->first += term->first + n_dropped;
}

double
plumb_exact_test (const PlumbContingency *tables, gsize n_tables)
{
  g_autoptr (GArray) sum_chances = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) term_chances = g_array_new (FALSE, FALSE, sizeof (double));
  Distribution sum = { sum_chances }, term = { term_chances };
  double tilt, tail = 0;
  gint64 hits = 0;
  Moments moments;

  for (gsize i = 0; i < n_tables; i++)
    hits += tables[i].hits;

  /* The scale alone is Chernoff's bound. */
  tilt = find_tilt (tables, n_tables, (double) hits, &term, &moments);
  if (moments.log_scale < log (DBL_MIN))
    return moments.log_scale;

  g_array_append_vals (sum_chances, &(double){ 1 }, 1);
  for (gsize i = 0; i < n_tables; i++)
    {
      tilt_table (&tables[i], tilt, &term, &(Moments){ 0 });
      convolve (&sum, &term);
    }

  for (gint64 k = MAX (hits, sum.first); k < sum.first + sum_chances->len; k++)
    tail += get_chances (&sum)[k - sum.first] * exp (-tilt * (double) (k - hits));

  return fmin (0, moments.log_scale + log (tail));
}

double
plumb_common_odds_ratio (const PlumbContingency *tables, gsize n_tables)
{
  double above = 0, below = 0;

  for (const PlumbContingency *table = tables; table < tables + n_tables; table++)
    {
      double total = fmax (1, (double) table->trials + table->other_trials);

      above += (double) table->hits * (table->other_trials - table->other_hits) / total;
      below += (double) table->other_hits * (table->trials - table->hits) / total;
    }

  return below > 0 ? above / below : above > 0 ? INFINITY : NAN;
}

double
plumb_holm_correct (double log_p, guint rank, guint n_tests, double previous)
{
  return fmin (1, fmax (previous, (n_tests - rank) * exp (log_p)));
}
