/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-dfa.h"

#include <stdlib.h>
#include <string.h>

#include "jobs/automata/plumb-index.h"

guint32 *
plumb_dfa_new_map (guint32 length)
{
  guint32 *map = g_new (guint32, (gsize) length + 1);

  return memset (map, 0xff, ((gsize) length + 1) * sizeof *map);
}

static int
compare_symbols (const void *a, const void *b)
{
  const PlumbEdge *first = a;
  const PlumbEdge *second = b;

  return (first->symbol > second->symbol) - (first->symbol < second->symbol);
}

gboolean *
plumb_dfa_find_live_states (guint32 n_states,
                            const double *ends,
                            const double *cuts,
                            guint32 n_edges,
                            const PlumbEdge *edges)
{
  g_auto (PlumbIndex) incoming = plumb_index_by (edges, n_edges, PlumbEdge, to, n_states);
  g_autofree guint32 *queue = g_new (guint32, n_states);
  gboolean *live = g_new0 (gboolean, n_states);
  guint32 n_queued = 0;

  for (guint32 state = 0; state < n_states; state++)
    if (ends[state] > 0 || (cuts != NULL && cuts[state] > 0))
      {
        live[state] = TRUE;
        queue[n_queued++] = state;
      }

  for (guint32 head = 0; head < n_queued; head++)
    for (guint32 i = incoming.first[queue[head]]; i < incoming.first[queue[head] + 1]; i++)
      {
        guint32 from = edges[incoming.items[i]].from;

        if (!live[from])
          queue[n_queued++] = from;
        live[from] = TRUE;
      }

  return live;
}

/* Returns how many are left. */
static guint32
sum_equal_edges (PlumbEdge *edges, guint32 n_edges)
{
  guint32 n_kept = 0;

  if (n_edges < 2)
    return n_edges;

  qsort (edges, n_edges, sizeof *edges, compare_symbols);
  for (guint32 i = 0; i < n_edges; i++)
    if (n_kept > 0 && edges[n_kept - 1].symbol == edges[i].symbol)
      edges[n_kept - 1].count += edges[i].count;
    else
      edges[n_kept++] = edges[i];

  return n_kept;
}

PlumbDfa *
plumb_dfa_new (guint32 n_states,
               const double *ends,
               const double *cuts,
               guint32 n_edges,
               const PlumbEdge *edges)
{
  g_autofree gboolean *live = plumb_dfa_find_live_states (n_states, ends, cuts, n_edges, edges);
  g_auto (PlumbIndex) outgoing = plumb_index_by (edges, n_edges, PlumbEdge, from, n_states);
  g_autofree guint32 *numbers = plumb_dfa_new_map (n_states);
  g_autofree guint32 *order = g_new0 (guint32, n_states);
  PlumbDfa *self = g_new0 (PlumbDfa, 1);

  self->edges = g_new (PlumbEdge, (gsize) n_edges + 1);
  self->first_edge = g_new0 (guint32, (gsize) n_states + 1);
  self->ends = g_new (double, n_states);
  self->cuts = g_new (double, n_states);
  numbers[0] = self->n_states++;

  for (guint32 state = 0; state < self->n_states; state++)
    {
      PlumbEdge *own = self->edges + self->n_edges;
      guint32 degree = 0;

      for (guint32 i = outgoing.first[order[state]]; i < outgoing.first[order[state] + 1]; i++)
        if (live[edges[outgoing.items[i]].to])
          own[degree++] = edges[outgoing.items[i]];
      degree = sum_equal_edges (own, degree);

      for (guint32 i = 0; i < degree; i++)
        {
          if (numbers[own[i].to] == PLUMB_DFA_NONE)
            {
              order[self->n_states] = own[i].to;
              numbers[own[i].to] = self->n_states++;
            }
          own[i].from = state;
          own[i].to = numbers[own[i].to];
        }

      self->ends[state] = ends[order[state]];
      self->cuts[state] = cuts != NULL ? cuts[order[state]] : 0;
      self->n_edges += degree;
      self->first_edge[state + 1] = self->n_edges;
    }

  self->edges = g_renew (PlumbEdge, self->edges, (gsize) self->n_edges + 1);
  self->first_edge = g_renew (guint32, self->first_edge, (gsize) self->n_states + 1);
  self->ends = g_renew (double, self->ends, self->n_states);
  self->cuts = g_renew (double, self->cuts, self->n_states);
  return self;
}

