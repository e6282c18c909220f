/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The fit of a relation: of one metric on the given ones.
 *
 * All rows are first fitted as one period. What that leaves shows the shifts, and each period is
 * then fitted by itself. What is still left shows recurring tasks, whose rows sit out a second
 * round. A metric whose changes do not follow the result has no relation. Estimates come from the
 * latest period alone.
 *
 * Takes O(rows × terms) time, or O(rows × terms²) for a metric that shifted. */

#include "config.h"

#include "metrics/relations/fit/plumb-fitter.h"

#include <math.h>
#include <string.h>

#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-fit-private.h"
#include "metrics/relations/fit/plumb-period-fit.h"
#include "metrics/relations/fit/plumb-periods.h"
#include "metrics/relations/fit/plumb-relatedness.h"
#include "metrics/relations/plumb-relation-private.h"

#define N_COLUMNS (5 + PLUMB_N_SPARE_COLUMNS)

/* On real services, costs that had shifted went back after as long as two weeks. */
#define PROBATION_SECONDS (20 * 86400.0)

typedef struct
{
  const PlumbFitter *fitter;
  PlumbFit *fit;
  PlumbFitRows rows;
  double *all_values; /* Those of the rows, and those that recurring tasks hide. */
  PlumbPeriods periods;
  double coefficients[PLUMB_MAX_PERIODS][PLUMB_MAX_TERMS];
} Work;

PLUMB_VECTORISED static guint
gather (Work *work, const double *source)
{
  const guint *indices = work->rows.basis->rows;
  double *values = work->rows.values, *all_values = work->all_values;
  double mean = work->fit->mean, scale = 1 / work->fit->deviation;
  gsize n = work->rows.basis->n_rows, n_values = 0;

#pragma omp simd reduction(+ : n_values)
  for (gsize i = 0; i < n; i++)
    {
      double value = (source[indices[i]] - mean) * scale;

      all_values[i] = values[i] = value;
      n_values += !isnan (value);
    }

  return n_values;
}

static PlumbFitRows
slice_rows (const PlumbFitRows *rows, const PlumbBasis *slice, guint first)
{
  PlumbFitRows part = *rows;

  part.basis = slice;
  part.values += first;
  part.kept += first;
  part.fitted += first;
  part.errors += first;

  return part;
}

static gboolean
has_drift (const PlumbPeriods *periods)
{
  for (guint i = 1; i < periods->len; i++)
    if (periods->periods[i].is_gradual)
      return TRUE;

  return FALSE;
}

static void
fit_periods (Work *work)
{
  const PlumbFitter *fitter = work->fitter;
  PlumbFitRows *rows = &work->rows;

  plumb_period_fit_start (work->fit, rows);
  plumb_periods_find (&work->periods, rows,
                      fitter->seeks_no_shifts ? PLUMB_SEEK_NO_SHIFTS : PLUMB_SEEK_ALL_SHIFTS,
                      fitter->edits);

  /* A leak goes on, so a plan is better served by its rate than by its latest level. */
  if (has_drift (&work->periods) && plumb_period_fit_leaks (work->fit, rows))
    plumb_periods_find (&work->periods, rows, PLUMB_SEEK_STEPS, fitter->edits);

  for (guint i = 0; i < work->periods.len && work->periods.len > 1; i++)
    {
      const PlumbPeriod *period = &work->periods.periods[i];
      g_autoptr (PlumbBasis) slice = plumb_basis_slice (rows->basis, period->first, period->end);
      PlumbFitRows part = slice_rows (rows, slice, period->first);

      plumb_period_fit_start (work->fit, &part);
      memcpy (work->coefficients[i], work->fit->coefficients, slice->n_terms * sizeof (double));
      rows->sigma = part.sigma;
    }
}

static double
restore_unit (const PlumbFit *self, double standard)
{
  return self->mean + self->deviation * standard;
}

static double
get_idle (const PlumbFit *self, const PlumbBasis *basis)
{
  double weights[PLUMB_MAX_WORKLOADS];

  return plumb_basis_get_weights (basis, self->coefficients, weights);
}

/* The periods are joined so that the fit has no jumps, which would prove only themselves. */
static gboolean
is_related (Work *work)
{
  PlumbFitRows rows = work->rows;
  const gsize n = rows.basis->n_rows;
  g_autofree double *columns = NULL;

  if (work->periods.len > 1)
    {
      columns = g_new (double, 2 * n);
      rows.kept = columns;
      rows.fitted = columns + n;
    }

  for (guint i = 0; i < work->periods.len && columns != NULL; i++)
    {
      const PlumbPeriod *period = &work->periods.periods[i];
      double jump = i > 0 ? work->rows.fitted[period->first] - rows.fitted[period->first - 1] : 0;

      for (guint j = period->first; j < period->end; j++)
        {
          rows.kept[j] = work->rows.kept[j] - jump;
          rows.fitted[j] = work->rows.fitted[j] - jump;
        }
    }

  return plumb_test_relatedness (&rows, work->periods.len, work->fit->tasks != NULL,
                                 &work->fit->doubt);
}

