/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-gauge-bar.h"

#include <math.h>

#include "present/report/plumb-gauge.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbGaugeBar
{
  GtkWidget parent_instance;

  PlumbGauge gauge;
};

G_DEFINE_FINAL_TYPE (PlumbGaugeBar, plumb_gauge_bar, GTK_TYPE_WIDGET)

static void
plumb_gauge_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlumbGaugeBar *self = PLUMB_GAUGE_BAR (widget);
  cairo_rectangle_t box = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
  g_autoptr (cairo_t) cr = NULL;

  if (isnan (self->gauge.expected))
    return;

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, box.width, box.height));
  plumb_gauge_draw (&self->gauge, cr, &box, plumb_shell_get_theme ());
}

static void
plumb_gauge_bar_class_init (PlumbGaugeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = plumb_gauge_bar_snapshot;
  gtk_widget_class_set_css_name (widget_class, "gauge");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
plumb_gauge_bar_init (PlumbGaugeBar *self)
{
  self->gauge.expected = NAN;
  plumb_shell_follow_theme (GTK_WIDGET (self));
}

void
plumb_gauge_bar_set_gauge (PlumbGaugeBar *self, const PlumbGauge *gauge)
{
  self->gauge = *gauge;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plumb_widget_set_tone (GtkWidget *widget, PlumbTone tone)
{
  static const char *const classes[] = { NULL, "success", "warning", "error" };

  for (PlumbTone each = PLUMB_TONE_GOOD; each < G_N_ELEMENTS (classes); each++)
    if (each == tone)
      gtk_widget_add_css_class (widget, classes[each]);
    else
      gtk_widget_remove_css_class (widget, classes[each]);
}
