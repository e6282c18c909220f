/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-budget-dialog.h"

#include "ui/capacity/plumb-purchase-page.h"
#include "ui/capacity/plumb-review-page.h"
#include "ui/shell/plumb-shell.h"

#define WIDTH_PIXELS 960
#define HEIGHT_PIXELS 680

struct _PlumbBudgetDialog
{
  AdwWindow parent_instance;

  PlumbPurchasePage *purchase_page;
  PlumbReviewPage *review_page;
};

G_DEFINE_FINAL_TYPE (PlumbBudgetDialog, plumb_budget_dialog, ADW_TYPE_WINDOW)

static void
plumb_budget_dialog_class_init (PlumbBudgetDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PLUMB_TYPE_PURCHASE_PAGE);
  g_type_ensure (PLUMB_TYPE_REVIEW_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-budget-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbBudgetDialog, purchase_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbBudgetDialog, review_page);
}

static void
plumb_budget_dialog_init (PlumbBudgetDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_budget_dialog_present (GtkWidget *parent, PlumbPlanner *planner)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (parent));
  PlumbBudgetDialog *self = g_object_new (PLUMB_TYPE_BUDGET_DIALOG, "transient-for", window, NULL);

  plumb_purchase_page_set_planner (self->purchase_page, planner);
  plumb_review_page_set_planner (self->review_page, planner);
  gtk_window_set_default_size (GTK_WINDOW (self), MIN (gtk_widget_get_width (window), WIDTH_PIXELS),
                               MIN (gtk_widget_get_height (window), HEIGHT_PIXELS));
  gtk_window_present (GTK_WINDOW (self));
}
