/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-outline-lookup.h"

#define MAX_KEYS_WITHOUT_ROLES 6

guint
plumb_outline_find_around (const PlumbOutline *self, guint node, PlumbOutlineKind kind)
{
  while (node != PLUMB_NO_NODE && plumb_outline_get (self, node)->kind != kind)
    node = plumb_outline_get (self, node)->parent;

  return node;
}

static guint
find_metric (const PlumbOutline *self, const PlumbOutline *earlier, guint node)
{
  guint metric = plumb_table_find (
      self->table, earlier->table->metrics[plumb_outline_get (earlier, node)->metric].name);

  return metric != PLUMB_NO_METRIC ? self->node_of_metric[metric] : PLUMB_NO_NODE;
}

/* A total's name changes with its service's, so a fold is followed by any metric that has kept its
 * own. The first is tried first, which keeps a service from following a replica that left it. */
static guint
follow_fold (const PlumbOutline *self, const PlumbOutline *earlier, guint node)
{
  const PlumbOutlineNode *fold = plumb_outline_get (earlier, node);

  for (guint inner = node + 1; inner < fold->end; inner++)
    {
      guint found = plumb_outline_is_fold (earlier, inner) ? PLUMB_NO_NODE
                                                           : find_metric (self, earlier, inner);
      guint around = plumb_outline_find_around (self, found, fold->kind);

      if (found != PLUMB_NO_NODE)
        return around != PLUMB_NO_NODE
                   ? around
                   : plumb_outline_find_around (self, found, PLUMB_OUTLINE_SERVICE);
    }

  return PLUMB_NO_NODE;
}

guint
plumb_outline_follow (const PlumbOutline *self, const PlumbOutline *earlier, guint node)
{
  guint found = PLUMB_NO_NODE;

  for (; node != PLUMB_NO_NODE && found == PLUMB_NO_NODE;
       node = plumb_outline_get (earlier, node)->parent)
    found = plumb_outline_is_fold (earlier, node) ? follow_fold (self, earlier, node)
                                                  : find_metric (self, earlier, node);

  return found;
}

static gboolean
is_worth_a_chart (const PlumbMetric *metric)
{
  return metric->status != PLUMB_METRIC_CONSTANT && metric->status != PLUMB_METRIC_SPARSE
         && metric->status != PLUMB_METRIC_INGREDIENT && metric->origin != PLUMB_ORIGIN_LIVE_COUNT;
}

GArray *
plumb_outline_list_key_nodes (const PlumbOutline *self, guint node)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (guint));
  const PlumbOutlineNode *fold = plumb_outline_get (self, node);
  const gboolean has_roles = fold->role != PLUMB_METRIC_ROLE_OTHER
                             && is_worth_a_chart (&self->table->metrics[fold->metric]);
  PlumbMetricRole next_role = 0;

  for (guint inner = node + 1; inner < fold->end && !plumb_outline_is_fold (self, inner); inner++)
    {
      const PlumbOutlineNode *item = plumb_outline_get (self, inner);
      const PlumbMetric *metric = &self->table->metrics[item->metric];

      if (has_roles
              ? item->role >= next_role && item->role != PLUMB_METRIC_ROLE_OTHER
                    && is_worth_a_chart (metric)
              : keys->len < MAX_KEYS_WITHOUT_ROLES && metric->origin != PLUMB_ORIGIN_LIVE_COUNT)
        {
          g_array_append_val (keys, inner);
          next_role = item->role + 1;
        }
    }

  return keys;
}

/* Replicas count like a role. Of services with equally many, the busiest wins. */
guint
plumb_outline_suggest_service (const PlumbOutline *self)
{
  guint best = PLUMB_NO_NODE, best_n_keys = 0;
  double best_load = -INFINITY;

  for (guint index = 0;
       index < self->nodes->len && plumb_outline_get (self, index)->service != PLUMB_NO_SERVICE;
       index = plumb_outline_get (self, index)->end)
    {
      const PlumbOutlineNode *node = plumb_outline_get (self, index);
      g_autoptr (GArray) keys = plumb_outline_list_key_nodes (self, index);
      guint n_keys =
          (node->role != PLUMB_METRIC_ROLE_OTHER ? keys->len : 0) + (node->n_replicas > 0);
      double load =
          node->role == PLUMB_METRIC_ROLE_LOAD ? self->table->metrics[node->metric].mean : 0;

      if (best == PLUMB_NO_NODE || n_keys > best_n_keys
          || (n_keys == best_n_keys && load > best_load))
        {
          best = index;
          best_n_keys = n_keys;
          best_load = load;
        }
    }

  return best;
}
