/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Propagation through the invariant network, as in section IV-B and Figure 6 of the paper on
 * overlay invariants, but in any direction: an invariant is solved for whichever one of its members
 * is still unknown. Going breadth first, and through the fittest invariants first, keeps routes
 * short. A duplicate shares its twin's route. Takes time linear in the size of the network. */

#include "config.h"

#include "metrics/capacity/plan/plumb-routes.h"

#define UNREACHED G_MAXUINT
#define GIVEN (G_MAXUINT - 1)

struct _PlumbRoutes
{
  PlumbNetwork *network;
  guint *solved_by; /* For each metric, the invariant of its step or one of the two marks above. */
  GArray *known;    /* Metrics, in the order in which they became known. */
  guint *rank;      /* For each metric, its place in that order. */
};

/* The only unknown member, if the others all became known no later than @latest_rank. */
static guint
find_unknown (const PlumbRoutes *self, guint invariant, guint latest_rank)
{
  const PlumbMembers members = plumb_relation_get_members (self->network->invariants[invariant]);
  guint unknown = PLUMB_NO_METRIC;

  for (guint i = 0; i < members.len; i++)
    if (self->solved_by[members.metrics[i]] == UNREACHED && unknown == PLUMB_NO_METRIC)
      unknown = members.metrics[i];
    else if (self->solved_by[members.metrics[i]] == UNREACHED
             || self->rank[members.metrics[i]] > latest_rank)
      return PLUMB_NO_METRIC;

  return unknown;
}

static void
mark_known (PlumbRoutes *self, guint metric, guint solved_by)
{
  if (metric == PLUMB_NO_METRIC || self->solved_by[metric] != UNREACHED)
    return;

  self->solved_by[metric] = solved_by;
  self->rank[metric] = self->known->len;
  g_array_append_val (self->known, metric);
}

static void
propagate (PlumbRoutes *self, guint first_rank)
{
  for (guint next = first_rank; next < self->known->len; next++)
    {
      guint n_invariants;
      const guint *invariants = plumb_network_get_invariants_of (
          self->network, g_array_index (self->known, guint, next), &n_invariants);

      for (guint i = 0; i < n_invariants; i++)
        mark_known (self, find_unknown (self, invariants[i], next), invariants[i]);
    }
}

static void
add_step (const PlumbRoutes *self, GArray *steps, GHashTable *visited, guint metric)
{
  PlumbRouteStep step = { metric, self->solved_by[metric] };

  if (step.invariant < GIVEN && g_hash_table_add (visited, &self->solved_by[metric]))
    g_array_append_val (steps, step);
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const PlumbRouteStep *first = a, *second = b;
  const guint *rank = user_data;

  return (int) rank[first->metric] - (int) rank[second->metric];
}

PlumbRoutes *
plumb_routes_new (PlumbNetwork *network, const guint *given, guint n_given)
{
  PlumbRoutes *self = g_new0 (PlumbRoutes, 1);
  const PlumbTable *table = network->table;

  self->network = plumb_network_ref (network);
  self->solved_by = g_new (guint, table->n_metrics);
  self->known = g_array_new (FALSE, FALSE, sizeof (guint));
  self->rank = g_new0 (guint, table->n_metrics);
  for (guint i = 0; i < table->n_metrics; i++)
    self->solved_by[i] = UNREACHED;

  for (guint i = 0; i < n_given; i++)
    if (given[i] < table->n_metrics)
      mark_known (self, table->metrics[given[i]].twin, GIVEN);
  propagate (self, 0);

  return self;
}

void
plumb_routes_add_direct (PlumbRoutes *self, guint metric)
{
  guint first_rank = self->known->len;

  mark_known (self, self->network->table->metrics[metric].twin, PLUMB_ROUTE_DIRECT);
  propagate (self, first_rank);
}

void
plumb_routes_free (PlumbRoutes *self)
{
  plumb_network_unref (self->network);
  g_free (self->solved_by);
  g_array_unref (self->known);
  g_free (self->rank);
  g_free (self);
}

GArray *
plumb_routes_trace (const PlumbRoutes *self, guint metric)
{
  const PlumbTable *table = self->network->table;
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (PlumbRouteStep));
  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL);

  if (metric < table->n_metrics)
    add_step (self, steps, visited, table->metrics[metric].twin);

  for (guint next = 0; next < steps->len; next++)
    {
      PlumbMembers members = { 0 };
      guint invariant = g_array_index (steps, PlumbRouteStep, next).invariant;

      if (invariant != PLUMB_ROUTE_DIRECT)
        members = plumb_relation_get_members (self->network->invariants[invariant]);

      for (guint i = 0; i < members.len; i++)
        add_step (self, steps, visited, members.metrics[i]);
    }

  g_array_sort_with_data (steps, compare_ranks, self->rank);

  return steps;
}
