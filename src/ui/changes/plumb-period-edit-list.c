/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/changes/plumb-period-edit-list.h"

#include <glib/gi18n.h>

#include "present/text/plumb-shift-words.h"
#include "project/metrics/plumb-period-edits-part.h"
#include "ui/shell/plumb-shell.h"
#include "ui/shell/plumb-view.h"

static void
on_take_back (GtkWidget *view, const char *action, GVariant *parameter)
{
  PlumbProject *project = plumb_view_get_project (PLUMB_VIEW (view));
  PlumbPeriodEdits *edits =
      plumb_period_edits_new (plumb_project_get (project, &plumb_part_period_edits));
  gboolean is_refit;
  guint index;

  g_variant_get (parameter, "(bu)", &is_refit, &index);
  g_array_remove_index (is_refit ? edits->refits : edits->shifts, index);
  plumb_project_edit (project, is_refit ? _ ("Fit to All Data") : _ ("Restore Change"),
                      &plumb_part_period_edits, edits);
}

static void
append_row (GtkListBox *list, const char *name, const char *detail, gboolean is_refit, guint index)
{
  g_autofree char *title = g_markup_escape_text (name, -1);
  g_autofree char *subtitle = g_markup_escape_text (detail, -1);
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1, "subtitle-lines", 1,
                    "subtitle", subtitle, "focusable", FALSE, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-undo-symbolic", "has-frame", FALSE,
                    "tooltip-text", _ ("Take Back"), "valign", GTK_ALIGN_CENTER, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Take Back"), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, name, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(bu)", is_refit, index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "changes.take-back");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  gtk_list_box_append (list, row);
}

static char *
describe_refit (const PlumbRefit *refit, const PlumbTable *table)
{
  g_autofree char *from =
      plumb_shift_format_time (table, fmax (refit->from_seconds, table->start_seconds));
  g_autofree char *to = plumb_shift_format_time (
      table, fmin (refit->to_seconds, plumb_table_get_time (table, table->n_rows - 1)));

  return g_strdup_printf (_ ("Fitted from %s to %s"), from, to);
}

guint
plumb_period_edit_list_fill (GtkListBox *list, PlumbProject *project, const PlumbTable *table)
{
  const PlumbPeriodEdits *edits = plumb_project_get (project, &plumb_part_period_edits);
  const PlumbNotes *notes = plumb_project_get (project, &plumb_part_notes);
  GtkListBoxRow *row;
  guint n_dismissed = 0;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
  if (edits == NULL || table == NULL)
    return 0;

  for (guint i = 0; i < edits->shifts->len; i++)
    {
      const PlumbShiftEdit *edit = &g_array_index (edits->shifts, PlumbShiftEdit, i);
      g_autofree char *time = plumb_shift_format_time (table, edit->seconds);
      g_autofree char *detail = g_strdup_printf (_ ("Change dismissed: %s"), time);

      if (edit->is_dismissed)
        append_row (list, plumb_notes_get_name (notes, edit->metric), detail, FALSE, i);
      n_dismissed += edit->is_dismissed;
    }

  for (guint i = 0; i < edits->refits->len; i++)
    {
      const PlumbRefit *refit = &g_array_index (edits->refits, PlumbRefit, i);
      g_autofree char *detail = describe_refit (refit, table);

      append_row (list, plumb_notes_get_name (notes, refit->members[0]), detail, TRUE, i);
    }

  return n_dismissed + edits->refits->len;
}

void
plumb_period_edit_list_install (GtkWidgetClass *view_class)
{
  gtk_widget_class_install_action (view_class, "changes.take-back", "(bu)", on_take_back);
}
