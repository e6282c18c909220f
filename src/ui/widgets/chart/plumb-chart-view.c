/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/chart/plumb-chart-view-private.h"

#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-text-scale.h"
#include "ui/widgets/plumb-widget-task.h"

#include <glib/gi18n.h>

#define MIN_ZOOM_SHARE 1e-6

G_DEFINE_FINAL_TYPE (PlumbChartView, plumb_chart_view, GTK_TYPE_WIDGET)

enum
{
  PROP_TITLE = 1,
  PROP_SELECTABLE,
  PROP_SELECTING,
};

/* The chart views that are mapped, in all windows. Those in one window that have the same kind of
 * axis share a crosshair. */
static GList *mapped_views;

static void
invalidate (PlumbChartView *self)
{
  g_clear_pointer (&self->plot, plumb_plot_free);
  g_clear_object (&self->picture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
update_text_scale (PlumbChartView *self)
{
  self->text_scale = plumb_get_text_scale (GTK_WIDGET (self));
  invalidate (self);
}

static GdkTexture *
paint (PlumbChartView *self, const PlumbPlot *plot, const PlumbTheme *theme)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  int width = gtk_widget_get_width (GTK_WIDGET (self)) * scale,
      height = gtk_widget_get_height (GTK_WIDGET (self)) * scale;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_scale (cr, scale * self->text_scale, scale * self->text_scale);
  plumb_plot_draw (plot, cr, theme);
  cairo_surface_flush (surface);

  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
draw_marks (PlumbChartView *self, cairo_t *cr, const PlumbTheme *theme)
{
  PlumbRange range = self->plot->viewpoint.range;

  plumb_plot_draw_period (self->plot, cr, theme, PLUMB_INK_TEXT,
                          (PlumbRange){ self->cursor, self->cursor });
  if (self->drag != PLUMB_DRAG_SELECT)
    plumb_plot_draw_period (self->plot, cr, theme, PLUMB_INK_ACCENT, self->period);

  if (self->drag != PLUMB_DRAG_NONE)
    plumb_plot_draw_period (self->plot, cr, theme,
                            self->drag == PLUMB_DRAG_ZOOM ? PLUMB_INK_DIM_TEXT : PLUMB_INK_ACCENT,
                            self->dragged);
  else if (self->crosshair >= range.from && self->crosshair <= range.to)
    plumb_plot_draw_readout (self->plot, cr, theme, self->crosshair);
  else if (self->shared_crosshair >= range.from && self->shared_crosshair <= range.to)
    plumb_plot_draw_crosshair (self->plot, cr, theme, self->shared_crosshair);
}

static void
on_show_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_chart_view_show_range (PLUMB_CHART_VIEW (widget), NAN, NAN);
}

static void
plumb_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlumbChartView *self = PLUMB_CHART_VIEW (widget);
  const PlumbTheme *theme = plumb_shell_get_theme ();
  const PlumbPlot *plot = plumb_chart_view_get_plot (self);
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  cairo_t *cr;

  if (plot == NULL)
    return;

  if (self->picture == NULL || self->picture_theme != theme)
    {
      g_clear_object (&self->picture);
      self->picture = paint (self, plot, theme);
      self->picture_theme = theme;
    }
  gtk_snapshot_append_texture (snapshot, self->picture, &bounds);

  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_scale (cr, self->text_scale, self->text_scale);
  draw_marks (self, cr, theme);
  cairo_destroy (cr);

  gtk_widget_snapshot_child (widget, self->toolbar, snapshot);
}

static void
plumb_chart_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plumb_chart_view_parent_class)->map (widget);
  mapped_views = g_list_prepend (mapped_views, widget);
}

static void
plumb_chart_view_unmap (GtkWidget *widget)
{
  PlumbChartView *self = PLUMB_CHART_VIEW (widget);

  mapped_views = g_list_remove (mapped_views, widget);
  plumb_chart_view_set_crosshair (self, NAN);
  self->shared_crosshair = self->pointer_pixel = NAN;
  GTK_WIDGET_CLASS (plumb_chart_view_parent_class)->unmap (widget);
}

