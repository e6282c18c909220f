/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-mute-dialog.h"

#include <glib/gi18n.h>

#include "metrics/faults/scoring/plumb-mutes.h"
#include "project/faults/plumb-fault-parts.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbMuteDialog
{
  AdwMessageDialog parent_instance;

  GtkEditable *pattern_row;
  GtkLabel *count_label;

  PlumbTable *table;         /* NULL while the project has none. */
  PlumbDetection *detection; /* Its table may have pods that came later. May be NULL. */
};

G_DEFINE_FINAL_TYPE (PlumbMuteDialog, plumb_mute_dialog, ADW_TYPE_MESSAGE_DIALOG)

static guint
count_matches (PlumbMuteDialog *self)
{
  const char *pattern = gtk_editable_get_text (self->pattern_row);
  guint n_learnt = self->table != NULL ? plumb_mutes_count_matches (pattern, self->table) : 0;
  guint n_checked =
      self->detection != NULL ? plumb_mutes_count_matches (pattern, self->detection->table) : 0;

  return MAX (n_learnt, n_checked);
}

static void
on_pattern_changed (PlumbMuteDialog *self)
{
  guint count = count_matches (self);
  g_autofree char *text =
      g_strdup_printf (ngettext ("Matches %u metric", "Matches %u metrics", count), count);

  gtk_label_set_text (self->count_label, text);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "mute", count > 0);
}

static void
on_mute (PlumbMuteDialog *self, const char *response, PlumbProject *project)
{
  const char *names[] = { gtk_editable_get_text (self->pattern_row), NULL };

  plumb_project_edit (
      project, _ ("Mute Metrics"), &plumb_part_mutes,
      plumb_mutes_change (plumb_project_get (project, &plumb_part_mutes), names, TRUE));
}

static void
plumb_mute_dialog_finalize (GObject *object)
{
  g_clear_pointer (&PLUMB_MUTE_DIALOG (object)->table, plumb_table_unref);
  g_clear_pointer (&PLUMB_MUTE_DIALOG (object)->detection, plumb_detection_unref);

  G_OBJECT_CLASS (plumb_mute_dialog_parent_class)->finalize (object);
}

static void
plumb_mute_dialog_class_init (PlumbMuteDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_mute_dialog_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-mute-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbMuteDialog, count_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMuteDialog, pattern_row);
  gtk_widget_class_bind_template_callback (widget_class, on_pattern_changed);
}

static void
plumb_mute_dialog_init (PlumbMuteDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_mute_dialog_present (GtkWidget *parent, const char *pattern)
{
  PlumbProject *project = plumb_shell_get_project (parent);
  PlumbMuteDialog *self =
      g_object_new (PLUMB_TYPE_MUTE_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->table = plumb_part_value_ref (plumb_project_get (project, &plumb_part_table));
  self->detection = plumb_part_value_ref (plumb_project_get (project, &plumb_part_detection));
  gtk_editable_set_text (self->pattern_row, pattern);
  on_pattern_changed (self);
  g_signal_connect_object (self, "response::mute", G_CALLBACK (on_mute), project,
                           G_CONNECT_DEFAULT);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->pattern_row));
}
