/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/prepare/plumb-prepare.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"
#include "metrics/series/plumb-kind.h"
#include "metrics/series/plumb-resample.h"
#include "metrics/services/plumb-derive.h"
#include "metrics/services/plumb-totals.h"

/* A table may have this many cells, or a few times as many as there are samples. A larger one would
 * be nearly all gaps. */
#define MAX_SPARSE_CELLS (1 << 28)
#define MAX_CELLS_PER_SAMPLE 4
#define MAX_EMPTY_CELLS (1 << 22)
#define MAX_EMPTY_CELLS_PER_SAMPLE 1000
#define MAX_ROWS (1 << 26)

/* In steps: a row counts as inside a range that it misses by no more. */
#define EDGE_TOLERANCE 0.01

typedef struct
{
  const PlumbSamples *samples;
  const PlumbRecipe *recipe;
  const GArray *cuts;
  const PlumbMonitor *monitor;
  PlumbGrouping *grouping;
  PlumbRowTimes row_times;
  PlumbTable *table;
} Preparation;

static Preparation
begin (const PlumbSamples *samples, const PlumbRecipe *recipe, const PlumbMonitor *monitor)
{
  return (
      Preparation){ samples,
                    recipe,
                    NULL,
                    monitor,
                    plumb_recipe_group (recipe, samples),
                    { .step_seconds = recipe->step_seconds, .window_rows = recipe->window_rows } };
}

static void
clear_preparation (Preparation *self)
{
  plumb_grouping_free (self->grouping);
  g_clear_pointer (&self->table, plumb_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Preparation, clear_preparation)

static PlumbKind
get_kind (const Preparation *self, guint index)
{
  return plumb_recipe_get_kind (self->recipe, plumb_samples_get (self->samples, index),
                                plumb_grouping_get_place (self->grouping, index)->total);
}

static gboolean
has_counters (const Preparation *self)
{
  for (guint i = 0; i < self->samples->series->len; i++)
    if (get_kind (self, i) == PLUMB_KIND_COUNTER)
      return TRUE;

  return FALSE;
}

static double
count_samples (const PlumbSamples *samples)
{
  double count = 0;

  for (guint i = 0; i < samples->series->len; i++)
    count += plumb_series_get_length (plumb_samples_get (samples, i));

  return count;
}

/* The first row that has a whole window behind it, or the first after @from_seconds. */
static double
find_first_row (const Preparation *self, double from_seconds)
{
  const PlumbRecipe *recipe = self->recipe;
  double lead_rows = recipe->window_rows - (has_counters (self) ? 0 : 1);
  double first = plumb_recipe_get_span (recipe, self->samples).from_seconds;

  return first
         + recipe->step_seconds
               * fmax (lead_rows,
                       ceil ((from_seconds - first) / recipe->step_seconds - EDGE_TOLERANCE));
}

/* Of @n_rows, those that a series can have values in: all, unless it is passing. */
static PlumbSpan
find_rows (const Preparation *self, guint index, guint n_rows)
{
  const PlumbSeries *series = plumb_samples_get (self->samples, index);
  const PlumbRowTimes *rows = &self->row_times;
  const double *times = plumb_series_get_times (series);
  double first_row, end_row;
  gsize first, end;

  if (!plumb_grouping_is_passing (self->grouping, index))
    return (PlumbSpan){ 0, n_rows };
  if (!plumb_series_find_lifetime (series, &first, &end))
    return (PlumbSpan){ 0, 1 };

  first_row = floor ((times[first] - rows->start_seconds) / rows->step_seconds);
  end_row = ceil ((times[end - 1] - rows->start_seconds) / rows->step_seconds) + rows->window_rows;
  first_row = CLAMP (first_row, 0, n_rows - 1);

  return (PlumbSpan){ first_row, CLAMP (end_row, first_row + 1, n_rows) - first_row };
}

/* A total has every row, however briefly its replicas lived. */
static double
count_cells (const Preparation *self, guint n_rows)
{
  g_autoptr (GHashTable) totals = g_hash_table_new (g_str_hash, g_str_equal);
  double count = 0;

  for (guint i = 0; i < self->samples->series->len; i++)
    {
      count += find_rows (self, i, n_rows).n_rows;
      if (plumb_grouping_is_passing (self->grouping, i))
        g_hash_table_add (totals, plumb_grouping_get_place (self->grouping, i)->total);
    }

  return count + (double) g_hash_table_size (totals) * n_rows;
}

static gboolean
count_rows (Preparation *self, double to_seconds, GError **error)
{
  double n_samples = count_samples (self->samples);
  double last = plumb_recipe_get_span (self->recipe, self->samples).to_seconds;
  double n_rows, n_cells;

  n_rows = floor ((fmin (last, to_seconds) - self->row_times.start_seconds)
                      / self->row_times.step_seconds
                  + EDGE_TOLERANCE)
           + 1;

  if (!(n_rows >= 1))
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          _ ("No row is left: the time range holds no samples, or fewer than one window of them"));
      return FALSE;
    }

  n_cells = count_cells (self, fmin (n_rows, MAX_ROWS));
  if (n_rows > MAX_ROWS || n_cells > fmax (MAX_SPARSE_CELLS, MAX_CELLS_PER_SAMPLE * n_samples)
      || n_cells > fmax (MAX_EMPTY_CELLS, MAX_EMPTY_CELLS_PER_SAMPLE * n_samples))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("The samples span %.0f steps of %g s, which is too many. Narrow "
                      "the time range or choose a longer step"),
                   n_rows, self->row_times.step_seconds);
      plumb_error_add_option (error, "from", NULL);
      plumb_error_add_option (error, "to", NULL);
      return plumb_error_add_option (error, "step", NULL);
    }

  self->row_times.n_rows = n_rows;

  return TRUE;
}

