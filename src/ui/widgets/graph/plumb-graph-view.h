/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "present/graph/plumb-graph-draw.h"

/* A graph to pan, zoom and point at, by mouse, touch or keyboard. What is selected is up to its
 * owner, who answers a pick with new marks.
 *
 * Signals, where hit is a const PlumbHit *:
 *   picked (hit)                  on a click, or a step with the arrow keys
 *   opened (hit)                  on a double click or Enter
 *   menu (hit)                    on a right click or the menu key; returns a GMenuModel or NULL
 *   describe (hit)                returns the text of a tooltip, or NULL
 *   node-moved (guint node)       when the user has dragged it to where it now is */
#define PLUMB_TYPE_GRAPH_VIEW (plumb_graph_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbGraphView, plumb_graph_view, PLUMB, GRAPH_VIEW, GtkWidget)

/* Clears the marks. The view keeps fitting the whole graph until the user pans or zooms. */
void plumb_graph_view_set_graph (PlumbGraphView *self, PlumbGraph *graph);
PlumbGraph *plumb_graph_view_get_graph (PlumbGraphView *self);

void plumb_graph_view_set_marks (PlumbGraphView *self, PlumbGraphMarks *marks);
void plumb_graph_view_set_collapses_groups (PlumbGraphView *self, gboolean collapses);
void plumb_graph_view_set_can_move_nodes (PlumbGraphView *self, gboolean can_move);

void plumb_graph_view_frame_all (PlumbGraphView *self);

/* Forgets how the user has panned and zoomed. */
void plumb_graph_view_start_over (PlumbGraphView *self);

/* Makes @box of the graph fill the view. */
void plumb_graph_view_show_box (PlumbGraphView *self, PlumbBox box);

/* Pans to the selected node, if it is out of view. */
void plumb_graph_view_reveal_cursor (PlumbGraphView *self);

/* Asks where to save the whole graph, with its marks. */
void plumb_graph_view_export (PlumbGraphView *self, const char *name, PlumbImageFormat format);
