/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-review-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/chart/plumb-review-chart.h"
#include "present/tables/plumb-review-listing.h"
#include "present/text/plumb-review-words.h"
#include "project/capacity/plumb-review-parts.h"
#include "ui/capacity/plumb-listing-grid.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-chart-view.h"
#include "ui/widgets/plumb-widget-task.h"

/* Besides the workloads. Each cell takes a few widgets, and all are laid out at once. */
#define MAX_RESOURCES 20

struct _PlumbReviewPage
{
  AdwBin parent_instance;

  PlumbPlanner *planner;
  PlumbReview *review;  /* The one on show, or NULL. */
  PlumbRowNames *names; /* NULL if the planner has none for its table. */
  GCancellable *freezing;

  PlumbChartView *chart_view;
  PlumbListingGrid *listing_grid;
  GtkWidget *listing_window;
  GtkDropDown *metric_drop_down;
  GtkStringList *metric_names;
  GtkLabel *period_label;
  GtkStack *stack;
  GtkLabel *summary_label;
};

G_DEFINE_FINAL_TYPE (PlumbReviewPage, plumb_review_page, ADW_TYPE_BIN)

/* Exactly one of the fields is set. */
typedef struct
{
  PlumbFrozenPlan *frozen;
  GError *error;
} Freeze;

static void
show_chart (PlumbReviewPage *self)
{
  guint position = gtk_drop_down_get_selected (self->metric_drop_down);
  g_autoptr (PlumbChart) chart = NULL;

  if (self->review == NULL || position >= self->review->frozen->metrics->len)
    return;

  chart = plumb_review_chart_new (self->review, position);
  plumb_chart_view_set_chart (self->chart_view, chart);
  plumb_chart_view_show_range (self->chart_view, NAN, NAN);
  g_object_set (self->chart_view, "title",
                gtk_string_list_get_string (self->metric_names, position), NULL);
}

static void
show_review (PlumbReviewPage *self, const PlumbReview *review)
{
  const char *const *names =
      self->names != NULL ? (const char *const *) self->names->short_names : NULL;
  g_autoptr (PlumbListing) all = plumb_listing_of_review (review, names);
  g_autoptr (PlumbListing) listing =
      plumb_listing_head (all, review->frozen->n_workloads + MAX_RESOURCES);
  g_autofree char *period = plumb_describe_review_period (review);
  g_autofree char *summary = plumb_describe_review (review, names);
  g_autofree const char **choices = g_new0 (const char *, all->rows->len + 1);

  gtk_label_set_label (self->period_label, period);
  g_object_set (self->summary_label, "label", summary, "visible", *summary != '\0', NULL);
  plumb_listing_grid_set_listing (self->listing_grid, listing);
  gtk_widget_set_visible (self->listing_window, review->months > 0);

  for (guint i = 0; i < all->rows->len; i++)
    choices[i] = plumb_word_reviewed_name (review, names, i);
  gtk_string_list_splice (self->metric_names, 0,
                          g_list_model_get_n_items (G_LIST_MODEL (self->metric_names)), choices);
  show_chart (self);
}

static void
refresh (PlumbReviewPage *self)
{
  PlumbReview *review =
      plumb_project_get (plumb_planner_get_project (self->planner), &plumb_part_plan_review);
  PlumbRowNames *names = review != NULL && review->table == plumb_planner_get_table (self->planner)
                             ? plumb_planner_get_row_names (self->planner)
                             : NULL;

  gtk_stack_set_visible_child_name (self->stack, review != NULL ? "frozen" : "empty");
  if (!gtk_widget_get_mapped (GTK_WIDGET (self))
      || (review == self->review && names == self->names))
    return;

  g_clear_pointer (&self->names, plumb_row_names_unref);
  self->names = names != NULL ? plumb_row_names_ref (names) : NULL;
  g_clear_pointer (&self->review, plumb_review_unref);
  self->review = plumb_part_value_ref (review);
  if (review != NULL)
    show_review (self, review);
}

static void
free_freeze (Freeze *result)
{
  g_clear_pointer (&result->frozen, plumb_frozen_plan_unref);
  g_clear_error (&result->error);
  g_free (result);
}

static gpointer
freeze (gconstpointer plan, GCancellable *cancellable)
{
  Freeze *result = g_new0 (Freeze, 1);

  result->frozen = plumb_plan_freeze (plan, &result->error);

  return result;
}

static void
keep_frozen (gpointer owner, gpointer data, gconstpointer plan)
{
  PlumbReviewPage *self = owner;
  Freeze *result = data;

  if (result->error != NULL)
    plumb_shell_show_error (GTK_WIDGET (self), _ ("Could Not Freeze the Plan"), result->error);
  else
    plumb_project_edit (plumb_planner_get_project (self->planner), _ ("Freeze Plan"),
                        &plumb_part_frozen_plan, g_steal_pointer (&result->frozen));
  free_freeze (result);
}

static void
on_freeze_clicked (PlumbReviewPage *self)
{
  static const PlumbWidgetTask task = { freeze, keep_frozen, (GDestroyNotify) plumb_plan_unref,
                                        (GDestroyNotify) free_freeze };
  PlumbPlan *plan = plumb_planner_get_plan (self->planner);

  if (plan != NULL)
    plumb_widget_task_start (&task, plumb_plan_ref (plan), self, &self->freezing);
}

static void
on_remove_clicked (PlumbReviewPage *self)
{
  plumb_project_edit (plumb_planner_get_project (self->planner), _ ("Remove Frozen Plan"),
                      &plumb_part_frozen_plan, NULL);
  plumb_shell_toast_edit (GTK_WIDGET (self), _ ("Frozen plan removed"));
}

static void
on_add_clicked (PlumbReviewPage *self)
{
  GtkWindow *dialog = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  GtkWidget *window = GTK_WIDGET (gtk_window_get_transient_for (dialog));

  gtk_window_close (dialog);
  gtk_widget_activate_action (window, "win.add-files", NULL);
}

static void
plumb_review_page_dispose (GObject *object)
{
  PlumbReviewPage *self = PLUMB_REVIEW_PAGE (object);

  plumb_widget_task_cancel (&self->freezing);
  if (self->planner != NULL)
    g_signal_handlers_disconnect_by_data (self->planner, self);
  g_clear_object (&self->planner);
  g_clear_pointer (&self->review, plumb_review_unref);
  g_clear_pointer (&self->names, plumb_row_names_unref);

  G_OBJECT_CLASS (plumb_review_page_parent_class)->dispose (object);
}

static void
plumb_review_page_class_init (PlumbReviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_review_page_dispose;

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  g_type_ensure (PLUMB_TYPE_LISTING_GRID);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-review-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbReviewPage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbReviewPage, listing_grid);
  gtk_widget_class_bind_template_child (widget_class, PlumbReviewPage, listing_window);
  gtk_widget_class_bind_template_child (widget_class, PlumbReviewPage, metric_drop_down);
  gtk_widget_class_bind_template_child (widget_class, PlumbReviewPage, metric_names);
  gtk_widget_class_bind_template_child (widget_class, PlumbReviewPage, period_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbReviewPage, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbReviewPage, summary_label);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_freeze_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
  gtk_widget_class_bind_template_callback (widget_class, show_chart);
}

static void
plumb_review_page_init (PlumbReviewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_review_page_set_planner (PlumbReviewPage *self, PlumbPlanner *planner)
{
  self->planner = g_object_ref (planner);
  g_signal_connect_swapped (planner, "changed", G_CALLBACK (refresh), self);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
}
