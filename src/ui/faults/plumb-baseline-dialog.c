/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-baseline-dialog.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/chart/plumb-fault-charts.h"
#include "present/text/plumb-baseline-entries.h"
#include "present/text/plumb-incident-words.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-chart-view.h"
#include "ui/widgets/plumb-option-row.h"

struct _PlumbBaselineDialog
{
  AdwWindow parent_instance;

  PlumbChartView *chart_view;
  GtkLabel *period_label;
  GtkListBox *option_list;
  GtkWidget *sensitivity_row;
  GtkListBox *list;

  PlumbProject *project;
  GArray *entries; /* One for each row of the list. */
  PlumbPeriod period;
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (PlumbBaselineDialog, plumb_baseline_dialog, ADW_TYPE_WINDOW)

static void
on_period_selected (PlumbBaselineDialog *self, double from, double to)
{
  const PlumbSamples *samples = plumb_project_get (self->project, &plumb_part_samples);
  gboolean is_usable = !isnan (from) && samples != NULL;
  g_autofree char *text = is_usable ? plumb_describe_period (from, to, samples->has_clock) : NULL;

  self->period = (PlumbPeriod){ from, to };
  gtk_label_set_text (self->period_label,
                      is_usable ? text : _ ("Drag across a period of the chart"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "baseline.choose", is_usable);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "baseline.cut", is_usable);
}

static void
clear_period (PlumbBaselineDialog *self)
{
  plumb_chart_view_set_period (self->chart_view, NAN, NAN);
  on_period_selected (self, NAN, NAN);
}

static void
on_period_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbBaselineDialog *self = PLUMB_BASELINE_DIALOG (widget);
  gboolean cuts = g_str_equal (action, "baseline.cut");
  g_autoptr (GError) error = NULL;
  PlumbPrepareOptions *options = (cuts ? plumb_baseline_cut : plumb_baseline_choose) (
      plumb_project_get (self->project, &plumb_part_prepare_options),
      plumb_project_get (self->project, &plumb_part_samples), self->period, &error);

  if (options == NULL)
    {
      plumb_shell_show_error (widget, _ ("Cannot Change the Baseline"), error);
      return;
    }

  clear_period (self);
  plumb_project_edit (self->project, cuts ? _ ("Cut Period") : _ ("Choose Baseline"),
                      &plumb_part_prepare_options, options);
}

static void
on_revoke (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbBaselineDialog *self = PLUMB_BASELINE_DIALOG (widget);
  g_autoptr (PlumbState) state = plumb_project_copy_state (self->project);
  const PlumbPart *part;
  gpointer value = plumb_baseline_entry_revoke (
      &g_array_index (self->entries, PlumbBaselineEntry, g_variant_get_uint32 (parameter)), state,
      &part);

  plumb_project_edit (self->project, _ ("Change Baseline"), part, value);
}

static void
on_undo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  clear_period (PLUMB_BASELINE_DIALOG (widget));
  plumb_project_undo (PLUMB_BASELINE_DIALOG (widget)->project);
}

static void
on_validate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (widget))),
                              "win.validate", NULL);
  gtk_window_close (GTK_WINDOW (widget));
}

static PlumbWatchOptions *
dup_watch_options (PlumbBaselineDialog *self)
{
  return plumb_watch_options_new (plumb_project_get (self->project, &plumb_part_watch_options));
}

static void
on_sensitivity_changed (gpointer object, GtkWidget *row)
{
  PlumbBaselineDialog *self = object;
  g_autoptr (PlumbWatchOptions) options =
      self->project != NULL && !self->is_filling ? dup_watch_options (self) : NULL;

  if (options != NULL && plumb_option_row_read (row, options, NULL))
    plumb_project_edit (self->project, _ ("Change Sensitivity"), &plumb_part_watch_options,
                        g_steal_pointer (&options));
}

static void
show_sensitivity (PlumbBaselineDialog *self)
{
  g_autoptr (PlumbWatchOptions) options = dup_watch_options (self);
  g_autofree char *value =
      plumb_option_format (plumb_option_row_get_option (self->sensitivity_row), options);

  self->is_filling = TRUE;
  plumb_option_row_show (self->sensitivity_row, value, FALSE);
  self->is_filling = FALSE;
}

