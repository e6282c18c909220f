/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-result-list.h"

#include "ui/capacity/plumb-result-row.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-search-words.h"
#include "ui/widgets/plumb-tab-stop.h"

struct _PlumbResultList
{
  AdwBin parent_instance;

  PlumbPlanner *planner;
  PlumbSelection *selection;

  GArray *metrics; /* For each place in the list. */
  guint shown_position;
  gboolean wants_scroll;
  gboolean is_refreshing;

  /* The list items that are bound, and those of them that show an earlier plan. */
  GHashTable *items;
  GHashTable *stale_items;
  guint catch_up_source;
  guint grow_source;

  GtkSingleSelection *list_selection;
  GtkWidget *list_view;
  GtkStringList *places;
  GtkEditable *search_entry;
  GtkStack *stack;
};

G_DEFINE_FINAL_TYPE (PlumbResultList, plumb_result_list, ADW_TYPE_BIN)

#define KEPT_ROWS 208
#define ROWS_PER_STEP 13
#define STEP_MILLISECONDS 30

static guint opened_signal, shown_signal;

static void
show_item (PlumbResultList *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);

  if (position < self->metrics->len)
    plumb_result_row_show (PLUMB_RESULT_ROW (gtk_list_item_get_child (item)), self->planner,
                           g_array_index (self->metrics, guint, position));
}

static gboolean
refresh_if_in_sight (gpointer item, gpointer value, gpointer user_data)
{
  PlumbResultList *self = user_data;
  GtkWidget *row = gtk_list_item_get_child (item);
  int height = gtk_widget_get_height (self->list_view);
  graphene_rect_t bounds;

  if (!gtk_widget_get_mapped (row) || !gtk_widget_compute_bounds (row, self->list_view, &bounds)
      || bounds.origin.y + bounds.size.height < 0 || bounds.origin.y > height)
    return FALSE;

  show_item (self, item);

  return TRUE;
}

static void
refresh_rows_in_sight (PlumbResultList *self)
{
  g_hash_table_foreach_remove (self->stale_items, refresh_if_in_sight, self);
}

static gboolean
catch_up (gpointer user_data)
{
  PlumbResultList *self = user_data;

  self->catch_up_source = 0;
  refresh_rows_in_sight (self);

  return G_SOURCE_REMOVE;
}

/* Which rows are in sight is only known after the next layout. */
static void
queue_refresh_rows (PlumbResultList *self)
{
  if (self->catch_up_source == 0)
    self->catch_up_source = g_idle_add (catch_up, self);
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

  gtk_single_selection_set_selected (self->list_selection, gtk_list_item_get_position (item));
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
on_bind_row (PlumbResultList *self, GtkListItem *item)
{
  g_hash_table_add (self->items, item);
  show_item (self, item);
}

static void
on_unbind_row (PlumbResultList *self, GtkListItem *item)
{
  g_hash_table_remove (self->items, item);
  g_hash_table_remove (self->stale_items, item);
}

static guint
count_places (PlumbResultList *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->places));
}

/* The shown metric's place may be yet to come. */
static void
select_shown (PlumbResultList *self)
{
  guint position =
      self->shown_position < count_places (self) ? self->shown_position : GTK_INVALID_LIST_POSITION;

  self->is_refreshing = TRUE;
  gtk_single_selection_set_selected (self->list_selection, position);
  self->is_refreshing = FALSE;

  if (self->wants_scroll && position != GTK_INVALID_LIST_POSITION)
    {
      self->wants_scroll = FALSE;
      gtk_widget_activate_action (self->list_view, "list.scroll-to-item", "u", position);
    }
}

static void
show_selection (PlumbResultList *self)
{
  const PlumbTable *table = plumb_planner_get_table (self->planner);
  const char *name = plumb_selection_get_metric (self->selection);
  guint chosen = table != NULL && name != NULL ? plumb_table_find (table, name) : PLUMB_NO_METRIC;

  self->shown_position = 0;
  for (guint i = 0; i < self->metrics->len; i++)
    if (g_array_index (self->metrics, guint, i) == chosen)
      self->shown_position = i;

  select_shown (self);
  g_signal_emit (self, shown_signal, 0);
}

static void
on_row_selected (PlumbResultList *self)
{
  guint position = gtk_single_selection_get_selected (self->list_selection);

  if (self->is_refreshing || position >= self->metrics->len)
    return;

  plumb_selection_set_metric (self->selection,
                              plumb_planner_get_table (self->planner)
                                  ->metrics[g_array_index (self->metrics, guint, position)]
                                  .name);
}

