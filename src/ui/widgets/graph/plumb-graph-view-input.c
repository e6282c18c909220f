/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/graph/plumb-graph-view-private.h"

#define DRAG_THRESHOLD_PIXELS 4.0
#define KEY_PAN_PIXELS 80.0
#define KEY_MOVE_PIXELS 16.0
#define TOUCHPAD_PIXELS_PER_STEP 40.0

static void
pan (PlumbGraphView *self, const PlumbCamera *from, double dx, double dy)
{
  plumb_graph_view_look_at (
      self, (PlumbPoint){ from->focus.x + dx / from->zoom, from->focus.y + dy / from->zoom });
}

static void
choose (PlumbGraphView *self, PlumbHit hit)
{
  self->cursor = hit;
  g_signal_emit_by_name (self, "picked", &hit);
}

static void
open_menu (PlumbGraphView *self, PlumbHit hit, PlumbPoint at)
{
  g_autoptr (GMenuModel) model = NULL;

  g_signal_emit_by_name (self, "menu", &hit, &model);
  if (model == NULL)
    return;

  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), model);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ at.x, at.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
on_pressed (GtkGestureClick *gesture, int n_presses, double x, double y, PlumbGraphView *self)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (gdk_event_triggers_context_menu (event))
    {
      PlumbHit hit = plumb_graph_view_pick (self, x, y);

      choose (self, hit);
      open_menu (self, hit, (PlumbPoint){ x, y });
      gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    }
}

static void
on_released (GtkGestureClick *gesture, int n_presses, double x, double y, PlumbGraphView *self)
{
  PlumbHit hit = n_presses == 2 ? self->clicked : plumb_graph_view_pick (self, x, y);

  if (self->is_dragging
      || gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) != GDK_BUTTON_PRIMARY
      || gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self))
    return;

  self->clicked = hit;
  if (n_presses != 2)
    choose (self, hit);
  else if (hit.kind != PLUMB_HIT_NOTHING)
    g_signal_emit_by_name (self, "opened", &hit);
}

static void
hold (PlumbGraphView *self, PlumbHit hit)
{
  g_clear_pointer (&self->held_graph, plumb_graph_unref);
  self->held_camera = self->camera;
  self->held_hit = hit;
  if (hit.kind == PLUMB_HIT_NODE && self->can_move_nodes)
    self->held_graph = plumb_graph_ref (self->graph);
}

static gboolean
holds_node (PlumbGraphView *self)
{
  return self->held_graph != NULL && self->held_hit.kind == PLUMB_HIT_NODE;
}

static void
move_held_node (PlumbGraphView *self, double dx, double dy)
{
  PlumbPoint offset = { dx / self->camera.zoom, dy / self->camera.zoom };
  guint node = self->held_hit.index;

  plumb_graph_unref (self->graph);
  self->graph = plumb_graph_copy (self->held_graph);
  plumb_graph_move_node (
      self->graph, node,
      plumb_point_add (plumb_graph_get_node (self->graph, node)->centre, offset));
  plumb_graph_view_look_at (self, self->camera.focus);
}

static void
on_drag_begin (GtkGestureDrag *gesture, double x, double y, PlumbGraphView *self)
{
  self->is_dragging = FALSE;
  hold (self, plumb_graph_view_pick (self, x, y));
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, PlumbGraphView *self)
{
  if (!self->is_dragging && hypot (dx, dy) < DRAG_THRESHOLD_PIXELS)
    return;

  self->is_dragging = TRUE;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  if (holds_node (self))
    move_held_node (self, dx, dy);
  else
    pan (self, &self->held_camera, -dx, -dy);
}

