/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every evaluation of a relation is in this file: down a column, and across a row. */

#include "config.h"

#include "metrics/relations/plumb-prediction.h"

#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/plumb-relation-private.h"

typedef struct
{
  guint relation;
  guint metric, lag;
  double weight;
} FurtherTerm;

/* Most relations are pairs without a lag, so the first input of each is kept in arrays that a
 * vectorised loop can read. Where that input has a lag, its weight here is 0. */
struct _PlumbRowPredictor
{
  guint n_relations;
  double *intercepts;
  guint *leading_metrics;
  double *leading_weights;

  FurtherTerm *terms; /* All other inputs. */
  guint n_terms;
  guint max_lag;

  /* Those that are not plain are evaluated one by one, and have no terms above. */
  GPtrArray *intricate;
  guint *intricate_indices;
};

static const PlumbRelation *
find_period (const PlumbRelation *self, double seconds)
{
  while (self->parts != NULL && self->parts->earlier != NULL
         && seconds < self->parts->onset.seconds)
    self = self->parts->earlier;

  return self;
}

/* A queue at or past its pole has no prediction. */
double
plumb_relation_evaluate (const PlumbRelation *self, const double *values)
{
  const PlumbRelationParts *parts = plumb_relation_get_parts (self);
  double sum = self->intercept, first = values[0];

  if (parts->pole != 0)
    first = first < parts->pole ? 1 / (1 - first / parts->pole) : NAN;

  sum += self->inputs[0].weight * first + parts->knee_weight * fmax (first - parts->knee, 0);
  for (guint i = 1; i < self->n_inputs; i++)
    sum += self->inputs[i].weight * values[i];

  return sum;
}

double
plumb_relation_invert (const PlumbRelation *self, double response)
{
  const double pole = plumb_relation_get_parts (self)->pole;
  const double term = (response - self->intercept) / self->inputs[0].weight;

  if (pole == 0)
    return term;

  return term > 0 ? pole * (1 - 1 / term) : NAN;
}

static double
evaluate (const PlumbRelation *period, const double *values, guint week_second)
{
  const PlumbRelationParts *parts = plumb_relation_get_parts (period);
  double sum = plumb_relation_evaluate (period, values);

  for (guint i = 0; i < parts->n_calendar_terms; i++)
    if (plumb_calendar_term_covers (&parts->calendar_terms[i], week_second, 0))
      sum += parts->calendar_terms[i].offset;

  return sum;
}

static void
add_intricate_prediction (const PlumbRelation *self,
                          const PlumbTable *table,
                          double sign,
                          const double *start,
                          double *sums)
{
  g_autofree guint *week_seconds = NULL;

  if (self->parts->n_calendar_terms > 0)
    week_seconds = plumb_calendar_locate_rows (table, self->parts->zone);

  for (guint row = 0; row < table->n_rows; row++)
    {
      const PlumbRelation *period = find_period (self, plumb_table_get_time (table, row));
      double values[PLUMB_MAX_MEMBERS];

      values[0] = NAN;
      for (guint i = 0; i < period->n_inputs; i++)
        {
          const PlumbTerm *input = &period->inputs[i];

          values[i] =
              row >= input->lag ? table->metrics[input->metric].values[row - input->lag] : NAN;
        }

      sums[row] = start[row]
                  + sign * evaluate (period, values, week_seconds != NULL ? week_seconds[row] : 0);
    }
}

static double
predict_intricate (const PlumbRelation *self, const double *const *rows, double seconds)
{
  const PlumbRelation *period = find_period (self, seconds);
  double values[PLUMB_MAX_MEMBERS];

  values[0] = NAN;
  for (guint i = 0; i < period->n_inputs; i++)
    values[i] = rows[period->inputs[i].lag][period->inputs[i].metric];

  return evaluate (
      period, values,
      self->parts->n_calendar_terms > 0 ? plumb_calendar_locate (self->parts->zone, seconds) : 0);
}

/* Sets each row of @sums to that of @start, which may be the same array, plus @sign times the
 * prediction. */
