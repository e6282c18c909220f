/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-graph-marks.h"

PlumbGraphMarks *
plumb_graph_marks_new (const PlumbGraph *graph)
{
  PlumbGraphMarks *self = g_atomic_rc_box_new0 (PlumbGraphMarks);

  self->nodes = g_new0 (guint8, graph->nodes->len);
  self->edges = g_new0 (guint8, graph->edges->len);
  return self;
}

PlumbGraphMarks *
plumb_graph_marks_ref (PlumbGraphMarks *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  PlumbGraphMarks *self = data;

  g_free (self->nodes);
  g_free (self->edges);
}

void
plumb_graph_marks_unref (PlumbGraphMarks *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
plumb_graph_marks_add_node (PlumbGraphMarks *self, guint node, PlumbMark mark)
{
  self->nodes[node] = MAX (self->nodes[node], mark);
  self->has_any = TRUE;
}

void
plumb_graph_marks_add_edge (PlumbGraphMarks *self,
                            const PlumbGraph *graph,
                            guint edge,
                            PlumbMark mark)
{
  self->edges[edge] = MAX (self->edges[edge], mark);
  plumb_graph_marks_add_node (self, plumb_graph_get_edge (graph, edge)->tail, PLUMB_MARK_LIT);
  plumb_graph_marks_add_node (self, plumb_graph_get_edge (graph, edge)->head, PLUMB_MARK_LIT);
}

void
plumb_graph_marks_add_edges_at (PlumbGraphMarks *self,
                                const PlumbGraph *graph,
                                guint node,
                                PlumbMark mark)
{
  for (guint e = 0; e < graph->edges->len; e++)
    if (plumb_graph_get_edge (graph, e)->tail == node
        || plumb_graph_get_edge (graph, e)->head == node)
      plumb_graph_marks_add_edge (self, graph, e, mark);
}

PlumbBox
plumb_graph_marks_get_bounds (const PlumbGraphMarks *self, const PlumbGraph *graph)
{
  PlumbBox bounds = PLUMB_EMPTY_BOX;

  for (guint n = 0; n < graph->nodes->len; n++)
    {
      const PlumbGraphNode *node = plumb_graph_get_node (graph, n);

      if (self->nodes[n] != PLUMB_MARK_NONE)
        bounds = plumb_box_union (bounds, plumb_box_around (node->centre, 0, 0));
    }

  return bounds;
}
