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
  PlumbSummary summary = plumb_summarise (metric->span.values, metric->span.n_rows);

  metric->n_gaps = n_rows - summary.count;
  metric->min = summary.min;
  metric->max = summary.max;
  metric->mean = summary.mean;
  metric->deviation = summary.deviation;
}

static void
store (PlumbMetric *metric, guint first_row, GBytes *storage)
{
  g_clear_pointer (&metric->storage, g_bytes_unref);
  metric->storage = storage;
  metric->span = (PlumbSpan){ first_row, g_bytes_get_size (storage) / sizeof (double),
                              g_bytes_get_data (storage, NULL) };
}

static GBytes *
spread_over_rows (const PlumbSpan *span, guint n_rows)
{
  double *values = g_new (double, n_rows);

  for (guint row = 0; row < n_rows; row++)
    values[row] = plumb_span_get (span, row);

  return g_bytes_new_take (values, n_rows * sizeof (double));
}

/* Some sources write the largest double where they have no value, so huge values become gaps. */
static void
drop_excessive_values (PlumbMetric *metric, guint n_rows)
{
  const PlumbSpan span = metric->span;
  double *values = g_new (double, span.n_rows);

  for (gsize i = 0; i < span.n_rows; i++)
    values[i] = fabs (span.values[i]) <= MAX_SIZE ? span.values[i] : NAN;

  store (metric, span.first_row, g_bytes_new_take (values, span.n_rows * sizeof (double)));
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

  /* A service's total is looked up again for each of its pods. */
  if (a == b)
    return TRUE;

  for (gsize row = 0; row < n_rows; row++)
    if (a->values[row] != b->values[row] && !(isnan (a->values[row]) && isnan (b->values[row])))
      return FALSE;

  return TRUE;
}

static void
clear_service (PlumbService *service)
{
  g_free (service->name);
  g_ptr_array_unref (service->replicas);
}

static void
clear_table (PlumbTable *self)
{
  for (guint i = 0; i < self->n_metrics; i++)
    {
      g_free (self->metrics[i].name);
      g_free (self->metrics[i].unit);
      g_free (self->metrics[i].definition);
      g_free (self->metrics[i].sources);
      g_bytes_unref (self->metrics[i].storage);
    }

  g_free (self->metrics);
  g_hash_table_unref (self->metric_by_name);
  g_array_unref (self->services);
  g_bytes_unref (self->gaps);
}

static PlumbMetric
make_blank (void)
{
  return (PlumbMetric){ .service = PLUMB_NO_SERVICE, .total = PLUMB_NO_METRIC };
}

GArray *
plumb_services_new (void)
{
  GArray *services = g_array_new (FALSE, FALSE, sizeof (PlumbService));

  g_array_set_clear_func (services, (GDestroyNotify) clear_service);

  return services;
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
  self->n_metrics = self->n_measured = self->n_allocated = n_metrics;
  self->metrics = g_new (PlumbMetric, n_metrics);
  for (guint i = 0; i < n_metrics; i++)
    self->metrics[i] = make_blank ();
  self->services = plumb_services_new ();
  self->metric_by_name = g_hash_table_new (g_str_hash, g_str_equal);

  return self;
}

