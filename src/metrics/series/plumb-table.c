/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/series/plumb-table.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "stats/plumb-sums.h"

#define MIN_VALUES 3

/* No instrument measures such sizes. Between them, any product or ratio of two is finite. */
#define MAX_SIZE 1e100
#define MIN_RANGE 1e-100

/* Rates and averages of a constant differ from each other by rounding alone. */
#define ROUNDING_SHARE (4 * DBL_EPSILON)

static void
measure (PlumbMetric *metric, guint n_rows)
{
  PlumbSummary summary = plumb_summarise (metric->values, n_rows);

  metric->n_gaps = n_rows - summary.count;
  metric->min = summary.min;
  metric->max = summary.max;
  metric->mean = summary.mean;
  metric->deviation = summary.deviation;
}

/* Some sources write the largest double where they have no value, so huge values become gaps. */
static void
drop_excessive_values (PlumbMetric *metric, guint n_rows)
{
  double *values = g_new (double, n_rows);

  for (gsize row = 0; row < n_rows; row++)
    values[row] = fabs (metric->values[row]) <= MAX_SIZE ? metric->values[row] : NAN;

  g_bytes_unref (metric->storage);
  metric->storage = g_bytes_new_take (values, n_rows * sizeof (double));
  metric->values = values;
  metric->had_excessive_values = TRUE;
  measure (metric, n_rows);
}

static PlumbMetricStatus
judge (const PlumbMetric *metric, guint n_rows)
{
  if (n_rows - metric->n_gaps < MIN_VALUES)
    return PLUMB_METRIC_SPARSE;

  if (metric->max - metric->min <= MAX (ROUNDING_SHARE * fabs (metric->mean), MIN_RANGE))
    return PLUMB_METRIC_CONSTANT;

  return PLUMB_METRIC_ACTIVE;
}

static guint
hash_statistics (const PlumbMetric *metric)
{
  guint64 mean, deviation;

  memcpy (&mean, &metric->mean, sizeof mean);
  memcpy (&deviation, &metric->deviation, sizeof deviation);

  return (guint) (((mean ^ (deviation << 1)) * 0x9e3779b97f4a7c15U) >> 32);
}

static gboolean
have_same_values (const PlumbMetric *a, const PlumbMetric *b)
{
  gsize n_rows = g_bytes_get_size (a->storage) / sizeof (double);

  for (gsize row = 0; row < n_rows; row++)
    if (a->values[row] != b->values[row] && !(isnan (a->values[row]) && isnan (b->values[row])))
      return FALSE;

  return TRUE;
}

static void
clear_table (PlumbTable *self)
{
  for (guint i = 0; i < self->n_metrics; i++)
    {
      g_free (self->metrics[i].name);
      g_free (self->metrics[i].unit);
      g_bytes_unref (self->metrics[i].storage);
    }

  g_free (self->metrics);
  g_hash_table_unref (self->metric_by_name);
}

PlumbTable *
plumb_table_new (guint n_metrics, guint n_rows, double start_seconds, double step_seconds)
{
  PlumbTable *self = g_atomic_rc_box_new0 (PlumbTable);

  self->has_clock = TRUE;
  self->start_seconds = start_seconds;
  self->step_seconds = step_seconds;
  self->n_rows = n_rows;
  self->window_rows = 1;
  self->n_metrics = n_metrics;
  self->metrics = g_new0 (PlumbMetric, n_metrics);
  self->metric_by_name = g_hash_table_new (g_str_hash, g_str_equal);

  return self;
}

PlumbTable *
plumb_table_ref (PlumbTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_table_unref (PlumbTable *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_table);
}

void
plumb_table_set_metric (PlumbTable *self,
                        guint index,
                        const char *name,
                        const char *unit,
                        PlumbKind kind,
                        GBytes *values)
{
  PlumbMetric *metric;

  g_return_if_fail (index < self->n_metrics);
  g_return_if_fail (g_bytes_get_size (values) == self->n_rows * sizeof (double));

  metric = &self->metrics[index];
  metric->name = g_strdup (name);
  metric->unit = g_strdup (unit);
  metric->kind = kind;
  metric->twin = index;
  metric->storage = g_bytes_ref (values);
  metric->values = g_bytes_get_data (values, NULL);

  measure (metric, self->n_rows);
  if (metric->max > MAX_SIZE || metric->min < -MAX_SIZE)
    drop_excessive_values (metric, self->n_rows);
  metric->status = judge (metric, self->n_rows);
}

void
plumb_table_finish (PlumbTable *self)
{
  g_autoptr (GHashTable) distinct =
      g_hash_table_new ((GHashFunc) hash_statistics, (GEqualFunc) have_same_values);

  for (guint i = 0; i < self->n_metrics; i++)
    {
      PlumbMetric *metric = &self->metrics[i];
      const PlumbMetric *twin;

      g_hash_table_insert (self->metric_by_name, metric->name, metric);
      if (metric->status != PLUMB_METRIC_ACTIVE)
        continue;

      twin = g_hash_table_lookup (distinct, metric);
      if (twin == NULL)
        {
          g_hash_table_add (distinct, metric);
        }
      else
        {
          metric->status = PLUMB_METRIC_DUPLICATE;
          metric->twin = twin - self->metrics;
        }
    }
}

guint
plumb_table_find (const PlumbTable *self, const char *name)
{
  const PlumbMetric *metric = g_hash_table_lookup (self->metric_by_name, name);

  return metric != NULL ? (guint) (metric - self->metrics) : PLUMB_NO_METRIC;
}
