/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-workload-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "present/text/plumb-plan-words.h"
#include "ui/capacity/plumb-dates-dialog.h"
#include "ui/capacity/plumb-gauge-bar.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-name-label.h"

struct _PlumbWorkloadRow
{
  GtkListBoxRow parent_instance;

  PlumbPlanner *planner;
  char *metric;

  PlumbForecast shown; /* The forecast that the entry's text means. */
  gboolean is_filled;
  gboolean is_refreshing;
  char *error_message; /* Why the entry's text is invalid, or NULL. */

  GtkWidget *dates_button;
  GtkEditable *entry;
  GtkDropDown *kind_drop_down;
  PlumbNameLabel *name_label;
  GtkLabel *note_label;
  GtkDropDown *peak_drop_down;
};

G_DEFINE_FINAL_TYPE (PlumbWorkloadRow, plumb_workload_row, GTK_TYPE_LIST_BOX_ROW)

static const PlumbForecast *
get_forecast (PlumbWorkloadRow *self)
{
  return plumb_scenario_get_forecast (
      plumb_planning_get_current (plumb_planner_get_planning (self->planner)), self->metric);
}

/* NULL until the model has caught up with this workload. */
static const PlumbWorkload *
get_workload (PlumbWorkloadRow *self)
{
  const PlumbCapacityModel *model = plumb_planner_get_model (self->planner);
  int position =
      model != NULL
          ? plumb_basis_find_given (model->basis, plumb_table_find (model->table, self->metric))
          : -1;

  return position >= 0 ? &model->workloads[position] : NULL;
}

static const PlumbMetric *
get_metric (PlumbWorkloadRow *self)
{
  return &plumb_planner_get_table (self->planner)->metrics[get_workload (self)->metric];
}

static void
commit (PlumbWorkloadRow *self, const PlumbForecast *forecast, const char *field)
{
  PlumbPlanning *planning = plumb_planning_new (plumb_planner_get_planning (self->planner));

  plumb_scenario_set_forecast (plumb_planning_get_current (planning), self->metric, forecast);
  plumb_planner_edit (self->planner, _ ("Change Forecast"), field, planning);
}

static void
set_error_message (PlumbWorkloadRow *self, const GError *error)
{
  g_free (self->error_message);
  self->error_message = error != NULL ? g_strdup (error->message) : NULL;
}

static gboolean
check (PlumbWorkloadRow *self, const PlumbForecast *forecast, GError **error)
{
  return plumb_forecast_check (forecast, plumb_planner_get_table (self->planner),
                               get_workload (self), error);
}

/* Typing another kind of forecast, such as “3x” in place of a value, switches to that kind. */
static void
on_text_changed (PlumbWorkloadRow *self)
{
  const char *text = gtk_editable_get_text (self->entry);
  g_auto (PlumbForecast) forecast = { self->shown.kind, 0, self->shown.peak, NULL };
  g_autoptr (GError) error = NULL;

  if (self->is_refreshing || get_workload (self) == NULL)
    return;

  if (plumb_forecast_parse_amount (&forecast, get_metric (self), text, &error)
      || (plumb_forecast_parse (&forecast, get_metric (self), text, NULL)
          && check (self, &forecast, NULL) && forecast.kind != PLUMB_FORECAST_VALUE
          && forecast.dates == NULL))
    {
      set_error_message (self, NULL);
      self->shown = (PlumbForecast){ forecast.kind, forecast.amount, forecast.peak, NULL };
      commit (self, &forecast, self->metric);
    }
  else
    {
      set_error_message (self, error);
      plumb_workload_row_refresh (self);
    }
}

static void
on_chart_clicked (PlumbWorkloadRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "capacity.open", "s", self->metric);
}

static void
on_dates_clicked (PlumbWorkloadRow *self)
{
  plumb_dates_dialog_present (GTK_WIDGET (self), self->planner, self->metric);
}

/* A value and a multiple start from what is planned for now, to three digits. */
static double
convert_amount (PlumbWorkloadRow *self, PlumbForecastKind kind)
{
  const PlumbWorkload *workload = get_workload (self);
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  double peak = workload->peaks[plumb_forecast_get_peak (&self->shown, workload)];
  double value =
      plan != NULL ? plan->estimates[workload->metric].value / plan->scenario->scale : peak;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (kind == PLUMB_FORECAST_MULTIPLE)
    value = peak > 0 ? value / peak : 1;
  else if (kind != PLUMB_FORECAST_VALUE)
    return 0;

  return g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.3g", value), NULL);
}

static void
on_kind_selected (PlumbWorkloadRow *self)
{
  PlumbForecast forecast = { gtk_drop_down_get_selected (self->kind_drop_down), 0, self->shown.peak,
                             NULL };
  g_autoptr (GError) error = NULL;

  if (self->is_refreshing || get_workload (self) == NULL)
    return;

  forecast.amount = convert_amount (self, forecast.kind);
  if (!check (self, &forecast, &error))
    plumb_shell_show_error (GTK_WIDGET (self), _ ("Not Possible With This Data"), error);
  else if (forecast.kind == PLUMB_FORECAST_TABLE)
    on_dates_clicked (self);
  else
    commit (self, &forecast, NULL);

  plumb_workload_row_refresh (self);
}

static void
on_peak_selected (PlumbWorkloadRow *self)
{
  PlumbForecast forecast;

  if (self->is_refreshing)
    return;

  forecast = *get_forecast (self);
  forecast.peak = gtk_drop_down_get_selected (self->peak_drop_down);
  commit (self, &forecast, NULL);
}