static void
plumb_chart_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PlumbChartView *self = PLUMB_CHART_VIEW (object);

  if (id == PROP_TITLE)
    g_value_set_string (value, self->title);
  else if (id == PROP_SELECTING)
    g_value_set_boolean (value, gtk_toggle_button_get_active (self->select_button));
  else
    g_value_set_boolean (value, self->is_selectable);
}

static void
plumb_chart_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PlumbChartView *self = PLUMB_CHART_VIEW (object);

  if (id == PROP_TITLE)
    {
      g_free (self->title);
      self->title =
          g_strdup (g_value_get_string (value) != NULL ? g_value_get_string (value) : _ ("Chart"));
      gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      self->title, -1);
    }
  else if (id == PROP_SELECTING)
    {
      gtk_toggle_button_set_active (self->select_button, g_value_get_boolean (value));
    }
  else
    {
      self->is_selectable = g_value_get_boolean (value);
      gtk_widget_set_visible (GTK_WIDGET (self->select_button), self->is_selectable);
    }
}

static void
plumb_chart_view_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_CHART_VIEW (object)->building);
  plumb_widget_task_cancel (&PLUMB_CHART_VIEW (object)->copying);
  gtk_widget_dispose_template (GTK_WIDGET (object), PLUMB_TYPE_CHART_VIEW);

  G_OBJECT_CLASS (plumb_chart_view_parent_class)->dispose (object);
}

static void
plumb_chart_view_finalize (GObject *object)
{
  PlumbChartView *self = PLUMB_CHART_VIEW (object);

  g_clear_pointer (&self->plot, plumb_plot_free);
  g_clear_object (&self->picture);
  g_clear_pointer (&self->chart, plumb_chart_unref);
  g_hash_table_unref (self->hidden);
  g_free (self->title);

  G_OBJECT_CLASS (plumb_chart_view_parent_class)->finalize (object);
}

static void
plumb_chart_view_class_init (PlumbChartViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;

  object_class->get_property = plumb_chart_view_get_property;
  object_class->set_property = plumb_chart_view_set_property;
  object_class->dispose = plumb_chart_view_dispose;
  object_class->finalize = plumb_chart_view_finalize;
  widget_class->map = plumb_chart_view_map;
  widget_class->unmap = plumb_chart_view_unmap;
  widget_class->snapshot = plumb_chart_view_snapshot;

  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, NULL, flags));
  g_object_class_install_property (object_class, PROP_SELECTABLE,
                                   g_param_spec_boolean ("selectable", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_SELECTING,
                                   g_param_spec_boolean ("selecting", NULL, NULL, FALSE, flags));

  g_signal_new ("clicked", PLUMB_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  g_signal_new ("period-selected", PLUMB_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new ("period-moved", PLUMB_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);

  plumb_chart_view_class_add_exports (widget_class);
  gtk_widget_class_install_action (widget_class, "chart.show-all", NULL, on_show_all);

  gtk_widget_class_set_css_name (widget_class, "chart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/widgets/chart/plumb-chart-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbChartView, select_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbChartView, toolbar);
}

static void
plumb_chart_view_init (PlumbChartView *self)
{
  self->zoom = self->period = self->dragged = PLUMB_EMPTY_RANGE;
  self->cursor = self->crosshair = self->shared_crosshair = self->pointer_pixel = NAN;
  self->hidden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "chart.show-all", FALSE);
  plumb_chart_view_init_input (self);
  plumb_shell_follow_theme (GTK_WIDGET (self));
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (invalidate), NULL);
  g_signal_connect_object (gtk_widget_get_settings (GTK_WIDGET (self)), "notify::gtk-xft-dpi",
                           G_CALLBACK (update_text_scale), self, G_CONNECT_SWAPPED);
  update_text_scale (self);
}

const PlumbPlot *
plumb_chart_view_get_plot (PlumbChartView *self)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self)) / self->text_scale;
  double height = gtk_widget_get_height (GTK_WIDGET (self)) / self->text_scale;

  if (self->plot != NULL && (self->plot->width != width || self->plot->height != height))
    {
      g_clear_pointer (&self->plot, plumb_plot_free);
      g_clear_object (&self->picture);
    }

  if (self->plot == NULL && self->chart != NULL && width > 0 && height > 0)
    self->plot = plumb_plot_new (
        self->chart,
        &(PlumbViewpoint){ plumb_chart_view_get_range (self), self->hidden,
                           gtk_widget_get_allocated_width (self->toolbar) / self->text_scale },
        width, height);

  return self->plot;
}

