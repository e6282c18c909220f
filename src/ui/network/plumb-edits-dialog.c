/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/network/plumb-edits-dialog.h"

#include <glib/gi18n.h>

#include "project/plumb-metric-parts.h"
#include "ui/shell/plumb-shell.h"

typedef enum
{
  KIND_DISABLED,
  KIND_ADDED,
  KIND_REPRESENTATIVE,
  N_KINDS,
} Kind;

struct _PlumbEditsDialog
{
  AdwWindow parent_instance;

  GtkStack *pages;
  GtkListBox *lists[N_KINDS];

  PlumbProject *project;
};

G_DEFINE_FINAL_TYPE (PlumbEditsDialog, plumb_edits_dialog, ADW_TYPE_WINDOW)

static const struct
{
  const char *list_id;
  const char *button_label;
  const char *button_tooltip;
  const char *undo_label;
} kinds[N_KINDS] = {
  { "disabled_list", N_ ("Enable"), N_ ("Use This Invariant Again"), N_ ("Enable Invariant") },
  { "added_list", N_ ("Remove"), N_ ("Remove This Invariant"), N_ ("Remove Invariant") },
  { "representative_list", N_ ("Reset"), N_ ("Let Plumbline Choose the Representative"),
    N_ ("Reset Representative") },
};

static GPtrArray *
get_list (const PlumbNetworkEdits *edits, Kind kind)
{
  return kind == KIND_DISABLED ? edits->disabled
         : kind == KIND_ADDED  ? edits->added
                               : edits->representatives;
}

static gboolean
is_empty (const PlumbNetworkEdits *edits)
{
  return edits->disabled->len + edits->added->len + edits->representatives->len == 0;
}

static PlumbNetworkEdits *
copy_edits (PlumbEditsDialog *self)
{
  return plumb_network_edits_new (plumb_project_get (self->project, &plumb_part_network_edits));
}

static void
commit (PlumbEditsDialog *self, const char *label, PlumbNetworkEdits *edits)
{
  plumb_project_edit (self->project, label, &plumb_part_network_edits,
                      is_empty (edits) ? NULL : plumb_part_value_ref (edits));
}

static void
on_take_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (PlumbNetworkEdits) edits = copy_edits (PLUMB_EDITS_DIALOG (widget));
  guint kind, index;

  g_variant_get (parameter, "(uu)", &kind, &index);
  g_ptr_array_remove_index (get_list (edits, kind), index);
  commit (PLUMB_EDITS_DIALOG (widget), _ (kinds[kind].undo_label), edits);
}

static void
on_enable_all (PlumbEditsDialog *self)
{
  g_autoptr (PlumbNetworkEdits) edits = copy_edits (self);

  g_ptr_array_set_size (edits->disabled, 0);
  commit (self, _ ("Enable Invariants"), edits);
}

/* The first of @members heads the row, and the others are under it. */
static void
append_row (PlumbEditsDialog *self, Kind kind, guint index, const char *const *members)
{
  const PlumbNotes *notes = plumb_project_get (self->project, &plumb_part_notes);
  const char *first = members[0] != NULL ? plumb_notes_get_name (notes, members[0]) : "";
  g_autoptr (GString) others = g_string_new (NULL);
  g_autofree char *title = g_markup_escape_text (first, -1);
  g_autofree char *subtitle = NULL;
  GtkWidget *row, *button;

  for (guint i = 1; members[0] != NULL && members[i] != NULL; i++)
    g_string_append_printf (others, "%s%s", i > 1 ? "\n" : "",
                            plumb_notes_get_name (notes, members[i]));
  subtitle = g_markup_escape_text (others->str, -1);

  row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "focusable", FALSE,
                      NULL);
  button = g_object_new (GTK_TYPE_BUTTON, "label", _ (kinds[kind].button_label), "tooltip-text",
                         _ (kinds[kind].button_tooltip), "valign", GTK_ALIGN_CENTER, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  first, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(uu)", kind, index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "dialog.take-back");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  gtk_list_box_append (self->lists[kind], row);
}

static void
update (PlumbEditsDialog *self)
{
  g_autoptr (PlumbNetworkEdits) edits = copy_edits (self);

  for (Kind kind = 0; kind < N_KINDS; kind++)
    {
      const GPtrArray *list = get_list (edits, kind);
      GtkListBoxRow *row;

      while ((row = gtk_list_box_get_row_at_index (self->lists[kind], 0)) != NULL)
        gtk_list_box_remove (self->lists[kind], GTK_WIDGET (row));
      for (guint i = 0; i < list->len; i++)
        append_row (self, kind, i,
                    kind == KIND_REPRESENTATIVE ? (const char *[]){ list->pdata[i], NULL }
                                                : list->pdata[i]);
      gtk_widget_set_visible (
          gtk_widget_get_ancestor (GTK_WIDGET (self->lists[kind]), ADW_TYPE_PREFERENCES_GROUP),
          list->len > 0);
    }

  gtk_stack_set_visible_child_name (self->pages, is_empty (edits) ? "none" : "edits");
}

static void
plumb_edits_dialog_dispose (GObject *object)
{
  PlumbEditsDialog *self = PLUMB_EDITS_DIALOG (object);

  if (self->project != NULL)
    g_signal_handlers_disconnect_by_data (self->project, self);
  g_clear_object (&self->project);

  G_OBJECT_CLASS (plumb_edits_dialog_parent_class)->dispose (object);
}

static void
plumb_edits_dialog_class_init (PlumbEditsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_edits_dialog_dispose;

  gtk_widget_class_install_action (widget_class, "dialog.take-back", "(uu)", on_take_back);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/network/plumb-edits-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbEditsDialog, pages);
  for (Kind kind = 0; kind < N_KINDS; kind++)
    gtk_widget_class_bind_template_child_full (widget_class, kinds[kind].list_id, FALSE,
                                               G_STRUCT_OFFSET (PlumbEditsDialog, lists)
                                                   + kind * sizeof (GtkListBox *));
  gtk_widget_class_bind_template_callback (widget_class, on_enable_all);
}

static void
plumb_edits_dialog_init (PlumbEditsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_edits_dialog_present (PlumbView *view)
{
  PlumbEditsDialog *self = g_object_new (PLUMB_TYPE_EDITS_DIALOG, "transient-for",
                                         gtk_widget_get_root (GTK_WIDGET (view)), NULL);
  g_autofree char *signal = g_strconcat ("changed::", plumb_part_network_edits.name, NULL);

  self->project = g_object_ref (plumb_view_get_project (view));
  g_signal_connect_swapped (self->project, signal, G_CALLBACK (update), self);
  update (self);
  gtk_window_present (GTK_WINDOW (self));
}
