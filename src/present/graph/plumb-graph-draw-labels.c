/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Labels are placed greedily, the most urgent first, each at the first of a few spots around its
 * node that is still free. A grid of small cells records what is taken, so the time grows with the
 * size of the picture rather than with the number of pairs. */

#include "config.h"

#include "present/drawing/plumb-text.h"
#include "present/graph/plumb-graph-draw-private.h"

#define CELL_PIXELS 4.0
#define GAP_PIXELS 3.0
#define MAX_LABEL_PIXELS 230.0
#define MAX_SOLID_GROUP_PIXELS 100.0
#define PIXELS_PER_LABEL 12000.0
#define MAX_SPECK_PIXELS 4.5 /* A label may cover a node that is smaller. */
#define TRIES_PER_LABEL 3
#define MIN_DIAGRAM_ZOOM 0.45

/* Marked labels may cover faded nodes, but nothing else. */
typedef enum
{
  TAKEN_NOT,
  TAKEN_FAINTLY,
  TAKEN_FIRMLY,
} Taken;

typedef struct
{
  const PlumbGraphPainter *painter;
  guint n_columns, n_rows;
  guint8 *cells;
  int labels_left;
  int tries_left;
} Board;

typedef struct
{
  const char *text;
  const char *detail;
  PlumbTextStyle style, detail_style;
  PlumbSize size;
  double text_height;
  PlumbInk ink;
} Label;

/* Where a label lies in relation to its node: -1 before, 0 level with, 1 after. At a corner it is
 * unclear whose label it is, so corners are used only while few nodes are marked. */
