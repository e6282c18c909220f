/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the shifts of a relation.
 *
 * The rows are cut into blocks, of whole days where there are enough. Change points in the blocks'
 * mean errors are the candidates. Each stretch between them gets a line of its own, and neighbours
 * are compared at a load that both saw, so that growth along a curve is no shift. The least
 * convincing candidate is dropped until all that remain are large, both against the metric and
 * against the way in which blocks differ within a stretch. That is a test of size and not of
 * significance, since real errors wander, and enough rows make any wandering significant.
 *
 * Takes O(rows + blocks²) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-periods.h"

#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-stretch.h"
#include "metrics/relations/plumb-calendar.h"
#include "metrics/relations/plumb-shift.h"
#include "stats/plumb-change-points.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

#define MAX_CANDIDATES 15
#define N_SHORT_BLOCKS 32
#define MAX_BLOCKS 512
#define MIN_DAYS_FOR_DAY_BLOCKS 12
#define MIN_BLOCK_ROWS 4
#define MIN_DRIFT_DAYS 3

/* What ends sooner than three blocks is an outage and no period. They take half a day, or less of
 * short data, but an hour at least. */
#define LASTING_BLOCKS 3
#define LASTING_SECONDS (12 * 3600)
#define MIN_LASTING_SECONDS 3600
#define MIN_BLOCKS 16

/* A latest period may yet pass until it has seen a week, or a fifth of data that is short. */
#define SETTLED_BLOCKS 7
#define SETTLED_SHARE 0.2

/* A shift between stretches of n blocks or more must be 2 + 8 / √n deviations of a block. */
#define LEAST_SEPARATION 2.0
#define SHORT_SEPARATION 8.0

#define PENALTY_VARIANCES 8.0
#define MEDIAN_STEP_DEVIATIONS 0.954
#define UNPRECEDENTED_FACTOR 1.5

typedef struct
{
  const PlumbFitRows *rows;
  guint block_rows;

  /* The stretch at each index begins with the candidate at that index. */
  guint n_stretches;
  PlumbStretch *stretches[PLUMB_MAX_PERIODS];
  gboolean is_added[PLUMB_MAX_PERIODS];
} Division;

static guint
choose_block_rows (const PlumbFitRows *rows)
{
  const PlumbTable *table = rows->table;
  const double n_rows = rows->basis->n_rows, day_rows = PLUMB_DAY_SECONDS / table->step_seconds;
  const double block_rate = 1 / table->step_seconds / LASTING_BLOCKS;
  double block_rows = n_rows / N_SHORT_BLOCKS;

  if (table->has_clock && n_rows >= MIN_DAYS_FOR_DAY_BLOCKS * day_rows)
    block_rows = day_rows >= MIN_BLOCK_ROWS ? day_rows : 7 * day_rows;
  else if (table->has_clock)
    block_rows = fmax (block_rows, CLAMP (n_rows / MIN_BLOCKS, MIN_LASTING_SECONDS * block_rate,
                                          LASTING_SECONDS * block_rate));

  block_rows = fmax (round (block_rows), MIN_BLOCK_ROWS * table->window_rows);

  return fmin (block_rows * ceil (n_rows / block_rows / MAX_BLOCKS), n_rows);
}

/* Errors beyond @bound count by their root, so that a spike weighs little and shifts still differ.
 */
PLUMB_VECTORISED static double
measure_damped_mean (const double *errors, gsize n_rows, double bound)
{
  double sum = 0, count = 0;

#pragma omp simd reduction(+ : sum, count)
  for (gsize i = 0; i < n_rows; i++)
    {
      double size = fabs (errors[i]);
      double error = size > bound ? copysign (sqrt (size * bound), errors[i]) : errors[i];

      sum += isnan (error) ? 0 : error;
      count += isnan (error) ? 0 : 1;
    }

  return 4 * count >= n_rows ? sum / count : NAN;
}

/* Blocks are counted back from the end, which matters most. Empty ones are left out. */
static guint
measure_blocks (const Division *self, double least_change, guint *starts, double *means)
{
  const PlumbFitRows *rows = self->rows;
  const double bound = fmax (PLUMB_SPIKE_SIGMAS * rows->sigma, 2 * least_change);
  guint n_rows = rows->basis->n_rows, n_blocks = 0;

  for (guint first = n_rows % self->block_rows; first < n_rows; first += self->block_rows)
    {
      starts[n_blocks] = first;
      means[n_blocks] = measure_damped_mean (&rows->errors[first], self->block_rows, bound);
      n_blocks += !isnan (means[n_blocks]);
    }

  return n_blocks;
}

