/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/network/plumb-add-invariant-dialog.h"

#include <glib/gi18n.h>

#include "present/tables/plumb-metric-listings.h"
#include "present/text/plumb-search-words.h"
#include "project/plumb-metric-parts.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-invariant-view.h"
#include "ui/widgets/plumb-fold-box.h"
#include "ui/widgets/plumb-listing-view.h"
#include "ui/widgets/plumb-naming.h"

struct _PlumbAddInvariantDialog
{
  AdwWindow parent_instance;

  GtkEditable *search;
  PlumbListingView *metrics;
  GtkListBox *member_list;
  GtkStack *preview;
  GtkLabel *hint;
  PlumbInvariantView *chart;

  PlumbView *view;
  PlumbTable *table;
  PlumbNotes *notes;
  PlumbListing *choices;
  PlumbNaming naming;
  GPtrArray *members; /* Names from the table, the response first. NULL-terminated. */
  PlumbRelation *fit; /* Of the members, or NULL. */
};

G_DEFINE_FINAL_TYPE (PlumbAddInvariantDialog, plumb_add_invariant_dialog, ADW_TYPE_WINDOW)

static void
update_metrics (PlumbAddInvariantDialog *self)
{
  g_auto (GStrv) words = plumb_search_words_new (gtk_editable_get_text (self->search));
  GArray *rows = plumb_rows_new (0);
  g_autoptr (PlumbListing) listed = NULL;

  for (guint m = 0; m < self->table->n_metrics; m++)
    if (self->table->metrics[m].status == PLUMB_METRIC_ACTIVE
        && plumb_search_words_match (
            words, self->table->metrics[m].name,
            plumb_notes_get_title (self->notes, self->table->metrics[m].name)))
      g_array_append_val (rows, m);

  listed = plumb_listing_select (self->choices, rows);
  plumb_listing_view_set_listing (self->metrics, listed);
}

