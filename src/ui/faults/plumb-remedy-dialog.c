/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-remedy-dialog.h"

#include <glib/gi18n.h>

#include "project/faults/plumb-fault-parts.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbRemedyDialog
{
  AdwMessageDialog parent_instance;

  GtkEditable *cause_row;
  GtkEditable *remedy_row;

  PlumbIncidentDetails *details;
};

G_DEFINE_FINAL_TYPE (PlumbRemedyDialog, plumb_remedy_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void
on_save (PlumbRemedyDialog *self, const char *response, PlumbProject *project)
{
  plumb_project_edit (
      project, _ ("Edit Note"), &plumb_part_incident_notes,
      plumb_incident_notes_write (plumb_project_get (project, &plumb_part_incident_notes),
                                  self->details->watch, self->details->incident,
                                  gtk_editable_get_text (self->cause_row),
                                  gtk_editable_get_text (self->remedy_row)));
}

static void
plumb_remedy_dialog_finalize (GObject *object)
{
  plumb_incident_details_unref (PLUMB_REMEDY_DIALOG (object)->details);

  G_OBJECT_CLASS (plumb_remedy_dialog_parent_class)->finalize (object);
}

static void
plumb_remedy_dialog_class_init (PlumbRemedyDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_remedy_dialog_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-remedy-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbRemedyDialog, cause_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbRemedyDialog, remedy_row);
}

static void
plumb_remedy_dialog_init (PlumbRemedyDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_remedy_dialog_present (GtkWidget *parent, PlumbIncidentDetails *details)
{
  PlumbProject *project = plumb_shell_get_project (parent);
  const PlumbIncidentNote *note = plumb_incident_notes_find (
      plumb_project_get (project, &plumb_part_incident_notes), details->watch, details->incident);
  PlumbRemedyDialog *self =
      g_object_new (PLUMB_TYPE_REMEDY_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->details = plumb_incident_details_ref (details);
  gtk_editable_set_text (self->cause_row, note != NULL ? note->cause : "");
  gtk_editable_set_text (self->remedy_row, note != NULL ? note->remedy : "");
  g_signal_connect_object (self, "response::save", G_CALLBACK (on_save), project,
                           G_CONNECT_DEFAULT);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->cause_row));
}