PLUMB_VECTORISED static void
add_prediction (const PlumbRelation *self,
                const PlumbTable *table,
                double sign,
                const double *start,
                double *sums)
{
  const gsize n_rows = table->n_rows;

  if (self->parts != NULL)
    {
      add_intricate_prediction (self, table, sign, start, sums);
      return;
    }

  for (guint i = 0; i < self->n_inputs; i++)
    {
      const double *values = table->metrics[self->inputs[i].metric].values,
                   *before = i == 0 ? start : sums;
      const double offset = i == 0 ? sign * self->intercept : 0,
                   weight = sign * self->inputs[i].weight;
      const gsize lag = self->inputs[i].lag;

      for (gsize row = 0; row < MIN (lag, n_rows); row++)
        sums[row] = NAN;

#pragma omp simd
      for (gsize row = lag; row < n_rows; row++)
        sums[row] = before[row] + offset + weight * values[row - lag];
    }
}

void
plumb_relation_predict (const PlumbRelation *self, const PlumbTable *table, double *predicted)
{
  memset (predicted, 0, table->n_rows * sizeof *predicted);
  add_prediction (self, table, 1, predicted, predicted);
}

void
plumb_relation_find_residuals (const PlumbRelation *self,
                               const PlumbTable *table,
                               double *residuals)
{
  add_prediction (self, table, -1, table->metrics[self->response].values, residuals);
}

PlumbRowPredictor *
plumb_row_predictor_new (const PlumbRelation *const *relations, guint n_relations)
{
  PlumbRowPredictor *self = g_new0 (PlumbRowPredictor, 1);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (FurtherTerm));

  self->n_relations = n_relations;
  self->intercepts = g_new (double, n_relations);
  self->leading_metrics = g_new (guint, n_relations);
  self->leading_weights = g_new (double, n_relations);
  self->intricate = plumb_relation_array_new ();
  self->intricate_indices = g_new (guint, n_relations);

  for (guint i = 0; i < n_relations; i++)
    {
      const PlumbRelation *relation = relations[i];
      gboolean leads = relation->inputs[0].lag == 0;

      self->intercepts[i] = relation->intercept;
      self->leading_metrics[i] = relation->inputs[0].metric;
      self->leading_weights[i] = leads ? relation->inputs[0].weight : 0;

      for (guint j = leads ? 1 : 0; j < relation->n_inputs; j++)
        {
          const PlumbTerm *input = &relation->inputs[j];
          FurtherTerm term = { i, input->metric, input->lag, input->weight };

          if (relation->parts == NULL)
            g_array_append_val (terms, term);
          self->max_lag = MAX (self->max_lag, input->lag);
        }

      if (relation->parts != NULL)
        {
          self->intricate_indices[self->intricate->len] = i;
          g_ptr_array_add (self->intricate, plumb_relation_ref (relation));
        }
    }

  self->n_terms = terms->len;
  self->terms = g_array_steal (terms, NULL);

  return self;
}

void
plumb_row_predictor_free (PlumbRowPredictor *self)
{
  g_free (self->intercepts);
  g_free (self->leading_metrics);
  g_free (self->leading_weights);
  g_free (self->terms);
  g_ptr_array_unref (self->intricate);
  g_free (self->intricate_indices);
  g_free (self);
}

guint
plumb_row_predictor_get_max_lag (const PlumbRowPredictor *self)
{
  return self->max_lag;
}

PLUMB_VECTORISED static void
predict_leading (const PlumbRowPredictor *self, const double *values, double *predicted)
{
  const double *intercepts = self->intercepts, *weights = self->leading_weights;
  const guint *metrics = self->leading_metrics;
  const gsize n_relations = self->n_relations;

#pragma omp simd
  for (gsize i = 0; i < n_relations; i++)
    {
      double leading = weights[i] * values[metrics[i]];

      /* 0 times a gap would be a gap. */
      predicted[i] = intercepts[i] + (weights[i] != 0 ? leading : 0);
    }
}

PLUMB_VECTORISED static void
add_further_terms (const FurtherTerm *terms,
                   gsize n_terms,
                   const double *const *rows,
                   double *predicted)
{
  for (gsize i = 0; i < n_terms; i++)
    predicted[terms[i].relation] += terms[i].weight * rows[terms[i].lag][terms[i].metric];
}

void
plumb_row_predictor_predict (const PlumbRowPredictor *self,
                             const double *const *rows,
                             double seconds,
                             double *predicted)
{
  predict_leading (self, rows[0], predicted);
  add_further_terms (self->terms, self->n_terms, rows, predicted);

  for (guint i = 0; i < self->intricate->len; i++)
    predicted[self->intricate_indices[i]] =
        predict_intricate (self->intricate->pdata[i], rows, seconds);
}
