/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-cursor.h"
#include "metrics/import/prometheus/plumb-prometheus-kinds.h"
#include "metrics/import/reading/plumb-reader.h"

/* What is known of an answer besides its text. */
typedef struct
{
  const char *title;    /* Names the series that have no metric name. */
  gboolean is_computed; /* The values are no longer the named metric's, so @title names them all. */
  PlumbKind kind;       /* Of the series that @kinds does not know. */
  const PlumbPrometheusKinds *kinds; /* May be NULL. */
  double from_seconds;               /* Earlier samples are passed over. */
  const char *unit;                  /* May be NULL. */
  GStrv labels; /* Keys and values by turns, which each series gets besides its own; may be NULL. */
} PlumbPrometheusOrigin;

/* Merges answers of the query API, by label set, into a reading's samples. */
typedef struct _PlumbPrometheusAnswers PlumbPrometheusAnswers;

/* The @secrets, which are as for plumb-secret.h and must outlive it, stay out of names and notes.
 */
PlumbPrometheusAnswers *plumb_prometheus_answers_new (PlumbReading *reading,
                                                      const char *const *secrets);
void plumb_prometheus_answers_free (PlumbPrometheusAnswers *self);

/* Reads the answer that comes next. Its warnings become notes. */
gboolean plumb_prometheus_answers_read (PlumbPrometheusAnswers *self,
                                        PlumbJsonCursor *json,
                                        const PlumbPrometheusOrigin *origin,
                                        GError **error);

/* Reads the value of an answer's member @key other than its data, and notes what it warns of. */
void plumb_prometheus_answers_read_remark (PlumbPrometheusAnswers *self,
                                           PlumbJsonCursor *json,
                                           const char *key);

gsize plumb_prometheus_answers_count_samples (const PlumbPrometheusAnswers *self);

/* Says each thing once. */
void plumb_prometheus_answers_add_note (PlumbPrometheusAnswers *self, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

gboolean plumb_prometheus_answers_finish (PlumbPrometheusAnswers *self,
                                          gboolean may_be_empty,
                                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrometheusAnswers, plumb_prometheus_answers_free)