PlumbTable *
plumb_table_new_like (const PlumbTable *other, guint n_metrics, guint first_row, guint n_rows)
{
  PlumbTable *self = plumb_table_new (n_metrics, n_rows, plumb_table_get_time (other, first_row),
                                      other->step_seconds);

  self->has_clock = other->has_clock;
  self->zone = other->zone;
  self->window_rows = other->window_rows;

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

PlumbTable *
plumb_table_copy (const PlumbTable *self)
{
  PlumbTable *copy = g_atomic_rc_box_new (PlumbTable);

  *copy = *self;
  copy->metrics = g_memdup2 (self->metrics, self->n_metrics * sizeof *self->metrics);
  for (PlumbMetric *metric = copy->metrics; metric < copy->metrics + self->n_metrics; metric++)
    {
      metric->name = g_strdup (metric->name);
      metric->unit = g_strdup (metric->unit);
      metric->definition = g_strdup (metric->definition);
      metric->sources = g_memdup2 (metric->sources, metric->n_sources * sizeof (guint));
      g_bytes_ref (metric->storage);
    }
  copy->n_allocated = self->n_metrics;
  copy->metric_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  copy->services = g_array_ref (self->services);
  copy->gaps = self->gaps != NULL ? g_bytes_ref (self->gaps) : NULL;
  plumb_table_index (copy);

  return copy;
}

static const double *
get_gaps (PlumbTable *self)
{
  if (g_once_init_enter (&self->gaps))
    g_once_init_leave (&self->gaps, spread_over_rows (&(PlumbSpan){ 0 }, self->n_rows));

  return g_bytes_get_data (self->gaps, NULL);
}

void
plumb_table_set_span (PlumbTable *self,
                      guint index,
                      const char *name,
                      const char *unit,
                      PlumbKind kind,
                      guint first_row,
                      GBytes *values)
{
  PlumbMetric *metric;
  gboolean is_passing;

  g_return_if_fail (index < self->n_metrics);
  g_return_if_fail (first_row + g_bytes_get_size (values) / sizeof (double) <= self->n_rows);

  metric = &self->metrics[index];
  metric->name = g_strdup (name);
  metric->unit = g_strdup (unit);
  metric->kind = kind;
  metric->twin = index;
  store (metric, first_row, g_bytes_ref (values));

  is_passing =
      metric->replica != NULL && plumb_table_get_service (self, metric->service)->has_turnover;
  if (!is_passing && metric->span.n_rows < self->n_rows)
    store (metric, 0, spread_over_rows (&metric->span, self->n_rows));

  measure (metric, self->n_rows);
  if (metric->max > MAX_SIZE || metric->min < -MAX_SIZE)
    drop_excessive_values (metric, self->n_rows);
  metric->values = is_passing ? get_gaps (self) : metric->span.values;
  metric->status = is_passing ? PLUMB_METRIC_PASSING : judge (metric, self->n_rows);
}

void
plumb_table_set_metric (PlumbTable *self,
                        guint index,
                        const char *name,
                        const char *unit,
                        PlumbKind kind,
                        GBytes *values)
{
  g_return_if_fail (g_bytes_get_size (values) == self->n_rows * sizeof (double));

  plumb_table_set_span (self, index, name, unit, kind, 0, values);
}

void
plumb_table_index (PlumbTable *self)
{
  for (guint i = g_hash_table_size (self->metric_by_name); i < self->n_metrics; i++)
    g_hash_table_insert (self->metric_by_name, self->metrics[i].name, GUINT_TO_POINTER (i + 1));
}

static void
inherit_owner (PlumbMetric *metric, const PlumbTable *table)
{
  for (guint i = 0; i < metric->n_sources; i++)
    {
      const PlumbMetric *source = &table->metrics[metric->sources[i]];

      metric->service =
          i == 0 || metric->service == source->service ? source->service : PLUMB_NO_SERVICE;
      metric->replica = i == 0 || metric->replica == source->replica ? source->replica : NULL;
    }

  /* A total of a single replica outlasts it. */
  if (metric->origin >= PLUMB_ORIGIN_SUM)
    metric->replica = NULL;
}

guint
plumb_table_append (PlumbTable *self, const PlumbComputedMetric *computed)
{
  const guint index = self->n_metrics;
  PlumbMetric *metric;

  if (plumb_table_find (self, computed->name) != PLUMB_NO_METRIC)
    return PLUMB_NO_METRIC;

  if (index >= self->n_allocated)
    {
      self->n_allocated = 2 * index + 1;
      self->metrics = g_renew (PlumbMetric, self->metrics, self->n_allocated);
    }
  metric = &self->metrics[self->n_metrics++];
  *metric = make_blank ();
  metric->origin = computed->origin;
  metric->definition = g_strdup (computed->definition);
  metric->sources = g_memdup2 (computed->sources, computed->n_sources * sizeof (guint));
  metric->n_sources = computed->n_sources;
  inherit_owner (metric, self);
  plumb_table_set_span (self, index, computed->name, computed->unit, computed->kind,
                        computed->first_row, computed->values);
  plumb_table_index (self);

  return index;
}

static void
fold_duplicate (PlumbTable *self, guint index, GHashTable *distinct)
{
  PlumbMetric *metric = &self->metrics[index];
  const PlumbMetric *twin;

  if (metric->status != PLUMB_METRIC_ACTIVE)
    return;

  twin = g_hash_table_lookup (distinct, metric);
  if (twin == NULL)
    {
      g_hash_table_add (distinct, metric);
    }
  else if (twin != metric)
    {
      metric->status = PLUMB_METRIC_DUPLICATE;
      metric->twin = twin - self->metrics;
    }
}

void
plumb_table_negate (PlumbTable *self, guint index)
{
  PlumbMetric *metric = &self->metrics[index];
  const PlumbSpan span = metric->span;
  double *values = g_new (double, span.n_rows);

  /* A subtraction leaves zero without a sign. */
  for (guint i = 0; i < span.n_rows; i++)
    values[i] = 0 - span.values[i];

  store (metric, span.first_row, g_bytes_new_take (values, span.n_rows * sizeof (double)));
  measure (metric, self->n_rows);
  if (metric->status != PLUMB_METRIC_PASSING)
    metric->values = values;
  metric->is_negated = TRUE;
}

void
plumb_table_finish (PlumbTable *self)
{
  g_autoptr (GHashTable) distinct =
      g_hash_table_new ((GHashFunc) hash_statistics, (GEqualFunc) have_same_values);

  plumb_table_index (self);
  for (guint i = 0; i < self->n_metrics; i++)
    {
      const PlumbMetric *metric = &self->metrics[i];

      /* The total of a lone pod goes first, since what is learnt of it outlasts the pod. */
      if (metric->total != PLUMB_NO_METRIC && plumb_table_is_replaceable (self, i))
        fold_duplicate (self, metric->total, distinct);
      fold_duplicate (self, i, distinct);
    }
}

guint
plumb_table_find (const PlumbTable *self, const char *name)
{
  /* Indices are stored one higher, so a missing name gives PLUMB_NO_METRIC. */
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->metric_by_name, name)) - 1;
}

GBytes *
plumb_table_dup_values (const PlumbTable *self, guint metric)
{
  const PlumbMetric *facts = &self->metrics[metric];

  return facts->span.n_rows == self->n_rows ? g_bytes_ref (facts->storage)
                                            : spread_over_rows (&facts->span, self->n_rows);
}

gboolean
plumb_table_derives_from (const PlumbTable *self, guint metric, guint source)
{
  const PlumbMetric *facts = &self->metrics[metric];

  for (guint i = 0; source < metric && i < facts->n_sources; i++)
    if (facts->sources[i] == source || plumb_table_derives_from (self, facts->sources[i], source))
      return TRUE;

  return FALSE;
}
