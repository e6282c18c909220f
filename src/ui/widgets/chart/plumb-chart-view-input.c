/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/chart/plumb-chart-view-private.h"

#define GRAB_PIXELS 6
#define DRAG_THRESHOLD_PIXELS 5
#define ZOOM_STEP 1.3
#define PAN_STEP_SHARE 0.1
#define CROSSHAIR_STEP_SHARE 0.01
#define TOUCHPAD_PIXELS_PER_STEP 30

static void
pan (PlumbChartView *self, PlumbRange range, double share)
{
  double shift = share * (range.to - range.from);

  plumb_chart_view_show_range (self, range.from + shift, range.to + shift);
}

static void
select_period (PlumbChartView *self, double from, double to)
{
  plumb_chart_view_set_period (self, from, to);

  g_signal_emit_by_name (self, "period-selected", from, to);
}

static double
get_x_within (const PlumbPlot *plot, double pixel)
{
  return plumb_plot_x_from_pixel (plot, CLAMP (pixel, plot->box.x, plot->box.x + plot->box.width));
}

/* A few days among years are too thin to hit, so a movable period reaches out to the pointer. */
static PlumbRange
find_movable (PlumbChartView *self, const PlumbPlot *plot, double pixel)
{
  double x = plumb_plot_x_from_pixel (plot, pixel);

  return self->is_selectable ? plumb_chart_find_movable_period (
             self->chart, x, plumb_plot_x_from_pixel (plot, pixel + GRAB_PIXELS) - x)
                             : PLUMB_EMPTY_RANGE;
}

static void
emit_clicked (PlumbChartView *self, const PlumbPlot *plot, double x)
{
  PlumbRange period = find_movable (self, plot, plumb_plot_x_to_pixel (plot, x));

  g_signal_emit_by_name (self, "clicked",
                         plumb_range_is_empty (period) ? x : (period.from + period.to) / 2);
}

static gboolean
is_on_toolbar (PlumbChartView *self, double x, double y)
{
  return gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_INSENSITIVE) != GTK_WIDGET (self);
}

static void
on_motion (PlumbChartView *self, double widget_x, double widget_y)
{
  double x = widget_x / self->text_scale, y = widget_y / self->text_scale;
  const PlumbPlot *plot = plumb_chart_view_get_plot (self);
  gboolean is_inside = plot != NULL && plumb_rectangle_contains (&plot->box, x, y);
  gboolean is_on_legend = plot != NULL && plumb_plot_find_legend_entry (plot, x, y) != NULL;

  /* GTK repeats the last pointer motion after each redraw. Acting on that would move the crosshair
   * back from where the keyboard put it. */
  if (is_inside ? x != self->pointer_pixel : !isnan (self->pointer_pixel))
    plumb_chart_view_set_crosshair (self, is_inside ? plumb_plot_x_from_pixel (plot, x) : NAN);

  self->pointer_pixel = is_inside ? x : NAN;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), is_inside      ? "crosshair"
                                                      : is_on_legend ? "pointer"
                                                                     : NULL);
}

static void
on_leave (PlumbChartView *self)
{
  self->pointer_pixel = NAN;
  plumb_chart_view_set_crosshair (self, NAN);
}

static PlumbChartDrag
choose_drag (PlumbChartView *self,
             GtkGestureDrag *gesture,
             const PlumbPlot *plot,
             double x,
             double y)
{
  GtkEventController *controller = GTK_EVENT_CONTROLLER (gesture);
  GdkModifierType state = gtk_event_controller_get_current_event_state (controller);
  GdkDevice *device = gtk_event_controller_get_current_event_device (controller);

  if (self->is_selectable
      && (state & GDK_SHIFT_MASK || gtk_toggle_button_get_active (self->select_button)))
    return PLUMB_DRAG_SELECT;

  if (state & GDK_CONTROL_MASK || y > plot->box.y + plot->box.height
      || gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) != GDK_BUTTON_PRIMARY
      || (device != NULL && gdk_device_get_source (device) == GDK_SOURCE_TOUCHSCREEN))
    return PLUMB_DRAG_PAN;

  return plumb_range_is_empty (find_movable (self, plot, x)) ? PLUMB_DRAG_ZOOM : PLUMB_DRAG_MOVE;
}

