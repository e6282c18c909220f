/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/changes/plumb-refit-dialog.h"

#include <glib/gi18n.h>

#include "metrics/prepare/plumb-prepare-options.h"
#include "metrics/relations/plumb-refit.h"
#include "present/text/plumb-fitness.h"
#include "project/metrics/plumb-period-edits-part.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-metric-chart.h"
#include "ui/widgets/plumb-option-rows.h"
#include "ui/widgets/plumb-widget-task.h"

typedef struct
{
  PlumbNetwork *network;
  const PlumbRelation *invariant;
  PlumbPeriod period;
} Request;

typedef struct
{
  PlumbRelation *relation; /* Either this or the error is NULL. */
  GError *error;
} Result;

struct _PlumbRefitDialog
{
  AdwWindow parent_instance;

  AdwActionRow *new_row;
  AdwActionRow *old_row;
  GtkWidget *period_group;
  PlumbChartView *chart_view;
  PlumbOptionRows *period_rows;

  PlumbProject *project;
  Request request;
  GCancellable *fitting;
};

G_DEFINE_FINAL_TYPE (PlumbRefitDialog, plumb_refit_dialog, ADW_TYPE_WINDOW)

static void
request_free (Request *self)
{
  plumb_network_unref (self->network);
  g_free (self);
}

static void
result_free (Result *self)
{
  g_clear_pointer (&self->relation, plumb_relation_unref);
  g_clear_error (&self->error);
  g_free (self);
}

static void
show_formula (PlumbRefitDialog *self,
              AdwActionRow *row,
              const char *heading,
              const PlumbRelation *relation)
{
  g_autofree char *formula = plumb_notes_format_relation (
      plumb_project_get (self->project, &plumb_part_notes), relation, self->request.network->table);
  g_autofree char *markup = g_markup_escape_text (formula, -1);
  g_autofree char *fitness = plumb_format_fitness (plumb_relation_get_fitness (relation));
  g_autofree char *title = g_strdup_printf (_ ("%s, fitness %s"), heading, fitness);

  g_object_set (row, "title", title, "subtitle", markup, NULL);
}

static void
show_problem (PlumbRefitDialog *self, const GError *error)
{
  g_autofree char *markup = g_markup_escape_text (error->message, -1);

  g_object_set (self->new_row, "title", _ ("On this period"), "subtitle", markup, NULL);
}

static gpointer
fit (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  Result *result = g_new0 (Result, 1);

  result->relation = plumb_relation_refit (request->invariant, request->network->table,
                                           request->period.from_seconds, request->period.to_seconds,
                                           &result->error);

  return result;
}

static void
on_fitted (gpointer owner, gpointer data, gconstpointer request)
{
  PlumbRefitDialog *self = owner;
  Result *result = data;
  const PlumbRelation *shown =
      result->relation != NULL ? result->relation : self->request.invariant;

  if (result->relation != NULL)
    show_formula (self, self->new_row, _ ("On this period"), result->relation);
  else
    show_problem (self, result->error);

  plumb_chart_view_show_metric (self->chart_view, self->request.network->table,
                                plumb_relation_get_response (shown), shown);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.apply", result->relation != NULL);
  result_free (result);
}

static void
on_period_changed (PlumbRefitDialog *self)
{
  static const PlumbWidgetTask task = { fit, on_fitted, (GDestroyNotify) request_free,
                                        (GDestroyNotify) result_free };
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (NULL);
  g_autoptr (GError) error = NULL;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.apply", FALSE);
  if (!plumb_option_rows_read (self->period_rows, options, &error))
    {
      plumb_widget_task_cancel (&self->fitting);
      show_problem (self, error);
      return;
    }

  self->request.period = (PlumbPeriod){ options->from_seconds, options->to_seconds };
  plumb_chart_view_set_period (self->chart_view,
                               isinf (options->from_seconds) && isinf (options->to_seconds)
                                   ? NAN
                                   : fmax (options->from_seconds, -G_MAXFLOAT),
                               fmin (options->to_seconds, G_MAXFLOAT));
  plumb_network_ref (self->request.network);
  plumb_widget_task_start (&task, g_memdup2 (&self->request, sizeof self->request), self,
                           &self->fitting);
}