static gboolean
finish_period (Work *work, guint index)
{
  const PlumbPeriod *period = &work->periods.periods[index];
  g_autoptr (PlumbBasis) slice = NULL;
  PlumbFitRows part = work->rows;
  PlumbFit *fit = work->fit;

  if (work->periods.len > 1)
    {
      slice = plumb_basis_slice (part.basis, period->first, period->end);
      part = slice_rows (&work->rows, slice, period->first);
      if (!plumb_basis_is_determined (slice))
        return FALSE;

      plumb_period_fit_start (fit, &part);
    }

  if (!plumb_period_fit_finish (fit, &part))
    return FALSE;

  if (fit->tasks != NULL)
    plumb_recurrences_measure (fit->tasks, &work->rows, work->all_values,
                               get_idle (fit, part.basis));
  plumb_period_fit_count_spikes (fit, &part);
  memcpy (work->coefficients[index], fit->coefficients, part.basis->n_terms * sizeof (double));

  return TRUE;
}

/* The weights of one period. Those of @fit are in its own standard units. */
static PlumbRelation *
make_relation (const Work *work, const PlumbFit *fit, const double *coefficients, guint response)
{
  const PlumbBasis *basis = work->rows.basis;
  PlumbRelation *relation = plumb_relation_allocate (basis->n_given == 1 ? PLUMB_RELATION_PAIRWISE
                                                                         : PLUMB_RELATION_OVERLAY,
                                                     response, basis->n_given);
  double weights[PLUMB_MAX_WORKLOADS];

  relation->intercept = restore_unit (fit, plumb_basis_get_weights (basis, coefficients, weights));
  for (guint i = 0; i < basis->n_given; i++)
    relation->inputs[i] = (PlumbTerm){ basis->given[i], 0, fit->deviation * weights[i] };
  relation->fitness = 1 - sqrt (1 - fit->explained);
  relation->residual_deviation = fit->deviation * fit->deviation_left;

  if (fit->tasks == NULL)
    return relation;

  plumb_relation_ensure_parts (relation)->zone = plumb_calendar_open_zone (work->rows.table);
  for (guint i = 0; i < fit->tasks->len; i++)
    relation->parts->calendar_terms[relation->parts->n_calendar_terms++] =
        fit->tasks->tasks[i].term;

  return relation;
}

/* With one input, a bend can be written as a second slope from some value of it on. */
static void
add_knee (PlumbFit *self, const PlumbBasis *basis, PlumbRelation *relation)
{
  const PlumbBend *bend = &self->bend;
  double weights[PLUMB_MAX_WORKLOADS], start, slope, change;

  self->knee_value = restore_unit (self, plumb_bend_evaluate (bend, bend->knot));
  if (basis->n_given > 1)
    return;

  start = self->direction * plumb_basis_get_weights (basis, self->coefficients, weights);
  slope = self->direction * weights[0];
  change = slope < 0 ? bend->slope_change : 0;

  self->knee_load = plumb_relation_ensure_parts (relation)->knee = (bend->knot - start) / slope;
  relation->parts->knee_weight = self->deviation * bend->slope_change * fabs (slope);
  relation->inputs[0].weight = self->deviation * (bend->slope + change) * slope;
  relation->intercept = self->knee_value - relation->inputs[0].weight * self->knee_load;
}

static PlumbOnset
describe_onset (const Work *work, const PlumbPeriod *period)
{
  const PlumbBasis *basis = work->rows.basis;

  return (PlumbOnset){
    plumb_fit_rows_get_time (&work->rows, period->first),
    work->rows.table->metrics[basis->given[0]].values[basis->rows[period->typical]],
    fmax (restore_unit (work->fit, period->before), work->fit->floor),
    fmax (restore_unit (work->fit, period->after), work->fit->floor),
    period->is_gradual,
    period->is_brief,
    period->is_added,
  };
}

/* A period that is too short for a fit of its own takes that of the one before, to scale. */
static void
carry_over (PlumbFit *self, const PlumbOnset *onset)
{
  double factor = onset->before > 0 && onset->after > 0 ? onset->after / onset->before : 1;

  if (isfinite (onset->after - onset->before))
    self->mean = self->mean * factor + onset->after - onset->before * factor;
  self->deviation *= factor;
  self->drift = (PlumbDrift){ 0 };
}