/* A row goes if any part of its window lies in a cut. */
static GBytes *
apply_cuts (GBytes *values, const PlumbRowTimes *row_times, const GArray *cuts)
{
  gsize size;
  double *rows = g_bytes_unref_to_data (values, &size);

  for (guint i = 0; i < cuts->len; i++)
    {
      const PlumbPeriod *cut = &g_array_index (cuts, PlumbPeriod, i);
      double first = ceil ((cut->from_seconds - row_times->start_seconds) / row_times->step_seconds
                           - EDGE_TOLERANCE);
      double end = floor ((cut->to_seconds - row_times->start_seconds) / row_times->step_seconds
                          + EDGE_TOLERANCE)
                   + row_times->window_rows;

      for (guint row = fmin (fmax (first, 0), row_times->n_rows);
           row < fmin (end, row_times->n_rows); row++)
        rows[row] = NAN;
    }

  return g_bytes_new_take (rows, size);
}

static void
prepare_metric (gsize index, guint worker, gpointer user_data)
{
  const Preparation *self = user_data;
  const PlumbSeries *series = plumb_samples_get (self->samples, index);
  PlumbKind kind = get_kind (self, index);
  g_autofree char *unit = plumb_kind_get_unit (series, kind);
  g_autoptr (GBytes) values = NULL;
  const PlumbSpan span = find_rows (self, index, self->table->n_rows);
  const PlumbPlace *place = plumb_grouping_get_place (self->grouping, index);
  PlumbMetric *metric = &self->table->metrics[index];
  PlumbRowTimes rows = self->row_times;

  rows.start_seconds = plumb_table_get_time (self->table, span.first_row);
  rows.n_rows = span.n_rows;
  if (g_hash_table_contains (self->recipe->coarse, series->name))
    values = plumb_resample_coarse (series, kind, &rows, &metric->n_resets, self->monitor);
  else if (kind == PLUMB_KIND_COUNTER)
    values = plumb_resample_counter (series, &rows, &metric->n_resets, self->monitor);
  else
    values = plumb_resample_gauge (series, &rows, self->monitor);
  if (plumb_monitor_is_cancelled (self->monitor))
    return;

  if (self->cuts != NULL && self->cuts->len > 0)
    values = apply_cuts (values, &rows, self->cuts);

  metric->service = place->service;
  metric->replica = place->replica;
  plumb_table_set_span (self->table, index, series->name, unit, kind, span.first_row, values);
}

/* Each step can use what the steps before it have appended. */
static gboolean
append_computed (const Preparation *self, GError **error)
{
  const PlumbRecipe *recipe = self->recipe;
  const GArray *formulas = recipe->edits->formulas;
  PlumbTable *table = self->table;
  guint first_total;

  plumb_table_index (table);
  plumb_metric_edits_negate (recipe->edits, table, 0);
  if (!plumb_derive (table, 0, recipe->predates_services, self->monitor, error))
    return FALSE;

  first_total = table->n_metrics;
  if (!plumb_totals_append (table, self->grouping, self->monitor, error))
    return FALSE;

  plumb_metric_edits_negate (recipe->edits, table, first_total);
  if (!plumb_derive (table, first_total, recipe->predates_services, self->monitor, error))
    return FALSE;

  for (guint i = 0; i < formulas->len; i++)
    if (!plumb_named_formula_append (&g_array_index (formulas, PlumbNamedFormula, i), table,
                                     self->monitor, error))
      return FALSE;

  return TRUE;
}

static PlumbTable *
prepare (Preparation *self, double first_row_seconds, double to_seconds, GError **error)
{
  PlumbTable *table;

  self->row_times.start_seconds = first_row_seconds;
  if (!count_rows (self, to_seconds, error))
    return NULL;

  self->table = table = plumb_table_new (self->samples->series->len, self->row_times.n_rows,
                                         first_row_seconds, self->row_times.step_seconds);
  table->has_clock = self->samples->has_clock;
  table->zone = self->samples->zone;
  table->window_rows = self->recipe->window_rows;
  g_array_unref (table->services);
  table->services = g_array_ref (self->grouping->services);

  if (!plumb_parallel_for (table->n_metrics, prepare_metric, self, self->monitor,
                           _ ("Preparing metrics"), error)
      || !append_computed (self, error))
    return NULL;

  plumb_table_finish (table);

  return plumb_table_ref (table);
}

PlumbTable *
plumb_prepare (const PlumbSamples *samples,
               const PlumbRecipe *recipe,
               double from_seconds,
               double to_seconds,
               const PlumbMonitor *monitor,
               GError **error)
{
  g_auto (Preparation) self = begin (samples, recipe, monitor);

  return prepare (&self, find_first_row (&self, from_seconds), to_seconds, error);
}

PlumbTable *
plumb_prepare_baseline (const PlumbSamples *samples,
                        const PlumbRecipe *recipe,
                        const PlumbPrepareOptions *options,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  g_autoptr (PlumbPrepareOptions) settled = plumb_prepare_options_new (options);
  g_auto (Preparation) self = begin (samples, recipe, monitor);

  self.cuts = settled->cuts;

  return prepare (&self, find_first_row (&self, settled->from_seconds), settled->to_seconds, error);
}

PlumbTable *
plumb_prepare_continue (const PlumbSamples *samples,
                        const PlumbRecipe *recipe,
                        double first_row_seconds,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  g_auto (Preparation) self = begin (samples, recipe, monitor);

  return prepare (&self, first_row_seconds, INFINITY, error);
}
