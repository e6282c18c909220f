/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-incident-pane.h"

#include <glib/gi18n.h>

#include "present/text/plumb-incident-story.h"
#include "present/text/plumb-incident-words.h"
#include "project/faults/plumb-baseline-edits.h"
#include "ui/faults/plumb-broken-map.h"
#include "ui/faults/plumb-evidence-view.h"
#include "ui/faults/plumb-incident-export.h"
#include "ui/faults/plumb-remedy-dialog.h"
#include "ui/faults/plumb-suspect-list.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbIncidentPane
{
  AdwBin parent_instance;

  GtkLabel *title_label;
  GtkLabel *time_label;
  GtkLabel *note_label;
  GtkStack *stack;
  PlumbSuspectList *suspect_list;
  PlumbEvidenceView *evidence_view;
  PlumbBrokenMap *broken_map;

  PlumbSelection *selection;
  PlumbIncidentDetails *details;
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (PlumbIncidentPane, plumb_incident_pane, ADW_TYPE_BIN)

static guint scrubbed_signal;

static void
on_suspect_selected (PlumbIncidentPane *self, guint rank)
{
  plumb_evidence_view_show_suspect (self->evidence_view, rank);
  if (self->is_filling)
    return;

  gtk_stack_set_visible_child_name (self->stack, "evidence");
  plumb_selection_set_metric (
      self->selection,
      plumb_incident_get_suspect_name (self->details->incident, self->details->watch, rank));
}

static void
on_metric_changed (PlumbIncidentPane *self)
{
  self->is_filling = TRUE;
  plumb_suspect_list_select (self->suspect_list, plumb_selection_get_metric (self->selection));
  self->is_filling = FALSE;
}

static void
on_check_selected (PlumbIncidentPane *self, guint check)
{
  plumb_evidence_view_show_check (self->evidence_view, check);
  gtk_stack_set_visible_child_name (self->stack, "evidence");
}

static void
on_scrubbed (PlumbIncidentPane *self, double seconds)
{
  g_signal_emit (self, scrubbed_signal, 0, seconds);
}

static void
on_note (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_remedy_dialog_present (widget, PLUMB_INCIDENT_PANE (widget)->details);
}

static void
on_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_incident_export (widget, PLUMB_INCIDENT_PANE (widget)->details,
                         g_variant_get_string (parameter, NULL));
}

static void
on_copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_incident_copy (widget, PLUMB_INCIDENT_PANE (widget)->details);
}

static void
on_accept (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const PlumbIncidentDetails *details = PLUMB_INCIDENT_PANE (widget)->details;
  PlumbProject *project = plumb_shell_get_project (widget);
  const PlumbSamples *samples = plumb_project_get (project, &plumb_part_checked_samples);
  PlumbPeriod period = { details->incident->start_seconds, details->incident->end_seconds };
  g_autoptr (GError) error = NULL;
  PlumbAccepted *accepted;

  if (!plumb_baseline_covers (samples, period))
    samples = plumb_project_get (project, &plumb_part_samples);

  accepted =
      plumb_baseline_accept (plumb_project_get (project, &plumb_part_accepted), samples,
                             plumb_project_get (project, &plumb_part_recipe), period, &error);
  if (accepted == NULL)
    {
      plumb_shell_show_error (widget, _ ("Cannot Accept the Period"), error);
      return;
    }

  plumb_project_edit (project, _ ("Accept as Normal"), &plumb_part_accepted, accepted);
  plumb_shell_toast_edit (widget, _ ("Period accepted as normal"));
}

static void
show_note (PlumbIncidentPane *self, const PlumbIncidentNote *note)
{
  g_auto (GStrv) lines = NULL;
  g_autofree char *text = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->note_label), note != NULL);
  if (note == NULL)
    return;

  lines = plumb_incident_note_tell (note, self->details->incident, self->details->table->has_clock);
  text = g_strjoinv (" — ", lines);
  gtk_label_set_text (self->note_label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->note_label), text);
}

static void
plumb_incident_pane_finalize (GObject *object)
{
  g_clear_object (&PLUMB_INCIDENT_PANE (object)->selection);
  g_clear_pointer (&PLUMB_INCIDENT_PANE (object)->details, plumb_incident_details_unref);

  G_OBJECT_CLASS (plumb_incident_pane_parent_class)->finalize (object);
}

static void
plumb_incident_pane_class_init (PlumbIncidentPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_incident_pane_finalize;
  scrubbed_signal = g_signal_new ("scrubbed", PLUMB_TYPE_INCIDENT_PANE, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  gtk_widget_class_install_action (widget_class, "incident.note", NULL, on_note);
  gtk_widget_class_install_action (widget_class, "incident.accept", NULL, on_accept);
  gtk_widget_class_install_action (widget_class, "incident.export", "s", on_export);
  gtk_widget_class_install_action (widget_class, "incident.copy", NULL, on_copy);

  g_type_ensure (PLUMB_TYPE_BROKEN_MAP);
  g_type_ensure (PLUMB_TYPE_EVIDENCE_VIEW);
  g_type_ensure (PLUMB_TYPE_SUSPECT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-incident-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentPane, broken_map);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentPane, evidence_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentPane, note_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentPane, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentPane, suspect_list);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentPane, time_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentPane, title_label);
  gtk_widget_class_bind_template_callback (widget_class, on_check_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_scrubbed);
  gtk_widget_class_bind_template_callback (widget_class, on_suspect_selected);
}

static void
plumb_incident_pane_init (PlumbIncidentPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_incident_pane_set_selection (PlumbIncidentPane *self, PlumbSelection *selection)
{
  g_set_object (&self->selection, selection);
  g_signal_connect_object (selection, "changed::metric", G_CALLBACK (on_metric_changed), self,
                           G_CONNECT_SWAPPED);
}

void
plumb_incident_pane_show (PlumbIncidentPane *self,
                          PlumbIncidentDetails *details,
                          const PlumbIncidentNotes *notes)
{
  g_autofree char *title = plumb_incident_dup_title (details->incident);
  g_autofree char *time = plumb_incident_summarise (details->incident, details->table);

  plumb_incident_details_replace (&self->details, details);
  gtk_label_set_text (self->title_label, title);
  gtk_label_set_text (self->time_label, time);
  show_note (self, plumb_incident_notes_find (notes, details->watch, details->incident));

  self->is_filling = TRUE;
  plumb_broken_map_set_details (self->broken_map, details);
  plumb_evidence_view_set_details (self->evidence_view, details);
  plumb_suspect_list_set_details (self->suspect_list, details);
  self->is_filling = FALSE;
}
