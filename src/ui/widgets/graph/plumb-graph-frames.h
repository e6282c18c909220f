/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "present/graph/plumb-graph-draw.h"

/* Draws a widget's graph in a worker. Until a picture is ready, the previous one stands in for it,
 * moved and scaled, so a frame costs the same however large the graph is. */
#define PLUMB_TYPE_GRAPH_FRAMES (plumb_graph_frames_get_type ())
G_DECLARE_FINAL_TYPE (PlumbGraphFrames, plumb_graph_frames, PLUMB, GRAPH_FRAMES, GObject)

/* @widget is redrawn whenever a picture is ready. */
PlumbGraphFrames *plumb_graph_frames_new (GtkWidget *widget);
void plumb_graph_frames_snapshot (PlumbGraphFrames *self,
                                  GtkSnapshot *snapshot,
                                  const PlumbGraphPicture *picture);
