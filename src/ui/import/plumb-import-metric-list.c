/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/import/plumb-import-metric-list.h"

#include "present/text/plumb-short-names.h"
#include "ui/import/plumb-import-metric-row.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbImportMetricList
{
  GtkBox parent_instance;

  GtkStack *stack;
  GtkGridView *list;
  GtkListItemFactory *factory;
  GtkFilterListModel *matches;

  PlumbImportDraft *draft;
  const PlumbImportPreview *preview;
  GStrv titles; /* By metric. */
};

G_DEFINE_FINAL_TYPE (PlumbImportMetricList, plumb_import_metric_list, GTK_TYPE_BOX)

static guint changed_signal;

static void
emit_changed (PlumbImportMetricList *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_setup (PlumbImportMetricList *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (PLUMB_TYPE_IMPORT_METRIC_ROW, NULL);

  g_signal_connect_object (row, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, row);
}

static void
on_bind (PlumbImportMetricList *self, GtkListItem *item)
{
  guint index = plumb_table_find (self->preview->table,
                                  gtk_string_object_get_string (gtk_list_item_get_item (item)));

  plumb_import_metric_row_bind (PLUMB_IMPORT_METRIC_ROW (gtk_list_item_get_child (item)),
                                self->draft, self->preview, index, self->titles[index]);
}

static void
on_unbind (PlumbImportMetricList *self, GtkListItem *item)
{
  plumb_import_metric_row_bind (PLUMB_IMPORT_METRIC_ROW (gtk_list_item_get_child (item)), NULL,
                                NULL, 0, NULL);
}

static void
on_matches_changed (PlumbImportMetricList *self)
{
  gboolean is_empty = g_list_model_get_n_items (G_LIST_MODEL (self->matches)) == 0;

  gtk_stack_set_visible_child_name (self->stack,
                                    is_empty && self->preview != NULL ? "empty" : "list");
}

static void
set_matches_taken (PlumbImportMetricList *self, gboolean is_taken)
{
  g_autoptr (GtkListItemFactory) factory = g_object_ref (self->factory);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->matches)); i++)
    {
      g_autoptr (GtkStringObject) name = g_list_model_get_item (G_LIST_MODEL (self->matches), i);

      plumb_import_draft_set_has_metric (self->draft, gtk_string_object_get_string (name),
                                         is_taken);
    }

  /* Binds the rows on show anew. */
  gtk_grid_view_set_factory (self->list, NULL);
  gtk_grid_view_set_factory (self->list, factory);
  emit_changed (self);
}

static void
on_select_all (PlumbImportMetricList *self)
{
  set_matches_taken (self, TRUE);
}

static void
on_select_none (PlumbImportMetricList *self)
{
  set_matches_taken (self, FALSE);
}

static void
plumb_import_metric_list_finalize (GObject *object)
{
  g_strfreev (PLUMB_IMPORT_METRIC_LIST (object)->titles);

  G_OBJECT_CLASS (plumb_import_metric_list_parent_class)->finalize (object);
}

static void
plumb_import_metric_list_class_init (PlumbImportMetricListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_import_metric_list_finalize;
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/import/plumb-import-metric-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, factory);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, matches);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
  gtk_widget_class_bind_template_callback (widget_class, on_matches_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_select_all);
  gtk_widget_class_bind_template_callback (widget_class, on_select_none);
}

static void
plumb_import_metric_list_init (PlumbImportMetricList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_import_metric_list_show (PlumbImportMetricList *self,
                               PlumbImportDraft *draft,
                               const PlumbImportPreview *preview)
{
  guint n_metrics = preview != NULL ? preview->table->n_metrics : 0;
  g_autofree const char **names = g_new0 (const char *, n_metrics + 1);
  g_autoptr (GtkStringList) model = NULL;

  for (guint i = 0; i < n_metrics; i++)
    names[i] = preview->table->metrics[i].name;

  gtk_filter_list_model_set_model (self->matches, NULL);
  g_strfreev (self->titles);
  self->titles = plumb_shorten_names (names, n_metrics);
  self->draft = draft;
  self->preview = preview;

  model = gtk_string_list_new (names);
  gtk_filter_list_model_set_model (self->matches, G_LIST_MODEL (model));
  on_matches_changed (self);
}
