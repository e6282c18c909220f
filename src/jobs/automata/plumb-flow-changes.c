/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tests every measure with the block test and corrects by Holm's method.
 * Each kind of measure has an equal part of the level, so that many nodes do not hide a queue's
 * wait.
 *
 * One cause moves many measures: when all jobs fail more often, so do those of each queue and node,
 * and when one queue gains a share, all others lose it. So a step is listed only if most of its
 * siblings, the other steps of its field, did not move with it. Otherwise it speaks for all jobs.
 */

#include "config.h"

#include "jobs/automata/plumb-flow-changes.h"

#include <math.h>

#include "stats/plumb-exact-test.h"

#define MIN_OBSERVATIONS 10

/* With enough jobs any difference is real, but less than a tenth is of no interest. */
#define LEAST_RATIO 1.1
#define TAIL_QUANTILE 0.9

/* The part of a step's movement that a sibling must show to have moved with it. */
#define SIBLING_SHARE (1.0 / 3)

typedef struct
{
  PlumbFlowSeriesKey key;
  PlumbFlowChange change; /* Without its strings. */
  double movement;        /* The logarithm of the ratio of the odds, or of the times. */
  double weight;          /* The difference times the jobs that it concerns. */
  gboolean is_significant;
} Test;

static int
compare_times (gconstpointer a, gconstpointer b)
{
  float first = ((const PlumbTimedStep *) a)->seconds;
  float second = ((const PlumbTimedStep *) b)->seconds;

  return (first > second) - (first < second);
}

static void
add_score (PlumbFlowSeries *series, const PlumbTimedStep *step, double score)
{
  series->sides[step->side].sums[step->block] += score;
  series->sides[step->side].counts[step->block]++;
}

/* Sums each time's rank, as a share of 1. Returns the variance of those. */
static double
rank_times (PlumbFlowSeries *series)
{
  const PlumbTimedStep *steps = (const PlumbTimedStep *) series->times->data;
  guint n = series->times->len;
  double squares = 0;

  for (guint first = 0, end = 0; first < n; first = end)
    {
      while (end < n && steps[end].seconds == steps[first].seconds)
        end++;

      for (guint i = first; i < end; i++)
        {
          double rank = (first + (double) end) / 2 / n;

          add_score (series, &steps[i], rank);
          squares += pow (rank - 0.5, 2);
        }
    }

  return squares / n;
}

/* The ranks are those of plumb_quantile(). */
static double
find_quantile (const GArray *sorted, PlumbSide side, double quantile)
{
  double count = 0, rank;

  for (guint i = 0; i < sorted->len; i++)
    count += g_array_index (sorted, PlumbTimedStep, i).side == side;

  rank = floor (quantile * (count - 1) + 0.5);
  for (guint i = 0; i < sorted->len; i++)
    if (g_array_index (sorted, PlumbTimedStep, i).side == side && rank-- == 0)
      return g_array_index (sorted, PlumbTimedStep, i).seconds;

  return NAN;
}

/* A backlog makes ranks swing so widely that even a hundredfold wait would not stand out. So this
 * sums the seconds, up to a cap that keeps a few held jobs from deciding. Returns their variance.
 */
static double
sum_waits (PlumbFlowSeries *series)
{
  const PlumbTimedStep *steps = (const PlumbTimedStep *) series->times->data;
  double cap = fmax (find_quantile (series->times, PLUMB_SIDE_BEFORE, TAIL_QUANTILE),
                     find_quantile (series->times, PLUMB_SIDE_AFTER, TAIL_QUANTILE));
  guint n = series->times->len;
  double sum = 0, squares = 0;

  for (guint i = 0; i < n; i++)
    {
      double seconds = fmin (steps[i].seconds, cap);

      add_score (series, &steps[i], seconds);
      sum += seconds;
      squares += seconds * seconds;
    }

  return fmax (squares / n - pow (sum / n, 2), 0);
}

static gboolean
is_wait (PlumbFlowMeasure measure)
{
  return measure == PLUMB_MEASURE_WAIT || measure == PLUMB_MEASURE_DELAY;
}

/* Returns the variance of one observation. */
static double
score_times (PlumbFlowSeries *series)
{
  g_array_sort (series->times, compare_times);

  return is_wait (series->key.measure) ? sum_waits (series) : rank_times (series);
}

