/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-workload-dialog.h"

#include <glib/gi18n.h>

#include "present/text/plumb-search-words.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-accessibility.h"
#include "ui/widgets/plumb-row-list.h"
#include "ui/widgets/plumb-tab-stop.h"

struct _PlumbWorkloadDialog
{
  AdwWindow parent_instance;

  PlumbPlanner *planner;
  PlumbTable *table; /* The one whose metrics are listed. The planner may have moved on. */

  GtkListItemFactory *factory;
  GtkWidget *list_view;
  PlumbRowList *list;
  GtkEditable *search_entry;
  GtkStack *stack;
};

G_DEFINE_FINAL_TYPE (PlumbWorkloadDialog, plumb_workload_dialog, ADW_TYPE_WINDOW)

static void
fill_list (PlumbWorkloadDialog *self)
{
  const PlumbTable *table = plumb_planner_get_table (self->planner);
  const PlumbSetup *suggestion =
      plumb_project_get (plumb_planner_get_project (self->planner), &plumb_part_suggestion);
  g_auto (GStrv) words = plumb_search_words_new (gtk_editable_get_text (self->search_entry));
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_suggested = 0;

  for (guint i = 0; table != NULL && i < table->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[i];

      if ((metric->status != PLUMB_METRIC_ACTIVE && metric->status != PLUMB_METRIC_DUPLICATE)
          || plumb_setup_has_workload (plumb_planner_get_setup (self->planner), metric->name)
          || !plumb_search_words_match (words, metric->name,
                                        plumb_planner_get_names (self->planner)[i]))
        continue;

      if (suggestion != NULL && plumb_setup_has_workload (suggestion, metric->name))
        g_array_insert_val (rows, n_suggested++, i);
      else
        g_array_append_val (rows, i);
    }

  g_clear_pointer (&self->table, plumb_table_unref);
  self->table = plumb_part_value_ref ((PlumbTable *) table);
  plumb_row_list_set_rows (self->list, rows);
  plumb_row_list_select (self->list, plumb_row_list_get_row (self->list, 0));
  plumb_row_list_scroll (self->list, self->list_view);
  gtk_stack_set_visible_child_name (self->stack, rows->len > 0 ? "list" : "none");
}

static void
on_setup_row (PlumbWorkloadDialog *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, NULL));
}

static void
fill_row (gpointer data, GtkWidget *label, guint metric)
{
  PlumbWorkloadDialog *self = data;
  const char *name = self->table->metrics[metric].name;

  g_object_set (label, "label", plumb_planner_shorten (self->planner, name), "tooltip-text", name,
                NULL);
  plumb_accessibility_name_row (label, gtk_label_get_label (GTK_LABEL (label)), NULL);
}

static void
on_row_activated (PlumbWorkloadDialog *self, guint position)
{
  guint metric = plumb_row_list_get_row (self->list, position);
  PlumbSetup *setup;

  if (metric == PLUMB_NO_ROW)
    return;

  setup = plumb_setup_new (plumb_planner_get_setup (self->planner));
  plumb_setup_add_workload (setup, self->table->metrics[metric].name);
  plumb_planner_edit_setup (self->planner, _ ("Add Workload"), setup);
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_search_activated (PlumbWorkloadDialog *self)
{
  fill_list (self);
  on_row_activated (self, 0);
}

static void
plumb_workload_dialog_finalize (GObject *object)
{
  PlumbWorkloadDialog *self = PLUMB_WORKLOAD_DIALOG (object);

  g_clear_object (&self->planner);
  g_clear_pointer (&self->table, plumb_table_unref);

  G_OBJECT_CLASS (plumb_workload_dialog_parent_class)->finalize (object);
}

static void
plumb_workload_dialog_class_init (PlumbWorkloadDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_workload_dialog_finalize;

  g_type_ensure (PLUMB_TYPE_ROW_LIST);
  g_type_ensure (PLUMB_TYPE_TAB_STOP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-workload-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadDialog, factory);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadDialog, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadDialog, list_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadDialog, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadDialog, stack);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_row);
}

static void
plumb_workload_dialog_init (PlumbWorkloadDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plumb_row_list_connect (self->list, self->factory, fill_row, self);
}

void
plumb_workload_dialog_present (GtkWidget *parent, PlumbPlanner *planner)
{
  PlumbWorkloadDialog *self = g_object_new (PLUMB_TYPE_WORKLOAD_DIALOG, "transient-for",
                                            gtk_widget_get_root (parent), NULL);

  self->planner = g_object_ref (planner);
  fill_list (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}
