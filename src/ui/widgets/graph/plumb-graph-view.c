/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/shell/plumb-export-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/graph/plumb-graph-view-private.h"
#include "ui/widgets/plumb-text-scale.h"

#define MAX_TOOLTIP_CHARS 80
#define MAX_MAP_ZOOM 12.0
#define MAX_DIAGRAM_ZOOM 4.0
#define MIN_READABLE_ZOOM 0.65
#define OPENING_ZOOM 0.9
#define KEPT_IN_VIEW_PIXELS 16.0
#define MIN_SHARE_OF_FIT 0.4

G_DEFINE_FINAL_TYPE (PlumbGraphView, plumb_graph_view, GTK_TYPE_WIDGET)

/* A long diagram opens at its start, since the whole of it could not be read. No room is left above
 * or below it while a part is out of view on the other side. */
static void
look_at_start (PlumbGraphView *self)
{
  PlumbBox bounds = plumb_box_grow (plumb_graph_get_bounds (self->graph), KEPT_IN_VIEW_PIXELS);
  PlumbPoint start = plumb_graph_get_node (self->graph, 0)->centre;
  double middle = plumb_box_get_centre (bounds).y;
  double slack = fmax (0, bounds.bottom - middle - self->camera.height / OPENING_ZOOM / 2);

  self->camera.zoom = OPENING_ZOOM;
  self->camera.focus = (PlumbPoint){ start.x + 0.45 * self->camera.width / OPENING_ZOOM,
                                     CLAMP (start.y, middle - slack, middle + slack) };
}

static void
apply_framing (PlumbGraphView *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->graph == NULL || self->framing == PLUMB_FRAMING_FREE)
    return;

  plumb_camera_frame (&self->camera, self->graph,
                      self->framing == PLUMB_FRAMING_BOX ? self->fitted_box
                                                         : plumb_graph_get_bounds (self->graph));
  if (self->framing == PLUMB_FRAMING_OPENING && self->graph->kind == PLUMB_GRAPH_DIAGRAM
      && self->camera.zoom < MIN_READABLE_ZOOM)
    look_at_start (self);
}

static void
on_zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbGraphView *self = PLUMB_GRAPH_VIEW (widget);

  plumb_graph_view_zoom_at (
      self, self->camera.zoom * pow (PLUMB_GRAPH_ZOOM_STEP, g_variant_get_int32 (parameter)),
      plumb_box_get_centre (plumb_camera_get_frame (&self->camera)));
}

static void
on_frame_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_graph_view_frame_all (PLUMB_GRAPH_VIEW (widget));
}

static gboolean
plumb_graph_view_query_tooltip (GtkWidget *widget,
                                int x,
                                int y,
                                gboolean by_keyboard,
                                GtkTooltip *tooltip)
{
  PlumbGraphView *self = PLUMB_GRAPH_VIEW (widget);
  PlumbHit hit = by_keyboard ? self->cursor : plumb_graph_view_pick (self, x, y);
  g_autofree char *text = NULL;

  if (hit.kind != PLUMB_HIT_NOTHING && !self->is_dragging)
    g_signal_emit_by_name (self, "describe", &hit, &text);

  if (text == NULL)
    return FALSE;

  /* GTK 4.8 does not wrap a tooltip, and a formula can be wider than the screen. */
  gtk_tooltip_set_custom (tooltip, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0,
                                                 "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                                 "max-width-chars", MAX_TOOLTIP_CHARS, NULL));
  return TRUE;
}

static void
plumb_graph_view_measure (GtkWidget *widget,
                          GtkOrientation orientation,
                          int for_size,
                          int *minimum,
                          int *natural,
                          int *minimum_baseline,
                          int *natural_baseline)
{
  gtk_widget_measure (PLUMB_GRAPH_VIEW (widget)->controls, orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
plumb_graph_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlumbGraphView *self = PLUMB_GRAPH_VIEW (widget);
  graphene_rect_t controls;

  /* The top left corner stays, so that a pane that opens does not pull the graph from under the
   * pointer. */
  self->camera.focus =
      plumb_camera_unproject (&self->camera, (PlumbPoint){ width / 2.0, height / 2.0 });
  self->camera.width = width;
  self->camera.height = height;
  self->camera.text_scale = plumb_get_text_scale (widget);
  apply_framing (self);

  gtk_widget_allocate (self->controls, width, height, -1, NULL);
  if (gtk_widget_compute_bounds (self->controls, widget, &controls))
    self->camera.covered = (PlumbBox){ controls.origin.x, controls.origin.y, width, height };
  gtk_popover_present (GTK_POPOVER (self->menu));
}

static void
plumb_graph_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlumbGraphView *self = PLUMB_GRAPH_VIEW (widget);
  PlumbColor paper = plumb_theme_get_color (plumb_shell_get_theme (), PLUMB_INK_BACKGROUND);
  PlumbGraphPicture picture = { self->graph, self->marks, self->camera, self->hover };

  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ paper.red, paper.green, paper.blue, 1 },
                             &GRAPHENE_RECT_INIT (0, 0, self->camera.width, self->camera.height));
  if (self->graph != NULL)
    plumb_graph_frames_snapshot (self->frames, snapshot, &picture);
  gtk_widget_snapshot_child (widget, self->controls, snapshot);
}

