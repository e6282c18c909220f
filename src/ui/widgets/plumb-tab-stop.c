/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-tab-stop.h"

struct _PlumbTabStop
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (PlumbTabStop, plumb_tab_stop, ADW_TYPE_BIN)

/* The selected row, or else the first that is on show. */
static GtkWidget *
find_row (GtkWidget *widget)
{
  GtkWidget *found = NULL;

  if (g_str_equal (gtk_widget_get_css_name (widget), "row"))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *row = find_row (child);

      if (row != NULL && gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED)
        return row;
      if (row != NULL
          && (found == NULL || (!gtk_widget_get_mapped (found) && gtk_widget_get_mapped (row))))
        found = row;
    }

  return found;
}

static gboolean
plumb_tab_stop_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (direction != GTK_DIR_TAB_FORWARD && direction != GTK_DIR_TAB_BACKWARD)
    return GTK_WIDGET_CLASS (plumb_tab_stop_parent_class)->focus (widget, direction);

  return gtk_widget_get_focus_child (widget) == NULL
         && plumb_tab_stop_enter (PLUMB_TAB_STOP (widget));
}

static void
plumb_tab_stop_class_init (PlumbTabStopClass *klass)
{
  GTK_WIDGET_CLASS (klass)->focus = plumb_tab_stop_focus;
}

static void
plumb_tab_stop_init (PlumbTabStop *self)
{
}

gboolean
plumb_tab_stop_enter (PlumbTabStop *self)
{
  GtkWidget *row = find_row (GTK_WIDGET (self));

  return row != NULL && gtk_widget_grab_focus (row);
}