/* Smoothing hides a change in the last blocks. It counts if no earlier excursion came near it.
 * Returns how many blocks it has lasted. */
static guint
count_unprecedented_blocks (const double *means, const double *smooth, guint n_blocks)
{
  const guint n_earlier = n_blocks - LASTING_BLOCKS;
  const double level = smooth[n_earlier - 1], sign = means[n_blocks - 1] > level ? 1 : -1;
  double precedent = 0;
  guint count = 0;

  for (guint i = 0; i < n_earlier; i++)
    precedent = fmax (precedent, sign * (means[i] - smooth[i]));
  while (count < LASTING_BLOCKS
         && sign * (means[n_blocks - 1 - count] - level) > UNPRECEDENTED_FACTOR * precedent)
    count++;

  return count % LASTING_BLOCKS;
}

/* Writes the first rows of the stretches after the first to @firsts, and returns their number. */
static guint
find_candidates (const Division *self, guint *firsts)
{
  const PlumbFitRows *rows = self->rows;
  const double least_change = fmax (PLUMB_MIN_CHANGE_SHARE * fabs (rows->zero), 1e-3);
  const gboolean has_days =
      rows->table->has_clock
      && (self->block_rows + 1) * rows->table->step_seconds > PLUMB_DAY_SECONDS;
  double means[MAX_BLOCKS + 1], smooth[MAX_BLOCKS + 1], steps[MAX_BLOCKS], noise;
  guint starts[MAX_BLOCKS + 1], changes[MAX_CANDIDATES], n_changes = 0, n_firsts = 0, n_last;
  guint n_blocks = measure_blocks (self, least_change, starts, means);
  PlumbExtremes span;

  if (n_blocks < 3 * LASTING_BLOCKS)
    return 0;

  plumb_smooth_by_medians (means, n_blocks, smooth);
  for (guint i = 1; i < n_blocks; i++)
    steps[i - 1] = fabs (means[i] - means[i - 1]);
  noise = plumb_quantile_in_place (steps, n_blocks - 1, 0.5) / MEDIAN_STEP_DEVIATIONS;

  /* The fit of all rows has taken up part of any shift, so half the least size is a candidate. */
  span = plumb_find_extremes (smooth, n_blocks);
  if (span.max - span.min > fmax (least_change / 2, LEAST_SEPARATION * noise))
    n_changes = plumb_find_change_points (
        smooth, n_blocks, fmax (PENALTY_VARIANCES * noise * noise, pow (least_change / 2, 2)),
        MAX_CANDIDATES, changes);

  /* A block that a shift runs through makes a run of its own. */
  for (guint i = 0, last = 0; i < n_changes; i++)
    if (changes[i] >= last + LASTING_BLOCKS && changes[i] + LASTING_BLOCKS <= n_blocks)
      firsts[n_firsts++] = starts[last = changes[i]];

  n_last = has_days ? count_unprecedented_blocks (means, smooth, n_blocks) : 0;
  if (n_last > 0 && fabs (means[n_blocks - 1] - smooth[n_blocks - 1]) > least_change / 2
      && (n_firsts == 0 || firsts[n_firsts - 1] <= starts[n_blocks - n_last - LASTING_BLOCKS]))
    firsts[n_firsts++] = starts[n_blocks - n_last];

  return n_firsts;
}

static void
set_stretch (Division *self, guint index, guint first, guint end)
{
  g_free (self->stretches[index]);
  self->stretches[index] = plumb_stretch_new (self->rows, first, end, self->block_rows);
}

static void
join_to_previous (Division *self, guint index)
{
  set_stretch (self, index - 1, self->stretches[index - 1]->first, self->stretches[index]->end);
  g_free (self->stretches[index]);
  for (guint i = index; i + 1 < self->n_stretches; i++)
    {
      self->stretches[i] = self->stretches[i + 1];
      self->is_added[i] = self->is_added[i + 1];
    }
  self->stretches[--self->n_stretches] = NULL;
}

/* Neither the metric nor its load moves, as when a service has stopped. That shows no relation. */
static gboolean
stands_still (const PlumbStretch *stretch)
{
  return stretch->low == stretch->high && stretch->line.deviation < PLUMB_ROUNDING_DEVIATIONS;
}