/* NaN stands for all rows. */
static void
set_period (PlumbRefitDialog *self, double from_seconds, double to_seconds)
{
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (NULL);

  options->from_seconds = fmax (floor (from_seconds), -INFINITY);
  options->to_seconds = fmin (ceil (to_seconds), INFINITY);
  plumb_option_rows_show (self->period_rows, options, self->request.network->table->has_clock);
  on_period_changed (self);
}

static void
on_apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbRefitDialog *self = PLUMB_REFIT_DIALOG (widget);
  g_auto (GStrv) members =
      plumb_relation_name_members (self->request.invariant, self->request.network->table);
  PlumbPeriodEdits *edits =
      plumb_period_edits_new (plumb_project_get (self->project, &plumb_part_period_edits));

  plumb_period_edits_set_refit (edits, (const char *const *) members,
                                self->request.period.from_seconds, self->request.period.to_seconds);
  plumb_project_edit (self->project, _ ("Fit to a Period"), &plumb_part_period_edits, edits);
  plumb_shell_toast_edit (widget, _ ("Invariant fitted again"));
  gtk_window_close (GTK_WINDOW (self));
}

static void
plumb_refit_dialog_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_REFIT_DIALOG (object)->fitting);

  G_OBJECT_CLASS (plumb_refit_dialog_parent_class)->dispose (object);
}

static void
plumb_refit_dialog_finalize (GObject *object)
{
  PlumbRefitDialog *self = PLUMB_REFIT_DIALOG (object);

  g_object_unref (self->period_rows);
  g_object_unref (self->project);
  plumb_network_unref (self->request.network);

  G_OBJECT_CLASS (plumb_refit_dialog_parent_class)->finalize (object);
}

static void
plumb_refit_dialog_class_init (PlumbRefitDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_refit_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_refit_dialog_finalize;

  gtk_widget_class_install_action (widget_class, "dialog.apply", NULL, on_apply);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/changes/plumb-refit-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbRefitDialog, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbRefitDialog, new_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbRefitDialog, old_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbRefitDialog, period_group);
  gtk_widget_class_bind_template_callback (widget_class, set_period);
}

static void
plumb_refit_dialog_init (PlumbRefitDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->period_rows = plumb_option_rows_new (&plumb_prepare_option_set);
  plumb_option_rows_place (self->period_rows, "range", self->period_group);
  g_signal_connect_object (self->period_rows, "changed", G_CALLBACK (on_period_changed), self,
                           G_CONNECT_SWAPPED);
}

void
plumb_refit_dialog_present (PlumbView *view, PlumbNetwork *network, const PlumbRelation *invariant)
{
  PlumbRefitDialog *self = g_object_new (PLUMB_TYPE_REFIT_DIALOG, "transient-for",
                                         gtk_widget_get_root (GTK_WIDGET (view)), NULL);
  g_auto (GStrv) members = plumb_relation_name_members (invariant, network->table);
  const PlumbRefit *refit;
  PlumbPeriod period;

  self->project = g_object_ref (plumb_view_get_project (view));
  self->request = (Request){ plumb_network_ref (network), invariant };
  refit = plumb_period_edits_find_refit (
      plumb_project_get (self->project, &plumb_part_period_edits), (const char *const *) members);
  if (!plumb_selection_get_period (plumb_view_get_selection (view), &period.from_seconds,
                                   &period.to_seconds)
      && refit != NULL)
    period = (PlumbPeriod){ refit->from_seconds, refit->to_seconds };

  show_formula (self, self->old_row, _ ("So far"), invariant);
  set_period (self, period.from_seconds, period.to_seconds);
  gtk_window_present (GTK_WINDOW (self));
}
