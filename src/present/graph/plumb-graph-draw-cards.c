/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/drawing/plumb-text.h"
#include "present/graph/plumb-graph-draw-private.h"

#define CARD_HEIGHT 36.0
#define CAPTION_HEIGHT 12.0
#define DETAIL_HEIGHT 14.0
#define MIN_CARD_WIDTH 64.0
#define MAX_CARD_WIDTH 230.0
#define CARD_PADDING 9.0
#define CORNER_RADIUS 7.0
#define BADGE_RADIUS 7.0
#define BADGE_ROOM (2 * BADGE_RADIUS + 5)
#define MIN_TEXT_ZOOM 0.3

static const PlumbTextStyle label_style = { .size_pixels = 13, .is_bold = TRUE, .y_align = 0.5 };
static const PlumbTextStyle caption_style = { .size_pixels = 10, .y_align = 0.5 };
static const PlumbTextStyle detail_style = { .size_pixels = 11, .y_align = 0.5 };

static double
get_text_inset (const PlumbGraphNode *node)
{
  return CARD_PADDING + (node->badge != PLUMB_BADGE_NONE ? BADGE_ROOM : 0);
}

static GStrv
split_details (const PlumbGraphNode *node)
{
  return g_strsplit (node->detail != NULL ? node->detail : "", "\n", -1);
}

static double
get_extra_height (GStrv details)
{
  return DETAIL_HEIGHT * (MAX (g_strv_length (details), 1) - 1);
}

void
plumb_graph_node_size_card (PlumbGraphNode *node)
{
  g_auto (GStrv) details = split_details (node);
  double width = plumb_text_measure (node->label, &label_style).width;

  for (GStrv detail = details; *detail != NULL; detail++)
    width = MAX (width, plumb_text_measure (*detail, &detail_style).width);
  if (node->caption != NULL)
    width = MAX (width, plumb_text_measure (node->caption, &caption_style).width);
  node->width = CLAMP (ceil (width) + 1 + get_text_inset (node) + CARD_PADDING, MIN_CARD_WIDTH,
                       MAX_CARD_WIDTH);
  node->height =
      CARD_HEIGHT + (node->caption != NULL ? CAPTION_HEIGHT : 0) + get_extra_height (details);
}

static void
add_line (cairo_t *cr, double from_x, double from_y, double to_x, double to_y)
{
  cairo_move_to (cr, from_x, from_y);
  cairo_line_to (cr, to_x, to_y);
}

static void
add_arrow (cairo_t *cr, double direction)
{
  add_line (cr, 0, -3.6 * direction, 0, 3.4 * direction);
  add_line (cr, -3, 0.6 * direction, 0, 3.6 * direction);
  cairo_line_to (cr, 3, 0.6 * direction);
}

static void
add_sign (cairo_t *cr, PlumbBadge badge)
{
  switch (badge)
    {
    case PLUMB_BADGE_TICK:
      add_line (cr, -3.2, 0.3, -1, 2.6);
      cairo_line_to (cr, 3.2, -2.4);
      break;
    case PLUMB_BADGE_CROSS:
      add_line (cr, -2.6, -2.6, 2.6, 2.6);
      add_line (cr, -2.6, 2.6, 2.6, -2.6);
      break;
    case PLUMB_BADGE_LOOP:
      cairo_arc_negative (cr, 0, 0, 3.5, 0.8 * G_PI, 1.15 * G_PI);
      add_line (cr, -3.6, -3.8, -3.4, -1);
      cairo_line_to (cr, -0.8, -1.2);
      break;
    case PLUMB_BADGE_DASH:
      add_line (cr, -3.2, 0, 3.2, 0);
      break;
    case PLUMB_BADGE_ALERT:
      add_line (cr, 0, -3.6, 0, 0.6);
      add_line (cr, 0, 3.5, 0, 3.6);
      break;
    case PLUMB_BADGE_UP:
      add_arrow (cr, -1);
      break;
    case PLUMB_BADGE_DOWN:
      add_arrow (cr, 1);
      break;
    case PLUMB_BADGE_NONE:
    default:
      break;
    }
}

