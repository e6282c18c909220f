/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-workload-dialog.h"

#include <glib/gi18n.h>

#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-accessibility.h"
#include "ui/widgets/plumb-search-words.h"
#include "ui/widgets/plumb-tab-stop.h"

struct _PlumbWorkloadDialog
{
  AdwWindow parent_instance;

  PlumbPlanner *planner;

  GtkStringList *names;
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
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  int n_suggested = 0;

  for (guint i = 0; table != NULL && i < table->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[i];

      if (metric->status == PLUMB_METRIC_CONSTANT || metric->status == PLUMB_METRIC_SPARSE
          || plumb_setup_has_workload (plumb_planner_get_setup (self->planner), metric->name)
          || !plumb_search_words_match (words, metric->name,
                                        plumb_planner_get_names (self->planner)[i]))
        continue;

      g_ptr_array_insert (names,
                          suggestion != NULL && plumb_setup_has_workload (suggestion, metric->name)
                              ? n_suggested++
                              : -1,
                          metric->name);
    }

  gtk_stack_set_visible_child_name (self->stack, names->len > 0 ? "list" : "none");
  g_ptr_array_add (names, NULL);
  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          (const char *const *) names->pdata);
}

static void
on_setup_row (PlumbWorkloadDialog *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, NULL));
}

static void
on_bind_row (PlumbWorkloadDialog *self, GtkListItem *item)
{
  const char *name = gtk_string_object_get_string (gtk_list_item_get_item (item));
  GtkWidget *label = gtk_list_item_get_child (item);

  g_object_set (label, "label", plumb_planner_shorten (self->planner, name), "tooltip-text", name,
                NULL);
  plumb_accessibility_name_row (label, gtk_label_get_label (GTK_LABEL (label)), NULL);
}

static void
on_row_activated (PlumbWorkloadDialog *self, guint position)
{
  const char *name = gtk_string_list_get_string (self->names, position);
  PlumbSetup *setup;

  if (name == NULL)
    return;

  setup = plumb_setup_new (plumb_planner_get_setup (self->planner));
  plumb_setup_add_workload (setup, name);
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

  G_OBJECT_CLASS (plumb_workload_dialog_parent_class)->finalize (object);
}

static void
plumb_workload_dialog_class_init (PlumbWorkloadDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_workload_dialog_finalize;

  g_type_ensure (PLUMB_TYPE_TAB_STOP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-workload-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadDialog, names);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadDialog, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbWorkloadDialog, stack);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
  gtk_widget_class_bind_template_callback (widget_class, on_bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_row);
}

static void
plumb_workload_dialog_init (PlumbWorkloadDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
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