static void
on_remove_clicked (PlumbWorkloadRow *self)
{
  g_autoptr (PlumbPlanner) planner = g_object_ref (self->planner);
  GtkWidget *list = gtk_widget_get_parent (GTK_WIDGET (self));
  PlumbSetup *setup = plumb_setup_new (plumb_planner_get_setup (planner));

  plumb_setup_remove_workload (setup, self->metric);
  plumb_planner_edit_setup (planner, _ ("Remove Workload"), setup);
  plumb_shell_toast_edit (list, _ ("Workload removed"));
}

static char *
describe (PlumbWorkloadRow *self, const PlumbWorkload *workload)
{
  const PlumbTable *table = plumb_planner_get_table (self->planner);
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  g_autofree char *peak = plumb_word_value (
      table, workload->metric, workload->peaks[plumb_forecast_get_peak (&self->shown, workload)]);
  g_autofree char *value = plumb_word_value (
      table, workload->metric, plan != NULL ? plan->estimates[workload->metric].value : NAN);

  if (self->shown.kind == PLUMB_FORECAST_TREND)
    return g_strdup_printf (_ ("%s, at %+.0f%% in a year"), value,
                            100 * plumb_trend_get_yearly_growth (&workload->trend));

  return g_strdup_printf (_ ("%s, from a peak of %s"), value, peak);
}

static void
fill_entry (PlumbWorkloadRow *self, const PlumbForecast *forecast)
{
  gboolean has_unit = forecast->kind == PLUMB_FORECAST_VALUE && get_workload (self) != NULL;
  g_autofree char *text = NULL;

  if (self->is_filled && forecast->kind == self->shown.kind
      && forecast->amount == self->shown.amount)
    return;

  text = plumb_format_for_entry (forecast->amount, has_unit ? get_metric (self) : NULL);
  gtk_editable_set_text (self->entry, text);
  set_error_message (self, NULL);
  self->is_filled = TRUE;
}

static void
show_name (PlumbWorkloadRow *self)
{
  const PlumbTable *table = plumb_planner_get_table (self->planner);
  guint metric = table != NULL ? plumb_table_find (table, self->metric) : PLUMB_NO_METRIC;
  const char *name = plumb_planner_shorten (self->planner, self->metric);
  g_autofree char *entry_name = g_strdup_printf (_ ("Forecast for %s"), name);

  if (metric != PLUMB_NO_METRIC)
    plumb_name_label_set_metric (self->name_label, plumb_planner_get_row_names (self->planner),
                                 metric);
  else
    plumb_name_label_set_text (self->name_label, name);

  if (g_strcmp0 (gtk_widget_get_tooltip_text (GTK_WIDGET (self->name_label)), self->metric) != 0)
    gtk_widget_set_tooltip_text (GTK_WIDGET (self->name_label), self->metric);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  entry_name, -1);
}

static void
plumb_workload_row_finalize (GObject *object)
{
  PlumbWorkloadRow *self = PLUMB_WORKLOAD_ROW (object);

  g_clear_object (&self->planner);
  g_free (self->metric);
  g_free (self->error_message);

  G_OBJECT_CLASS (plumb_workload_row_parent_class)->finalize (object);
}

static void
plumb_workload_row_class_init (PlumbWorkloadRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_workload_row_finalize;

  g_type_ensure (PLUMB_TYPE_NAME_LABEL);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-workload-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadRow, dates_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadRow, entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadRow, kind_drop_down);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadRow, note_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadRow, peak_drop_down);
  gtk_widget_class_bind_template_callback (widget_class, on_chart_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_dates_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_peak_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
}

static void
plumb_workload_row_init (PlumbWorkloadRow *self)
{
  self->is_refreshing = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plumb_workload_row_new (PlumbPlanner *planner, const char *metric)
{
  PlumbWorkloadRow *self = g_object_new (PLUMB_TYPE_WORKLOAD_ROW, NULL);

  self->planner = g_object_ref (planner);
  self->metric = g_strdup (metric);

  return GTK_WIDGET (self);
}

const char *
plumb_workload_row_get_metric (PlumbWorkloadRow *self)
{
  return self->metric;
}

void
plumb_workload_row_refresh (PlumbWorkloadRow *self)
{
  const PlumbForecast *forecast = get_forecast (self);
  const PlumbWorkload *workload = get_workload (self);
  g_autofree char *note = NULL;
  PlumbTone tone;

  self->is_refreshing = TRUE;
  fill_entry (self, forecast);
  self->shown = (PlumbForecast){ forecast->kind, forecast->amount, forecast->peak, NULL };
  gtk_drop_down_set_selected (self->kind_drop_down, forecast->kind);
  gtk_drop_down_set_selected (self->peak_drop_down, forecast->peak);
  self->is_refreshing = FALSE;

  show_name (self);
  gtk_widget_set_visible (self->dates_button, forecast->kind == PLUMB_FORECAST_TABLE);
  gtk_widget_set_visible (GTK_WIDGET (self->entry), forecast->kind != PLUMB_FORECAST_TABLE
                                                        && forecast->kind != PLUMB_FORECAST_TREND);
  gtk_widget_set_sensitive (gtk_widget_get_parent (self->dates_button), workload != NULL);

  note = workload != NULL ? describe (self, workload) : g_strdup ("");
  tone = self->error_message != NULL ? PLUMB_TONE_DANGER : PLUMB_TONE_PLAIN;
  gtk_label_set_label (self->note_label, self->error_message != NULL ? self->error_message : note);
  plumb_widget_set_tone (GTK_WIDGET (self->note_label), tone);
  plumb_widget_set_tone (GTK_WIDGET (self->entry), tone);
}
