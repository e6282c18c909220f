/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-comparison-dialog.h"

#include <glib/gi18n.h>

#include "capacity/plumb-plan-listings.h"
#include "ui/capacity/plumb-listing-view.h"
#include "ui/plumb-shell.h"

struct _PlumbComparisonDialog
{
  AdwWindow parent_instance;

  PlumbListingView *listing_view;
};

G_DEFINE_FINAL_TYPE (PlumbComparisonDialog, plumb_comparison_dialog, ADW_TYPE_WINDOW)

#define MAX_CELLS 600

static void
plumb_comparison_dialog_class_init (PlumbComparisonDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PLUMB_TYPE_LISTING_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-comparison-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbComparisonDialog, listing_view);
}

static void
plumb_comparison_dialog_init (PlumbComparisonDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_comparison_dialog_present (GtkWidget *parent, PlumbPlanner *planner)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) plans = plumb_plan_all (plumb_planner_get_model (planner),
                                                plumb_planner_get_planning (planner), NULL, &error);
  g_autoptr (PlumbListing) listing = NULL;
  PlumbComparisonDialog *self;

  if (plans == NULL)
    {
      plumb_shell_show_error (parent, _ ("Could Not Compare the Scenarios"), error);
      return;
    }

  self = g_object_new (PLUMB_TYPE_COMPARISON_DIALOG, "transient-for", gtk_widget_get_root (parent),
                       NULL);
  listing =
      plumb_listing_of_scenarios (plans, plumb_planner_get_names (planner), MAX_CELLS / plans->len);
  plumb_listing_view_set_listing (self->listing_view, listing);
  gtk_window_present (GTK_WINDOW (self));
}
