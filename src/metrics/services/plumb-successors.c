/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-successors.h"

/* The total that all the replicas of @total have in @after. */
static guint
follow_total (const PlumbMetric *total, const PlumbTable *after, const guint *successors)
{
  guint common = PLUMB_NO_METRIC;

  for (guint i = 0; i < total->n_sources; i++)
    {
      const guint replica = successors[total->sources[i]];
      const guint own = replica != PLUMB_NO_METRIC ? after->metrics[replica].total : replica;

      if (i > 0 && own != common)
        return PLUMB_NO_METRIC;
      common = own;
    }

  return common;
}

static guint
follow_live_count (const PlumbMetric *count, const PlumbTable *after, const guint *successors)
{
  const guint total = follow_total (count, after, successors);

  return total != PLUMB_NO_METRIC
             ? plumb_table_get_service (after, after->metrics[total].service)->live_count
             : PLUMB_NO_METRIC;
}

static gboolean
is_derived_alike (const PlumbMetric *candidate, const PlumbMetric *model, guint first_source)
{
  return candidate->origin == PLUMB_ORIGIN_DERIVED && candidate->n_sources > 0
         && candidate->sources[0] == first_source
         && (candidate->replica == NULL) == (model->replica == NULL);
}

/* Several metrics come from the same sources, as percentiles do, and always in the same order. */
static guint
follow_derived (const PlumbTable *before,
                guint metric,
                const PlumbTable *after,
                const guint *successors)
{
  const PlumbMetric *derived = &before->metrics[metric];
  guint n_earlier = 0;

  for (guint i = before->n_measured; i < metric; i++)
    n_earlier += is_derived_alike (&before->metrics[i], derived, derived->sources[0]);

  for (guint i = after->n_measured; i < after->n_metrics; i++)
    if (is_derived_alike (&after->metrics[i], derived, successors[derived->sources[0]])
        && n_earlier-- == 0)
      return i;

  return PLUMB_NO_METRIC;
}

static guint
follow (const PlumbTable *before, guint metric, const PlumbTable *after, const guint *successors)
{
  const PlumbMetric *facts = &before->metrics[metric];

  if (facts->n_sources == 0 || facts->origin == PLUMB_ORIGIN_FORMULA)
    return PLUMB_NO_METRIC;
  if (facts->origin == PLUMB_ORIGIN_DERIVED)
    return follow_derived (before, metric, after, successors);

  return facts->origin == PLUMB_ORIGIN_LIVE_COUNT ? follow_live_count (facts, after, successors)
                                                  : follow_total (facts, after, successors);
}

GHashTable *
plumb_successors_find (const PlumbTable *before, const PlumbTable *after)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree guint *successors = g_new (guint, before->n_metrics);

  /* A metric comes after its sources, so theirs are known by then. */
  for (guint i = 0; i < before->n_metrics; i++)
    {
      successors[i] = plumb_table_find (after, before->metrics[i].name);
      if (successors[i] != PLUMB_NO_METRIC)
        continue;

      successors[i] = follow (before, i, after, successors);
      if (successors[i] != PLUMB_NO_METRIC)
        g_hash_table_insert (names, g_strdup (before->metrics[i].name),
                             g_strdup (after->metrics[successors[i]].name));
    }

  return names;
}
