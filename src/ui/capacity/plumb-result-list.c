/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-result-list.h"

#include "present/text/plumb-search-words.h"
#include "ui/capacity/plumb-result-row.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-row-list.h"
#include "ui/widgets/plumb-tab-stop.h"

struct _PlumbResultList
{
  AdwBin parent_instance;

  PlumbPlanner *planner;
  PlumbSelection *selection;

  PlumbRowList *list;
  GtkListItemFactory *factory;
  GtkWidget *list_view;
  GtkEditable *search_entry;
  GtkStack *stack;
};

G_DEFINE_FINAL_TYPE (PlumbResultList, plumb_result_list, ADW_TYPE_BIN)

static guint opened_signal, shown_signal;

static void
fill_row (gpointer self, GtkWidget *row, guint metric)
{
  plumb_result_row_show (PLUMB_RESULT_ROW (row), PLUMB_RESULT_LIST (self)->planner, metric);
}

static void
on_row_opened (PlumbResultList *self)
{
  g_signal_emit (self, opened_signal, 0);
}

static void
on_row_clicked (GtkListItem *item)
{
  PlumbResultList *self = PLUMB_RESULT_LIST (
      gtk_widget_get_ancestor (gtk_list_item_get_child (item), PLUMB_TYPE_RESULT_LIST));

  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->list),
                                   gtk_list_item_get_position (item), TRUE);
  on_row_opened (self);
}

static void
on_setup_row (PlumbResultList *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (PLUMB_TYPE_RESULT_ROW, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  /* The list's own activation by one click would select whatever the pointer passes over. */
  g_signal_connect_object (click, "released", G_CALLBACK (on_row_clicked), item, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, row);
}

static void
show_selection (PlumbResultList *self)
{
  const PlumbTable *table = plumb_planner_get_table (self->planner);
  const char *name = plumb_selection_get_metric (self->selection);
  guint chosen = table != NULL && name != NULL ? plumb_table_find (table, name) : PLUMB_NO_METRIC;

  plumb_row_list_select (self->list, chosen);
  if (plumb_row_list_get_selected (self->list) == PLUMB_NO_ROW)
    plumb_row_list_select (self->list, plumb_row_list_get_row (self->list, 0));

  g_signal_emit (self, shown_signal, 0);
}

static void
on_row_chosen (PlumbResultList *self, guint metric)
{
  plumb_selection_set_metric (self->selection,
                              plumb_planner_get_table (self->planner)->metrics[metric].name);
}

static GArray *
list_metrics (PlumbResultList *self, const PlumbPlan *plan)
{
  g_auto (GStrv) words = plumb_search_words_new (gtk_editable_get_text (self->search_entry));
  g_autoptr (GArray) all = plumb_plan_list_metrics (plan);
  GArray *metrics = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < all->len; i++)
    {
      guint metric = g_array_index (all, guint, i);

      if (plumb_search_words_match (words, plan->model->table->metrics[metric].name,
                                    plumb_planner_get_names (self->planner)[metric]))
        g_array_append_val (metrics, metric);
    }

  return metrics;
}

static void
refresh (PlumbResultList *self)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  g_autoptr (GArray) metrics = plan != NULL ? list_metrics (self, plan) : NULL;

  plumb_row_list_set_rows (self->list, metrics);
  gtk_stack_set_visible_child_name (self->stack,
                                    plumb_row_list_get_n_rows (self->list) > 0 ? "list" : "none");
  show_selection (self);
}

static void
plumb_result_list_finalize (GObject *object)
{
  PlumbResultList *self = PLUMB_RESULT_LIST (object);

  g_clear_object (&self->planner);
  g_clear_object (&self->selection);

  G_OBJECT_CLASS (plumb_result_list_parent_class)->finalize (object);
}

static void
plumb_result_list_class_init (PlumbResultListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_result_list_finalize;

  opened_signal = g_signal_new ("opened", PLUMB_TYPE_RESULT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  shown_signal = g_signal_new ("shown", PLUMB_TYPE_RESULT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);

  g_type_ensure (PLUMB_TYPE_ROW_LIST);
  g_type_ensure (PLUMB_TYPE_TAB_STOP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-result-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, factory);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, list_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, stack);
  gtk_widget_class_bind_template_callback (widget_class, on_row_opened);
  gtk_widget_class_bind_template_callback (widget_class, on_row_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_row);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
plumb_result_list_init (PlumbResultList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plumb_row_list_connect (self->list, self->factory, fill_row, self);
}

void
plumb_result_list_attach (PlumbResultList *self, PlumbPlanner *planner, PlumbSelection *selection)
{
  self->planner = g_object_ref (planner);
  self->selection = g_object_ref (selection);
  g_signal_connect_object (planner, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
}

void
plumb_result_list_follow_selection (PlumbResultList *self)
{
  show_selection (self);
  plumb_row_list_scroll (self->list, self->list_view);
}

void
plumb_result_list_focus_search (PlumbResultList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}

guint
plumb_result_list_get_shown (PlumbResultList *self)
{
  guint row = plumb_row_list_get_selected (self->list);

  return row != PLUMB_NO_ROW ? row : PLUMB_NO_METRIC;
}