/* The size of the step to the stretch at @index, as a multiple of the least that is a shift. */
static double
weigh_candidate (const Division *self, guint index)
{
  const PlumbStretch *a = self->stretches[index - 1], *b = self->stretches[index];
  const PlumbComparison comparison = plumb_stretch_compare (a, b);
  const double size = fmax (fabs (comparison.before - self->rows->zero),
                            fabs (comparison.after - self->rows->zero));
  const double wander = sqrt ((a->n_blocks * pow (a->wander, 2) + b->n_blocks * pow (b->wander, 2))
                              / (a->n_blocks + b->n_blocks));
  const double separation =
      LEAST_SEPARATION + SHORT_SEPARATION / sqrt (MIN (a->n_blocks, b->n_blocks));

  if (!comparison.has_common_load || stands_still (a) || stands_still (b))
    return 0;

  /* Where most rows are idle, the lines are theirs, and may part where the busy rows do not. */
  if (comparison.nearby_change / (comparison.after - comparison.before) < 0.5)
    return 0;

  return fabs (comparison.after - comparison.before)
         / fmax (fmax (PLUMB_MIN_CHANGE_SHARE * size, separation * wander),
                 PLUMB_ROUNDING_DEVIATIONS);
}

static void
drop_weak_candidates (Division *self)
{
  double weights[PLUMB_MAX_PERIODS];

  for (guint i = 1; i < self->n_stretches; i++)
    weights[i] = weigh_candidate (self, i);

  while (self->n_stretches > 1)
    {
      guint weakest = 1;

      for (guint i = 2; i < self->n_stretches; i++)
        if (weights[i] < weights[weakest])
          weakest = i;
      if (weights[weakest] >= 1)
        break;

      join_to_previous (self, weakest);
      memmove (&weights[weakest], &weights[weakest + 1],
               (self->n_stretches - weakest) * sizeof *weights);
      for (guint i = MAX (weakest - 1, 1); i <= weakest && i < self->n_stretches; i++)
        weights[i] = weigh_candidate (self, i);
    }
}

/* Moves the candidate at @index to the row from which the later line is the nearer one. */
static void
date_candidate (Division *self, guint index)
{
  const PlumbFitRows *rows = self->rows;
  PlumbStretch *a = self->stretches[index - 1], *b = self->stretches[index];
  const guint reach = LASTING_BLOCKS * self->block_rows;
  const guint first = a->end - MIN (reach, (a->end - a->first) / 2);
  const guint end = b->first + MIN (reach, (b->end - b->first) / 2);
  double loss = 0, least = 0;
  guint best = first;

  for (guint i = first; i < end; i++)
    {
      if (isnan (rows->values[i]))
        continue;

      loss += fabs (rows->values[i] - plumb_resistant_line_evaluate (&a->line, rows->fitted[i]))
              - fabs (rows->values[i] - plumb_resistant_line_evaluate (&b->line, rows->fitted[i]));
      if (loss < least)
        {
          least = loss;
          best = i + 1;
        }
    }

  a->end = b->first = best;
}

static void
date_candidates (Division *self)
{
  for (guint i = 1; i < self->n_stretches; i++)
    date_candidate (self, i);
  for (guint i = 0; i < self->n_stretches && self->n_stretches > 1; i++)
    set_stretch (self, i, self->stretches[i]->first, self->stretches[i]->end);
}

/* A step is all there within a few blocks. */
static gboolean
is_gradual (const Division *self, guint index, const PlumbComparison *whole)
{
  const PlumbStretch *a = self->stretches[index - 1], *b = self->stretches[index];
  const guint reach = LASTING_BLOCKS * self->block_rows;
  g_autofree PlumbStretch *before = plumb_stretch_new (
      self->rows, a->end - MIN (reach, a->end - a->first), a->end, self->block_rows);
  g_autofree PlumbStretch *after =
      plumb_stretch_new (self->rows, b->first, MIN (b->first + reach, b->end), self->block_rows);
  const PlumbComparison near = plumb_stretch_compare (before, after);

  return (near.after - near.before) / (whole->after - whole->before) < 0.5;
}

static gboolean
is_gradual_at (const Division *self, guint index)
{
  const PlumbComparison whole =
      plumb_stretch_compare (self->stretches[index - 1], self->stretches[index]);

  return is_gradual (self, index, &whole);
}

/* Returns whether there was one. */
static gboolean
drop_drift (Division *self)
{
  for (guint i = 1; i < self->n_stretches; i++)
    if (is_gradual_at (self, i))
      {
        join_to_previous (self, i);
        return TRUE;
      }

  return FALSE;
}