static GtkWidget *
make_row (const PlumbBaselineEntry *entry, guint index)
{
  g_autofree char *detail = g_markup_escape_text (entry->detail, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", entry->title, "subtitle", detail,
                                 "subtitle-lines", 2, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-delete-symbolic", "valign",
                                    GTK_ALIGN_CENTER, "has-frame", FALSE, "tooltip-text",
                                    _ ("Take Back"), "action-target", g_variant_new_uint32 (index),
                                    "action-name", "baseline.revoke", NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Take Back"), -1);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);

  return row;
}

static void
show_chart (PlumbBaselineDialog *self, const PlumbState *state)
{
  const PlumbDetection *review = plumb_project_get (self->project, &plumb_part_baseline_review);
  const GError *error = plumb_project_get_error (self->project, &plumb_part_baseline_review);
  g_autoptr (PlumbChart) chart = review != NULL ? plumb_chart_new_for_review (review, state) : NULL;

  plumb_chart_view_set_chart (self->chart_view, chart);
  if (error != NULL)
    gtk_label_set_text (self->period_label, error->message);
}

static void
update (PlumbBaselineDialog *self)
{
  g_autoptr (PlumbState) state = plumb_project_copy_state (self->project);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  g_clear_pointer (&self->entries, g_array_unref);
  self->entries = plumb_baseline_list_entries (state, plumb_state_get (state, &plumb_part_notes));
  for (guint i = 0; i < self->entries->len; i++)
    gtk_list_box_append (self->list,
                         make_row (&g_array_index (self->entries, PlumbBaselineEntry, i), i));

  show_chart (self, state);
}

static void
update_undo (PlumbBaselineDialog *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "baseline.undo",
                                 plumb_project_get_undo_label (self->project) != NULL);
}

static void
plumb_baseline_dialog_dispose (GObject *object)
{
  PlumbBaselineDialog *self = PLUMB_BASELINE_DIALOG (object);

  if (self->project != NULL)
    g_signal_handlers_disconnect_by_data (self->project, self);

  g_clear_object (&self->project);
  g_clear_pointer (&self->entries, g_array_unref);

  G_OBJECT_CLASS (plumb_baseline_dialog_parent_class)->dispose (object);
}

static void
plumb_baseline_dialog_class_init (PlumbBaselineDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_baseline_dialog_dispose;
  gtk_widget_class_install_action (widget_class, "baseline.choose", NULL, on_period_action);
  gtk_widget_class_install_action (widget_class, "baseline.cut", NULL, on_period_action);
  gtk_widget_class_install_action (widget_class, "baseline.revoke", "u", on_revoke);
  gtk_widget_class_install_action (widget_class, "baseline.undo", NULL, on_undo);
  gtk_widget_class_install_action (widget_class, "baseline.validate", NULL, on_validate);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "baseline.undo",
                                       NULL);

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-baseline-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbBaselineDialog, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbBaselineDialog, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbBaselineDialog, option_list);
  gtk_widget_class_bind_template_child (widget_class, PlumbBaselineDialog, period_label);
  gtk_widget_class_bind_template_callback (widget_class, on_period_selected);
}

static void
plumb_baseline_dialog_init (PlumbBaselineDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->sensitivity_row =
      plumb_option_row_new (plumb_option_set_find (&plumb_watch_option_set, "false-incidents"));
  gtk_list_box_append (self->option_list, self->sensitivity_row);
}

void
plumb_baseline_dialog_present (GtkWidget *parent)
{
  static const PlumbPart *const shown_parts[] = {
    &plumb_part_baseline_review, &plumb_part_prepare_options, &plumb_part_accepted,
    &plumb_part_mutes,           &plumb_part_network_edits,
  };
  PlumbBaselineDialog *self = g_object_new (PLUMB_TYPE_BASELINE_DIALOG, "transient-for",
                                            gtk_widget_get_root (parent), NULL);

  self->project = g_object_ref (plumb_shell_get_project (parent));
  plumb_project_require (self->project, &plumb_part_baseline_review);
  g_signal_connect_swapped (self->project, "notify::undo-label", G_CALLBACK (update_undo), self);

  for (gsize i = 0; i < G_N_ELEMENTS (shown_parts); i++)
    {
      g_autofree char *signal = g_strconcat ("changed::", shown_parts[i]->name, NULL);

      g_signal_connect_swapped (self->project, signal, G_CALLBACK (update), self);
    }

  show_sensitivity (self);
  plumb_option_row_watch (self->sensitivity_row, on_sensitivity_changed, self);
  g_signal_connect_swapped (self->project, "changed::watch-options", G_CALLBACK (show_sensitivity),
                            self);

  clear_period (self);
  update (self);
  update_undo (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->chart_view));
}
