/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-graph.h"

/* In rising order of urgency. */
typedef enum
{
  PLUMB_MARK_NONE,
  PLUMB_MARK_LIT,
  PLUMB_MARK_BROKEN,
  PLUMB_MARK_SELECTED,
} PlumbMark;

/* What stands out in a graph. Once anything does, the rest fades. Immutable once handed on. */
typedef struct
{
  guint8 *nodes; /* A PlumbMark for each. */
  guint8 *edges;
  gboolean has_any;
} PlumbGraphMarks;

PlumbGraphMarks *plumb_graph_marks_new (const PlumbGraph *graph);
PlumbGraphMarks *plumb_graph_marks_ref (PlumbGraphMarks *self);
void plumb_graph_marks_unref (PlumbGraphMarks *self);

/* A more urgent mark stays. Marking an edge lights its ends. */
void plumb_graph_marks_add_node (PlumbGraphMarks *self, guint node, PlumbMark mark);
void plumb_graph_marks_add_edge (PlumbGraphMarks *self,
                                 const PlumbGraph *graph,
                                 guint edge,
                                 PlumbMark mark);

/* Marks all edges at @node. */
void plumb_graph_marks_add_edges_at (PlumbGraphMarks *self,
                                     const PlumbGraph *graph,
                                     guint node,
                                     PlumbMark mark);

/* The box around the centres of the marked nodes. */
PlumbBox plumb_graph_marks_get_bounds (const PlumbGraphMarks *self, const PlumbGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbGraphMarks, plumb_graph_marks_unref)