static guint
locate_edit (const Division *self, const PlumbShiftEdit *edit)
{
  const PlumbTable *table = self->rows->table;

  return plumb_basis_find_row (self->rows->basis,
                               (edit->seconds - table->start_seconds) / table->step_seconds - 1e-6);
}

/* Drops the shifts found near @row and, as they are listed as one, the further steps of a drift. */
static void
dismiss (Division *self, guint row)
{
  for (guint i = self->n_stretches; i-- > 1;)
    if (!self->is_added[i]
        && fabs ((double) self->stretches[i]->first - row)
               < (LASTING_BLOCKS - 1) * self->block_rows)
      {
        guint end = i + 1;

        while (end < self->n_stretches && is_gradual_at (self, end - 1)
               && is_gradual_at (self, end))
          end++;
        while (end-- > i)
          join_to_previous (self, end);
      }
}

static gboolean
has_values (const PlumbFitRows *rows, guint first, guint end)
{
  return plumb_sum (&rows->values[first], end - first, 0).count > 0;
}

static void
add (Division *self, guint row)
{
  guint index = 1, end;

  while (index < self->n_stretches && self->stretches[index]->first <= row)
    index++;
  end = self->stretches[index - 1]->end;
  if (self->n_stretches == PLUMB_MAX_PERIODS
      || !has_values (self->rows, self->stretches[index - 1]->first, row)
      || !has_values (self->rows, row, end))
    return;

  for (guint i = self->n_stretches++; i > index; i--)
    {
      self->stretches[i] = self->stretches[i - 1];
      self->is_added[i] = self->is_added[i - 1];
    }
  self->stretches[index] = NULL;
  self->is_added[index] = TRUE;
  set_stretch (self, index, row, end);
  set_stretch (self, index - 1, self->stretches[index - 1]->first, row);
}

static void
obey_edits (Division *self, const GArray *edits)
{
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; edits != NULL && i < edits->len; i++)
      {
        const PlumbShiftEdit *edit = &g_array_index (edits, PlumbShiftEdit, i);
        guint row = locate_edit (self, edit);

        if (row == 0 || row == self->rows->basis->n_rows)
          continue;

        if (pass == 0)
          dismiss (self, row);
        else if (!edit->is_dismissed)
          add (self, row);
      }
}

static PlumbPeriod
describe_period (const Division *self, guint index)
{
  const PlumbStretch *stretch = self->stretches[index];
  PlumbPeriod period = { stretch->first, stretch->end, .is_added = self->is_added[index] };
  PlumbComparison comparison;

  if (index == 0)
    return period;

  comparison = plumb_stretch_compare (self->stretches[index - 1], stretch);
  period.typical = comparison.typical;
  period.before = comparison.before;
  period.after = comparison.after;
  period.is_gradual = !period.is_added && is_gradual (self, index, &comparison);
  period.is_brief = index + 1 == self->n_stretches
                    && period.end - period.first
                           < fmin (SETTLED_BLOCKS * self->block_rows, SETTLED_SHARE * period.end);

  return period;
}

void
plumb_periods_find (PlumbPeriods *self,
                    const PlumbFitRows *rows,
                    PlumbShiftSearch search,
                    const GArray *edits)
{
  const guint n_rows = rows->basis->n_rows;
  Division division = { rows, choose_block_rows (rows), 1 };
  guint firsts[MAX_CANDIDATES + 3] = { 0 };

  self->len = 1;
  self->periods[0] = (PlumbPeriod){ 0, n_rows };
  if (search != PLUMB_SEEK_NO_SHIFTS)
    division.n_stretches += find_candidates (&division, firsts + 1);
  if (division.n_stretches == 1 && (edits == NULL || edits->len == 0))
    return;

  firsts[division.n_stretches] = n_rows;
  for (guint i = 0; i < division.n_stretches; i++)
    set_stretch (&division, i, firsts[i], firsts[i + 1]);

  /* Within a day or two, a drift cannot be told from the time of day. */
  if (rows->table->has_clock
      && n_rows * rows->table->step_seconds < MIN_DRIFT_DAYS * PLUMB_DAY_SECONDS)
    search = PLUMB_SEEK_STEPS;

  drop_weak_candidates (&division);
  date_candidates (&division);
  do
    drop_weak_candidates (&division);
  while (search == PLUMB_SEEK_STEPS && drop_drift (&division));
  obey_edits (&division, edits);

  self->len = division.n_stretches;
  for (guint i = 0; i < self->len; i++)
    self->periods[i] = describe_period (&division, i);
  for (guint i = 0; i < self->len; i++)
    g_free (division.stretches[i]);
}