/* Tab stops at the graph itself and then moves on, since keys do all that its buttons do. */
static gboolean
plumb_graph_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !gtk_widget_is_focus (widget) && gtk_widget_grab_focus (widget);
}

static void
plumb_graph_view_dispose (GObject *object)
{
  PlumbGraphView *self = PLUMB_GRAPH_VIEW (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), PLUMB_TYPE_GRAPH_VIEW);
  g_clear_pointer (&self->graph, plumb_graph_unref);
  g_clear_pointer (&self->held_graph, plumb_graph_unref);
  g_clear_pointer (&self->marks, plumb_graph_marks_unref);
  g_clear_object (&self->frames);

  G_OBJECT_CLASS (plumb_graph_view_parent_class)->dispose (object);
}

static void
add_signal (PlumbGraphViewClass *klass, const char *name, GType result, GType parameter)
{
  g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, result, 1,
                parameter);
}

static void
plumb_graph_view_class_init (PlumbGraphViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_graph_view_dispose;
  widget_class->query_tooltip = plumb_graph_view_query_tooltip;
  widget_class->measure = plumb_graph_view_measure;
  widget_class->size_allocate = plumb_graph_view_size_allocate;
  widget_class->snapshot = plumb_graph_view_snapshot;
  widget_class->focus = plumb_graph_view_focus;

  add_signal (klass, "picked", G_TYPE_NONE, G_TYPE_POINTER);
  add_signal (klass, "opened", G_TYPE_NONE, G_TYPE_POINTER);
  add_signal (klass, "menu", G_TYPE_MENU_MODEL, G_TYPE_POINTER);
  add_signal (klass, "describe", G_TYPE_STRING, G_TYPE_POINTER);
  add_signal (klass, "node-moved", G_TYPE_NONE, G_TYPE_UINT);

  gtk_widget_class_install_action (widget_class, "graph.zoom", "i", on_zoom);
  gtk_widget_class_install_action (widget_class, "graph.fit", NULL, on_frame_all);

  gtk_widget_class_set_css_name (widget_class, "graph");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/widgets/graph/plumb-graph-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbGraphView, controls);
  gtk_widget_class_bind_template_child (widget_class, PlumbGraphView, menu);
}

static void
plumb_graph_view_init (PlumbGraphView *self)
{
  self->camera.zoom = 1;
  self->frames = plumb_graph_frames_new (GTK_WIDGET (self));

  gtk_widget_init_template (GTK_WIDGET (self));
  plumb_graph_view_add_controllers (self);
  plumb_shell_follow_theme (GTK_WIDGET (self));
}

void
plumb_graph_view_zoom_at (PlumbGraphView *self, double zoom, PlumbPoint pivot)
{
  PlumbCamera fitted = self->camera;

  if (self->graph == NULL)
    return;

  plumb_camera_frame (&fitted, self->graph, plumb_graph_get_bounds (self->graph));
  zoom = CLAMP (zoom, MIN_SHARE_OF_FIT * fitted.zoom,
                self->graph->kind == PLUMB_GRAPH_MAP ? MAX_MAP_ZOOM : MAX_DIAGRAM_ZOOM);
  plumb_camera_zoom_at (&self->camera, zoom, pivot);
  plumb_graph_view_look_at (self, self->camera.focus);
}

