/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-capacity-view.h"

#include <glib/gi18n.h>

#include "present/tables/plumb-plan-cells.h"
#include "present/text/plumb-plan-sentences.h"
#include "project/capacity/plumb-review-parts.h"
#include "project/notes/plumb-notes.h"
#include "project/plumb-metric-parts.h"
#include "ui/capacity/plumb-budget-dialog.h"
#include "ui/capacity/plumb-report-export.h"
#include "ui/capacity/plumb-result-list.h"
#include "ui/capacity/plumb-result-page.h"
#include "ui/capacity/plumb-scenario-form.h"
#include "ui/capacity/plumb-suggestion-page.h"
#include "ui/shell/plumb-shell.h"
#include "ui/shell/plumb-status-page.h"
#include "ui/widgets/plumb-fold-box.h"

struct _PlumbCapacityView
{
  PlumbView parent_instance;

  PlumbPlanner *planner;

  AdwStatusPage *failure_page;
  PlumbScenarioForm *form;
  GtkLabel *headline_label;
  AdwLeaflet *leaflet;
  PlumbResultPage *page;
  AdwStatusPage *plan_failure_page;
  GtkStack *plan_stack;
  GtkLabel *reach_label;
  PlumbResultList *results;
  GtkWidget *retry_button;
  GtkSpinner *spinner;
  GtkStack *stack;
  PlumbSuggestionPage *suggestion_page;
  GtkWidget *summary;
};

G_DEFINE_FINAL_TYPE (PlumbCapacityView, plumb_capacity_view, PLUMB_TYPE_VIEW)

static void
describe_failure (AdwStatusPage *page, const GError *error)
{
  plumb_status_page_set_text (page, error->message);
}

static const char *
choose_page (PlumbCapacityView *self)
{
  PlumbProject *project = plumb_view_get_project (PLUMB_VIEW (self));

  if (plumb_project_get (project, &plumb_part_samples) == NULL)
    return "empty";

  if (plumb_project_get_status (project, &plumb_part_table) == PLUMB_PART_FAILED)
    {
      describe_failure (self->failure_page, plumb_project_get_error (project, &plumb_part_table));
      return "failed";
    }

  if (plumb_planner_get_setup (self->planner)->workloads->len > 0)
    return "plan";

  return plumb_project_get_status (project, &plumb_part_suggestion) == PLUMB_PART_PENDING
             ? "working"
             : "suggest";
}

static void
show_summary (PlumbCapacityView *self, const PlumbPlan *plan)
{

  const PlumbBacktest *backtest = plumb_planner_get_backtest (self->planner);
  g_autofree char *headline =
      plumb_describe_headline (plan, plumb_planner_get_names (self->planner));
  g_autofree char *reach = plumb_describe_reach (plan);
  g_autofree char *window = plumb_describe_window (plan->model->table);
  g_autofree char *basis = g_strjoin (" ", reach, window, NULL);
  g_autofree char *trust = backtest != NULL ? plumb_describe_backtest (backtest) : NULL;

  g_object_set (self->headline_label, "label", headline, "tooltip-text", headline, NULL);
  g_object_set (self->reach_label, "label", basis, "tooltip-text", trust, NULL);
}

static void
tint_summary (PlumbCapacityView *self, PlumbTone tone)
{
  static const char *const classes[] = {
    [PLUMB_TONE_WARNING] = "caution", [PLUMB_TONE_DANGER] = "danger"
  };

  for (PlumbTone each = PLUMB_TONE_WARNING; each <= PLUMB_TONE_DANGER; each++)
    if (each == tone)
      gtk_widget_add_css_class (self->summary, classes[each]);
    else
      gtk_widget_remove_css_class (self->summary, classes[each]);
}

static void
update (PlumbCapacityView *self)
{
  const PlumbPlan *plan;
  const GError *error;
  const char *page;

  plumb_planner_refresh (self->planner);
  plan = plumb_planner_get_plan (self->planner);
  error = plumb_planner_get_error (self->planner);
  page = choose_page (self);

  gtk_stack_set_visible_child_name (self->stack, page);
  gtk_spinner_set_spinning (self->spinner, g_str_equal (page, "working"));
  gtk_stack_set_visible_child_name (self->plan_stack, plan != NULL    ? "results"
                                                      : error != NULL ? "failed"
                                                                      : "working");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "capacity.export", plan != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "capacity.budget", plan != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->headline_label), plan != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->reach_label), plan != NULL);

  if (plan != NULL)
    show_summary (self, plan);
  tint_summary (self, plan != NULL ? plumb_plan_get_tone (plan) : PLUMB_TONE_PLAIN);

  if (error != NULL)
    {
      describe_failure (self->plan_failure_page, error);
      gtk_widget_set_visible (self->retry_button,
                              g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    }
}

