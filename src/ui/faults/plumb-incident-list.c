/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-incident-list.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/faults/incidents/plumb-incident-order.h"
#include "present/text/plumb-incident-words.h"
#include "present/text/plumb-shift-words.h"
#include "ui/faults/plumb-finding-row.h"
#include "ui/shell/plumb-shell.h"

/* Only the first incidents are listed. The timeline still shows them all. */
#define MAX_LISTED_INCIDENTS 300
#define MAX_LISTED_MISSING 200

struct _PlumbIncidentList
{
  AdwBin parent_instance;

  GtkLabel *heading_label;
  GtkToggleButton *latest_button;
  GtkListBox *list;
  GtkWidget *shift_box;
  GtkListBox *shift_list;
  GtkLabel *coverage_label;
  GtkWidget *missing_button;
  GtkLabel *missing_label;

  PlumbDetection *detection;
  PlumbIncidentNotes *notes;
  PlumbRowNames *names;
  guint selected_number;

  guint numbers[MAX_LISTED_INCIDENTS]; /* Of each row's incident. */
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (PlumbIncidentList, plumb_incident_list, ADW_TYPE_BIN)

static guint incident_selected_signal;

static void
on_row_selected (PlumbIncidentList *self, GtkListBoxRow *row)
{
  if (row != NULL && !self->is_filling)
    g_signal_emit (self, incident_selected_signal, 0,
                   self->numbers[gtk_list_box_row_get_index (row)] - 1);
}

static void
show_coverage (PlumbIncidentList *self)
{
  const PlumbCoverage *coverage = self->detection->coverage;
  g_autofree char *checked = plumb_coverage_describe (coverage);
  g_autofree char *strays = plumb_strays_describe (&self->detection->strays);
  g_autofree char *summary = g_strjoin (" ", checked, strays, NULL);
  g_autoptr (GString) missing = g_string_new (_ ("These metrics have no values in the new data:"));

  for (guint i = 0; i < MIN (coverage->missing->len, MAX_LISTED_MISSING); i++)
    g_string_append_printf (missing, "\n%s", (const char *) coverage->missing->pdata[i]);

  gtk_label_set_text (self->coverage_label, summary);
  gtk_label_set_text (self->missing_label, missing->str);
  gtk_widget_set_visible (self->missing_button, coverage->missing->len > 0);
}

static void
fill_row (PlumbFindingRow *row,
          const PlumbDetection *detection,
          const PlumbIncidentNotes *notes,
          PlumbRowNames *names,
          const PlumbIncident *incident)
{
  g_autofree char *time = plumb_incident_describe_time (incident, detection->table);

  plumb_finding_row_set_finding (
      row, incident->number, names, plumb_incident_get_suspect (incident, 0),
      plumb_incident_get_suspect_name (incident, detection->watch, 0), time);
  plumb_finding_row_set_severity (row, incident->severity);
  plumb_finding_row_set_has_note (row, plumb_incident_notes_find (notes, detection->watch, incident)
                                           != NULL);
}

static void
fill (PlumbIncidentList *self)
{
  const GPtrArray *by_time = self->detection->incidents;
  g_autoptr (GPtrArray) by_peak = plumb_incidents_sort_worst_first (by_time);
  gboolean is_latest_first = gtk_toggle_button_get_active (self->latest_button);
  guint n_incidents = by_time->len, n_listed = MIN (n_incidents, MAX_LISTED_INCIDENTS);
  g_autofree char *heading =
      n_listed < n_incidents
          ? g_strdup_printf (_ ("%u of %u Incidents"), n_listed, n_incidents)
          : g_strdup_printf (ngettext ("%u Incident", "%u Incidents", n_incidents), n_incidents);
  GtkListBoxRow *selected_row = NULL;

  self->is_filling = TRUE;
  plumb_finding_row_remove_from (self->list, n_listed);

  for (guint i = 0; i < n_listed; i++)
    {
      const PlumbIncident *incident =
          is_latest_first ? by_time->pdata[n_incidents - 1 - i] : by_peak->pdata[i];
      PlumbFindingRow *row = plumb_finding_row_obtain (self->list, i);

      self->numbers[i] = incident->number;
      fill_row (row, self->detection, self->notes, self->names, incident);
      if (incident->number == self->selected_number)
        selected_row = GTK_LIST_BOX_ROW (row);
    }

  plumb_finding_row_select (self->list, selected_row);
  self->is_filling = FALSE;

  gtk_label_set_text (self->heading_label, n_incidents > 0 ? heading : _ ("Incidents"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->latest_button), n_incidents > 1);
}

static const PlumbShift *
get_listed_shift (PlumbIncidentList *self, guint index)
{
  const GArray *shifts = self->detection->shifts;

  return &g_array_index (shifts, PlumbShift, shifts->len - 1 - index);
}

/* The latest come first. */
static void
fill_shifts (PlumbIncidentList *self)
{
  const PlumbTable *baseline = self->detection->watch->network->table;
  guint n_listed = MIN (self->detection->shifts->len, MAX_LISTED_INCIDENTS);

  plumb_finding_row_remove_from (self->shift_list, n_listed);
  gtk_widget_set_visible (self->shift_box, n_listed > 0);

  for (guint i = 0; i < n_listed; i++)
    {
      const PlumbShift *shift = get_listed_shift (self, i);
      g_autofree char *size = plumb_shift_format_size (shift, baseline);
      g_autofree char *time = plumb_shift_format_time (self->detection->table, shift->seconds);
      /* Translators: a change and a time, as in “+60% since 7 Sep” */
      g_autofree char *subtitle = g_strdup_printf (_ ("%s since %s"), size, time);

      plumb_finding_row_set_finding (plumb_finding_row_obtain (self->shift_list, i), 0, self->names,
                                     &(PlumbSuspect){ .metric = shift->metric },
                                     baseline->metrics[shift->metric].name, subtitle);
    }
}

/* Shows the incident that left the shift behind, where it can be accepted. */
static void
on_shift_activated (PlumbIncidentList *self, GtkListBoxRow *row)
{
  const PlumbShift *shift = get_listed_shift (self, gtk_list_box_row_get_index (row));
  const PlumbIncident *best = NULL;

  for (guint i = 0; i < self->detection->incidents->len; i++)
    {
      const PlumbIncident *incident = self->detection->incidents->pdata[i];

      if (best == NULL
          || fabs (incident->start_seconds - shift->seconds)
                 < fabs (best->start_seconds - shift->seconds))
        best = incident;
    }

  if (best != NULL)
    g_signal_emit (self, incident_selected_signal, 0, best->number - 1);
}

static void
release (PlumbIncidentList *self)
{
  g_clear_pointer (&self->detection, plumb_detection_unref);
  g_clear_pointer (&self->notes, plumb_incident_notes_unref);
  g_clear_pointer (&self->names, plumb_row_names_unref);
}

static void
plumb_incident_list_finalize (GObject *object)
{
  release (PLUMB_INCIDENT_LIST (object));

  G_OBJECT_CLASS (plumb_incident_list_parent_class)->finalize (object);
}

static void
plumb_incident_list_class_init (PlumbIncidentListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_incident_list_finalize;
  incident_selected_signal =
      g_signal_new ("incident-selected", PLUMB_TYPE_INCIDENT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-incident-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentList, coverage_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentList, heading_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentList, latest_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentList, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentList, missing_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentList, missing_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentList, shift_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbIncidentList, shift_list);
  gtk_widget_class_bind_template_callback (widget_class, on_shift_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback_full (widget_class, "on_order_changed",
                                                G_CALLBACK (fill));
}

static void
plumb_incident_list_init (PlumbIncidentList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_incident_list_show (PlumbIncidentList *self,
                          PlumbDetection *detection,
                          PlumbIncidentNotes *notes,
                          PlumbRowNames *names,
                          const PlumbIncident *selected)
{
  release (self);
  self->detection = plumb_detection_ref (detection);
  self->notes = plumb_part_value_ref (notes);
  self->names = plumb_row_names_ref (names);
  self->selected_number = selected != NULL ? selected->number : 0;

  fill (self);
  fill_shifts (self);
  show_coverage (self);
}
