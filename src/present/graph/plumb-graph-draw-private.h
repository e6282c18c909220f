/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-graph-draw.h"

#define PLUMB_FADED_OPACITY 0.3

/* What the layers of a drawing share. */
typedef struct
{
  cairo_t *cr;
  const PlumbTheme *theme;
  const PlumbGraph *graph;
  const PlumbGraphMarks *marks;
  const PlumbCamera *camera;
  PlumbHit hover;
  GArray *curve; /* Scratch space. */
} PlumbGraphPainter;

static inline gboolean
plumb_graph_painter_is_hovered (const PlumbGraphPainter *self, PlumbHitKind kind, guint index)
{
  return plumb_hit_equal (self->hover, (PlumbHit){ kind, index });
}

void plumb_graph_paint_groups (const PlumbGraphPainter *self);
void plumb_graph_paint_edges (const PlumbGraphPainter *self);
void plumb_graph_paint_nodes (const PlumbGraphPainter *self);
void plumb_graph_paint_labels (const PlumbGraphPainter *self);

void plumb_graph_paint_card (const PlumbGraphPainter *self, guint index, double opacity);
void plumb_graph_paint_badge (const PlumbGraphPainter *self,
                              PlumbBadge badge,
                              PlumbPoint centre,
                              PlumbInk ink,
                              double opacity);
