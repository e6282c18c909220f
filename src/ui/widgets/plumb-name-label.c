/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-name-label.h"

#include "ui/widgets/plumb-row-text.h"

struct _PlumbNameLabel
{
  GtkWidget parent_instance;

  PlumbRowNames *names; /* NULL while it shows the text. */
  guint metric;
  char *text;
};

G_DEFINE_FINAL_TYPE (PlumbNameLabel, plumb_name_label, GTK_TYPE_WIDGET)

static gboolean
has_owner (const PlumbNameLabel *self)
{
  return self->names != NULL
         && *plumb_row_names_get (self->names, self->metric, PLUMB_NAME_OWNER) != '\0';
}

static int
get_line_height (GtkWidget *widget)
{
  PangoFontMetrics *font =
      pango_context_get_metrics (gtk_widget_get_pango_context (widget), NULL, NULL);
  int height = pango_font_metrics_get_ascent (font) + pango_font_metrics_get_descent (font);

  pango_font_metrics_unref (font);

  return PANGO_PIXELS_CEIL (height);
}

/* Lists measure many rows that are out of sight, so the text is laid out only to be drawn. */
static void
plumb_name_label_measure (GtkWidget *widget,
                          GtkOrientation orientation,
                          int for_size,
                          int *minimum,
                          int *natural,
                          int *minimum_baseline,
                          int *natural_baseline)
{
  double n_lines = has_owner (PLUMB_NAME_LABEL (widget)) ? 1 + PANGO_SCALE_SMALL : 1;

  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? (int) (n_lines * get_line_height (widget)) : 0;
}

/* The owner is not dimmed, since it tells rows apart as much as the first line does. */
static void
plumb_name_label_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlumbNameLabel *self = PLUMB_NAME_LABEL (widget);
  int width = gtk_widget_get_width (widget);

  for (PlumbNamePart part = 0; part <= (has_owner (self) ? PLUMB_NAME_OWNER : PLUMB_NAME_MEASURE);
       part++)
    {
      g_autoptr (PangoLayout) line =
          self->names != NULL
              ? plumb_row_text_new_for_name (widget, self->names, self->metric, part, width)
              : plumb_row_text_new (widget, self->text, 1, width);

      if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
        pango_layout_set_alignment (line, PANGO_ALIGN_RIGHT);
      plumb_row_text_draw (widget, snapshot, line, 0,
                           part == PLUMB_NAME_OWNER ? get_line_height (widget) : 0, FALSE);
    }
}

static void
plumb_name_label_finalize (GObject *object)
{
  g_clear_pointer (&PLUMB_NAME_LABEL (object)->names, plumb_row_names_unref);
  g_free (PLUMB_NAME_LABEL (object)->text);

  G_OBJECT_CLASS (plumb_name_label_parent_class)->finalize (object);
}

static void
plumb_name_label_class_init (PlumbNameLabelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_name_label_finalize;
  widget_class->measure = plumb_name_label_measure;
  widget_class->snapshot = plumb_name_label_snapshot;

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
plumb_name_label_init (PlumbNameLabel *self)
{
  self->text = g_strdup ("");
}

/* Takes over @names. */
static void
show (PlumbNameLabel *self, PlumbRowNames *names, guint metric, const char *text)
{
  g_clear_pointer (&self->names, plumb_row_names_unref);
  self->names = names;
  self->metric = metric;
  g_free (self->text);
  self->text = g_strdup (text);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
plumb_name_label_set_metric (PlumbNameLabel *self, PlumbRowNames *names, guint metric)
{
  if (names != self->names || metric != self->metric)
    show (self, plumb_row_names_ref (names), metric, names->short_names[metric]);
}

void
plumb_name_label_set_text (PlumbNameLabel *self, const char *text)
{
  show (self, NULL, PLUMB_NO_METRIC, text);
}
