/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "metrics/series/plumb-samples.h"

#define PLUMB_NO_METRIC G_MAXUINT
#define PLUMB_NO_SERVICE G_MAXUINT

typedef enum
{
  PLUMB_METRIC_ACTIVE,
  PLUMB_METRIC_CONSTANT,
  PLUMB_METRIC_DUPLICATE,  /* Row for row the same as an active metric. */
  PLUMB_METRIC_SPARSE,     /* Too few values to learn from; perhaps none. */
  PLUMB_METRIC_PASSING,    /* Of a replica that comes and goes. It counts through its total. */
  PLUMB_METRIC_INGREDIENT, /* Such as a histogram's bucket. It counts through what is derived. */
} PlumbMetricStatus;

typedef enum
{
  PLUMB_ORIGIN_MEASURED,
  PLUMB_ORIGIN_DERIVED,    /* Such as a mean latency, from a sum and a count. */
  PLUMB_ORIGIN_FORMULA,    /* The user's own. */
  PLUMB_ORIGIN_SUM,        /* A service's total: the sum of its replicas. */
  PLUMB_ORIGIN_MEAN,       /* A service's total, where a sum would mean nothing. */
  PLUMB_ORIGIN_LIVE_COUNT, /* How many of a service's replicas run. */
} PlumbOrigin;

/* A run of rows that holds all of a metric's values. */
typedef struct
{
  guint first_row;
  guint n_rows;
  const double *values; /* The first is that of first_row. NaN is a gap. */
} PlumbSpan;

typedef struct
{
  char *name;
  char *unit;     /* Of the values here, so per second for a counter. NULL where unknown. */
  PlumbKind kind; /* Gauge or counter. A counter's values are its rate. */
  PlumbMetricStatus status;
  guint twin; /* For a duplicate, the metric that stands for it; else its own index. */
  guint n_gaps;
  guint n_resets;
  gboolean had_excessive_values;    /* Beyond ±1e100; they have become gaps. */
  gboolean is_negated;              /* The user has turned its sign round. */
  double mean, deviation, min, max; /* Over the rows that have a value. */

  /* What learning sees: one for each row, with NaN for a gap. A passing metric has only gaps here,
   * since thousands of pods could not each be given every row. */
  const double *values;
  PlumbSpan span;  /* Its lifetime if it is passing, and otherwise all rows. */
  GBytes *storage; /* Of the span. */

  PlumbOrigin origin;
  char *definition; /* How a derived metric or a formula is computed, untranslated. Else NULL. */
  guint *sources;   /* The earlier metrics that it is computed from. */
  guint n_sources;

  guint service;       /* Or PLUMB_NO_SERVICE. */
  const char *replica; /* NULL if it is of the service as a whole. The table owns the string. */
  guint total;         /* For a replica's metric, the service's counterpart, or PLUMB_NO_METRIC. */
} PlumbMetric;

typedef struct
{
  char *name;
  GPtrArray *replicas;     /* Their names. Empty if it runs as one, and so needs no totals. */
  gboolean has_turnover;   /* Its replicas are replaced, or come and go, so they are passing. */
  gboolean is_replaceable; /* A scheduler named them, so any may make way for another. */
  guint live_count;        /* The metric that counts its replicas, or PLUMB_NO_METRIC. */
} PlumbService;

/* A metric for plumb_table_append(). */
typedef struct
{
  const char *name;
  const char *unit;
  PlumbKind kind;
  PlumbOrigin origin;
  const char *definition;
  const guint *sources;
  guint n_sources;
  guint first_row;
  GBytes *values; /* From first_row on. The rows outside them are gaps. */
} PlumbComputedMetric;