/* A second is added, since logs know no less and many jobs do not wait at all. */
static void
describe_times (Test *test, const GArray *sorted, double quantile)
{
  PlumbFlowChange *change = &test->change;

  change->quantile = quantile;
  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    change->values[side] = find_quantile (sorted, side, quantile);
  test->movement =
      log1p (change->values[PLUMB_SIDE_AFTER]) - log1p (change->values[PLUMB_SIDE_BEFORE]);
}

static double
get_log_odds (double share, double count)
{
  return log ((share * count + 0.5) / ((1 - share) * count + 0.5));
}

static gboolean
is_notable (const Test *test)
{
  return fabs (test->movement) >= log (LEAST_RATIO);
}

/* What is shown must have moved the same way as the @difference that is tested. */
static void
choose_quantile (Test *test, const GArray *sorted, double difference)
{
  describe_times (test, sorted, 0.5);
  if (!is_notable (test) || test->movement * difference < 0)
    describe_times (test, sorted, TAIL_QUANTILE);
  if (test->movement * difference < 0)
    test->movement = 0;
}

/* Returns the variance of one observation. */
static double
describe_shares (Test *test)
{
  const double *values = test->change.values;
  const double *counts = test->change.counts;
  double pooled = (values[0] * counts[0] + values[1] * counts[1]) / (counts[0] + counts[1]);

  test->movement = get_log_odds (values[1], counts[1]) - get_log_odds (values[0], counts[0]);
  return pooled * (1 - pooled);
}

/* Returns whether there is enough to measure. What never varies has no p-value, but is a sibling.
 */
static gboolean
run_test (PlumbFlowSeries *series, Test *test)
{
  PlumbFlowChange *change = &test->change;
  double variance = series->times != NULL ? score_times (series) : 0;
  double difference;

  *test = (Test){ series->key, { series->key.measure, .quantile = NAN } };
  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    {
      change->counts[side] = plumb_block_sums_count (&series->sides[side]);
      change->values[side] = plumb_block_sums_get_mean (&series->sides[side]);
      if (change->counts[side] < MIN_OBSERVATIONS)
        return FALSE;
    }

  difference = change->values[1] - change->values[0];
  test->weight = round (fabs (difference) * (change->counts[0] + change->counts[1]));
  if (series->times == NULL)
    variance = describe_shares (test);
  else
    choose_quantile (test, series->times, difference);

  change->p_value =
      plumb_block_test (&series->sides[0], &series->sides[1], variance,
                        is_wait (change->measure) ? PLUMB_MEMORY_LONG : PLUMB_MEMORY_SHORT);
  return change->measure != PLUMB_MEASURE_SHARE || series->key.symbol != PLUMB_ANY_STEP;
}

static int
compare_p_values (gconstpointer a, gconstpointer b)
{
  double first = fmin (((const Test *) a)->change.p_value, G_MAXDOUBLE);
  double second = fmin (((const Test *) b)->change.p_value, G_MAXDOUBLE);

  return (first > second) - (first < second);
}

static int
compare_importance (gconstpointer a, gconstpointer b)
{
  const Test *first = a;
  const Test *second = b;

  if (first->key.measure != second->key.measure)
    return first->key.measure < second->key.measure ? -1 : 1;
  if ((first->key.symbol == PLUMB_ANY_STEP) != (second->key.symbol == PLUMB_ANY_STEP))
    return first->key.symbol == PLUMB_ANY_STEP ? -1 : 1;

  if (first->weight == second->weight)
    return (second->movement > 0) - (first->movement > 0);

  return (first->weight < second->weight) - (first->weight > second->weight);
}

/* Returns the number of tests that have a p-value. */
static guint
correct (GArray *tests)
{
  guint sizes[PLUMB_N_MEASURES] = { 0 }, ranks[PLUMB_N_MEASURES] = { 0 };
  double corrected[PLUMB_N_MEASURES] = { 0 };
  guint n_tests = 0, n_kinds = 0;

  g_array_sort (tests, compare_p_values);
  for (; n_tests < tests->len && !isnan (g_array_index (tests, Test, n_tests).change.p_value);
       n_tests++)
    n_kinds += sizes[g_array_index (tests, Test, n_tests).key.measure]++ == 0;

  for (guint i = 0; i < n_tests; i++)
    {
      Test *test = &g_array_index (tests, Test, i);
      PlumbFlowMeasure kind = test->key.measure;

      corrected[kind] = plumb_holm_correct (log (n_kinds * test->change.p_value), ranks[kind]++,
                                            sizes[kind], corrected[kind]);
      test->change.p_value = corrected[kind];
      test->is_significant = corrected[kind] <= PLUMB_FLOW_CHANGE_LEVEL && is_notable (test);
    }

  return n_tests;
}

