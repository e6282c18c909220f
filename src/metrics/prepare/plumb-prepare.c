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
  PlumbRowTimes row_times;
  PlumbTable *table;
} Preparation;

static gboolean
has_counters (const PlumbSamples *samples, const PlumbRecipe *recipe)
{
  for (guint i = 0; i < samples->series->len; i++)
    if (plumb_recipe_get_kind (recipe, plumb_samples_get (samples, i)) == PLUMB_KIND_COUNTER)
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
find_first_row (const PlumbSamples *samples, const PlumbRecipe *recipe, double from_seconds)
{
  double lead_rows = recipe->window_rows - (has_counters (samples, recipe) ? 0 : 1);
  double first = plumb_recipe_get_span (recipe, samples).from_seconds;

  return first
         + recipe->step_seconds
               * fmax (lead_rows,
                       ceil ((from_seconds - first) / recipe->step_seconds - EDGE_TOLERANCE));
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
  n_cells = n_rows * self->samples->series->len;

  if (!(n_rows >= 1))
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          _ ("No row is left: the time range holds no samples, or fewer than one window of them"));
      return FALSE;
    }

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
  PlumbKind kind = plumb_recipe_get_kind (self->recipe, series);
  g_autofree char *unit = plumb_kind_get_unit (series, kind);
  g_autoptr (GBytes) values = NULL;
  guint n_resets = 0;

  if (g_hash_table_contains (self->recipe->coarse, series->name))
    values = plumb_resample_coarse (series, kind, &self->row_times, &n_resets, self->monitor);
  else if (kind == PLUMB_KIND_COUNTER)
    values = plumb_resample_counter (series, &self->row_times, &n_resets, self->monitor);
  else
    values = plumb_resample_gauge (series, &self->row_times, self->monitor);
  if (plumb_monitor_is_cancelled (self->monitor))
    return;

  if (self->cuts != NULL && self->cuts->len > 0)
    values = apply_cuts (values, &self->row_times, self->cuts);

  plumb_table_set_metric (self->table, index, series->name, unit, kind, values);
  self->table->metrics[index].n_resets = n_resets;
}

/* Each step can use what the steps before it have appended. */
static gboolean
append_computed (const Preparation *self, GError **error)
{
  const PlumbRecipe *recipe = self->recipe;
  const GArray *formulas = recipe->edits->formulas;
  PlumbTable *table = self->table;

  plumb_table_index (table);
  plumb_metric_edits_negate (recipe->edits, table, 0);
  if (!plumb_derive (table, 0, recipe->keeps_buckets, self->monitor, error))
    return FALSE;

  for (guint i = 0; i < formulas->len; i++)
    if (!plumb_named_formula_append (&g_array_index (formulas, PlumbNamedFormula, i), table,
                                     self->monitor, error))
      return FALSE;

  return TRUE;
}

static PlumbTable *
prepare (const PlumbSamples *samples,
         const PlumbRecipe *recipe,
         const PlumbPeriod *rows,
         const GArray *cuts,
         const PlumbMonitor *monitor,
         GError **error)
{
  Preparation self = { samples,
                       recipe,
                       cuts,
                       monitor,
                       { rows->from_seconds, recipe->step_seconds, 0, recipe->window_rows } };
  g_autoptr (PlumbTable) table = NULL;

  if (!count_rows (&self, rows->to_seconds, error))
    return NULL;

  self.table = table = plumb_table_new (samples->series->len, self.row_times.n_rows,
                                        self.row_times.start_seconds, self.row_times.step_seconds);
  table->has_clock = samples->has_clock;
  table->window_rows = recipe->window_rows;

  if (!plumb_parallel_for (table->n_metrics, prepare_metric, &self, monitor,
                           _ ("Preparing metrics"), error)
      || !append_computed (&self, error))
    return NULL;

  plumb_table_finish (table);

  return g_steal_pointer (&table);
}

PlumbTable *
plumb_prepare (const PlumbSamples *samples,
               const PlumbRecipe *recipe,
               double from_seconds,
               double to_seconds,
               const PlumbMonitor *monitor,
               GError **error)
{
  const PlumbPeriod rows = { find_first_row (samples, recipe, from_seconds), to_seconds };

  return prepare (samples, recipe, &rows, NULL, monitor, error);
}

PlumbTable *
plumb_prepare_baseline (const PlumbSamples *samples,
                        const PlumbRecipe *recipe,
                        const PlumbPrepareOptions *options,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  g_autoptr (PlumbPrepareOptions) settled = plumb_prepare_options_new (options);
  const PlumbPeriod rows = { find_first_row (samples, recipe, settled->from_seconds),
                             settled->to_seconds };

  return prepare (samples, recipe, &rows, settled->cuts, monitor, error);
}

PlumbTable *
plumb_prepare_continue (const PlumbSamples *samples,
                        const PlumbRecipe *recipe,
                        double first_row_seconds,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  return prepare (samples, recipe, &(PlumbPeriod){ first_row_seconds, INFINITY }, NULL, monitor,
                  error);
}