static void
on_drag_update (PlumbChartView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  const PlumbPlot *plot = plumb_chart_view_get_plot (self);
  double x, y, distance;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  x /= self->text_scale;
  y /= self->text_scale;
  dx /= self->text_scale;
  if (plot == NULL || y < plot->box.y)
    return;

  if (self->drag == PLUMB_DRAG_NONE && fabs (dx) >= DRAG_THRESHOLD_PIXELS)
    {
      self->drag = choose_drag (self, gesture, plot, x, y);
      self->gesture_range =
          self->drag == PLUMB_DRAG_MOVE ? find_movable (self, plot, x) : plot->viewpoint.range;
      gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_widget_grab_focus (GTK_WIDGET (self));
    }

  distance = get_x_within (plot, x + dx) - get_x_within (plot, x);
  if (self->drag == PLUMB_DRAG_PAN)
    pan (self, self->gesture_range, -dx / plot->box.width);
  else if (self->drag == PLUMB_DRAG_MOVE)
    self->dragged =
        (PlumbRange){ self->gesture_range.from + distance, self->gesture_range.to + distance };
  else if (self->drag != PLUMB_DRAG_NONE)
    self->dragged = (PlumbRange){ get_x_within (plot, fmin (x, x + dx)),
                                  get_x_within (plot, fmax (x, x + dx)) };

  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (PlumbChartView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  PlumbChartDrag drag;
  PlumbRange dragged;

  on_drag_update (self, dx, dy, gesture);
  drag = self->drag;
  dragged = self->dragged;
  self->drag = PLUMB_DRAG_NONE;
  self->dragged = PLUMB_EMPTY_RANGE;

  if (fabs (dx) < DRAG_THRESHOLD_PIXELS || !(dragged.from < dragged.to))
    return;

  if (drag == PLUMB_DRAG_SELECT)
    select_period (self, dragged.from, dragged.to);
  else if (drag == PLUMB_DRAG_MOVE)
    g_signal_emit_by_name (self, "period-moved",
                           (self->gesture_range.from + self->gesture_range.to) / 2,
                           dragged.from - self->gesture_range.from);
  else
    plumb_chart_view_show_range (self, dragged.from, dragged.to);
}

static void
on_click (PlumbChartView *self, int n_presses, double widget_x, double widget_y)
{
  double x = widget_x / self->text_scale, y = widget_y / self->text_scale;
  const PlumbPlot *plot = plumb_chart_view_get_plot (self);
  const char *label = plot != NULL ? plumb_plot_find_legend_entry (plot, x, y) : NULL;

  if (plot == NULL || is_on_toolbar (self, widget_x, widget_y))
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (label != NULL)
    plumb_chart_view_toggle_layer (self, label);
  else if (n_presses == 2)
    plumb_chart_view_show_range (self, NAN, NAN);
  else if (plumb_rectangle_contains (&plot->box, x, y))
    emit_clicked (self, plot, plumb_plot_x_from_pixel (plot, x));
}

static gboolean
is_in_scrolling_page (PlumbChartView *self)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_SCROLLED_WINDOW);
  GtkAdjustment *adjustment;

  if (scroller == NULL)
    return FALSE;

  adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  return gtk_adjustment_get_upper (adjustment) > gtk_adjustment_get_page_size (adjustment);
}

