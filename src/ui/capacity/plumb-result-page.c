/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-result-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/report/plumb-plan-chart.h"
#include "present/tables/plumb-plan-listings.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"
#include "ui/capacity/plumb-demand-panel.h"
#include "ui/capacity/plumb-capacity-dialog.h"
#include "ui/capacity/plumb-limit-dialog.h"
#include "ui/capacity/plumb-listing-grid.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-chart-view.h"

struct _PlumbResultPage
{
  AdwBin parent_instance;

  PlumbPlanner *planner;
  PlumbSelection *selection;

  guint metric;
  PlumbPlanChartKind chart_kind;
  gboolean is_kind_chosen; /* By the user, for this metric. */

  GtkWidget *back_button;
  GtkWidget *buy_button;
  GtkLabel *caveat_label;
  PlumbChartView *chart_view;
  PlumbDemandPanel *demand_panel;
  PlumbListingGrid *facts_grid;
  GtkWidget *formula_box;
  GtkLabel *formula_label;
  GtkToggleButton *load_button;
  GtkLabel *name_label;
  GtkWidget *route_box;
  GtkWidget *route_button;
  GtkLabel *route_label;
  GtkToggleButton *time_button;
  GtkLabel *title_label;
};

G_DEFINE_FINAL_TYPE (PlumbResultPage, plumb_result_page, ADW_TYPE_BIN)

static const char *
get_short_name (PlumbResultPage *self, guint metric)
{
  return plumb_planner_get_names (self->planner)[metric];
}

static void
show_chart (PlumbResultPage *self, PlumbPlanChartKind kind)
{
  g_autoptr (PlumbChart) chart =
      plumb_plan_chart_new (plumb_planner_get_plan (self->planner), self->metric,
                            get_short_name (self, self->metric), kind);

  plumb_chart_view_set_chart (self->chart_view, chart);
  g_object_set (self->chart_view, "title", get_short_name (self, self->metric), NULL);
  if (kind != self->chart_kind)
    plumb_chart_view_show_range (self->chart_view, NAN, NAN);

  self->chart_kind = kind;
  plumb_demand_panel_show (self->demand_panel,
                           kind == PLUMB_PLAN_CHART_OVER_TIME ? self->metric : PLUMB_NO_METRIC);
  gtk_toggle_button_set_active (
      kind == PLUMB_PLAN_CHART_BY_LOAD ? self->load_button : self->time_button, TRUE);
}

static void
on_chart_kind_clicked (PlumbResultPage *self, GtkToggleButton *button)
{
  self->is_kind_chosen = TRUE;
  show_chart (self,
              button == self->load_button ? PLUMB_PLAN_CHART_BY_LOAD : PLUMB_PLAN_CHART_OVER_TIME);
}

static void
on_buy_clicked (PlumbResultPage *self)
{
  plumb_capacity_dialog_present (GTK_WIDGET (self), self->planner, self->metric);
}

static void
on_limit_clicked (PlumbResultPage *self)
{
  plumb_limit_dialog_present (GTK_WIDGET (self), self->planner,
                              plumb_planner_get_table (self->planner)->metrics[self->metric].name);
}

static GStrv
name_members (const PlumbTable *table, const PlumbRouteLink *link)
{
  GStrv members = g_new0 (char *, link->n_sources + 2);

  members[0] = g_strdup (table->metrics[link->metric].name);
  for (guint i = 0; i < link->n_sources; i++)
    members[i + 1] = g_strdup (table->metrics[link->sources[i]].name);

  return members;
}

static void
on_route_clicked (PlumbResultPage *self)
{
  const PlumbCapacityModel *model = plumb_planner_get_model (self->planner);
  g_autoptr (GArray) links = plumb_capacity_model_get_route (model, self->metric);
  g_autoptr (GPtrArray) steps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autofree char *title = g_strdup_printf (_ ("Route to %s"), get_short_name (self, self->metric));

  for (guint i = 0; i < links->len; i++)
    g_ptr_array_add (steps, name_members (model->table, &g_array_index (links, PlumbRouteLink, i)));

  plumb_selection_set_metric (self->selection, model->table->metrics[self->metric].name);
  plumb_selection_set_highlight (self->selection, PLUMB_HIGHLIGHT_ROUTE, title, steps);
  plumb_shell_show_view (GTK_WIDGET (self), "network");
}

