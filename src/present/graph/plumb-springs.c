/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Stress is the sum over pairs of nodes of ((distance drawn − d) / d)², where d is their distance
 * in edges. It is lowered one pair at a time, with falling steps (Zheng, Pawar and Goodman, “Graph
 * Drawing by Stochastic Gradient Descent”, 2019). Only the edges, and the pairs with one of a few
 * far-flung pivots, are counted, so time and memory are O(nodes + edges). Nodes that no path joins
 * count as a little further apart than any that one does. */

#include "config.h"

#include "present/graph/plumb-springs.h"

#define MAX_PIVOTS 48
#define N_ROUNDS 24
#define LAST_STEP 0.05
#define UNREACHED G_MAXUINT

/* The neighbours of node n are those from firsts[n] up to firsts[n + 1]. */
typedef struct
{
  guint n_nodes;
  guint *firsts;
  guint *neighbours;
} Links;

typedef struct
{
  guint node;
  guint *distances;
} Pivot;

static Links
list_links (guint n_nodes, const GArray *springs)
{
  const PlumbSpring *edges = (const PlumbSpring *) springs->data;
  Links links = { n_nodes, g_new0 (guint, n_nodes + 1), g_new (guint, 2 * springs->len) };

  for (guint e = 0; e < springs->len; e++)
    {
      links.firsts[edges[e].tail]++;
      links.firsts[edges[e].head]++;
    }
  for (guint n = 0; n < links.n_nodes; n++)
    links.firsts[n + 1] += links.firsts[n];
  for (guint e = 0; e < springs->len; e++)
    {
      links.neighbours[--links.firsts[edges[e].tail]] = edges[e].head;
      links.neighbours[--links.firsts[edges[e].head]] = edges[e].tail;
    }

  return links;
}

/* Returns the greatest distance. */
static guint
measure_distances (const Links *links, Pivot *pivot)
{
  g_autofree guint *queue = g_new (guint, links->n_nodes);
  guint *distances = pivot->distances = g_new (guint, links->n_nodes);
  guint length = 1, beyond;

  for (guint n = 0; n < links->n_nodes; n++)
    distances[n] = n == pivot->node ? 0 : UNREACHED;

  queue[0] = pivot->node;
  for (guint next = 0; next < length; next++)
    for (guint i = links->firsts[queue[next]]; i < links->firsts[queue[next] + 1]; i++)
      if (distances[links->neighbours[i]] == UNREACHED)
        {
          distances[links->neighbours[i]] = distances[queue[next]] + 1;
          queue[length++] = links->neighbours[i];
        }

  beyond = distances[queue[length - 1]] + 2;
  for (guint n = 0; n < links->n_nodes; n++)
    distances[n] = MIN (distances[n], beyond);

  return beyond;
}

/* Each is the node furthest from those before it. Returns the greatest distance. */
static guint
choose_pivots (guint n_nodes, const GArray *springs, Pivot *pivots, guint n_pivots)
{
  Links links = list_links (n_nodes, springs);
  g_autofree guint *nearest = g_new (guint, links.n_nodes);
  guint furthest = 0, greatest = 0;

  for (guint p = 0; p < n_pivots; p++)
    {
      guint reach;

      pivots[p].node = furthest;
      reach = measure_distances (&links, &pivots[p]);
      greatest = MAX (greatest, reach);
      for (guint n = 0; n < links.n_nodes; n++)
        nearest[n] = p == 0 ? pivots[p].distances[n] : MIN (nearest[n], pivots[p].distances[n]);
      for (guint n = 0; n < links.n_nodes; n++)
        furthest = nearest[n] > nearest[furthest] ? n : furthest;
    }

  g_free (links.firsts);
  g_free (links.neighbours);
  return greatest;
}

/* Moves @point by @share of the way to where it would be @wanted from @other. */
static inline PlumbPoint
relax (PlumbPoint point, PlumbPoint other, double wanted, double share)
{
  return plumb_point_between (point, other,
                              share * (1 - wanted / (plumb_point_distance (point, other) + 1e-9)));
}

static void
relax_pivot (PlumbPoint *points, guint n_points, const Pivot *pivot, double step)
{
  PlumbPoint centre = points[pivot->node];

  for (guint n = 0; n < n_points; n++)
    {
      double distance = pivot->distances[n];

      points[n] =
          relax (points[n], centre, distance, MIN (step / (distance * distance + 1e-9), 1) / 2);
    }
}

static void
relax_edges (PlumbPoint *points, const GArray *edges, double step)
{
  for (guint e = 0; e < edges->len; e++)
    {
      const PlumbSpring *edge = &g_array_index (edges, PlumbSpring, e);
      PlumbPoint tail = points[edge->tail], head = points[edge->head];

      points[edge->tail] = relax (tail, head, 1, MIN (step, 1) / 2);
      points[edge->head] = relax (head, tail, 1, MIN (step, 1) / 2);
    }
}

void
plumb_springs_place (PlumbPoint *points,
                     guint n_points,
                     const GArray *springs,
                     guint attempt,
                     GCancellable *cancellable)
{
  guint n_pivots = MIN (n_points, MAX_PIVOTS);
  Pivot pivots[MAX_PIVOTS];
  double first_step = pow (choose_pivots (n_points, springs, pivots, n_pivots), 2);

  for (guint n = 0; n < n_points; n++)
    points[n] = plumb_point_around ((PlumbPoint){ 0, 0 }, sqrt (n),
                                    (attempt + 1.0) * n * PLUMB_GOLDEN_ANGLE);

  for (guint round = 0; round < N_ROUNDS && !g_cancellable_is_cancelled (cancellable); round++)
    {
      double step = first_step * pow (LAST_STEP / first_step, round / (N_ROUNDS - 1.0));

      /* The pivot that is applied last has the most effect, so the order changes with each
       * round. */
      for (guint p = 0; p < n_pivots; p++)
        relax_pivot (points, n_points, &pivots[(p + 7 * round + attempt) % n_pivots], step);
      relax_edges (points, springs, step);
    }

  for (guint p = 0; p < n_pivots; p++)
    g_free (pivots[p].distances);
}