static void
on_result_shown (PlumbCapacityView *self)
{
  plumb_result_page_show (self->page, plumb_result_list_get_shown (self->results));
}

static void
follow_selection (PlumbCapacityView *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    plumb_result_list_follow_selection (self->results);
}

static void
on_result_opened (PlumbCapacityView *self)
{
  adw_leaflet_set_visible_child (self->leaflet, GTK_WIDGET (self->page));
}

static void
on_open (GtkWidget *widget, const char *action, GVariant *metric)
{
  PlumbCapacityView *self = PLUMB_CAPACITY_VIEW (widget);

  plumb_selection_set_metric (plumb_view_get_selection (PLUMB_VIEW (self)),
                              g_variant_get_string (metric, NULL));
  on_result_opened (self);
}

static void
on_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  adw_leaflet_navigate (PLUMB_CAPACITY_VIEW (widget)->leaflet, ADW_NAVIGATION_DIRECTION_BACK);
}

static void
on_budget (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_budget_dialog_present (widget, PLUMB_CAPACITY_VIEW (widget)->planner);
}

static void
on_export (GtkWidget *widget, const char *action, GVariant *name)
{
  for (PlumbReportFormat format = 0; plumb_report_format_names[format] != NULL; format++)
    if (g_str_equal (plumb_report_format_names[format], g_variant_get_string (name, NULL)))
      plumb_report_export (widget, PLUMB_CAPACITY_VIEW (widget)->planner, format);
}

static void
plumb_capacity_view_find (PlumbView *view)
{
  on_back (GTK_WIDGET (view), NULL, NULL);
  plumb_result_list_focus_search (PLUMB_CAPACITY_VIEW (view)->results);
}

static void
plumb_capacity_view_constructed (GObject *object)
{
  PlumbCapacityView *self = PLUMB_CAPACITY_VIEW (object);
  PlumbView *view = PLUMB_VIEW (self);
  const PlumbPart *const parts[] = {
    &plumb_part_samples,           &plumb_part_notes,
    &plumb_part_suggestion,        &plumb_part_capacity_setup,
    &plumb_part_capacity_planning, &plumb_part_capacity_model,
    &plumb_part_backtest,          &plumb_part_plan_review,
  };

  G_OBJECT_CLASS (plumb_capacity_view_parent_class)->constructed (object);

  self->planner = plumb_planner_new (plumb_view_get_project (view));
  plumb_suggestion_page_set_planner (self->suggestion_page, self->planner);
  plumb_scenario_form_set_planner (self->form, self->planner);
  plumb_result_list_attach (self->results, self->planner, plumb_view_get_selection (view));
  plumb_result_page_attach (self->page, self->planner, plumb_view_get_selection (view),
                            self->leaflet);
  g_signal_connect_object (self->planner, "outdated", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->results, "opened", G_CALLBACK (on_result_opened), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->results, "shown", G_CALLBACK (on_result_shown), self,
                           G_CONNECT_SWAPPED);

  g_signal_connect_object (plumb_view_get_selection (view), "changed::metric",
                           G_CALLBACK (follow_selection), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (follow_selection), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    plumb_view_watch (view, parts[i], (PlumbViewFunc) update);
}

static void
plumb_capacity_view_finalize (GObject *object)
{
  PlumbCapacityView *self = PLUMB_CAPACITY_VIEW (object);

  g_clear_object (&self->planner);

  G_OBJECT_CLASS (plumb_capacity_view_parent_class)->finalize (object);
}

static void
plumb_capacity_view_class_init (PlumbCapacityViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_capacity_view_finalize;
  G_OBJECT_CLASS (klass)->constructed = plumb_capacity_view_constructed;
  PLUMB_VIEW_CLASS (klass)->find = plumb_capacity_view_find;

  gtk_widget_class_install_action (widget_class, "capacity.back", NULL, on_back);
  gtk_widget_class_install_action (widget_class, "capacity.budget", NULL, on_budget);
  gtk_widget_class_install_action (widget_class, "capacity.export", "s", on_export);
  gtk_widget_class_install_action (widget_class, "capacity.open", "s", on_open);

  g_type_ensure (PLUMB_TYPE_FOLD_BOX);
  g_type_ensure (PLUMB_TYPE_RESULT_LIST);
  g_type_ensure (PLUMB_TYPE_RESULT_PAGE);
  g_type_ensure (PLUMB_TYPE_SCENARIO_FORM);
  g_type_ensure (PLUMB_TYPE_SUGGESTION_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-capacity-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, failure_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, form);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, headline_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, leaflet);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, page);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, plan_failure_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, plan_stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, reach_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, results);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, retry_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, suggestion_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityView, summary);
}

static void
plumb_capacity_view_init (PlumbCapacityView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
