/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/widgets/graph/plumb-graph-frames.h"
#include "ui/widgets/graph/plumb-graph-view.h"

#define PLUMB_GRAPH_ZOOM_STEP 1.4

/* What the camera follows when the size or the graph changes. */
typedef enum
{
  PLUMB_FRAMING_OPENING, /* The whole graph, as far as it stays readable. */
  PLUMB_FRAMING_WHOLE,
  PLUMB_FRAMING_BOX,
  PLUMB_FRAMING_FREE, /* Nothing, since the user has panned or zoomed. */
} PlumbFraming;

struct _PlumbGraphView
{
  GtkWidget parent_instance;

  GtkWidget *controls;
  GtkWidget *menu;

  PlumbGraph *graph;
  PlumbGraphMarks *marks;
  PlumbGraphFrames *frames;
  PlumbCamera camera;
  PlumbBox fitted_box;
  PlumbFraming framing;
  gboolean can_move_nodes;

  PlumbHit hover;
  PlumbHit clicked; /* What the first click hit. A double click opens this, even if the first click
                       moved the graph. */
  PlumbHit cursor;  /* The node or edge that the arrow keys move from. */
  PlumbPoint pointer;

  /* As they were when the current gesture began. */
  PlumbGraph *held_graph;
  PlumbHit held_hit;
  PlumbCamera held_camera;
  gboolean is_dragging;
};

void plumb_graph_view_add_controllers (PlumbGraphView *self);
void plumb_graph_view_zoom_at (PlumbGraphView *self, double zoom, PlumbPoint pivot);
void plumb_graph_view_look_at (PlumbGraphView *self, PlumbPoint focus);
PlumbHit plumb_graph_view_pick (PlumbGraphView *self, double x, double y);