static void
list_metrics (PlumbResultList *self, const PlumbPlan *plan)
{
  g_auto (GStrv) words = plumb_search_words_new (gtk_editable_get_text (self->search_entry));
  g_autoptr (GArray) all = plumb_plan_list_metrics (plan);

  for (guint i = 0; i < all->len; i++)
    {
      guint metric = g_array_index (all, guint, i);

      if (plumb_search_words_match (words, plan->model->table->metrics[metric].name,
                                    plumb_planner_get_names (self->planner)[metric]))
        g_array_append_val (self->metrics, metric);
    }
}

static void
resize_places (PlumbResultList *self, guint n_places)
{
  guint n_old = count_places (self), n_kept = MIN (n_old, n_places);
  g_autofree const char **blanks = g_new0 (const char *, n_places - n_kept + 1);

  for (guint i = n_kept; i < n_places; i++)
    blanks[i - n_kept] = "";

  self->is_refreshing = TRUE;
  gtk_string_list_splice (self->places, n_kept, n_old - n_kept, blanks);
  self->is_refreshing = FALSE;
}

/* Brings the number of places closer to that of the metrics, and returns whether more are to come.
 * A list view builds its first KEPT_ROWS at once, which would stall the window. */
static gboolean
step_places (PlumbResultList *self)
{
  guint n_places = count_places (self);

  resize_places (
      self, MIN (n_places < KEPT_ROWS ? n_places + ROWS_PER_STEP : G_MAXUINT, self->metrics->len));
  select_shown (self);

  return count_places (self) < self->metrics->len;
}

static gboolean
on_grow_timeout (gpointer user_data)
{
  PlumbResultList *self = user_data;

  if (step_places (self))
    return G_SOURCE_CONTINUE;

  self->grow_source = 0;
  return G_SOURCE_REMOVE;
}

static void
mark_stale (gpointer item, gpointer value, gpointer stale_items)
{
  g_hash_table_add (stale_items, item);
}

/* A list view keeps some hundreds of rows, and rebuilding them would not keep up with typing. So
 * the list's model only counts places, and the rows in sight are told what they show now. */
static void
refresh (PlumbResultList *self)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);

  g_array_set_size (self->metrics, 0);
  if (plan != NULL)
    list_metrics (self, plan);

  g_hash_table_foreach (self->items, mark_stale, self->stale_items);
  if (step_places (self) && self->grow_source == 0)
    self->grow_source =
        g_timeout_add_full (G_PRIORITY_LOW, STEP_MILLISECONDS, on_grow_timeout, self, NULL);
  gtk_stack_set_visible_child_name (self->stack, self->metrics->len > 0 ? "list" : "none");
  refresh_rows_in_sight (self);
  queue_refresh_rows (self);
  show_selection (self);
}

static void
plumb_result_list_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plumb_result_list_parent_class)->map (widget);

  queue_refresh_rows (PLUMB_RESULT_LIST (widget));
}

static void
plumb_result_list_dispose (GObject *object)
{
  PlumbResultList *self = PLUMB_RESULT_LIST (object);

  G_OBJECT_CLASS (plumb_result_list_parent_class)->dispose (object);

  /* Taking the list apart may have queued another. */
  g_clear_handle_id (&self->catch_up_source, g_source_remove);
  g_clear_handle_id (&self->grow_source, g_source_remove);
}

static void
plumb_result_list_finalize (GObject *object)
{
  PlumbResultList *self = PLUMB_RESULT_LIST (object);

  g_clear_object (&self->planner);
  g_clear_object (&self->selection);
  g_array_unref (self->metrics);
  g_hash_table_unref (self->items);
  g_hash_table_unref (self->stale_items);

  G_OBJECT_CLASS (plumb_result_list_parent_class)->finalize (object);
}

static void
plumb_result_list_class_init (PlumbResultListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_result_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_result_list_finalize;
  widget_class->map = plumb_result_list_map;

  opened_signal = g_signal_new ("opened", PLUMB_TYPE_RESULT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  shown_signal = g_signal_new ("shown", PLUMB_TYPE_RESULT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);

  g_type_ensure (PLUMB_TYPE_TAB_STOP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-result-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, list_selection);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, list_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, places);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbResultList, stack);
  gtk_widget_class_bind_template_callback (widget_class, on_bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_row_opened);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_row);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind_row);
  gtk_widget_class_bind_template_callback (widget_class, queue_refresh_rows);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
plumb_result_list_init (PlumbResultList *self)
{
  self->metrics = g_array_new (FALSE, FALSE, sizeof (guint));
  self->items = g_hash_table_new (NULL, NULL);
  self->stale_items = g_hash_table_new (NULL, NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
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
  self->wants_scroll = TRUE;
  show_selection (self);
}

void
plumb_result_list_focus_search (PlumbResultList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}

guint
plumb_result_list_get_shown (PlumbResultList *self)
{
  return self->shown_position < self->metrics->len
             ? g_array_index (self->metrics, guint, self->shown_position)
             : PLUMB_NO_METRIC;
}
