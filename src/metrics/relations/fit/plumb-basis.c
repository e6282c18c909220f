/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Standardises the given metrics on the rows that they share, and keeps the sums of their terms
 * that every fit needs. Takes O(rows × given²) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-basis.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-basis-private.h"
#include "metrics/relations/plumb-calendar.h"
#include "stats/plumb-blocks.h"
#include "stats/plumb-sweep.h"
#include "stats/plumb-vector.h"

#define MIN_SLICE_VARIANCE 1e-3
#define MIN_CALENDAR_DAYS 3

/* Below this many products, waking other threads costs more than they save. */
#define MIN_PARALLEL_PRODUCTS 1e6

static void
find_rows (PlumbBasis *self, const PlumbTable *table, const gboolean *is_usable)
{
  self->rows = g_new (guint, table->n_rows);
  for (guint row = 0; row < table->n_rows; row++)
    if (is_usable == NULL || is_usable[row])
      self->rows[self->n_rows++] = row;

  for (guint i = 0; i < self->n_given; i++)
    {
      const PlumbMetric *metric = &table->metrics[self->given[i]];
      guint n_kept = 0;

      if (metric->n_gaps == 0)
        continue;

      for (guint j = 0; j < self->n_rows; j++)
        if (!isnan (metric->values[self->rows[j]]))
          self->rows[n_kept++] = self->rows[j];
      self->n_rows = n_kept;
    }
}

static gboolean
refuse_constant (const PlumbMetric *metric, GError **error)
{
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
               _ ("“%s” never changed, so the data cannot show what follows it"), metric->name);
  return FALSE;
}

/* A metric that changed only in other rows is left as zeros, and becomes an unseen direction. */
static gboolean
standardise (PlumbBasis *self,
             guint position,
             const PlumbMetric *metric,
             double *column,
             GError **error)
{
  double mean = 0, deviation, scale;

  if (metric->status == PLUMB_METRIC_CONSTANT)
    return refuse_constant (metric, error);

  for (guint i = 0; i < self->n_rows; i++)
    {
      column[i] = (metric->values[self->rows[i]] - metric->mean) / metric->deviation;
      mean += column[i];
    }

  mean /= self->n_rows;
  for (guint i = 0; i < self->n_rows; i++)
    column[i] -= mean;

  deviation = sqrt (plumb_dot (column, column, self->n_rows) / self->n_rows);
  scale = deviation >= PLUMB_NO_VARIANCE ? 1 / deviation : 0;
  for (guint i = 0; i < self->n_rows; i++)
    column[i] *= scale;

  self->mean[position] = metric->mean + mean * metric->deviation;
  self->mean_remainder[position] = mean * metric->deviation - (self->mean[position] - metric->mean);
  self->deviation[position] = (scale > 0 ? deviation : 1) * metric->deviation;

  return TRUE;
}

static void
sum_products (gsize block, guint worker, gpointer user_data)
{
  PlumbBasis *self = user_data;
  gsize p = self->n_terms, n = self->n_rows;
  guint first = plumb_block_start (block, PLUMB_N_JACKKNIFE_BLOCKS, n);
  guint length = plumb_block_start (block + 1, PLUMB_N_JACKKNIFE_BLOCKS, n) - first;

  for (gsize i = 0; i < p; i++)
    for (gsize j = 0; j < p; j++)
      {
        const double *term = &self->terms[j * n + first];
        gsize place = (block * p + i) * p + j;

        self->term_products[place] = plumb_dot (&self->terms[i * n + first], term, length);
        self->instrument_products[place] =
            plumb_dot (&self->instruments[i * n + first], term, length);
      }
}

/* A count's variance grows with its mean, so this weighing adds counts up whatever their units. */
static void
sum_overall (PlumbBasis *self, const double *columns)
{
  double weights[PLUMB_MAX_WORKLOADS];

  for (gsize j = 0; j < self->n_given; j++)
    weights[j] = self->mean[j] / self->deviation[j];

  self->overall = g_new (double, self->n_rows);
  plumb_combine (columns, weights, self->n_given, self->n_rows, self->overall);
}

