/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-fold-box.h"

struct _PlumbFoldBox
{
  GtkWidget parent_instance;

  GtkLayoutManager *row;
  GtkLayoutManager *column;
};

G_DEFINE_FINAL_TYPE (PlumbFoldBox, plumb_fold_box, GTK_TYPE_WIDGET)

enum
{
  PROP_SPACING = 1,
};

/* A negative @width means that the width is not limited. */
static GtkLayoutManager *
choose_layout (PlumbFoldBox *self, int width)
{
  int needed;

  gtk_layout_manager_measure (self->row, GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, -1, &needed,
                              NULL, NULL, NULL);

  return width < 0 || width >= needed ? self->row : self->column;
}

static GtkSizeRequestMode
plumb_fold_box_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
plumb_fold_box_measure (GtkWidget *widget,
                        GtkOrientation orientation,
                        int for_size,
                        int *minimum,
                        int *natural,
                        int *minimum_baseline,
                        int *natural_baseline)
{
  PlumbFoldBox *self = PLUMB_FOLD_BOX (widget);

  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      gtk_layout_manager_measure (choose_layout (self, for_size), widget, orientation, for_size,
                                  minimum, natural, NULL, NULL);
      return;
    }

  gtk_layout_manager_measure (self->column, widget, orientation, -1, minimum, NULL, NULL, NULL);
  gtk_layout_manager_measure (self->row, widget, orientation, -1, NULL, natural, NULL, NULL);
}

static void
plumb_fold_box_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_layout_manager_allocate (choose_layout (PLUMB_FOLD_BOX (widget), width), widget, width,
                               height, -1);
}

static void
plumb_fold_box_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PlumbFoldBox *self = PLUMB_FOLD_BOX (object);

  gtk_box_layout_set_spacing (GTK_BOX_LAYOUT (self->row), g_value_get_uint (value));
  gtk_box_layout_set_spacing (GTK_BOX_LAYOUT (self->column), g_value_get_uint (value));
}

static void
plumb_fold_box_dispose (GObject *object)
{
  PlumbFoldBox *self = PLUMB_FOLD_BOX (object);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);
  g_clear_object (&self->row);
  g_clear_object (&self->column);

  G_OBJECT_CLASS (plumb_fold_box_parent_class)->dispose (object);
}

static void
plumb_fold_box_class_init (PlumbFoldBoxClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = plumb_fold_box_set_property;
  object_class->dispose = plumb_fold_box_dispose;
  widget_class->get_request_mode = plumb_fold_box_get_request_mode;
  widget_class->measure = plumb_fold_box_measure;
  widget_class->size_allocate = plumb_fold_box_size_allocate;

  g_object_class_install_property (
      object_class, PROP_SPACING,
      g_param_spec_uint ("spacing", NULL, NULL, 0, G_MAXINT, 0,
                         G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plumb_fold_box_init (PlumbFoldBox *self)
{
  self->row = gtk_box_layout_new (GTK_ORIENTATION_HORIZONTAL);
  self->column = gtk_box_layout_new (GTK_ORIENTATION_VERTICAL);
}
