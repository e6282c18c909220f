/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-corrections-dialog.h"

#include <glib/gi18n.h>

#include "metrics/services/plumb-service-rules.h"
#include "project/plumb-metric-parts.h"
#include "ui/metrics/plumb-regroup-task.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbCorrectionsDialog
{
  AdwMessageDialog parent_instance;

  PlumbProject *project;

  GtkListBox *list; /* A row for each rule, in their order. */
};

G_DEFINE_FINAL_TYPE (PlumbCorrectionsDialog, plumb_corrections_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void
update_response (PlumbCorrectionsDialog *self)
{
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "reset",
                                           gtk_list_box_get_row_at_index (self->list, 0) != NULL);
}

static void
on_remove_clicked (PlumbCorrectionsDialog *self, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW);
  guint position = (guint) gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row));
  PlumbPrepareOptions *options = plumb_regroup_task_copy_options (self->project);

  if (position < options->service_rules->len)
    g_array_remove_index (options->service_rules, position);
  plumb_regroup_task_start (GTK_WIDGET (self), options, _ ("Remove Correction"), NULL);

  gtk_list_box_remove (self->list, row);
  update_response (self);
}

static void
add_row (PlumbCorrectionsDialog *self, const PlumbServiceRule *rule)
{
  g_autofree char *text =
      rule->service != NULL
          ? g_strdup_printf (_ ("“%s” belongs to “%s”"), rule->pattern, rule->service)
          : g_strdup_printf (_ ("“%s” stands alone"), rule->pattern);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Remove Correction"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove Correction"), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text, -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_remove_clicked), self);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), text);
  adw_action_row_add_suffix (row, button);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

static void
plumb_corrections_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbCorrectionsDialog *self = PLUMB_CORRECTIONS_DIALOG (dialog);
  PlumbPrepareOptions *options;

  if (!g_str_equal (response, "reset"))
    return;

  options = plumb_regroup_task_copy_options (self->project);
  g_array_set_size (options->service_rules, 0);
  plumb_regroup_task_start (GTK_WIDGET (self), options, _ ("Group Automatically"),
                            _ ("Replicas are grouped automatically"));
}

static void
plumb_corrections_dialog_finalize (GObject *object)
{
  g_clear_object (&PLUMB_CORRECTIONS_DIALOG (object)->project);

  G_OBJECT_CLASS (plumb_corrections_dialog_parent_class)->finalize (object);
}

static void
plumb_corrections_dialog_class_init (PlumbCorrectionsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_corrections_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_corrections_dialog_response;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-corrections-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbCorrectionsDialog, list);
}

static void
plumb_corrections_dialog_init (PlumbCorrectionsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_corrections_dialog_present (GtkWidget *parent)
{
  PlumbCorrectionsDialog *self = g_object_new (PLUMB_TYPE_CORRECTIONS_DIALOG, "transient-for",
                                               gtk_widget_get_root (parent), NULL);
  g_autoptr (PlumbPrepareOptions) options = NULL;

  self->project = g_object_ref (plumb_shell_get_project (parent));
  options = plumb_regroup_task_copy_options (self->project);
  for (guint i = 0; i < options->service_rules->len; i++)
    add_row (self, &g_array_index (options->service_rules, PlumbServiceRule, i));

  update_response (self);
  gtk_window_present (GTK_WINDOW (self));
}
