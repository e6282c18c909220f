/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-geometry.h"
#include "present/drawing/plumb-theme.h"

#define PLUMB_GRAPH_NONE G_MAXUINT

/* The distance between neighbouring members of a group. */
#define PLUMB_GRAPH_MEMBER_PITCH 40.0

typedef enum
{
  PLUMB_GRAPH_MAP,     /* Text and lines keep their size, and zooming in makes room for more. */
  PLUMB_GRAPH_DIAGRAM, /* Everything grows with the zoom. */
} PlumbGraphKind;

typedef enum
{
  PLUMB_SHAPE_DOT,
  PLUMB_SHAPE_RINGED_DOT,
  PLUMB_SHAPE_CIRCLE,
  PLUMB_SHAPE_DOUBLE_CIRCLE,
  PLUMB_SHAPE_DIAMOND,
  PLUMB_SHAPE_CARD, /* Holds its text; the others have theirs beside them. */
} PlumbNodeShape;

/* A sign on a card, which repeats the meaning of its colour for those who cannot tell colours
 * apart. */
typedef enum
{
  PLUMB_BADGE_NONE,
  PLUMB_BADGE_TICK,
  PLUMB_BADGE_CROSS,
  PLUMB_BADGE_LOOP,
  PLUMB_BADGE_DASH,
  PLUMB_BADGE_ALERT,
  PLUMB_BADGE_UP,
  PLUMB_BADGE_DOWN,
} PlumbBadge;

typedef enum
{
  PLUMB_LINE_SOLID,
  PLUMB_LINE_DASHED,
  PLUMB_LINE_DOTTED,
} PlumbLine;

typedef struct
{
  PlumbPoint centre;
  double width, height;
  PlumbNodeShape shape;
  PlumbInk ink;
  PlumbBadge badge;
  gboolean is_stack;          /* A card that stands for several. */
  gboolean has_strong_detail; /* Its first line stands out too. */
  const char *label;          /* May be NULL, as may the next two. */
  const char *detail;         /* A second line. A card can have more, which stand out. */
  const char *caption;        /* Small, at the top of a card or inside a circle. */
  gboolean is_attached;       /* It and @owner move as one. */
  guint owner;
  guint group; /* Or PLUMB_GRAPH_NONE. */
  guint item;  /* What it stands for: an index that the graph's builder defines. */
} PlumbGraphNode;

typedef struct
{
  guint tail, head;
  double width;
  double bend; /* How far an edge without a route bows out, as a share of its length. */
  PlumbInk ink;
  PlumbLine line;
  gboolean has_arrow;
  const char *label; /* May be NULL. */
  guint item;
  guint first_point, n_points; /* Its route, if it has one. */
} PlumbGraphEdge;

/* A disc around its anchor node. From afar it stands for all its members. */
typedef struct
{
  guint anchor;
  double radius;
  guint n_members;
  const char *label; /* If NULL, the anchor's serves. */
} PlumbGraphGroup;

/* A graph that is laid out and ready to draw. Labels of earlier nodes and edges win where room is
 * short. Immutable once handed on. */
typedef struct _PlumbGraph PlumbGraph;
struct _PlumbGraph
{
  PlumbGraphKind kind;
  GArray *nodes;      /* PlumbGraphNode */
  GArray *edges;      /* PlumbGraphEdge */
  GArray *groups;     /* PlumbGraphGroup */
  GArray *points;     /* PlumbPoint */
  const char *legend; /* For under an exported picture, which has no status line. May be NULL. */

  /*< private >*/
  GStringChunk *texts;
  PlumbGraph *original; /* For a copy, the owner of the texts. */
};

typedef enum
{
  PLUMB_HIT_NOTHING,
  PLUMB_HIT_NODE,
  PLUMB_HIT_EDGE,
  PLUMB_HIT_GROUP,
} PlumbHitKind;

typedef struct
{
  PlumbHitKind kind;
  guint index;
} PlumbHit;

static inline gboolean
plumb_hit_equal (PlumbHit a, PlumbHit b)
{
  return a.kind == b.kind && a.index == b.index;
}

PlumbGraph *plumb_graph_new (PlumbGraphKind kind);
PlumbGraph *plumb_graph_copy (PlumbGraph *self);
PlumbGraph *plumb_graph_ref (PlumbGraph *self);
void plumb_graph_unref (PlumbGraph *self);

/* These copy the texts, and return the index. */
guint plumb_graph_add_node (PlumbGraph *self, const PlumbGraphNode *node);
guint plumb_graph_add_edge (PlumbGraph *self, const PlumbGraphEdge *edge);
guint plumb_graph_add_group (PlumbGraph *self, const PlumbGraphGroup *group);

void plumb_graph_set_legend (PlumbGraph *self, const char *legend);

/* @route holds the 3k + 1 PlumbPoints of k Bézier segments. */
void plumb_graph_route_edge (PlumbGraph *self, guint edge, const GArray *route);

/* Routes and attached nodes follow the node, and a group follows its anchor. */
void plumb_graph_move_node (PlumbGraph *self, guint node, PlumbPoint centre);

PlumbBox plumb_graph_get_bounds (const PlumbGraph *self);

/* The best node to step to from @node along @direction, a unit vector; or PLUMB_GRAPH_NONE. */
guint plumb_graph_find_next_node (const PlumbGraph *self, guint node, PlumbPoint direction);

static inline const PlumbGraphNode *
plumb_graph_get_node (const PlumbGraph *self, guint index)
{
  return &g_array_index (self->nodes, PlumbGraphNode, index);
}

static inline PlumbBox
plumb_graph_node_get_box (const PlumbGraphNode *self)
{
  return plumb_box_around (self->centre, self->width, self->height);
}

static inline const PlumbGraphEdge *
plumb_graph_get_edge (const PlumbGraph *self, guint index)
{
  return &g_array_index (self->edges, PlumbGraphEdge, index);
}

static inline const PlumbGraphGroup *
plumb_graph_get_group (const PlumbGraph *self, guint index)
{
  return &g_array_index (self->groups, PlumbGraphGroup, index);
}

static inline gboolean
plumb_graph_is_anchor (const PlumbGraph *self, guint node)
{
  guint group = plumb_graph_get_node (self, node)->group;

  return group != PLUMB_GRAPH_NONE && plumb_graph_get_group (self, group)->anchor == node;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbGraph, plumb_graph_unref)