static void
append_member_row (PlumbAddInvariantDialog *self, guint index)
{
  g_autofree char *title =
      g_markup_escape_text (plumb_notes_get_name (self->notes, self->members->pdata[index]), -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1, "subtitle",
                                 index == 0 ? _ ("The metric to explain") : "", NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "valign",
                    GTK_ALIGN_CENTER, "has-frame", FALSE, "tooltip-text", _ ("Remove"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove"), -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "dialog.remove");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  gtk_list_box_append (self->member_list, row);
}

static void
update_members (PlumbAddInvariantDialog *self)
{
  g_autoptr (GError) error = NULL;
  GtkListBoxRow *row;
  gboolean has_fit;

  g_clear_pointer (&self->fit, plumb_relation_unref);
  if (self->members->len > 1)
    self->fit =
        plumb_relation_fit_names (self->table, (const char *const *) self->members->pdata, &error);
  has_fit = self->fit != NULL;

  while ((row = gtk_list_box_get_row_at_index (self->member_list, 0)) != NULL)
    gtk_list_box_remove (self->member_list, GTK_WIDGET (row));
  for (guint i = 0; i < self->members->len; i++)
    append_member_row (self, i);
  gtk_widget_set_visible (GTK_WIDGET (self->member_list), self->members->len > 0);

  if (error != NULL)
    gtk_label_set_text (self->hint, error->message);
  else
    gtk_label_set_text (self->hint, self->members->len == 0
                                        ? _ ("Choose the metric to explain")
                                        : _ ("Now choose the metrics to predict it from"));

  plumb_invariant_view_set_invariant (self->chart, has_fit ? self->table : NULL, self->fit);
  gtk_stack_set_visible_child_name (self->preview, has_fit ? "chart" : "hint");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.add", has_fit);
}

static void
on_metric_activated (PlumbAddInvariantDialog *self, guint metric)
{
  if (!g_ptr_array_remove (self->members, self->table->metrics[metric].name)
      && self->members->len <= PLUMB_MAX_INPUTS)
    g_ptr_array_add (self->members, self->table->metrics[metric].name);

  update_members (self);
}

static void
on_remove (GtkWidget *widget, const char *action, GVariant *index)
{
  g_ptr_array_remove_index (PLUMB_ADD_INVARIANT_DIALOG (widget)->members,
                            g_variant_get_uint32 (index));
  update_members (PLUMB_ADD_INVARIANT_DIALOG (widget));
}

static void
on_add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbAddInvariantDialog *self = PLUMB_ADD_INVARIANT_DIALOG (widget);
  PlumbProject *project = plumb_view_get_project (self->view);
  PlumbNetworkEdits *edits =
      plumb_network_edits_new (plumb_project_get (project, &plumb_part_network_edits));

  plumb_network_edits_add (edits, self->table, self->fit);
  plumb_project_edit (project, _ ("Add Invariant"), &plumb_part_network_edits, edits);
  plumb_selection_set_invariant (plumb_view_get_selection (self->view),
                                 (const char *const *) self->members->pdata);
  plumb_shell_toast_edit (widget, _ ("Invariant added"));
  gtk_window_close (GTK_WINDOW (self));
}

static void
plumb_add_invariant_dialog_dispose (GObject *object)
{
  plumb_naming_clear (&PLUMB_ADD_INVARIANT_DIALOG (object)->naming);

  G_OBJECT_CLASS (plumb_add_invariant_dialog_parent_class)->dispose (object);
}

static void
plumb_add_invariant_dialog_finalize (GObject *object)
{
  PlumbAddInvariantDialog *self = PLUMB_ADD_INVARIANT_DIALOG (object);

  g_clear_pointer (&self->table, plumb_table_unref);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_clear_pointer (&self->choices, plumb_listing_unref);
  g_clear_pointer (&self->fit, plumb_relation_unref);
  g_ptr_array_unref (self->members);

  G_OBJECT_CLASS (plumb_add_invariant_dialog_parent_class)->finalize (object);
}

static void
plumb_add_invariant_dialog_class_init (PlumbAddInvariantDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_add_invariant_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_add_invariant_dialog_finalize;

  gtk_widget_class_install_action (widget_class, "dialog.add", NULL, on_add);
  gtk_widget_class_install_action (widget_class, "dialog.remove", "u", on_remove);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (PLUMB_TYPE_FOLD_BOX);
  g_type_ensure (PLUMB_TYPE_INVARIANT_VIEW);
  g_type_ensure (PLUMB_TYPE_LISTING_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/network/plumb-add-invariant-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbAddInvariantDialog, search);
  gtk_widget_class_bind_template_child (widget_class, PlumbAddInvariantDialog, metrics);
  gtk_widget_class_bind_template_child (widget_class, PlumbAddInvariantDialog, member_list);
  gtk_widget_class_bind_template_child (widget_class, PlumbAddInvariantDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, PlumbAddInvariantDialog, hint);
  gtk_widget_class_bind_template_child (widget_class, PlumbAddInvariantDialog, chart);
  gtk_widget_class_bind_template_callback (widget_class, update_metrics);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
plumb_add_invariant_dialog_init (PlumbAddInvariantDialog *self)
{
  self->members = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
on_names_ready (gpointer owner)
{
  PlumbAddInvariantDialog *self = owner;

  plumb_listing_unref (self->choices);
  self->choices = plumb_listing_of_metrics (self->table, self->notes, self->naming.names);
  update_metrics (self);
}

void
plumb_add_invariant_dialog_present (PlumbView *view, PlumbTable *table, const char *response)
{
  PlumbAddInvariantDialog *self = g_object_new (PLUMB_TYPE_ADD_INVARIANT_DIALOG, "transient-for",
                                                gtk_widget_get_root (GTK_WIDGET (view)), NULL);
  guint metric = response != NULL ? plumb_table_find (table, response) : PLUMB_NO_METRIC;

  self->view = view;
  self->table = plumb_table_ref (table);
  self->notes = plumb_part_value_ref (plumb_shell_get_notes (GTK_WIDGET (view)));
  self->choices = plumb_listing_of_metrics (table, self->notes, NULL);
  plumb_naming_start (&self->naming, table, on_names_ready, self);
  if (metric != PLUMB_NO_METRIC && table->metrics[metric].status == PLUMB_METRIC_ACTIVE)
    g_ptr_array_add (self->members, table->metrics[metric].name);

  update_metrics (self);
  update_members (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