PlumbRange
plumb_chart_view_get_range (PlumbChartView *self)
{
  return plumb_range_is_empty (self->zoom) ? plumb_chart_get_extent (self->chart) : self->zoom;
}

void
plumb_chart_view_zoom (PlumbChartView *self, PlumbRange range, double factor, double anchor)
{
  plumb_chart_view_show_range (self, anchor + factor * (range.from - anchor),
                               anchor + factor * (range.to - anchor));
}

static gboolean
shares_axis (const PlumbChartView *self, const PlumbChartView *other)
{
  return self->chart != NULL && other->chart != NULL && self->chart->x_kind == other->chart->x_kind
         && (self->chart->x_kind == PLUMB_AXIS_TIME
             || g_strcmp0 (self->chart->x_title, other->chart->x_title) == 0);
}

void
plumb_chart_view_set_crosshair (PlumbChartView *self, double x)
{
  self->crosshair = x;
  self->shared_crosshair = NAN;
  gtk_widget_queue_draw (GTK_WIDGET (self));

  for (GList *link = mapped_views; link != NULL; link = link->next)
    {
      PlumbChartView *other = link->data;

      if (other != self
          && gtk_widget_get_root (link->data) == gtk_widget_get_root (GTK_WIDGET (self)))
        {
          other->crosshair = isnan (x) ? other->crosshair : NAN;
          other->shared_crosshair = shares_axis (self, other) ? x : NAN;
          gtk_widget_queue_draw (link->data);
        }
    }
}

void
plumb_chart_view_toggle_layer (PlumbChartView *self, const char *label)
{
  if (!g_hash_table_remove (self->hidden, label))
    g_hash_table_add (self->hidden, g_strdup (label));
  invalidate (self);
}

void
plumb_chart_view_set_chart (PlumbChartView *self, PlumbChart *chart)
{
  g_autoptr (PlumbChart) old = self->chart;
  PlumbRange zoom = self->zoom;

  plumb_widget_task_cancel (&self->building);
  self->chart = chart != NULL ? plumb_chart_ref (chart) : NULL;
  if (chart == NULL || old == NULL || zoom.to < plumb_chart_get_extent (chart).from
      || zoom.from > plumb_chart_get_extent (chart).to)
    zoom = PLUMB_EMPTY_RANGE;

  plumb_chart_view_show_range (self, zoom.from, zoom.to);
}

void
plumb_chart_view_show_range (PlumbChartView *self, double from, double to)
{
  self->zoom = PLUMB_EMPTY_RANGE;

  if (self->chart != NULL && from <= to)
    {
      PlumbRange extent = plumb_chart_get_extent (self->chart);
      double least = fmax (MIN_ZOOM_SHARE * (extent.to - extent.from), 1e-12 * fabs (extent.to));
      double span = fmax (to - from, least);

      from = CLAMP ((from + to - span) / 2, extent.from, extent.to - span);
      if (span < (extent.to - extent.from) * (1 - MIN_ZOOM_SHARE))
        self->zoom = (PlumbRange){ from, from + span };
    }

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "chart.show-all",
                                 !plumb_range_is_empty (self->zoom));
  invalidate (self);
}

void
plumb_chart_view_set_period (PlumbChartView *self, double from, double to)
{
  self->period = (PlumbRange){ from, to };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plumb_chart_view_set_cursor (PlumbChartView *self, double x)
{
  self->cursor = x;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
