/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-demand-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/tables/plumb-demand-listings.h"
#include "present/text/plumb-demand-words.h"
#include "ui/capacity/plumb-event-dialog.h"
#include "ui/capacity/plumb-event-row.h"
#include "ui/capacity/plumb-listing-grid.h"
#include "ui/shell/plumb-shell.h"

#define NEW_EVENT_SIZE 2

struct _PlumbDemandPanel
{
  AdwBin parent_instance;

  PlumbPlanner *planner;
  PlumbChartView *chart_view;
  PlumbRange selected; /* On the chart; NaN for nothing. */

  PlumbListingGrid *backtest_grid;
  AdwPreferencesGroup *backtest_group;
  GtkListBox *event_list;
  GtkLabel *trend_label;
};

G_DEFINE_FINAL_TYPE (PlumbDemandPanel, plumb_demand_panel, ADW_TYPE_BIN)

/* The event that is on at @time in any year, or NULL. Nothing is on while the panel is hidden. */
static const PlumbPlanEvent *
find_event (PlumbDemandPanel *self, double time)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  PlumbDate date = plumb_date_from_time (time);

  if (plumb_planner_is_behind (self->planner))
    return NULL;

  for (guint i = 0; gtk_widget_get_visible (GTK_WIDGET (self)) && i < plan->events->len; i++)
    {
      const PlumbPlanEvent *event = &g_array_index (plan->events, PlumbPlanEvent, i);
      guint years =
          (guint) fmax (round ((double) (date - event->next.date) / PLUMB_DAYS_PER_YEAR), 0);
      PlumbDate first = plumb_plan_event_get_date (event, event->next.is_yearly ? years : 0);

      if (!event->next.is_dismissed && date >= first && date < first + (int) event->next.n_days)
        return event;
    }

  return NULL;
}

static void
clear_selection (PlumbDemandPanel *self)
{
  self->selected = (PlumbRange){ NAN, NAN };
  plumb_chart_view_set_period (self->chart_view, NAN, NAN);
}

/* A new event takes the days selected on the chart, or else starts a month from now. */
static void
on_add_clicked (PlumbDemandPanel *self)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  PlumbEventEdit edit = { NULL, plumb_date_from_time (plumb_plan_get_time (plan, 1)), 1,
                          NEW_EVENT_SIZE };

  if (!isnan (self->selected.from))
    {
      edit.date = plumb_date_from_time (self->selected.from);
      edit.n_days = plumb_date_from_time (self->selected.to) - edit.date + 1;
    }

  clear_selection (self);
  plumb_event_dialog_present (GTK_WIDGET (self), self->planner, -1, &edit);
}

static void
on_period_selected (PlumbDemandPanel *self, double from, double to)
{
  self->selected = (PlumbRange){ from, to };
}

static void
on_chart_clicked (PlumbDemandPanel *self, double time)
{
  const PlumbPlanEvent *event = find_event (self, time);

  if (time >= self->selected.from && time <= self->selected.to)
    on_add_clicked (self);
  else if (event != NULL)
    plumb_event_dialog_present (GTK_WIDGET (self), self->planner, event->edit_index, &event->next);
}

static void
on_period_moved (PlumbDemandPanel *self, double time, double seconds)
{
  const PlumbPlanEvent *event = find_event (self, time);
  PlumbEventEdit edit;

  if (event == NULL)
    return;

  edit = event->next;
  edit.date += (int) round (seconds / PLUMB_SECONDS_PER_DAY);
  plumb_event_commit (GTK_WIDGET (self), self->planner, _ ("Move Event"), event, edit);
}

/* Rows that stay keep their focus. */
static void
show_events (PlumbDemandPanel *self, const PlumbPlan *plan, guint position)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->event_list, (int) plan->events->len)) != NULL)
    gtk_list_box_remove (self->event_list, GTK_WIDGET (row));

  for (guint i = 0; i < plan->events->len; i++)
    {
      if (gtk_list_box_get_row_at_index (self->event_list, (int) i) == NULL)
        gtk_list_box_append (self->event_list, plumb_event_row_new (self->planner, i));
      plumb_event_row_refresh (
          PLUMB_EVENT_ROW (gtk_list_box_get_row_at_index (self->event_list, (int) i)), position);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->event_list), plan->events->len > 0);
}

static void
show_trend (PlumbDemandPanel *self, const PlumbPlan *plan, guint position)
{
  g_autoptr (PlumbListing) scores = plumb_listing_of_trend_backtest (plan, position);
  g_autofree char *trend = plumb_describe_trend (plan, position);
  g_autofree char *text = g_strjoin (" ", trend,
                                     plumb_describe_trend_backtest (plumb_demand_get_backtest (
                                         plan->model, plan->scenario, position)),
                                     NULL);

  gtk_label_set_text (self->trend_label, text);
  plumb_listing_grid_set_listing (self->backtest_grid, scores);
  gtk_widget_set_visible (GTK_WIDGET (self->backtest_grid), scores->rows->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->backtest_group),
                          plan->model->workloads[position].trend.is_known);
}

static void
plumb_demand_panel_finalize (GObject *object)
{
  g_clear_object (&PLUMB_DEMAND_PANEL (object)->planner);

  G_OBJECT_CLASS (plumb_demand_panel_parent_class)->finalize (object);
}

static void
plumb_demand_panel_class_init (PlumbDemandPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_demand_panel_finalize;

  g_type_ensure (PLUMB_TYPE_LISTING_GRID);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-demand-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbDemandPanel, backtest_grid);
  gtk_widget_class_bind_template_child (widget_class, PlumbDemandPanel, backtest_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbDemandPanel, event_list);
  gtk_widget_class_bind_template_child (widget_class, PlumbDemandPanel, trend_label);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
}

static void
plumb_demand_panel_init (PlumbDemandPanel *self)
{
  self->selected = (PlumbRange){ NAN, NAN };
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_demand_panel_attach (PlumbDemandPanel *self,
                           PlumbPlanner *planner,
                           PlumbChartView *chart_view)
{
  self->planner = g_object_ref (planner);
  self->chart_view = chart_view;
  g_object_bind_property (self, "visible", chart_view, "selectable", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (chart_view, "clicked", G_CALLBACK (on_chart_clicked), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (chart_view, "period-moved", G_CALLBACK (on_period_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (chart_view, "period-selected", G_CALLBACK (on_period_selected), self,
                           G_CONNECT_SWAPPED);
}

void
plumb_demand_panel_show (PlumbDemandPanel *self, guint metric)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  int position =
      plan->model->table->has_clock ? plumb_basis_find_given (plan->model->basis, metric) : -1;

  clear_selection (self);
  gtk_widget_set_visible (GTK_WIDGET (self), position >= 0);
  if (position < 0)
    return;

  show_events (self, plan, position);
  show_trend (self, plan, position);
}
