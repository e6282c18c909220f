/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-suspect-list.h"

#include <glib/gi18n.h>

#include "metrics/faults/incidents/plumb-suspect-groups.h"
#include "present/text/plumb-incident-words.h"
#include "ui/faults/plumb-finding-row.h"
#include "ui/shell/plumb-shell.h"

/* The choices of grouping, after which comes one for each label. */
enum
{
  GROUPING_SERVICE,
  GROUPING_NONE,
  N_FIXED_GROUPINGS,
};

struct _PlumbSuspectList
{
  AdwBin parent_instance;

  GtkDropDown *grouping;
  GtkStringList *groupings;
  GtkListBox *list;

  PlumbIncidentDetails *details;
  GStrv labels;
  guint ranks[PLUMB_MAX_SUSPECTS];    /* Of each row. */
  char *headings[PLUMB_MAX_SUSPECTS]; /* NULL for a row that starts no group. */
  char *selected_name;
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (PlumbSuspectList, plumb_suspect_list, ADW_TYPE_BIN)

static guint suspect_selected_signal;

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer user_data)
{
  const char *heading = PLUMB_SUSPECT_LIST (user_data)->headings[gtk_list_box_row_get_index (row)];
  GtkWidget *header = NULL;

  if (heading != NULL)
    header = g_object_new (GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "ellipsize",
                           PANGO_ELLIPSIZE_MIDDLE, "css-classes",
                           (const char *[]){ "caption-heading", "suspect-group", NULL }, NULL);

  gtk_list_box_row_set_header (row, header);
}

static void
fill_row (PlumbSuspectList *self, guint index, guint rank, const char *heading)
{
  const PlumbIncident *incident = self->details->incident;
  const PlumbSuspect *suspect = plumb_incident_get_suspect (incident, rank);
  PlumbFindingRow *row = plumb_finding_row_obtain (self->list, index);
  g_autofree char *finding = plumb_suspect_describe (suspect);

  self->ranks[index] = rank;
  g_free (self->headings[index]);
  self->headings[index] = g_strdup (heading);
  plumb_finding_row_set_finding (
      row, 0, self->details->names, suspect,
      plumb_incident_get_suspect_name (incident, self->details->watch, rank), finding);
  plumb_finding_row_set_level (row,
                               suspect->score / plumb_incident_get_suspect (incident, 0)->score);

  if (g_strcmp0 (plumb_incident_get_suspect_name (incident, self->details->watch, rank),
                 self->selected_name)
      == 0)
    gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (row));
}

static void
fill_groups (PlumbSuspectList *self, const char *label)
{
  g_autoptr (GArray) groups =
      plumb_group_suspects (self->details->watch, self->details->incident, label);
  guint index = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const PlumbSuspectGroup *group = &g_array_index (groups, PlumbSuspectGroup, i);
      const char *name = group->name != NULL || groups->len == 1 ? group->name : _ ("Others");

      for (guint j = 0; j < group->ranks->len; j++)
        fill_row (self, index++, g_array_index (group->ranks, guint, j), j == 0 ? name : NULL);
    }
}

static void
fill (PlumbSuspectList *self)
{
  guint grouping = gtk_drop_down_get_selected (self->grouping);
  guint n_rows = MIN (self->details->incident->suspects->len, PLUMB_MAX_SUSPECTS);

  self->is_filling = TRUE;
  gtk_list_box_unselect_all (self->list);
  plumb_finding_row_remove_from (self->list, n_rows);

  if (grouping == GROUPING_NONE)
    for (guint rank = 0; rank < n_rows; rank++)
      fill_row (self, rank, rank, NULL);
  else
    fill_groups (self,
                 grouping == GROUPING_SERVICE ? NULL : self->labels[grouping - N_FIXED_GROUPINGS]);

  gtk_list_box_invalidate_headers (self->list);
  self->is_filling = FALSE;

  if (gtk_list_box_get_selected_row (self->list) == NULL)
    plumb_finding_row_select (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
offer_labels (PlumbSuspectList *self)
{
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (self->groupings)) - N_FIXED_GROUPINGS;

  self->is_filling = TRUE;
  if (gtk_drop_down_get_selected (self->grouping) >= N_FIXED_GROUPINGS)
    gtk_drop_down_set_selected (self->grouping, GROUPING_SERVICE);

  g_strfreev (self->labels);
  self->labels = plumb_list_suspect_labels (self->details->watch, self->details->incident);
  gtk_string_list_splice (self->groupings, N_FIXED_GROUPINGS, n_old, NULL);

  for (guint i = 0; self->labels[i] != NULL; i++)
    gtk_string_list_take (self->groupings, g_strdup_printf (_ ("By “%s”"), self->labels[i]));
}

static void
on_grouping_changed (PlumbSuspectList *self)
{
  if (self->details != NULL && !self->is_filling)
    fill (self);
}

static void
on_row_selected (PlumbSuspectList *self, GtkListBoxRow *row)
{
  guint rank;

  if (row == NULL || self->is_filling)
    return;

  rank = self->ranks[gtk_list_box_row_get_index (row)];
  g_free (self->selected_name);
  self->selected_name = g_strdup (
      plumb_incident_get_suspect_name (self->details->incident, self->details->watch, rank));
  g_signal_emit (self, suspect_selected_signal, 0, rank);
}

static void
plumb_suspect_list_finalize (GObject *object)
{
  PlumbSuspectList *self = PLUMB_SUSPECT_LIST (object);

  g_clear_pointer (&self->details, plumb_incident_details_unref);
  g_strfreev (self->labels);
  g_free (self->selected_name);
  for (guint i = 0; i < PLUMB_MAX_SUSPECTS; i++)
    g_free (self->headings[i]);

  G_OBJECT_CLASS (plumb_suspect_list_parent_class)->finalize (object);
}

static void
plumb_suspect_list_class_init (PlumbSuspectListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_suspect_list_finalize;
  suspect_selected_signal =
      g_signal_new ("suspect-selected", PLUMB_TYPE_SUSPECT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-suspect-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbSuspectList, grouping);
  gtk_widget_class_bind_template_child (widget_class, PlumbSuspectList, groupings);
  gtk_widget_class_bind_template_child (widget_class, PlumbSuspectList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_grouping_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
plumb_suspect_list_init (PlumbSuspectList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_header_func (self->list, update_header, self, NULL);
  gtk_string_list_append (self->groupings, _ ("By Service"));
  gtk_string_list_append (self->groupings, _ ("By Rank"));
}

void
plumb_suspect_list_set_details (PlumbSuspectList *self, PlumbIncidentDetails *details)
{
  if (!plumb_incident_details_replace (&self->details, details))
    {
      g_clear_pointer (&self->selected_name, g_free);
      offer_labels (self);
    }

  fill (self);
}

void
plumb_suspect_list_select (PlumbSuspectList *self, const char *name)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (g_strcmp0 (name, plumb_incident_get_suspect_name (self->details->incident,
                                                          self->details->watch, self->ranks[i]))
        == 0)
      plumb_finding_row_select (self->list, row);
}
