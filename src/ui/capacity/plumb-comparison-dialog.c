/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-comparison-dialog.h"

#include <glib/gi18n.h>

#include "present/tables/plumb-plan-listings.h"
#include "ui/capacity/plumb-listing-grid.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-widget-task.h"

struct _PlumbComparisonDialog
{
  AdwWindow parent_instance;

  GCancellable *comparing;

  PlumbListingGrid *listing_grid;
  GtkLabel *note_label;
};

G_DEFINE_FINAL_TYPE (PlumbComparisonDialog, plumb_comparison_dialog, ADW_TYPE_WINDOW)

/* Each cell takes a few widgets, and all are laid out at once, so their number is limited. */
#define MAX_CELLS 120
#define MIN_ROWS 4
#define WIDTH_PIXELS 920
#define HEIGHT_PIXELS 540

typedef struct
{
  PlumbCapacityModel *model;
  PlumbPlanning *planning;
  GStrv names;
} Request;

/* Exactly one of the fields is set. */
typedef struct
{
  GPtrArray *plans;
  GError *error;
} Comparison;

static void
free_request (Request *request)
{
  plumb_capacity_model_unref (request->model);
  plumb_planning_unref (request->planning);
  g_strfreev (request->names);
  g_free (request);
}

static void
free_comparison (Comparison *comparison)
{
  g_clear_pointer (&comparison->plans, g_ptr_array_unref);
  g_clear_error (&comparison->error);
  g_free (comparison);
}

static gpointer
compare (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  Comparison *comparison = g_new0 (Comparison, 1);

  comparison->plans = plumb_plan_all (request->model, request->planning,
                                      &(PlumbMonitor){ cancellable }, &comparison->error);

  return comparison;
}

static PlumbListing *
list_plans (const GPtrArray *plans, const Request *request)
{
  g_autoptr (PlumbListing) all = plumb_listing_of_scenarios (
      (const PlumbPlan *const *) plans->pdata, plans->len, (const char *const *) request->names);

  return plumb_listing_head (all,
                             request->model->n_workloads + MAX (MAX_CELLS / plans->len, MIN_ROWS));
}

static void
show_comparison (gpointer owner, gpointer result, gconstpointer request)
{
  PlumbComparisonDialog *self = owner;
  Comparison *comparison = result;
  g_autoptr (PlumbListing) listing =
      comparison->plans != NULL ? list_plans (comparison->plans, request) : NULL;
  guint n_omitted = listing != NULL ? listing->n_omitted : 0;
  g_autofree char *note =
      g_strdup_printf (ngettext ("%u less urgent metric is not shown",
                                 "%u less urgent metrics are not shown", n_omitted),
                       n_omitted);

  if (listing != NULL)
    plumb_listing_grid_set_listing (self->listing_grid, listing);
  gtk_widget_set_visible (GTK_WIDGET (self->listing_grid), listing != NULL);
  gtk_label_set_text (self->note_label,
                      comparison->error != NULL ? comparison->error->message : note);
  gtk_widget_set_visible (GTK_WIDGET (self->note_label),
                          comparison->error != NULL || n_omitted > 0);
  free_comparison (comparison);
}

static void
plumb_comparison_dialog_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_COMPARISON_DIALOG (object)->comparing);

  G_OBJECT_CLASS (plumb_comparison_dialog_parent_class)->dispose (object);
}

static void
plumb_comparison_dialog_class_init (PlumbComparisonDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_comparison_dialog_dispose;

  g_type_ensure (PLUMB_TYPE_LISTING_GRID);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-comparison-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbComparisonDialog, listing_grid);
  gtk_widget_class_bind_template_child (widget_class, PlumbComparisonDialog, note_label);
}

static void
plumb_comparison_dialog_init (PlumbComparisonDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_comparison_dialog_present (GtkWidget *parent, PlumbPlanner *planner)
{
  static const PlumbWidgetTask task = { compare, show_comparison, (GDestroyNotify) free_request,
                                        (GDestroyNotify) free_comparison };
  PlumbComparisonDialog *self = g_object_new (PLUMB_TYPE_COMPARISON_DIALOG, "transient-for",
                                              gtk_widget_get_root (parent), NULL);
  Request *request = g_new (Request, 1);

  request->model = plumb_capacity_model_ref (plumb_planner_get_model (planner));
  request->planning = plumb_planning_ref (plumb_planner_get_planning (planner));
  request->names = g_strdupv ((GStrv) plumb_planner_get_names (planner));
  plumb_widget_task_start (&task, request, self, &self->comparing);
  gtk_window_set_default_size (
      GTK_WINDOW (self),
      MIN (gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (parent))), WIDTH_PIXELS),
      HEIGHT_PIXELS);
  gtk_window_present (GTK_WINDOW (self));
}