static gboolean
on_scroll (PlumbChartView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const PlumbPlot *plot = plumb_chart_view_get_plot (self);
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double unit = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                    ? 1
                    : TOUCHPAD_PIXELS_PER_STEP;

  if (plot == NULL || isnan (self->pointer_pixel))
    return GDK_EVENT_PROPAGATE;

  if (state & GDK_SHIFT_MASK || fabs (dx) > fabs (dy))
    pan (self, plot->viewpoint.range, PAN_STEP_SHARE * (dx + dy) / unit);
  else if (state & GDK_CONTROL_MASK || !is_in_scrolling_page (self))
    plumb_chart_view_zoom (self, plot->viewpoint.range, pow (ZOOM_STEP, dy / unit),
                           plumb_plot_x_from_pixel (plot, self->pointer_pixel));
  else
    return GDK_EVENT_PROPAGATE;

  plumb_chart_view_set_crosshair (
      self, plumb_plot_x_from_pixel (plumb_chart_view_get_plot (self), self->pointer_pixel));
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (PlumbChartView *self)
{
  if (self->chart != NULL)
    self->gesture_range = plumb_chart_view_get_range (self);
}

static void
on_pinch (PlumbChartView *self, double scale)
{
  plumb_chart_view_zoom (self, self->gesture_range, 1 / scale,
                         (self->gesture_range.from + self->gesture_range.to) / 2);
}

/* Pans to keep the crosshair in view, and tells screen readers the values under it. */
static void
move_crosshair (PlumbChartView *self, double x, gboolean selects)
{
  PlumbRange extent = plumb_chart_get_extent (self->chart),
             range = plumb_chart_view_get_range (self);
  double anchor = self->crosshair;
  g_autofree char *description = NULL;

  x = CLAMP (x, extent.from, extent.to);
  if (x < range.from || x > range.to)
    pan (self, range, (x - CLAMP (x, range.from, range.to)) / (range.to - range.from));

  if (anchor == self->period.from || anchor == self->period.to)
    anchor = anchor == self->period.from ? self->period.to : self->period.from;
  if (selects && self->is_selectable && isfinite (anchor) && anchor != x)
    select_period (self, fmin (anchor, x), fmax (anchor, x));

  plumb_chart_view_set_crosshair (self, x);
  description = plumb_plot_describe (plumb_chart_view_get_plot (self), x);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

static gboolean
on_key (PlumbChartView *self, guint key, guint code, GdkModifierType state)
{
  const PlumbPlot *plot = plumb_chart_view_get_plot (self);
  PlumbRange range;
  double x, step;

  if (plot == NULL || state & GDK_ALT_MASK || !gtk_widget_is_focus (GTK_WIDGET (self)))
    return GDK_EVENT_PROPAGATE;

  range = plot->viewpoint.range;
  x = self->crosshair >= range.from && self->crosshair <= range.to ? self->crosshair
                                                                   : (range.from + range.to) / 2;
  step =
      (state & GDK_CONTROL_MASK ? PAN_STEP_SHARE : CROSSHAIR_STEP_SHARE) * (range.to - range.from);

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_crosshair (self, key == GDK_KEY_Left ? x - step : x + step, state & GDK_SHIFT_MASK);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    move_crosshair (self, key == GDK_KEY_Home ? -INFINITY : INFINITY, state & GDK_SHIFT_MASK);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    plumb_chart_view_zoom (self, range, 1 / ZOOM_STEP, x);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    plumb_chart_view_zoom (self, range, ZOOM_STEP, x);
  else if (key == GDK_KEY_0)
    plumb_chart_view_show_range (self, NAN, NAN);
  else if (key >= GDK_KEY_1 && key <= GDK_KEY_9 && key - GDK_KEY_1 < plot->legend->len)
    plumb_chart_view_toggle_layer (
        self, g_array_index (plot->legend, PlumbLegendEntry, key - GDK_KEY_1).layer->label);
  else if (key == GDK_KEY_Return || key == GDK_KEY_space)
    emit_clicked (self, plot, x);
  else if (key == GDK_KEY_Escape && self->is_selectable && !plumb_range_is_empty (self->period))
    select_period (self, NAN, NAN);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

void
plumb_chart_view_init_input (PlumbChartView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *pinch = GTK_EVENT_CONTROLLER (gtk_gesture_zoom_new ());
  GtkEventController *controllers[] = { motion, scroll, keys, click, drag, pinch };

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_click), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), controllers[i]);
}