static const PlumbPoint sides[] = { { 0, 1 }, { 1, 0 },  { -1, 0 }, { 0, -1 },
                                    { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };

static guint
get_cell (double position, guint n_cells)
{
  return CLAMP (position / CELL_PIXELS, 0, n_cells - 1);
}

static void
take (Board *self, PlumbBox box, Taken how)
{
  for (guint row = get_cell (box.top, self->n_rows); row <= get_cell (box.bottom, self->n_rows);
       row++)
    for (guint column = get_cell (box.left, self->n_columns);
         column <= get_cell (box.right, self->n_columns); column++)
      {
        guint8 *cell = &self->cells[row * self->n_columns + column];

        *cell = MAX (*cell, how);
      }
}

static gboolean
is_free (const Board *self, PlumbBox box, Taken tolerated)
{
  const PlumbCamera *camera = self->painter->camera;

  if (box.left < 0 || box.top < 0 || box.right > camera->width || box.bottom > camera->height)
    return FALSE;

  /* A cell that the box only grazes does not count, or nothing could sit close to a node. */
  box = plumb_box_grow (box, -CELL_PIXELS / 2);
  for (guint row = get_cell (box.top, self->n_rows); row <= get_cell (box.bottom, self->n_rows);
       row++)
    for (guint column = get_cell (box.left, self->n_columns);
         column <= get_cell (box.right, self->n_columns); column++)
      if (self->cells[row * self->n_columns + column] > tolerated)
        return FALSE;

  return TRUE;
}

/* Returns the side, or NULL. */
static const PlumbPoint *
find_room (const Board *self, PlumbBox around, PlumbSize size, Taken tolerated, PlumbBox *box)
{
  PlumbPoint centre = plumb_box_get_centre (around);
  double reach = (around.right - around.left) / 2 + GAP_PIXELS;

  for (gsize i = 0; i < G_N_ELEMENTS (sides) / (self->painter->marks->has_any ? 1 : 2); i++)
    {
      PlumbPoint middle = { centre.x + sides[i].x * (reach + size.width / 2),
                            centre.y + sides[i].y * (reach + size.height / 2) };

      *box = plumb_box_around (middle, size.width, size.height);
      if (is_free (self, *box, tolerated))
        return &sides[i];
    }

  return NULL;
}

static Label
label_measure (const char *text, const char *detail, double size_pixels, gboolean is_bold)
{
  Label label = { text,
                  detail,
                  { size_pixels, is_bold, MAX_LABEL_PIXELS },
                  { size_pixels - 1, FALSE, MAX_LABEL_PIXELS } };

  label.ink = PLUMB_INK_TEXT;
  label.size = plumb_text_measure (text, &label.style);
  label.text_height = label.size.height - 1;
  if (detail != NULL)
    {
      PlumbSize size = plumb_text_measure (detail, &label.detail_style);

      label.size =
          (PlumbSize){ MAX (label.size.width, size.width), label.text_height + size.height };
    }
  label.size.width += 2 * GAP_PIXELS;
  return label;
}

/* A palette colour ties a label to its group, but is too weak for text until it is mixed. */
static void
use_text_ink (const PlumbGraphPainter *painter, PlumbInk ink)
{
  PlumbColor text = plumb_theme_get_color (painter->theme, PLUMB_INK_TEXT);
  PlumbColor tint = plumb_theme_get_color (painter->theme, ink);

  cairo_set_source_rgb (painter->cr, (2 * tint.red + text.red) / 3,
                        (2 * tint.green + text.green) / 3, (2 * tint.blue + text.blue) / 3);
}

static void
put (Board *self, Label *label, PlumbBox box, double x_align)
{
  const PlumbGraphPainter *painter = self->painter;
  cairo_rectangle_t plate = { box.left, box.top, box.right - box.left, box.bottom - box.top };
  double x = box.left + GAP_PIXELS + x_align * (plate.width - 2 * GAP_PIXELS);

  take (self, plumb_box_grow (box, GAP_PIXELS), TAKEN_FIRMLY);
  self->labels_left--;

  plumb_add_rounded_rectangle (painter->cr, &plate, 4);
  plumb_theme_use (painter->theme, painter->cr, PLUMB_INK_BACKGROUND, 0.82);
  cairo_fill (painter->cr);

  label->style.x_align = label->detail_style.x_align = x_align;
  use_text_ink (painter, label->ink);
  plumb_text_draw (painter->cr, label->text, x, box.top, &label->style);
  plumb_theme_use (painter->theme, painter->cr, PLUMB_INK_DIM_TEXT, 1);
  if (label->detail != NULL)
    plumb_text_draw (painter->cr, label->detail, x, box.top + label->text_height,
                     &label->detail_style);
}

static double
get_text_size (const PlumbGraphPainter *painter, double size_pixels)
{
  return painter->graph->kind == PLUMB_GRAPH_MAP
             ? round (size_pixels * MAX (painter->camera->text_scale, 1))
             : round (size_pixels * CLAMP (painter->camera->zoom, 0.85, 1.6));
}

static gboolean
label_node (Board *self,
            const PlumbGraphNode *node,
            PlumbBox around,
            gboolean is_bold,
            Taken tolerated)
{
  static const PlumbSize least = { 40, 14 };
  g_autofree char *one_line = NULL;
  const PlumbPoint *side;
  PlumbBox box;
  Label label;

  /* Measuring text is slow, so first check that even the smallest label would find room. */
  if (find_room (self, around, least, tolerated, &box) == NULL)
    return FALSE;

  self->tries_left--;
  label = label_measure (node->label, node->detail, get_text_size (self->painter, 12), is_bold);
  side = find_room (self, around, label.size, tolerated, &box);
  if (side == NULL && node->detail != NULL && node->group != PLUMB_GRAPH_NONE)
    {
      /* Between rows of discs there is often room for one line, but not for two. A line that
       * reaches the greatest width has been cut, and is not worth showing. */
      one_line = g_strconcat (node->label, " · ", node->detail, NULL);
      label = label_measure (one_line, NULL, get_text_size (self->painter, 11), FALSE);
      if (label.size.width < MAX_LABEL_PIXELS - label.style.size_pixels)
        side = find_room (self, around, label.size, tolerated, &box);
    }

  if (node->group != PLUMB_GRAPH_NONE)
    label.ink = node->ink;
  if (side != NULL)
    put (self, &label, box, (1 - side->x) / 2);

  return side != NULL;
}

/* The urgency of a label: its mark, or more than any for what the pointer is over. */
static guint
get_urgency (const PlumbGraphPainter *painter, PlumbHitKind kind, guint index)
{
  if (plumb_graph_painter_is_hovered (painter, kind, index)
      && painter->graph->kind == PLUMB_GRAPH_DIAGRAM)
    return PLUMB_MARK_SELECTED;

  return kind == PLUMB_HIT_NODE ? painter->marks->nodes[index] : painter->marks->edges[index];
}

/* A small group is labelled from outside, as a whole, unless something is marked. */
static gboolean
is_solid (const PlumbGraphPainter *painter, guint group)
{
  PlumbBox box = plumb_camera_locate_group (painter->camera, painter->graph, group);

  return plumb_camera_hides_members (painter->camera)
         || (!painter->marks->has_any && box.right - box.left < MAX_SOLID_GROUP_PIXELS);
}

static void
label_member (Board *self, guint index, guint urgency)
{
  const PlumbGraphPainter *painter = self->painter;
  const PlumbGraphNode *node = plumb_graph_get_node (painter->graph, index);
  PlumbBox box = plumb_camera_locate_node (painter->camera, painter->graph, index);
  gboolean is_anchor = plumb_graph_is_anchor (painter->graph, index)
                       && plumb_graph_get_group (painter->graph, node->group)->label == NULL;
  gboolean is_covered = node->group != PLUMB_GRAPH_NONE && is_solid (painter, node->group);

  if (urgency == PLUMB_MARK_SELECTED)
    {
      box = plumb_box_grow (box, 4);
      if (!label_node (self, node, box, TRUE, TAKEN_FAINTLY))
        label_node (self, node, box, TRUE, TAKEN_FIRMLY);
    }
  else if (urgency != PLUMB_MARK_NONE)
    label_node (self, node, box, is_anchor, TAKEN_FAINTLY);
  else if ((is_covered || !label_node (self, node, box, is_anchor, TAKEN_NOT)) && is_anchor)
    label_node (self, node,
                plumb_camera_locate_group (painter->camera, painter->graph, node->group), TRUE,
                TAKEN_FAINTLY);
}

static void
label_nodes (Board *self, guint urgency)
{
  const PlumbGraph *graph = self->painter->graph;
  const PlumbCamera *camera = self->painter->camera;

  for (guint n = 0; n < graph->nodes->len && self->labels_left > 0 && self->tries_left > 0; n++)
    if (plumb_graph_get_node (graph, n)->label != NULL
        && plumb_graph_get_node (graph, n)->shape != PLUMB_SHAPE_CARD
        && get_urgency (self->painter, PLUMB_HIT_NODE, n) == urgency
        && plumb_box_overlaps (plumb_camera_locate_node (camera, graph, n),
                               plumb_camera_get_frame (camera)))
      label_member (self, n, urgency);
}

static void
label_groups (Board *self)
{
  const PlumbGraph *graph = self->painter->graph;

  for (guint g = 0; g < graph->groups->len && self->labels_left > 0 && self->tries_left > 0; g++)
    {
      const PlumbGraphGroup *group = plumb_graph_get_group (graph, g);
      PlumbGraphNode title = { .label = group->label,
                               .ink = plumb_graph_get_node (graph, group->anchor)->ink,
                               .group = g };

      if (group->label != NULL)
        label_node (self, &title, plumb_camera_locate_group (self->painter->camera, graph, g), TRUE,
                    TAKEN_FAINTLY);
    }
}

/* A label sits on the last segment of its edge, before the arrow, and otherwise in the middle. */
static void
label_edges (Board *self, guint urgency)
{
  static const double spots[] = { 0.4, 0, -0.3, -0.6 };
  static const double middle_spots[] = { 0.5, 0.35, 0.65, 0.2 };
  const PlumbGraphPainter *painter = self->painter;

  for (guint e = 0; e < painter->graph->edges->len && self->tries_left > 0; e++)
    {
      const char *text = plumb_graph_get_edge (painter->graph, e)->label;
      Label label;

      if (text == NULL || get_urgency (painter, PLUMB_HIT_EDGE, e) != urgency
          || !plumb_camera_locate_edge (painter->camera, painter->graph, e, FALSE, painter->curve))
        continue;

      self->tries_left--;
      label = label_measure (text, NULL, get_text_size (painter, 11), FALSE);
      for (gsize i = 0; i < G_N_ELEMENTS (spots); i++)
        {
          guint n_segments = painter->curve->len / 3;
          double fraction = plumb_graph_get_edge (painter->graph, e)->has_arrow
                                ? MAX (1 - (1 - spots[i]) / n_segments, 0)
                                : middle_spots[i];
          PlumbBox box = plumb_box_around (plumb_curve_get_point (painter->curve, fraction),
                                           label.size.width, label.size.height);

          if (is_free (self, box, TAKEN_NOT))
            {
              put (self, &label, box, 0.5);
              break;
            }
        }
    }
}

static void
take_nodes (Board *self)
{
  const PlumbGraphPainter *painter = self->painter;

  for (guint n = 0; n < painter->graph->nodes->len; n++)
    {
      const PlumbGraphNode *node = plumb_graph_get_node (painter->graph, n);
      PlumbBox box = plumb_camera_locate_node (painter->camera, painter->graph, n);
      gboolean is_firm =
          painter->marks->nodes[n] != PLUMB_MARK_NONE || node->shape == PLUMB_SHAPE_CARD;

      if (node->group != PLUMB_GRAPH_NONE && is_solid (painter, node->group))
        {
          if (!is_firm && !plumb_graph_is_anchor (painter->graph, n))
            continue;
          box = plumb_camera_locate_group (painter->camera, painter->graph, node->group);
        }

      if (!painter->marks->has_any
          && box.right - box.left > MAX_SPECK_PIXELS * (node->group != PLUMB_GRAPH_NONE ? 3 : 1))
        is_firm = TRUE;
      if (plumb_box_overlaps (box, plumb_camera_get_frame (painter->camera)))
        take (self, box, is_firm ? TAKEN_FIRMLY : TAKEN_FAINTLY);
    }
}

void
plumb_graph_paint_labels (const PlumbGraphPainter *self)
{
  guint n_columns = self->camera->width / CELL_PIXELS + 1;
  guint n_rows = self->camera->height / CELL_PIXELS + 1;
  g_autofree guint8 *cells = g_new0 (guint8, (gsize) n_columns * n_rows);
  int n_labels = 8 + self->camera->width * self->camera->height / PIXELS_PER_LABEL;
  Board board = { self, n_columns, n_rows, cells, n_labels, TRIES_PER_LABEL * n_labels };
  int least_urgency = self->marks->has_any ? PLUMB_MARK_LIT : PLUMB_MARK_NONE;

  if (self->graph->kind == PLUMB_GRAPH_DIAGRAM && self->camera->zoom < MIN_DIAGRAM_ZOOM)
    least_urgency = PLUMB_MARK_BROKEN;

  /* Names among hundreds of small discs would hide more than they tell. */
  if (self->graph->groups->len > (guint) n_labels && plumb_camera_hides_members (self->camera))
    board.labels_left /= 3;

  take (&board, self->camera->covered, TAKEN_FIRMLY);
  take_nodes (&board);
  for (int urgency = PLUMB_MARK_SELECTED; urgency >= least_urgency; urgency--)
    {
      if (urgency == least_urgency)
        label_groups (&board);
      label_nodes (&board, urgency);
      label_edges (&board, urgency);
    }
}