static void
show_route (PlumbResultPage *self, const PlumbCapacityModel *model)
{
  g_autofree char *route =
      plumb_word_route (model, plumb_planner_get_names (self->planner), self->metric);

  gtk_label_set_label (self->route_label, route);
  gtk_widget_set_visible (self->route_box, *route != '\0');

  /* A pool's sum is not a metric of the network, so there is no route to it. */
  gtk_widget_set_visible (self->route_button, self->metric < model->network->table->n_metrics);
}

static void
show_words (PlumbResultPage *self, const PlumbPlan *plan)
{
  const char *const *names = plumb_planner_get_names (self->planner);
  const char *name = plan->model->table->metrics[self->metric].name;
  const PlumbResource *resource = plumb_plan_get_resource (plan, self->metric);
  g_autoptr (PlumbListing) facts = plumb_listing_of_facts (
      plan, plumb_planner_get_backtest (self->planner), names, self->metric);
  g_auto (GStrv) caveats = plumb_describe_caveats (plan, self->metric);
  g_autofree char *joined = g_strjoinv (" ", caveats);
  g_autofree char *formula = plumb_word_formula (plan->model, names, self->metric, "\n");

  gtk_widget_set_visible (self->buy_button, resource != NULL && !resource->is_objective);
  gtk_label_set_label (self->title_label, names[self->metric]);
  g_object_set (self->name_label, "label", name, "visible",
                !g_str_equal (name, names[self->metric]), NULL);
  g_object_set (self->caveat_label, "label", joined, "visible", caveats[0] != NULL, NULL);
  plumb_listing_grid_set_listing (self->facts_grid, facts);
  gtk_label_set_label (self->formula_label, formula != NULL ? formula : "");
  gtk_widget_set_visible (self->formula_box, formula != NULL);
}

static void
plumb_result_page_finalize (GObject *object)
{
  PlumbResultPage *self = PLUMB_RESULT_PAGE (object);

  g_clear_object (&self->planner);
  g_clear_object (&self->selection);

  G_OBJECT_CLASS (plumb_result_page_parent_class)->finalize (object);
}

static void
plumb_result_page_class_init (PlumbResultPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_result_page_finalize;

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  g_type_ensure (PLUMB_TYPE_DEMAND_PANEL);
  g_type_ensure (PLUMB_TYPE_LISTING_GRID);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-result-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, back_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, buy_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, caveat_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, demand_panel);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, facts_grid);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, formula_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, formula_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, load_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, name_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, route_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, route_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, route_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, time_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultPage, title_label);
  gtk_widget_class_bind_template_callback (widget_class, on_buy_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_chart_kind_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_limit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_route_clicked);
}

static void
plumb_result_page_init (PlumbResultPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_result_page_attach (PlumbResultPage *self,
                          PlumbPlanner *planner,
                          PlumbSelection *selection,
                          AdwLeaflet *leaflet)
{
  self->planner = g_object_ref (planner);
  self->selection = g_object_ref (selection);
  plumb_demand_panel_attach (self->demand_panel, planner, self->chart_view);
  g_object_bind_property (leaflet, "folded", self->back_button, "visible", G_BINDING_SYNC_CREATE);
}

void
plumb_result_page_show (PlumbResultPage *self, guint metric)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);

  if (metric != self->metric)
    {
      self->is_kind_chosen = FALSE;
      plumb_chart_view_show_range (self->chart_view, NAN, NAN);
    }

  self->metric = metric;
  gtk_widget_set_visible (adw_bin_get_child (ADW_BIN (self)), metric != PLUMB_NO_METRIC);
  if (metric == PLUMB_NO_METRIC)
    return;

  show_words (self, plan);
  show_chart (self,
              self->is_kind_chosen ? self->chart_kind : plumb_plan_chart_choose (plan, metric));
  show_route (self, plan->model);
}