static gboolean
is_on_probation (const Work *work, const PlumbPeriod *period)
{
  const PlumbFitRows *rows = &work->rows;

  return period->first > 0 && !period->is_added && rows->table->has_clock
         && plumb_fit_rows_get_time (rows, period->end - 1)
                    - plumb_fit_rows_get_time (rows, period->first)
                < PROBATION_SECONDS;
}

/* Strings the periods together. The one at index @finished is the latest with a fit of its own. */
static void
assemble (Work *work, guint response, guint finished)
{
  PlumbFit *self = work->fit, latest = *self;

  for (guint i = 0; i < work->periods.len; i++)
    {
      PlumbOnset onset = describe_onset (work, &work->periods.periods[i]);
      PlumbRelation *relation;

      onset.is_brief |= i > finished;
      if (i > finished)
        carry_over (&latest, &onset);

      relation = make_relation (work, &latest, work->coefficients[MIN (i, finished)], response);
      if (i >= finished && plumb_fit_is_bent (&latest))
        add_knee (&latest, work->rows.basis, relation);
      if (i > 0)
        {
          plumb_relation_ensure_parts (relation)->earlier = latest.relation;
          relation->parts->onset = onset;
        }
      latest.relation = relation;
      latest.is_brief = onset.is_brief || is_on_probation (work, &work->periods.periods[i]);
    }

  *self = latest;
}

static void
restore_task_units (PlumbFit *self)
{
  for (guint i = 0; self->tasks != NULL && i < self->tasks->len; i++)
    {
      PlumbRecurrence *task = &self->tasks->tasks[i];

      task->peak *= self->deviation;
      task->term.offset = isnan (task->term.offset) ? 0 : task->term.offset * self->deviation;
    }
}

static gboolean
has_added_shift (const PlumbPeriods *periods)
{
  for (guint i = 1; i < periods->len; i++)
    if (periods->periods[i].is_added)
      return TRUE;

  return FALSE;
}

static PlumbOutcome
fit_rows (Work *work, guint response)
{
  PlumbFit *self = work->fit;
  const guint n_terms = work->rows.basis->n_terms;
  PlumbRecurrences tasks;
  gboolean follows;
  guint finished;

  self->coefficients = g_new (double, n_terms *(n_terms + 1));
  self->margins = self->coefficients + n_terms;

  fit_periods (work);
  plumb_recurrences_find (&tasks, &work->rows);
  if (tasks.len > 0)
    {
      self->tasks = g_memdup2 (&tasks, sizeof tasks);
      plumb_recurrences_hide (&tasks, &work->rows);
      fit_periods (work);
    }

  /* A shift that the user added needs a relation to be measured by, however weak. */
  follows = !plumb_monitor_is_cancelled (work->rows.monitor) && is_related (work);
  if (!follows && !has_added_shift (&work->periods))
    return PLUMB_OUTCOME_UNRELATED;

  for (finished = work->periods.len - 1; !finish_period (work, finished); finished--)
    if (finished == 0)
      return PLUMB_OUTCOME_TOO_FEW;

  restore_task_units (self);
  assemble (work, response, finished);
  if (work->periods.len > 1)
    self->first_row = work->rows.basis->rows[work->periods.periods[work->periods.len - 1].first];

  return follows ? PLUMB_OUTCOME_FOLLOWS : PLUMB_OUTCOME_UNRELATED;
}

void
plumb_fit_init_for_series (PlumbFit *self,
                           PlumbFitter *fitter,
                           guint response,
                           const PlumbMetric *series)
{
  const PlumbBasis *basis = fitter->basis;
  const gsize n = basis->n_rows;
  Work work;

  plumb_fit_init_empty (self, series, PLUMB_OUTCOME_TOO_FEW);
  if (fitter->space == NULL)
    fitter->space = plumb_alloc_large (N_COLUMNS * n, sizeof (double));

  work.fitter = fitter;
  work.fit = self;
  work.all_values = fitter->space;
  work.rows = (PlumbFitRows){ .basis = basis,
                              .table = fitter->table,
                              .monitor = fitter->monitor,
                              .values = fitter->space + n,
                              .kept = fitter->space + 2 * n,
                              .fitted = fitter->space + 3 * n,
                              .errors = fitter->space + 4 * n,
                              .spare = fitter->space + 5 * n,
                              .zero = -series->mean / series->deviation };

  if (gather (&work, series->values) >= PLUMB_MIN_FIT_ROWS + basis->n_terms - 1)
    self->outcome = fit_rows (&work, response);
  if (self->first_row > 0)
    plumb_fit_measure_peak (self, fitter->table, series->values);
}

void
plumb_fit_init (PlumbFit *self, PlumbFitter *fitter, guint metric)
{
  plumb_fit_init_for_series (self, fitter, metric, &fitter->table->metrics[metric]);
}

void
plumb_fitter_clear (PlumbFitter *self)
{
  g_clear_pointer (&self->space, g_free);
}
