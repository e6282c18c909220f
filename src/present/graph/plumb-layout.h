/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "present/drawing/plumb-geometry.h"

#define PLUMB_LAYOUT_DEADLINE_SECONDS 8.0

typedef struct
{
  double width, height;
  PlumbPoint centre; /* A result. */
} PlumbLayoutNode;

typedef struct
{
  guint tail, head;
  guint weight;  /* From 1. Heavier edges are kept shorter and straighter. */
  GArray *curve; /* A result: the 3k + 1 PlumbPoints of k Bézier segments, or none. */
} PlumbLayoutEdge;

/* What Graphviz is told of a diagram, which is sizes alone, and where it puts each part. */
typedef struct
{
  GArray *nodes; /* PlumbLayoutNode */
  GArray *edges; /* PlumbLayoutEdge */
} PlumbLayout;

PlumbLayout *plumb_layout_new (void);
void plumb_layout_free (PlumbLayout *self);
guint plumb_layout_add_node (PlumbLayout *self, double width, double height);
void plumb_layout_add_edge (PlumbLayout *self, guint tail, guint head, guint weight);

static inline PlumbLayoutNode *
plumb_layout_get_node (const PlumbLayout *self, guint index)
{
  return &g_array_index (self->nodes, PlumbLayoutNode, index);
}

/* Arranges the nodes from left to right without overlaps, and blocks meanwhile. Where Graphviz
 * fails or misses the deadline, the nodes stand in plain columns, and @notice is set to a sentence
 * that says why. Fails only when cancelled. */
gboolean plumb_layout_arrange (PlumbLayout *self,
                               double deadline_seconds,
                               GCancellable *cancellable,
                               char **notice,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLayout, plumb_layout_free)