void
plumb_graph_view_look_at (PlumbGraphView *self, PlumbPoint focus)
{
  self->camera.focus = focus;
  self->framing = PLUMB_FRAMING_FREE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

PlumbHit
plumb_graph_view_pick (PlumbGraphView *self, double x, double y)
{
  if (self->graph == NULL
      || gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self))
    return (PlumbHit){ PLUMB_HIT_NOTHING };

  return plumb_camera_pick (&self->camera, self->graph, (PlumbPoint){ x, y });
}

void
plumb_graph_view_set_graph (PlumbGraphView *self, PlumbGraph *graph)
{
  g_autoptr (PlumbGraph) previous = self->graph;

  self->graph = graph != NULL ? plumb_graph_ref (graph) : NULL;
  self->hover = self->clicked = self->cursor = self->held_hit = (PlumbHit){ PLUMB_HIT_NOTHING };
  g_clear_pointer (&self->marks, plumb_graph_marks_unref);
  if (graph != NULL)
    self->marks = plumb_graph_marks_new (graph);

  gtk_popover_popdown (GTK_POPOVER (self->menu));
  apply_framing (self);
}

PlumbGraph *
plumb_graph_view_get_graph (PlumbGraphView *self)
{
  return self->graph;
}

void
plumb_graph_view_set_marks (PlumbGraphView *self, PlumbGraphMarks *marks)
{
  g_autoptr (PlumbGraphMarks) previous = self->marks;

  self->marks = plumb_graph_marks_ref (marks);
  if (!marks->has_any)
    self->cursor = (PlumbHit){ PLUMB_HIT_NOTHING };
  for (guint n = 0; n < self->graph->nodes->len; n++)
    if (marks->nodes[n] == PLUMB_MARK_SELECTED)
      self->cursor = (PlumbHit){ PLUMB_HIT_NODE, n };

  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plumb_graph_view_set_collapses_groups (PlumbGraphView *self, gboolean collapses)
{
  self->camera.collapses_groups = collapses;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plumb_graph_view_set_can_move_nodes (PlumbGraphView *self, gboolean can_move)
{
  self->can_move_nodes = can_move;
}

void
plumb_graph_view_frame_all (PlumbGraphView *self)
{
  self->framing = PLUMB_FRAMING_WHOLE;
  apply_framing (self);
}

void
plumb_graph_view_start_over (PlumbGraphView *self)
{
  self->framing = PLUMB_FRAMING_OPENING;
  apply_framing (self);
}

void
plumb_graph_view_show_box (PlumbGraphView *self, PlumbBox box)
{
  self->fitted_box = box;
  self->framing = PLUMB_FRAMING_BOX;
  apply_framing (self);
}

void
plumb_graph_view_reveal_cursor (PlumbGraphView *self)
{
  PlumbBox frame = plumb_box_grow (plumb_camera_get_frame (&self->camera), -KEPT_IN_VIEW_PIXELS);
  PlumbPoint centre;

  if (self->cursor.kind != PLUMB_HIT_NODE || self->framing == PLUMB_FRAMING_WHOLE)
    return;

  centre = plumb_graph_get_node (self->graph, self->cursor.index)->centre;
  if (!plumb_box_contains (frame, plumb_camera_project (&self->camera, centre)))
    plumb_graph_view_look_at (self, centre);
}

void
plumb_graph_view_export (PlumbGraphView *self, const char *name, PlumbImageFormat format)
{
  PlumbDrawing drawing;

  if (self->graph == NULL)
    return;

  drawing =
      plumb_graph_picture_get_drawing (plumb_graph_picture_new (self->graph, self->marks, NULL));
  plumb_export_dialog_save_drawing (GTK_WIDGET (self), name, format, &drawing,
                                    (GDestroyNotify) plumb_graph_picture_free);
}