void
plumb_graph_paint_badge (const PlumbGraphPainter *self,
                         PlumbBadge badge,
                         PlumbPoint centre,
                         PlumbInk ink,
                         double opacity)
{
  cairo_t *cr = self->cr;

  cairo_save (cr);
  cairo_translate (cr, centre.x, centre.y);
  cairo_arc (cr, 0, 0, BADGE_RADIUS, 0, 2 * G_PI);
  plumb_theme_use (self->theme, cr, ink, opacity);
  cairo_fill (cr);

  add_sign (cr, badge);
  plumb_theme_use (self->theme, cr, PLUMB_INK_BACKGROUND, 1);
  cairo_set_dash (cr, NULL, 0, 0);
  cairo_set_line_width (cr, 1.6);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
paint_sheet (const PlumbGraphPainter *self,
             const PlumbGraphNode *node,
             double offset,
             double opacity)
{
  cairo_rectangle_t box = { offset - node->width / 2, offset - node->height / 2, node->width,
                            node->height };

  plumb_add_rounded_rectangle (self->cr, &box, CORNER_RADIUS);
  plumb_theme_use (self->theme, self->cr, PLUMB_INK_BACKGROUND, 1);
  cairo_fill_preserve (self->cr);
  plumb_theme_use (self->theme, self->cr, node->ink,
                   opacity * (self->theme->is_dark ? 0.16 : 0.09));
  cairo_fill_preserve (self->cr);
  plumb_theme_use (self->theme, self->cr, node->ink,
                   opacity * (self->theme->is_high_contrast ? 1 : 0.7));
  cairo_set_line_width (self->cr, 1.2);
  cairo_stroke (self->cr);
}

static void
paint_text (const PlumbGraphPainter *self, const PlumbGraphNode *node, double opacity)
{
  double x = get_text_inset (node) - node->width / 2;
  g_auto (GStrv) details = split_details (node);
  double y = ((node->caption != NULL ? CAPTION_HEIGHT : 0) - get_extra_height (details)) / 2;
  PlumbTextStyle label = label_style, detail = detail_style, caption = caption_style;

  label.max_width = detail.max_width = caption.max_width = node->width / 2 - CARD_PADDING - x;
  plumb_theme_use (self->theme, self->cr, PLUMB_INK_TEXT, opacity);
  plumb_text_draw (self->cr, node->label, x, y - 7, &label);
  plumb_theme_use (self->theme, self->cr, PLUMB_INK_DIM_TEXT, opacity);
  if (node->caption != NULL)
    plumb_text_draw (self->cr, node->caption, x, y - 8 - CAPTION_HEIGHT, &caption);

  for (guint i = 0; details[i] != NULL; i++)
    {
      plumb_theme_use (self->theme, self->cr,
                       i > 0 || node->has_strong_detail ? PLUMB_INK_TEXT : PLUMB_INK_DIM_TEXT,
                       opacity);
      plumb_text_draw (self->cr, details[i], x, y + 8 + i * DETAIL_HEIGHT, &detail);
    }
}

void
plumb_graph_paint_card (const PlumbGraphPainter *self, guint index, double opacity)
{
  const PlumbGraphNode *node = plumb_graph_get_node (self->graph, index);
  PlumbPoint centre = plumb_camera_project (self->camera, node->centre);
  gboolean is_selected = self->marks->nodes[index] == PLUMB_MARK_SELECTED;

  cairo_save (self->cr);
  cairo_translate (self->cr, centre.x, centre.y);
  cairo_scale (self->cr, self->camera->zoom, self->camera->zoom);

  if (node->is_stack)
    paint_sheet (self, node, 3, opacity);
  paint_sheet (self, node, 0, opacity);
  if (is_selected || plumb_graph_painter_is_hovered (self, PLUMB_HIT_NODE, index))
    {
      cairo_rectangle_t box = { -node->width / 2, -node->height / 2, node->width, node->height };

      plumb_add_rounded_rectangle (self->cr, &box, CORNER_RADIUS);
      plumb_theme_use (self->theme, self->cr, is_selected ? PLUMB_INK_TEXT : node->ink, 1);
      cairo_set_line_width (self->cr, 2.2);
      cairo_stroke (self->cr);
    }

  if (node->badge != PLUMB_BADGE_NONE)
    plumb_graph_paint_badge (
        self, node->badge, (PlumbPoint){ CARD_PADDING + BADGE_RADIUS - 1 - node->width / 2, 0 },
        node->badge == PLUMB_BADGE_ALERT ? PLUMB_INK_DANGER : node->ink, opacity);
  if (self->camera->zoom >= MIN_TEXT_ZOOM)
    paint_text (self, node, opacity);
  cairo_restore (self->cr);
}
