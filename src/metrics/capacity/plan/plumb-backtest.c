/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Ranks the rows by load, which is the mean of the workloads, each relative to its usual size.
 * Fits on the quietest 60% are then asked for the busiest 20%, so that every prediction is an
 * extrapolation. A metric that shifted is tested on its latest period. Takes about as long as the
 * model did. */

#include "config.h"

#include "metrics/capacity/plan/plumb-backtest.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/capacity/plan/plumb-fits.h"
#include "stats/plumb-quantile.h"

#define QUIET_QUANTILE 0.6
#define BUSY_QUANTILE 0.8
#define MAX_BUSY_ROWS 500

typedef struct
{
  guint row;
  PlumbLoad load;
} BusyRow;

typedef struct
{
  PlumbBacktest *backtest;
  const PlumbBasis *basis;
  const GArray *fits;
  const GArray *busy_rows;
} Trial;

static void
clear_backtest (PlumbBacktest *self)
{
  g_free (self->results);
  plumb_capacity_model_unref (self->model);
}

static double *
measure_loads (const PlumbCapacityModel *model)
{
  const PlumbBasis *basis = model->basis;
  double *loads = g_new0 (double, model->table->n_rows);

  for (guint i = 0; i < basis->n_given; i++)
    {
      const double *values = model->table->metrics[basis->given[i]].values;
      double usual = hypot (basis->mean[i], basis->deviation[i]);

      for (guint row = 0; row < model->table->n_rows; row++)
        loads[row] += values[row] / usual;
    }

  return loads;
}

/* Marks the quiet rows, and returns the indices of the busy ones. */
static GArray *
divide_rows (PlumbBacktest *self, gboolean *is_quiet)
{
  guint n_rows = self->model->table->n_rows;
  g_autofree double *loads = measure_loads (self->model);
  double quiet_end = plumb_quantile (loads, n_rows, QUIET_QUANTILE);
  double busy_start = plumb_quantile (loads, n_rows, BUSY_QUANTILE), quiet_sum = 0, busy_sum = 0;
  GArray *busy = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint row = 0; row < n_rows; row++)
    {
      is_quiet[row] = loads[row] <= quiet_end;
      if (is_quiet[row])
        {
          self->n_quiet_rows++;
          quiet_sum += loads[row];
        }
      else if (loads[row] >= busy_start)
        {
          g_array_append_val (busy, row);
          busy_sum += loads[row];
        }
    }

  self->n_busy_rows = busy->len;
  self->load_ratio =
      quiet_sum > 0 ? busy_sum / self->n_busy_rows / (quiet_sum / self->n_quiet_rows) : NAN;

  return busy;
}

static GArray *
locate_busy_rows (const PlumbTable *table, const PlumbBasis *basis, const GArray *rows)
{
  GArray *located = g_array_new (FALSE, FALSE, sizeof (BusyRow));

  for (guint i = 0; i < rows->len; i += rows->len / MAX_BUSY_ROWS + 1)
    {
      BusyRow busy = { .row = g_array_index (rows, guint, i) };
      double values[PLUMB_MAX_WORKLOADS];

      for (guint j = 0; j < basis->n_given; j++)
        values[j] = table->metrics[basis->given[j]].values[busy.row];
      plumb_basis_locate (basis, values, &busy.load);
      g_array_append_val (located, busy);
    }

  return located;
}

static PlumbBacktestResult
score (const Trial *trial, const PlumbFit *fit, const double *values, guint first_row)
{
  PlumbBacktestResult sum = { 0 };
  double n = 0, n_asked = 0;

  for (guint i = 0; i < trial->busy_rows->len; i++)
    {
      const BusyRow *busy = &g_array_index (trial->busy_rows, BusyRow, i);
      PlumbEstimate estimate = plumb_fit_estimate (fit, trial->basis, &busy->load);
      double actual = values[busy->row];

      n_asked += busy->row >= first_row;
      if (busy->row < first_row || isnan (actual) || isnan (estimate.value))
        continue;

      n++;
      sum.actual += actual;
      sum.predicted += estimate.value;
      sum.low += estimate.low;
      sum.high += estimate.high;
      sum.coverage += estimate.low <= actual && actual <= estimate.high;
    }

  /* A score on the few rows that happen to be answerable would flatter. */
  if (2 * n < n_asked || sum.actual == 0)
    return (PlumbBacktestResult){ NAN, NAN, NAN, NAN, NAN, NAN };

  return (PlumbBacktestResult){ sum.actual / n,
                                sum.predicted / n,
                                sum.low / n,
                                sum.high / n,
                                (sum.predicted - sum.actual) / fabs (sum.actual),
                                sum.coverage / n };
}

static void
test_metric (gsize metric, guint worker, gpointer user_data)
{
  const Trial *trial = user_data;
  const PlumbCapacityModel *model = trial->backtest->model;

  trial->backtest->results[metric] =
      score (trial, &g_array_index (trial->fits, PlumbFit, metric),
             model->table->metrics[metric].values, model->fits[metric].first_row);
}

static void
summarise (PlumbBacktest *self)
{
  guint n_metrics = self->model->table->n_metrics;
  g_autofree double *errors = g_new (double, n_metrics);
  double coverage = 0;

  for (guint i = 0; i < n_metrics; i++)
    if (!isnan (self->results[i].error))
      {
        errors[self->n_tested++] = fabs (self->results[i].error);
        coverage += self->results[i].coverage;
      }

  self->median_error = plumb_quantile_in_place (errors, self->n_tested, 0.5);
  self->coverage = self->n_tested > 0 ? coverage / self->n_tested : NAN;
}

PlumbBacktest *
plumb_backtest_new (PlumbCapacityModel *model, const PlumbMonitor *monitor, GError **error)
{
  const PlumbTable *table = model->table;
  g_autoptr (PlumbBacktest) self = g_atomic_rc_box_new0 (PlumbBacktest);
  g_autofree gboolean *is_quiet = g_new (gboolean, table->n_rows);
  g_autoptr (PlumbBasis) basis = NULL;
  g_autoptr (GArray) rows = NULL;
  g_autoptr (GArray) busy_rows = NULL;
  g_autoptr (GArray) fits = NULL;

  self->model = plumb_capacity_model_ref (model);
  self->results = g_new (PlumbBacktestResult, table->n_metrics);
  rows = divide_rows (self, is_quiet);

  basis =
      plumb_basis_new (table, model->basis->given, model->n_workloads, is_quiet, monitor, error);
  if (basis == NULL)
    {
      if (!plumb_monitor_is_cancelled (monitor))
        g_prefix_error (error, _ ("The quiet rows allow no backtest: "));
      return NULL;
    }

  busy_rows = locate_busy_rows (table, basis, rows);
  fits = plumb_fits_new (basis, table, model->network, model->fits, monitor, error);
  if (fits == NULL
      || !plumb_parallel_for (table->n_metrics, test_metric,
                              &(Trial){ self, basis, fits, busy_rows }, monitor, _ ("Backtesting"),
                              error))
    return NULL;
  summarise (self);

  return g_steal_pointer (&self);
}

void
plumb_backtest_unref (PlumbBacktest *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_backtest);
}