/* Prepared metrics at evenly spaced times: what all learning sees. Immutable once finished. */
typedef struct
{
  gboolean has_clock;
  const char *zone; /* As in PlumbSamples. */
  double start_seconds;
  double step_seconds;
  guint n_rows;

  /* Each row averages this many steps, up to its own time. Neighbouring rows thus share samples,
   * and only about n_rows / window_rows of them are independent. */
  guint window_rows;

  guint n_metrics;
  guint n_measured; /* These come first, in the order of the samples. */
  guint n_allocated;
  PlumbMetric *metrics;
  GHashTable *metric_by_name;

  GArray *services; /* PlumbService, by name. */
  GBytes *gaps;     /* A gap for each row, if any metric is passing. */
} PlumbTable;

/* An empty array of PlumbService, which owns their names. */
GArray *plumb_services_new (void);

PlumbTable *plumb_table_new (guint n_metrics,
                             guint n_rows,
                             double start_seconds,
                             double step_seconds);

/* A new table that has the times of @n_rows of the rows of @other. */
PlumbTable *plumb_table_new_like (const PlumbTable *other,
                                  guint n_metrics,
                                  guint first_row,
                                  guint n_rows);

PlumbTable *plumb_table_ref (PlumbTable *self);
void plumb_table_unref (PlumbTable *self);

/* An unfinished table with the same metrics and services, to append to. It shares their values. */
PlumbTable *plumb_table_copy (const PlumbTable *self);

/* Fills in one metric and its statistics. Threads may set different metrics at the same time. */
void plumb_table_set_metric (PlumbTable *self,
                             guint index,
                             const char *name,
                             const char *unit,
                             PlumbKind kind,
                             GBytes *values);

/* The same for values that begin at @first_row. The metric's service and replica are set before. */
void plumb_table_set_span (PlumbTable *self,
                           guint index,
                           const char *name,
                           const char *unit,
                           PlumbKind kind,
                           guint first_row,
                           GBytes *values);

/* Lets names be found and metrics be appended, once every measured metric is set. */
void plumb_table_index (PlumbTable *self);

/* Returns the new metric's index, or PLUMB_NO_METRIC if its name is taken. It belongs to the
 * service and the replica that all its sources share, if any. Pointers into the metrics become
 * invalid. */
guint plumb_table_append (PlumbTable *self, const PlumbComputedMetric *computed);

/* Turns a metric's sign round. */
void plumb_table_negate (PlumbTable *self, guint index);

/* Indexes the names and folds duplicates, once every metric is there. */
void plumb_table_finish (PlumbTable *self);

/* PLUMB_NO_METRIC where there is none of that name. */
guint plumb_table_find (const PlumbTable *self, const char *name);

/* One value for each row, also of a passing metric. */
GBytes *plumb_table_dup_values (const PlumbTable *self, guint metric);

/* Whether @metric is computed from @source, directly or through others. */
gboolean plumb_table_derives_from (const PlumbTable *self, guint metric, guint source);

static inline const PlumbService *
plumb_table_get_service (const PlumbTable *self, guint service)
{
  return &g_array_index (self->services, PlumbService, service);
}

/* Whether @metric is computed from a service's replicas, and stands for all of them. */
static inline gboolean
plumb_table_is_total (const PlumbTable *self, guint metric)
{
  const PlumbMetric *facts = &self->metrics[metric];

  return facts->origin != PLUMB_ORIGIN_MEASURED && facts->origin != PLUMB_ORIGIN_FORMULA
         && facts->replica == NULL && facts->service != PLUMB_NO_SERVICE
         && plumb_table_get_service (self, facts->service)->replicas->len > 0;
}

/* Whether @metric is of a replica that a rollout would replace. */
static inline gboolean
plumb_table_is_replaceable (const PlumbTable *self, guint metric)
{
  const PlumbMetric *facts = &self->metrics[metric];

  return facts->replica != NULL && plumb_table_get_service (self, facts->service)->is_replaceable;
}

/* NaN outside the span. */
static inline double
plumb_span_get (const PlumbSpan *self, guint row)
{
  return row - self->first_row < self->n_rows ? self->values[row - self->first_row] : NAN;
}

static inline double
plumb_table_get_time (const PlumbTable *self, guint row)
{
  return self->start_seconds + row * self->step_seconds;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTable, plumb_table_unref)