static void
on_drag_end (GtkGestureDrag *gesture, double dx, double dy, PlumbGraphView *self)
{
  if (self->is_dragging && holds_node (self))
    g_signal_emit_by_name (self, "node-moved", self->held_hit.index);

  self->is_dragging = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
set_hover (PlumbGraphView *self, PlumbHit hit)
{
  if (plumb_hit_equal (hit, self->hover))
    return;

  self->hover = hit;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   hit.kind != PLUMB_HIT_NOTHING ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (GtkEventControllerMotion *controller, double x, double y, PlumbGraphView *self)
{
  gboolean has_moved = x != self->pointer.x || y != self->pointer.y;

  /* GTK repeats the last motion after every frame. */
  self->pointer = (PlumbPoint){ x, y };
  if (has_moved && !self->is_dragging)
    set_hover (self, plumb_graph_view_pick (self, x, y));
}

static void
on_leave (GtkEventControllerMotion *controller, PlumbGraphView *self)
{
  set_hover (self, (PlumbHit){ PLUMB_HIT_NOTHING });
}

/* A wheel zooms. Two fingers pan, unless Ctrl is held. */
static gboolean
on_scroll (GtkEventControllerScroll *controller, double dx, double dy, PlumbGraphView *self)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  double steps = is_wheel ? dy * 0.7 : dy / TOUCHPAD_PIXELS_PER_STEP;

  if (is_wheel
      || gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller))
             & GDK_CONTROL_MASK)
    plumb_graph_view_zoom_at (self, self->camera.zoom * pow (PLUMB_GRAPH_ZOOM_STEP, -steps),
                              self->pointer);
  else
    pan (self, &self->camera, dx, dy);

  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (GtkGesture *gesture, GdkEventSequence *sequence, PlumbGraphView *self)
{
  hold (self, (PlumbHit){ PLUMB_HIT_NOTHING });
}

static void
on_pinch (GtkGestureZoom *gesture, double scale, PlumbGraphView *self)
{
  PlumbPoint pivot = self->pointer;

  gtk_gesture_get_bounding_box_center (GTK_GESTURE (gesture), &pivot.x, &pivot.y);
  plumb_graph_view_zoom_at (self, self->held_camera.zoom * scale, pivot);
}

/* Goes to the next node in @direction or, to begin with, to the first. */
static void
step (PlumbGraphView *self, PlumbPoint direction)
{
  guint node = self->cursor.kind == PLUMB_HIT_NODE
                   ? plumb_graph_find_next_node (self->graph, self->cursor.index, direction)
                   : 0;
  g_autofree char *text = NULL;
  PlumbHit hit = { PLUMB_HIT_NODE, node };

  if (node >= self->graph->nodes->len)
    return;

  g_signal_emit_by_name (self, "describe", &hit, &text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text != NULL ? text : "", -1);
  choose (self, hit);
  plumb_graph_view_reveal_cursor (self);
}

static void
follow_arrow (PlumbGraphView *self, PlumbPoint direction, GdkModifierType modifiers)
{
  if (modifiers & GDK_CONTROL_MASK)
    pan (self, &self->camera, direction.x * KEY_PAN_PIXELS, direction.y * KEY_PAN_PIXELS);
  else if (modifiers & GDK_SHIFT_MASK)
    {
      hold (self, self->cursor);
      if (!holds_node (self))
        return;
      move_held_node (self, direction.x * KEY_MOVE_PIXELS, direction.y * KEY_MOVE_PIXELS);
      g_signal_emit_by_name (self, "node-moved", self->held_hit.index);
    }
  else
    step (self, direction);
}

static gboolean
on_key (GtkEventControllerKey *controller,
        guint key,
        guint code,
        GdkModifierType modifiers,
        PlumbGraphView *self)
{
  PlumbPoint direction = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                           (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };
  PlumbHit hit = self->cursor;

  if (self->graph == NULL || !gtk_widget_is_focus (GTK_WIDGET (self)) || modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;

  if (direction.x != 0 || direction.y != 0)
    follow_arrow (self, direction, modifiers);
  else if (key == GDK_KEY_Escape)
    choose (self, (PlumbHit){ PLUMB_HIT_NOTHING });
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && hit.kind != PLUMB_HIT_NOTHING)
    g_signal_emit_by_name (self, "opened", &hit);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers & GDK_SHIFT_MASK))
    open_menu (
        self, hit,
        plumb_box_get_centre (hit.kind == PLUMB_HIT_NODE
                                  ? plumb_camera_locate_node (&self->camera, self->graph, hit.index)
                                  : plumb_camera_get_frame (&self->camera)));
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

void
plumb_graph_view_add_controllers (PlumbGraphView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();
  gpointer all[] = { click, drag, pinch, motion, scroll, keys };

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), self);

  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), all[i]);
}