/* The sums of products of the terms over all blocks, in rows of @stride numbers. */
static void
total_products (const PlumbBasis *self, double *totals, gsize stride)
{
  gsize p = self->n_terms;

  for (gsize block = 0; block < PLUMB_N_JACKKNIFE_BLOCKS; block++)
    for (gsize i = 0; i < p * p; i++)
      totals[i / p * stride + i % p] += self->term_products[block * p * p + i];
}

static void
split_time (PlumbBasis *self)
{
  gsize n = self->n_rows, p = self->n_terms;
  double equations[PLUMB_MAX_TERMS * (PLUMB_MAX_TERMS + 1)] = { 0 };

  self->time_left = g_new (double, n);
  for (gsize i = 0; i < n; i++)
    self->time_left[i] = self->rows[i];

  total_products (self, equations, p + 1);
  for (gsize j = 0; j < p; j++)
    equations[j * (p + 1) + p] = plumb_dot (&self->terms[j * n], self->time_left, n);
  plumb_solve (equations, p, self->time_coefficients);

  plumb_combine (self->terms, self->time_coefficients, p, n, self->time_left);
  for (gsize i = 0; i < n; i++)
    self->time_left[i] = self->rows[i] - self->time_left[i];
}

static gboolean
sum_blocks (PlumbBasis *self, const PlumbMonitor *monitor, GError **error)
{
  gsize size = (gsize) self->n_terms * self->n_terms;

  self->term_products = g_new (double, PLUMB_N_JACKKNIFE_BLOCKS *size);
  self->instrument_products = g_new (double, PLUMB_N_JACKKNIFE_BLOCKS *size);

  if ((double) size * self->n_rows < MIN_PARALLEL_PRODUCTS)
    for (gsize block = 0; block < PLUMB_N_JACKKNIFE_BLOCKS; block++)
      sum_products (block, 0, self);
  else if (!plumb_parallel_for (PLUMB_N_JACKKNIFE_BLOCKS, sum_products, self, monitor, NULL, error))
    return FALSE;

  split_time (self);

  return TRUE;
}

static void
read_calendar (PlumbBasis *self, const PlumbTable *table)
{
  g_autoptr (GTimeZone) zone = NULL;

  if (!table->has_clock || table->step_seconds > PLUMB_DAY_SECONDS
      || table->n_rows * table->step_seconds < MIN_CALENDAR_DAYS * PLUMB_DAY_SECONDS)
    return;

  zone = plumb_calendar_open_zone (table);
  self->week_seconds = plumb_calendar_locate_rows (table, zone);
  for (guint i = 0; i < self->n_rows; i++)
    self->week_seconds[i] = self->week_seconds[self->rows[i]];
}

static double *
slice_columns (const double *columns, gsize n_columns, gsize n_rows, gsize first, gsize end)
{
  double *slice = g_new (double, n_columns *(end - first));

  for (gsize j = 0; j < n_columns; j++)
    memcpy (&slice[j * (end - first)], &columns[j * n_rows + first], (end - first) * sizeof *slice);

  return slice;
}

