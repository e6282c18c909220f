/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-graph.h"

/* How a graph is seen: what lies where in a picture. Drawing and hit tests both ask here, so that
 * they agree. */
typedef struct
{
  double width, height; /* Of the picture. */
  PlumbPoint focus;     /* The point of the graph at its middle. */
  double zoom;
  gboolean collapses_groups; /* Even where there is room for their members. */
  PlumbBox covered;          /* The part of the picture that is under buttons. */
  double text_scale;         /* Enlarges the labels of a map, if above 1. */
} PlumbCamera;

static inline PlumbPoint
plumb_camera_project (const PlumbCamera *self, PlumbPoint point)
{
  return (PlumbPoint){ (point.x - self->focus.x) * self->zoom + self->width / 2,
                       (point.y - self->focus.y) * self->zoom + self->height / 2 };
}

static inline PlumbPoint
plumb_camera_unproject (const PlumbCamera *self, PlumbPoint point)
{
  return (PlumbPoint){ (point.x - self->width / 2) / self->zoom + self->focus.x,
                       (point.y - self->height / 2) / self->zoom + self->focus.y };
}

static inline PlumbBox
plumb_camera_get_frame (const PlumbCamera *self)
{
  return (PlumbBox){ 0, 0, self->width, self->height };
}

/* Shows all of @box, with room for the labels at its rim, and no larger than is useful. */
void plumb_camera_frame (PlumbCamera *self, const PlumbGraph *graph, PlumbBox box);

/* Keeps what is at @pivot, a point of the picture, in its place. */
void plumb_camera_zoom_at (PlumbCamera *self, double zoom, PlumbPoint pivot);

gboolean plumb_camera_hides_members (const PlumbCamera *self);

/* Whether it is left out because the map is seen from afar: among hundreds of tiny discs, diamonds
 * and their bridges are too small to read. */
gboolean plumb_camera_overlooks_node (const PlumbCamera *self, const PlumbGraph *graph, guint node);

/* Where things are in the picture. A hidden member is where its group is. */
gboolean plumb_camera_hides_node (const PlumbCamera *self, const PlumbGraph *graph, guint node);
PlumbBox plumb_camera_locate_node (const PlumbCamera *self, const PlumbGraph *graph, guint node);
PlumbBox plumb_camera_locate_group (const PlumbCamera *self, const PlumbGraph *graph, guint group);

/* Whether @edge is a long one in a map that would be a tangle with all those drawn in full. */
gboolean plumb_graph_is_abridged (const PlumbGraph *graph, guint edge);

/* Replaces the PlumbPoints of @curve with the Bézier points of @edge. Returns FALSE for an edge
 * that is outside the picture or hidden in a group, and unless @is_wanted also for one that is
 * abridged, overlooked or only passes through a crowded map. */
gboolean plumb_camera_locate_edge (const PlumbCamera *self,
                                   const PlumbGraph *graph,
                                   guint edge,
                                   gboolean is_wanted,
                                   GArray *curve);

/* The point at @fraction of the way through the segments of @curve. */
PlumbPoint plumb_curve_get_point (const GArray *curve, double fraction);

/* What the user means by pointing at @point of the picture. */
PlumbHit plumb_camera_pick (const PlumbCamera *self, const PlumbGraph *graph, PlumbPoint point);
