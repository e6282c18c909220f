/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/scoring/plumb-expectations.h"

#include <math.h>

/* A constant has no scale to speak of, and a vanished series no residual. These deviations, in
 * limits, break their checks without drowning other faults. */
#define MAX_CONSTANT_LIMITS 10.0
#define VANISHED_LIMITS 2.0
#define STOPPED_LIMITS 2.0

static void
pack_metric (PlumbExpectations *self, const PlumbWatch *watch, guint i)
{
  const PlumbWatchedMetric *metric = &watch->metrics[i];
  const PlumbWatchCheck *level =
      &watch->checks[plumb_watch_get_check (watch, PLUMB_CHECK_LEVEL, i)];
  const PlumbWatchCheck *change =
      &watch->checks[plumb_watch_get_check (watch, PLUMB_CHECK_CHANGE, i)];
  gboolean is_constant = metric->role == PLUMB_METRIC_ROLE_CONSTANT;

  self->low[i] = metric->spread.low;
  self->high[i] = metric->spread.high;
  self->level_scale[i] = level->scale;
  self->level_slack[i] = !is_constant;
  self->level_bound[i] = is_constant ? MAX_CONSTANT_LIMITS * level->limit : PLUMB_MAX_DEVIATION;
  self->stopped_below[i] = plumb_watched_metric_get_stop (metric);
  self->stopped_deviation[i] = -STOPPED_LIMITS * level->limit;
  self->change_scale[i] = change->scale;
  self->change_limit[i] = change->alarms ? change->limit : 0;
  self->absence[i] = plumb_watch_expects (watch, i) ? -VANISHED_LIMITS * watch->limit : NAN;
}

/* All share one allocation, which the first owns. */
static void
allocate_arrays (double **const *arrays, gsize n_arrays, gsize length)
{
  double *storage = g_new (double, n_arrays *length + 1);

  for (gsize i = 0; i < n_arrays; i++)
    *arrays[i] = &storage[i * length];
}

static void
pack_relations (PlumbExpectations *self, const PlumbWatch *watch)
{
  double **arrays[] = { &self->relation_scale, &self->slack, &self->relation_low,
                        &self->relation_high };
  g_autofree const PlumbRelation **formulas = g_new (const PlumbRelation *, watch->n_relations);

  allocate_arrays (arrays, G_N_ELEMENTS (arrays), watch->n_relations);
  self->response = g_new (guint, watch->n_relations);

  for (guint i = 0; i < watch->n_relations; i++)
    {
      const PlumbWatchedRelation *relation = &watch->relations[i];

      formulas[i] = relation->formula;
      self->relation_scale[i] =
          watch->checks[plumb_watch_get_check (watch, PLUMB_CHECK_RELATION, i)].scale;
      self->slack[i] = relation->slack;
      self->relation_low[i] = relation->low;
      self->relation_high[i] = relation->high;
      self->response[i] = plumb_relation_get_response (relation->formula);
    }

  self->predictor = plumb_row_predictor_new (formulas, watch->n_relations);
}

static guint
get_variant_metric (const PlumbWatch *watch, const PlumbVariant *variant)
{
  return watch->checks[variant->check].metric;
}

static int
compare_variants (gconstpointer a, gconstpointer b, gpointer watch)
{
  return (int) get_variant_metric (watch, a) - (int) get_variant_metric (watch, b);
}

void
plumb_expectations_init (PlumbExpectations *self, const PlumbWatch *watch)
{
  double **arrays[] = {
    &self->low,          &self->high,          &self->level_scale,       &self->level_slack,
    &self->level_bound,  &self->stopped_below, &self->stopped_deviation, &self->change_scale,
    &self->change_limit, &self->absence,
  };

  allocate_arrays (arrays, G_N_ELEMENTS (arrays), watch->n_metrics);
  for (guint i = 0; i < watch->n_metrics; i++)
    pack_metric (self, watch, i);

  pack_relations (self, watch);

  self->variants = g_array_copy (watch->variants);
  g_array_sort_with_data (self->variants, compare_variants, (gpointer) watch);
}

void
plumb_expectations_clear (PlumbExpectations *self)
{
  g_free (self->low);
  g_free (self->relation_scale);
  g_free (self->response);
  plumb_row_predictor_free (self->predictor);
  g_array_unref (self->variants);
}

PlumbShard
plumb_expectations_cut_shard (const PlumbExpectations *self,
                              const PlumbWatch *watch,
                              PlumbShard before,
                              gsize end_metric)
{
  PlumbShard shard = { { before.metrics.end, end_metric },
                       { before.relations.end, before.relations.end },
                       { before.variants.end, before.variants.end } };

  while (shard.relations.end < watch->n_relations
         && self->response[shard.relations.end] < end_metric)
    shard.relations.end++;
  while (shard.variants.end < self->variants->len
         && get_variant_metric (watch,
                                &g_array_index (self->variants, PlumbVariant, shard.variants.end))
                < end_metric)
    shard.variants.end++;

  return shard;
}
