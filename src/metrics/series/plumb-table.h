/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

#define PLUMB_NO_METRIC G_MAXUINT

typedef enum
{
  PLUMB_METRIC_ACTIVE,
  PLUMB_METRIC_CONSTANT,
  PLUMB_METRIC_DUPLICATE, /* Row for row the same as an earlier, active metric. */
  PLUMB_METRIC_SPARSE,    /* Too few values to learn from; perhaps none. */
} PlumbMetricStatus;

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
  double mean, deviation, min, max; /* Over the rows that have a value. */
  const double *values;             /* One for each row; NaN is a gap. */
  GBytes *storage;
} PlumbMetric;

/* Prepared metrics at evenly spaced times: what all learning sees. Immutable once finished. */
typedef struct
{
  gboolean has_clock;
  double start_seconds;
  double step_seconds;
  guint n_rows;

  /* Each row averages this many steps, up to its own time. Neighbouring rows thus share samples,
   * and only about n_rows / window_rows of them are independent. */
  guint window_rows;

  guint n_metrics;
  PlumbMetric *metrics;
  GHashTable *metric_by_name;
} PlumbTable;

PlumbTable *plumb_table_new (guint n_metrics,
                             guint n_rows,
                             double start_seconds,
                             double step_seconds);
PlumbTable *plumb_table_ref (PlumbTable *self);
void plumb_table_unref (PlumbTable *self);

/* Fills in one metric and its statistics. Threads may set different metrics at the same time. */
void plumb_table_set_metric (PlumbTable *self,
                             guint index,
                             const char *name,
                             const char *unit,
                             PlumbKind kind,
                             GBytes *values);

/* Folds duplicates and indexes the names, once every metric is set. */
void plumb_table_finish (PlumbTable *self);

/* PLUMB_NO_METRIC where there is none of that name. */
guint plumb_table_find (const PlumbTable *self, const char *name);

static inline double
plumb_table_get_time (const PlumbTable *self, guint row)
{
  return self->start_seconds + row * self->step_seconds;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTable, plumb_table_unref)
