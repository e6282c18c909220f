/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/import/plumb-import-metric-list.h"

#include "present/text/plumb-search-words.h"
#include "ui/import/plumb-import-metric-row.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-row-list.h"
#include "ui/widgets/plumb-widget-task.h"
#include "ui/widgets/plumb-naming.h"

struct _PlumbImportMetricList
{
  GtkBox parent_instance;

  GtkStack *stack;
  GtkEditable *search;
  GtkWidget *grid_view;
  GtkListItemFactory *factory;
  PlumbRowList *list;

  PlumbImportDraft *draft;
  const PlumbImportPreview *preview;
  PlumbNaming naming;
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
fill_row (gpointer data, GtkWidget *row, guint metric)
{
  PlumbImportMetricList *self = data;

  plumb_import_metric_row_bind (PLUMB_IMPORT_METRIC_ROW (row), self->draft, self->preview, metric,
                                self->naming.names);
}

static void
on_unbind (PlumbImportMetricList *self, GtkListItem *item)
{
  plumb_import_metric_row_bind (PLUMB_IMPORT_METRIC_ROW (gtk_list_item_get_child (item)), NULL,
                                NULL, 0, NULL);
}

/* The search text is one phrase, so that Select None leaves out no more than was asked for. */
static void
fill_list (PlumbImportMetricList *self)
{
  const PlumbTable *table = self->preview != NULL ? self->preview->table : NULL;
  g_autofree char *phrase = g_utf8_casefold (gtk_editable_get_text (self->search), -1);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));

  /* The rows of a large preview wait for their names, so that they are not built in the same turn
   * of the main loop as the rest of the dialog. */
  if (table != NULL && table->n_metrics > PLUMB_FEW_METRICS && self->naming.names == NULL)
    table = NULL;

  for (guint i = 0; table != NULL && i < table->n_measured; i++)
    if (plumb_search_words_match ((char *[]){ phrase, NULL }, table->metrics[i].name, NULL))
      g_array_append_val (rows, i);

  plumb_row_list_set_rows (self->list, rows);
  gtk_stack_set_visible_child_name (self->stack,
                                    rows->len == 0 && table != NULL ? "empty" : "list");
}

static void
on_search_changed (PlumbImportMetricList *self)
{
  fill_list (self);
  plumb_row_list_scroll (self->list, self->grid_view);
}

static void
set_matches_taken (PlumbImportMetricList *self, gboolean is_taken)
{
  for (guint i = 0; i < plumb_row_list_get_n_rows (self->list); i++)
    plumb_import_draft_set_has_metric (
        self->draft, self->preview->table->metrics[plumb_row_list_get_row (self->list, i)].name,
        is_taken);

  fill_list (self);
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
on_names_ready (gpointer self)
{
  fill_list (self);
}

static void
plumb_import_metric_list_dispose (GObject *object)
{
  plumb_naming_clear (&PLUMB_IMPORT_METRIC_LIST (object)->naming);

  G_OBJECT_CLASS (plumb_import_metric_list_parent_class)->dispose (object);
}

static void
plumb_import_metric_list_class_init (PlumbImportMetricListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_import_metric_list_dispose;
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (PLUMB_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/import/plumb-import-metric-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, factory);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, search);
  gtk_widget_class_bind_template_child (widget_class, PlumbImportMetricList, grid_view);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_select_all);
  gtk_widget_class_bind_template_callback (widget_class, on_select_none);
}

static void
plumb_import_metric_list_init (PlumbImportMetricList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plumb_row_list_connect (self->list, self->factory, fill_row, self);
}

void
plumb_import_metric_list_show (PlumbImportMetricList *self,
                               PlumbImportDraft *draft,
                               const PlumbImportPreview *preview)
{
  plumb_naming_start (&self->naming, preview != NULL ? preview->table : NULL, on_names_ready, self);
  self->draft = draft;
  self->preview = preview;
  fill_list (self);
}
