/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-purchase-page.h"

#include <glib/gi18n.h>

#include "present/tables/plumb-budget-listings.h"
#include "present/text/plumb-budget-words.h"
#include "present/text/plumb-plan-sentences.h"
#include "ui/capacity/plumb-listing-grid.h"
#include "ui/shell/plumb-shell.h"

/* Each cell takes a few widgets, and all are laid out at once. */
#define MAX_ROWS 24

struct _PlumbPurchasePage
{
  AdwBin parent_instance;

  PlumbPlanner *planner;

  GtkWidget *buy_button;
  GtkTextBuffer *commentary;
  PlumbListingGrid *listing_grid;
  GtkWidget *listing_window;
  GtkLabel *note_label;
  GtkLabel *summary_label;
};

G_DEFINE_FINAL_TYPE (PlumbPurchasePage, plumb_purchase_page, ADW_TYPE_BIN)

static gboolean
lacks_capacity (const PlumbBudget *budget)
{
  for (guint i = 0; i < budget->purchases->len; i++)
    if (!plumb_budget_get_purchase (budget, i)->is_planned)
      return TRUE;

  return FALSE;
}

static char *
word_note (const PlumbBudget *budget, guint n_omitted)
{
  if (n_omitted > 0)
    return g_strdup_printf (ngettext ("%u later purchase is listed in the report.",
                                      "%u later purchases are listed in the report.", n_omitted),
                            n_omitted);

  return g_strdup (budget->n_unpriced > 0 ? _ ("A resource’s limit takes its price and lead time.")
                                          : "");
}

static void
refresh (PlumbPurchasePage *self)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  const char *const *names = plumb_planner_get_names (self->planner);
  g_autoptr (PlumbBudget) budget = NULL;
  g_autoptr (PlumbListing) all = NULL, listing = NULL;
  g_autofree char *cost = NULL, *headline = NULL, *scenario = NULL, *summary = NULL, *note = NULL;

  gtk_widget_set_sensitive (GTK_WIDGET (self), plan != NULL);
  if (plan == NULL)
    return;

  budget = plumb_budget_new (plan);
  all = plumb_listing_of_purchases (plan, names);
  listing = plumb_listing_head (all, MAX_ROWS);
  cost = plumb_describe_budget (budget);
  headline = plumb_describe_headline (plan, names);
  scenario = g_strdup_printf (_ ("Scenario “%s”: "), plan->scenario->name);
  summary = g_strconcat (scenario, *cost != '\0' ? cost : headline, NULL);
  note = word_note (budget, listing->n_omitted);

  gtk_label_set_label (self->summary_label, summary);
  g_object_set (self->note_label, "label", note, "visible", *note != '\0', NULL);
  plumb_listing_grid_set_listing (self->listing_grid, listing);
  gtk_widget_set_visible (self->listing_window, listing->rows->len > 0);
  gtk_widget_set_visible (self->buy_button,
                          lacks_capacity (budget)
                              && plan->planning->scenarios->len < PLUMB_MAX_SCENARIOS);
}

static char *
name_new_scenario (const PlumbPlanning *planning)
{
  const char *stem = C_ ("scenario name", "Buy");
  char *name = g_strdup (stem);
  guint index;

  for (guint number = 2; plumb_planning_find_scenario (planning, name, &index); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", stem, number);
    }

  return name;
}

static void
on_buy_clicked (PlumbPurchasePage *self)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  g_autoptr (PlumbBudget) budget = plumb_budget_new (plan);
  PlumbPlanning *planning = plumb_planning_new (plan->planning);
  g_autofree char *name = name_new_scenario (planning);

  plumb_budget_apply (budget, plumb_planning_add_scenario (planning, name, plan->scenario));
  plumb_planner_edit (self->planner, _ ("New Scenario"), NULL, planning);
}

static void
on_commentary_changed (PlumbPurchasePage *self)
{
  g_autofree char *text = NULL;
  PlumbPlanning *planning;

  if (self->planner == NULL)
    return;

  g_object_get (self->commentary, "text", &text, NULL);
  planning = plumb_planning_new (plumb_planner_get_planning (self->planner));
  plumb_scenario_set_commentary (plumb_planning_get_current (planning), text);
  plumb_planner_edit (self->planner, _ ("Edit Commentary"), "commentary", planning);
}

static void
plumb_purchase_page_dispose (GObject *object)
{
  PlumbPurchasePage *self = PLUMB_PURCHASE_PAGE (object);

  if (self->planner != NULL)
    g_signal_handlers_disconnect_by_data (self->planner, self);
  g_clear_object (&self->planner);

  G_OBJECT_CLASS (plumb_purchase_page_parent_class)->dispose (object);
}

static void
plumb_purchase_page_class_init (PlumbPurchasePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_purchase_page_dispose;

  g_type_ensure (PLUMB_TYPE_LISTING_GRID);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-purchase-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPurchasePage, buy_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbPurchasePage, commentary);
  gtk_widget_class_bind_template_child (widget_class, PlumbPurchasePage, listing_grid);
  gtk_widget_class_bind_template_child (widget_class, PlumbPurchasePage, listing_window);
  gtk_widget_class_bind_template_child (widget_class, PlumbPurchasePage, note_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPurchasePage, summary_label);
  gtk_widget_class_bind_template_callback (widget_class, on_buy_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_commentary_changed);
}

static void
plumb_purchase_page_init (PlumbPurchasePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_purchase_page_set_planner (PlumbPurchasePage *self, PlumbPlanner *planner)
{
  const char *commentary =
      plumb_planning_get_current (plumb_planner_get_planning (planner))->commentary;

  /* Without the planner yet, this is no edit. */
  gtk_text_buffer_set_text (self->commentary, commentary != NULL ? commentary : "", -1);

  self->planner = g_object_ref (planner);
  g_signal_connect_swapped (planner, "changed", G_CALLBACK (refresh), self);
  refresh (self);
}
