/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/chart/plumb-chart-view-private.h"

#include <glib/gi18n.h>

#include "ui/shell/plumb-export-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-widget-task.h"

#define MAX_FILE_NAME_LENGTH 60

/* A copy of what the view shows, for a worker to draw. */
typedef struct
{
  PlumbChart *chart;
  PlumbViewpoint viewpoint;
} Export;

static Export *
export_new (PlumbChartView *view)
{
  Export *self = g_new (Export, 1);
  GHashTableIter iter;
  gpointer label;

  *self = (Export){ plumb_chart_ref (view->chart),
                    { plumb_chart_view_get_range (view),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) } };

  g_hash_table_iter_init (&iter, view->hidden);
  while (g_hash_table_iter_next (&iter, &label, NULL))
    g_hash_table_add (self->viewpoint.hidden, g_strdup (label));

  return self;
}

static void
export_free (gpointer data)
{
  Export *self = data;

  plumb_chart_unref (self->chart);
  g_hash_table_unref (self->viewpoint.hidden);
  g_free (self);
}

static void
draw (cairo_t *cr, double width, double height, const PlumbTheme *theme, gconstpointer data)
{
  const Export *export = data;

  plumb_chart_draw_alone (export->chart, &export->viewpoint, cr, width, height, theme);
}

static PlumbDrawing
export_get_drawing (const Export *self)
{
  return (PlumbDrawing){ PLUMB_CHART_EXPORT_WIDTH, PLUMB_CHART_EXPORT_HEIGHT, draw, self };
}

static void
on_export (GtkWidget *widget, const char *action, GVariant *format_name)
{
  PlumbChartView *self = PLUMB_CHART_VIEW (widget);
  g_autofree char *name = g_utf8_substring (
      self->title, 0, MIN (g_utf8_strlen (self->title, -1), MAX_FILE_NAME_LENGTH));
  g_autofree char *extension = g_strconcat (".", g_variant_get_string (format_name, NULL), NULL);
  PlumbImageFormat format;
  PlumbDrawing drawing;

  if (self->chart == NULL || !plumb_image_format_from_path (extension, &format, NULL))
    return;

  drawing = export_get_drawing (export_new (self));
  plumb_export_dialog_save_drawing (widget, g_strdelimit (name, "/\n\t", ' '), format, &drawing,
                                    export_free);
}

/* At this size, drawing cannot fail. */
static gpointer
render_png (gconstpointer export, GCancellable *cancellable)
{
  PlumbDrawing drawing = export_get_drawing (export);

  return plumb_drawing_render (&drawing, PLUMB_IMAGE_PNG, NULL);
}

static void
on_rendered (gpointer widget, gpointer png, gconstpointer export)
{
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("image/png", png);

  g_bytes_unref (png);
  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), content);
  plumb_shell_toast (widget, _ ("Copied the chart"));
}

static void
on_copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const PlumbWidgetTask task = { render_png, on_rendered, export_free,
                                        (GDestroyNotify) g_bytes_unref };
  PlumbChartView *self = PLUMB_CHART_VIEW (widget);

  if (self->chart != NULL)
    plumb_widget_task_start (&task, export_new (self), self, &self->copying);
}

void
plumb_chart_view_class_add_exports (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "chart.copy", NULL, on_copy);
  gtk_widget_class_install_action (widget_class, "chart.export", "s", on_export);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "chart.copy",
                                       NULL);
}