static gboolean
moves_with (const Test *test, const Test *other)
{
  return other->movement / test->movement >= SIBLING_SHARE;
}

/* Whether most of its siblings moved with it, or it has none. */
static gboolean
is_general (const GArray *tests, const Test *test)
{
  guint n_siblings = 0, n_alike = 0;

  for (guint i = 0; i < tests->len; i++)
    {
      const Test *other = &g_array_index (tests, Test, i);

      if (other != test && other->key.measure == test->key.measure
          && other->key.field == test->key.field && other->key.after == test->key.after)
        {
          n_siblings++;
          n_alike += moves_with (test, other);
        }
    }

  return n_siblings == 0 || 2 * n_alike > n_siblings;
}

/* The test for all jobs must come first in each measure. */
static void
fold_general_changes (GArray *tests)
{
  Test *overall = NULL;

  for (guint i = 0; i < tests->len; i++)
    {
      Test *test = &g_array_index (tests, Test, i);
      gboolean has_overall;

      if (test->key.field == PLUMB_N_FIELDS)
        overall = test;
      has_overall = overall != NULL && overall != test && overall->key.measure == test->key.measure
                    && overall->movement * test->movement > 0 && is_notable (overall);
      if (!test->is_significant || !(has_overall || test->key.measure == PLUMB_MEASURE_SHARE)
          || !is_general (tests, test))
        continue;

      test->is_significant = FALSE;
      if (has_overall)
        {
          overall->is_significant = TRUE;
          overall->change.p_value = fmin (overall->change.p_value, test->change.p_value);
        }
    }
}

static char *
dup_symbol (const PlumbFlowMeasures *measures, guint32 symbol)
{
  return symbol < PLUMB_NO_STEP ? g_strdup (plumb_interner_get (measures->symbols, symbol)) : NULL;
}

/* The share of the successes only mirrors the failure rate, as does that of the only kind of
 * failure. */
static gboolean
is_mirror (const PlumbFlowMeasures *measures, PlumbFlowSeriesKey key)
{
  guint n_kinds_of_failure = 0;
  const char *outcome;

  if (key.measure != PLUMB_MEASURE_SHARE || key.field != PLUMB_FIELD_OUTCOME)
    return FALSE;

  for (guint32 symbol = 0; symbol < plumb_interner_get_length (measures->symbols); symbol++)
    n_kinds_of_failure += plumb_symbol_is_failure (plumb_interner_get (measures->symbols, symbol));

  outcome = plumb_interner_get (measures->symbols, key.symbol);
  return plumb_symbol_get_role (outcome) == PLUMB_ROLE_SUCCESS
         || (plumb_symbol_is_failure (outcome) && n_kinds_of_failure == 1);
}

static void
clear_change (gpointer data)
{
  PlumbFlowChange *change = data;

  g_free (change->symbol);
  g_free (change->after);
}

GArray *
plumb_flow_changes_find (PlumbFlowMeasures *measures, guint *n_tests)
{
  g_autoptr (GArray) tests = g_array_new (FALSE, FALSE, sizeof (Test));
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (PlumbFlowChange));

  for (guint i = 0; i < measures->series->len; i++)
    {
      Test test;

      if (run_test (measures->series->pdata[i], &test))
        g_array_append_val (tests, test);
    }

  *n_tests = correct (tests);
  g_array_sort (tests, compare_importance);
  fold_general_changes (tests);
  g_array_set_clear_func (changes, clear_change);
  for (guint i = 0; i < tests->len; i++)
    {
      const Test *test = &g_array_index (tests, Test, i);
      PlumbFlowChange change = test->change;

      if (!test->is_significant || is_mirror (measures, test->key))
        continue;

      change.symbol = dup_symbol (measures, test->key.symbol);
      change.after =
          test->key.after == PLUMB_NO_STEP ? g_strdup ("") : dup_symbol (measures, test->key.after);
      g_array_append_val (changes, change);
    }

  return changes;
}
