/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-export.h"
#include "present/graph/plumb-graph-camera.h"
#include "present/graph/plumb-graph-marks.h"

/* One picture of a graph, holding references, so that any thread can draw it. */
typedef struct
{
  PlumbGraph *graph;
  PlumbGraphMarks *marks;
  PlumbCamera camera;
  PlumbHit hover;
} PlumbGraphPicture;

/* @marks may be NULL. Without a @camera, the picture shows the whole graph, large enough to read.
 */
PlumbGraphPicture *plumb_graph_picture_new (PlumbGraph *graph,
                                            PlumbGraphMarks *marks,
                                            const PlumbCamera *camera);
void plumb_graph_picture_free (PlumbGraphPicture *self);

/* Draws over the theme's background, which the caller has painted. */
void plumb_graph_picture_draw (const PlumbGraphPicture *self, cairo_t *cr, const PlumbTheme *theme);

/* For export. The result borrows @self. */
PlumbDrawing plumb_graph_picture_get_drawing (const PlumbGraphPicture *self);

/* The size that a card needs for the text and badge of @node. */
void plumb_graph_node_size_card (PlumbGraphNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbGraphPicture, plumb_graph_picture_free)