PlumbBasis *
plumb_basis_new (const PlumbTable *table,
                 const guint *given,
                 guint n_given,
                 const gboolean *is_usable,
                 const PlumbMonitor *monitor,
                 GError **error)
{
  g_autoptr (PlumbBasis) self = NULL;
  g_autofree double *columns = NULL;
  PlumbMonitor silent = plumb_monitor_silence (monitor);

  g_return_val_if_fail (n_given > 0 && n_given <= PLUMB_MAX_WORKLOADS, NULL);

  self = g_new0 (PlumbBasis, 1);
  self->n_given = n_given;
  self->window_rows = table->window_rows;
  memcpy (self->given, given, n_given * sizeof (guint));

  find_rows (self, table, is_usable);
  if (self->n_rows < PLUMB_MIN_FIT_ROWS + n_given)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                   _ ("Too few rows have a value for every workload: %u, where %u are needed"),
                   self->n_rows, PLUMB_MIN_FIT_ROWS + n_given);
      return NULL;
    }

  columns = plumb_alloc_large ((gsize) n_given * self->n_rows, sizeof (double));
  for (guint i = 0; i < n_given; i++)
    if (!plumb_monitor_check (monitor, error)
        || !standardise (self, i, &table->metrics[given[i]], &columns[(gsize) i * self->n_rows],
                         error))
      return NULL;

  if (!plumb_basis_find_components (self, columns, &silent, error)
      || (self->n_terms == 1 && !refuse_constant (&table->metrics[given[0]], error))
      || !plumb_basis_find_instruments (self, &silent, error))
    return NULL;

  sum_overall (self, columns);
  read_calendar (self, table);

  return sum_blocks (self, &silent, error) ? g_steal_pointer (&self) : NULL;
}

PlumbBasis *
plumb_basis_slice (const PlumbBasis *self, guint first, guint end)
{
  PlumbBasis *slice = g_memdup2 (self, sizeof *self);

  slice->n_rows = end - first;
  slice->rows = g_memdup2 (&self->rows[first], slice->n_rows * sizeof (guint));
  slice->week_seconds = NULL;
  slice->terms = slice_columns (self->terms, self->n_terms, self->n_rows, first, end);
  slice->instruments = slice_columns (self->instruments, self->n_terms, self->n_rows, first, end);
  slice->overall = slice_columns (self->overall, 1, self->n_rows, first, end);
  sum_blocks (slice, NULL, NULL);

  return slice;
}

PlumbBasis *
plumb_basis_new_for_series (const PlumbTable *table,
                            guint metric,
                            GBytes *values,
                            const PlumbBasis *rows_of)
{
  g_autoptr (PlumbTable) single = plumb_table_new_like (table, 1, 0, table->n_rows);
  g_autofree gboolean *is_usable = g_new0 (gboolean, table->n_rows);
  PlumbBasis *self;

  plumb_table_set_metric (single, 0, table->metrics[metric].name, NULL, PLUMB_KIND_GAUGE, values);
  for (guint i = 0; i < rows_of->n_rows; i++)
    is_usable[rows_of->rows[i]] = TRUE;

  self = plumb_basis_new (single, &(guint){ 0 }, 1, is_usable, NULL, NULL);
  if (self != NULL)
    self->given[0] = metric;

  return self;
}

void
plumb_basis_free (PlumbBasis *self)
{
  g_free (self->rows);
  g_free (self->week_seconds);
  g_free (self->terms);
  g_free (self->instruments);
  g_free (self->overall);
  g_free (self->time_left);
  g_free (self->term_products);
  g_free (self->instrument_products);
  g_free (self);
}

gboolean
plumb_basis_is_determined (const PlumbBasis *self)
{
  double products[PLUMB_MAX_TERMS * PLUMB_MAX_TERMS] = { 0 };

  total_products (self, products, self->n_terms);
  for (guint j = 0; j < self->n_terms; j++)
    if (!plumb_sweep_in (products, self->n_terms, j, MIN_SLICE_VARIANCE * self->n_rows))
      return FALSE;

  return TRUE;
}

guint
plumb_basis_find_row (const PlumbBasis *self, double row)
{
  guint first = 0, end = self->n_rows;

  while (first < end)
    {
      guint middle = first + (end - first) / 2;

      if (self->rows[middle] < row)
        first = middle + 1;
      else
        end = middle;
    }

  return first;
}

int
plumb_basis_find_given (const PlumbBasis *self, guint metric)
{
  for (guint i = 0; i < self->n_given; i++)
    if (self->given[i] == metric)
      return (int) i;

  return -1;
}
