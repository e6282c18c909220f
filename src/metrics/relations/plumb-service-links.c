/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An invariant links the service of its response with that of each input. The main links are a
 * maximum spanning forest, by Kruskal's method. Takes O(metrics + invariants log invariants). */

#include "config.h"

#include "metrics/relations/plumb-service-links.h"

#include "base/plumb-partition.h"
#include "metrics/services/plumb-role.h"

static gboolean
varies (const PlumbMetric *metric)
{
  return metric->status == PLUMB_METRIC_ACTIVE || metric->status == PLUMB_METRIC_DUPLICATE;
}

static guint64
make_pair (guint a, guint b)
{
  return (guint64) MIN (a, b) << 32 | MAX (a, b);
}

static void
index_link (PlumbServiceLinks *self, guint index)
{
  const PlumbServiceLink *link = plumb_service_links_get (self, index);
  const guint64 pair = make_pair (link->services[0], link->services[1]);

  g_hash_table_insert (self->link_of_pair, g_memdup2 (&pair, sizeof pair),
                       GUINT_TO_POINTER (index + 1));
}

static gboolean
is_load (const PlumbTable *table, guint metric)
{
  return plumb_metric_role_judge (table, metric, NULL) == PLUMB_METRIC_ROLE_LOAD;
}

/* A pair of loads says that the work of one service is that of the other, while any busy metric
 * follows any load. In a sum of many terms, one service may have only a small part. */
static PlumbLinkEvidence
weigh_invariant (const PlumbNetwork *network, guint index)
{
  const PlumbMembers members = plumb_relation_get_members (network->invariants[index]);
  const gboolean joins_loads = members.len == 2 && is_load (network->table, members.metrics[0])
                               && is_load (network->table, members.metrics[1]);

  return (PlumbLinkEvidence){ index, PLUMB_NO_METRIC, joins_loads ? 0 : members.len,
                              plumb_relation_get_fitness (network->invariants[index]) };
}

/* Negative if @a is the better. */
static int
compare_evidence (const PlumbLinkEvidence *a, const PlumbLinkEvidence *b)
{
  return a->rank != b->rank ? (int) a->rank - (int) b->rank
                            : (a->fitness < b->fitness) - (a->fitness > b->fitness);
}

static void
add_evidence (PlumbServiceLinks *self, guint a, guint b, PlumbLinkEvidence evidence)
{
  guint index = plumb_service_links_find (self, a, b);
  PlumbServiceLink *link;

  if (index == PLUMB_NO_LINK)
    {
      index = self->links->len;
      g_array_append_vals (self->links,
                           &(PlumbServiceLink){ { MIN (a, b), MAX (a, b) }, .best = evidence }, 1);
      index_link (self, index);
    }

  link = &g_array_index (self->links, PlumbServiceLink, index);
  link->n_invariants += evidence.invariant != PLUMB_NO_INVARIANT;
  if (compare_evidence (&evidence, &link->best) < 0)
    link->best = evidence;
}

static void
add_invariant (PlumbServiceLinks *self, guint index)
{
  const PlumbMembers owners =
      plumb_relation_get_owners (self->network->invariants[index], self->network->table);

  for (guint i = 0; i < owners.len; i++)
    self->n_invariants[owners.metrics[i]]++;
  for (guint i = 1; i < owners.len; i++)
    add_evidence (self, owners.metrics[0], owners.metrics[i],
                  weigh_invariant (self->network, index));
}

/* Other duplicates are mostly one measurement that several services report, such as their node's.
 */
static void
add_metric (PlumbServiceLinks *self, guint metric)
{
  const PlumbTable *table = self->network->table;
  const guint owner = plumb_table_get_owner (table, metric), twin = table->metrics[metric].twin;

  self->n_metrics[owner] += varies (&table->metrics[metric]);
  if (plumb_table_get_owner (table, twin) != owner && is_load (table, metric)
      && is_load (table, twin))
    add_evidence (self, owner, plumb_table_get_owner (table, twin),
                  (PlumbLinkEvidence){ PLUMB_NO_INVARIANT, metric, .fitness = 1 });
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  const PlumbServiceLink *first = a, *second = b;

  return first->is_main != second->is_main ? second->is_main - first->is_main
                                           : compare_evidence (&first->best, &second->best);
}

static void
choose_main_links (PlumbServiceLinks *self)
{
  g_autofree guint *parents = plumb_partition_new (self->n_services);

  g_array_sort (self->links, compare_links);
  for (guint i = 0; i < self->links->len; i++)
    {
      PlumbServiceLink *link = &g_array_index (self->links, PlumbServiceLink, i);

      link->is_main = plumb_partition_join (parents, link->services[0], link->services[1]);
      self->n_main += link->is_main;
    }

  g_array_sort (self->links, compare_links);
  for (guint i = 0; i < self->links->len; i++)
    index_link (self, i);
}

PlumbServiceLinks *
plumb_service_links_new (PlumbNetwork *network, const gboolean *is_shown)
{
  const PlumbTable *table = network->table;
  PlumbServiceLinks *self = g_new0 (PlumbServiceLinks, 1);

  self->network = plumb_network_ref (network);
  self->n_services = table->services->len + 1;
  self->n_metrics = g_new0 (guint, self->n_services);
  self->n_invariants = g_new0 (guint, self->n_services);
  self->links = g_array_new (FALSE, FALSE, sizeof (PlumbServiceLink));
  self->link_of_pair = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint metric = 0; metric < table->n_metrics; metric++)
    add_metric (self, metric);
  for (guint i = 0; i < network->n_invariants; i++)
    if (is_shown[i])
      add_invariant (self, i);
  choose_main_links (self);

  return self;
}

void
plumb_service_links_free (PlumbServiceLinks *self)
{
  plumb_network_unref (self->network);
  g_free (self->n_metrics);
  g_free (self->n_invariants);
  g_array_unref (self->links);
  g_hash_table_unref (self->link_of_pair);
  g_free (self);
}

guint
plumb_service_links_find (const PlumbServiceLinks *self, guint a, guint b)
{
  const guint64 pair = make_pair (a, b);

  /* Indices are stored one higher, so a missing pair gives PLUMB_NO_LINK. */
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->link_of_pair, &pair)) - 1;
}

gboolean
plumb_table_has_services (const PlumbTable *table)
{
  guint first = PLUMB_NO_SERVICE;

  for (const PlumbMetric *metric = table->metrics; metric < table->metrics + table->n_metrics;
       metric++)
    if (varies (metric) && metric->service != PLUMB_NO_SERVICE)
      {
        if (first != PLUMB_NO_SERVICE && first != metric->service)
          return TRUE;
        first = metric->service;
      }

  return FALSE;
}

PlumbMembers
plumb_relation_get_owners (const PlumbRelation *invariant, const PlumbTable *table)
{
  const PlumbMembers members = plumb_relation_get_members (invariant);
  PlumbMembers owners = { 0 };

  plumb_members_add (&owners,
                     plumb_table_get_owner (table, plumb_relation_get_response (invariant)));
  for (guint i = 0; i < members.len; i++)
    plumb_members_add (&owners, plumb_table_get_owner (table, members.metrics[i]));

  return owners;
}