void
plumb_dfa_free (PlumbDfa *self)
{
  g_free (self->edges);
  g_free (self->first_edge);
  g_free (self->ends);
  g_free (self->cuts);
  g_free (self);
}

PlumbDfa *
plumb_dfa_new_quotient (const PlumbDfa *dfa, const guint32 *classes, guint32 n_classes)
{
  g_autofree PlumbEdge *edges = g_new (PlumbEdge, (gsize) dfa->n_edges + 1);
  g_autofree double *ends = g_new0 (double, n_classes);
  g_autofree double *cuts = g_new0 (double, n_classes);

  g_return_val_if_fail (classes[0] == 0, NULL);

  for (guint32 state = 0; state < dfa->n_states; state++)
    {
      ends[classes[state]] += dfa->ends[state];
      cuts[classes[state]] += dfa->cuts[state];
    }
  for (guint32 i = 0; i < dfa->n_edges; i++)
    {
      edges[i] = dfa->edges[i];
      edges[i].from = classes[edges[i].from];
      edges[i].to = classes[edges[i].to];
    }

  return plumb_dfa_new (n_classes, ends, cuts, dfa->n_edges, edges);
}

guint32
plumb_dfa_find_edge (const PlumbDfa *self, guint32 state, guint32 symbol)
{
  guint32 low = self->first_edge[state];
  guint32 high = self->first_edge[state + 1];

  while (low < high)
    {
      guint32 middle = low + (high - low) / 2;

      if (self->edges[middle].symbol == symbol)
        return middle;

      if (self->edges[middle].symbol < symbol)
        low = middle + 1;
      else
        high = middle;
    }

  return PLUMB_DFA_NONE;
}

double
plumb_dfa_get_visits (const PlumbDfa *self, guint32 state)
{
  double visits = self->ends[state];

  for (guint32 i = self->first_edge[state]; i < self->first_edge[state + 1]; i++)
    visits += self->edges[i].count;

  return visits;
}

double *
plumb_dfa_find_count (const PlumbDfa *self, guint32 slot)
{
  double *by_state = plumb_dfa_is_cut_slot (self, slot) ? self->cuts : self->ends;

  return slot < self->n_edges ? &self->edges[slot].count
                              : &by_state[plumb_dfa_get_slot_state (self, slot)];
}

GArray *
plumb_dfa_find_path (const PlumbDfa *self, guint32 state)
{
  g_autofree guint32 *entries = plumb_dfa_new_map (self->n_states);
  GArray *path = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint length = 0;

  /* In breadth-first order, the first edge into a state is the one that found it. */
  for (guint32 i = self->n_edges; i-- > 0;)
    entries[self->edges[i].to] = i;

  for (guint32 at = state; at != 0; at = self->edges[entries[at]].from)
    length++;
  g_array_set_size (path, length);
  for (guint32 at = state; at != 0; at = self->edges[entries[at]].from)
    g_array_index (path, guint32, --length) = entries[at];

  return path;
}

guint32 *
plumb_dfa_map_states (const PlumbDfa *self, const PlumbDfa *image)
{
  g_autofree guint32 *queue = g_new0 (guint32, self->n_states);
  guint32 *map = plumb_dfa_new_map (self->n_states);
  guint32 n_queued = 1;

  map[0] = 0;
  for (guint32 head = 0; head < n_queued; head++)
    for (guint32 i = self->first_edge[queue[head]]; i < self->first_edge[queue[head] + 1]; i++)
      {
        const PlumbEdge *edge = &self->edges[i];
        guint32 twin = plumb_dfa_find_edge (image, map[edge->from], edge->symbol);

        if (twin != PLUMB_DFA_NONE && map[edge->to] == PLUMB_DFA_NONE)
          {
            map[edge->to] = image->edges[twin].to;
            queue[n_queued++] = edge->to;
          }
      }

  return map;
}

gboolean *
plumb_dfa_flag_edges (const PlumbDfa *self, const GArray *edges)
{
  gboolean *flags = g_new0 (gboolean, self->n_edges + 1);

  for (guint i = 0; i < edges->len; i++)
    flags[g_array_index (edges, guint32, i)] = TRUE;

  return flags;
}
