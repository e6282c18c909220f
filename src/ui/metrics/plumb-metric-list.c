/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GtkTreeListModel would make an object for each of 50,000 rows. So the folds are flattened to row
 * numbers here, and the keys of a tree are added to a plain list. */

#include "config.h"

#include "ui/metrics/plumb-metric-list.h"

#include "present/text/plumb-folds.h"
#include "ui/metrics/plumb-metric-row.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-row-list.h"
#include "ui/widgets/plumb-tab-stop.h"

struct _PlumbMetricList
{
  AdwBin parent_instance;

  const PlumbMetricSet *metrics;
  const PlumbOutline *outline; /* That of the folds. */
  PlumbFolds *folds;           /* NULL while there is no outline. */

  GtkListItemFactory *factory;
  GtkWidget *list_view;
  PlumbRowList *list;
  PlumbTabStop *tab_stop;
};

G_DEFINE_FINAL_TYPE (PlumbMetricList, plumb_metric_list, ADW_TYPE_BIN)

static guint chosen_signal, opened_signal;

static void
set_rows (PlumbMetricList *self)
{
  g_autoptr (GArray) rows = self->folds != NULL ? plumb_folds_list (self->folds) : NULL;

  plumb_row_list_set_rows (self->list, rows);
}

static void
set_open (PlumbMetricList *self, guint node, gboolean is_open)
{
  plumb_folds_set_open (self->folds, node, is_open);
  set_rows (self);
}

/* The folds within a service have no pages of their own to turn to. */
static void
use_node (PlumbMetricList *self, guint node, gboolean may_close)
{
  const PlumbOutlineKind kind = plumb_outline_get (self->outline, node)->kind;
  const gboolean is_open = !may_close || !plumb_folds_is_open (self->folds, node);

  if (plumb_outline_is_fold (self->outline, node))
    set_open (self, node, is_open);
  if (!plumb_outline_is_fold (self->outline, node)
      || (is_open && kind != PLUMB_OUTLINE_MORE && kind != PLUMB_OUTLINE_REPLICAS))
    g_signal_emit (self, opened_signal, 0);
}

static void
on_activated (PlumbMetricList *self, guint position)
{
  use_node (self, plumb_row_list_get_row (self->list, position), TRUE);
}

static void
choose (PlumbMetricList *self, guint node)
{
  plumb_row_list_select (self->list, node);
  g_signal_emit (self, chosen_signal, 0, node);
}

/* This runs before the click selects the row, which it no longer would once a narrow window has
 * turned the page. The second click of a pair activates the row instead. */
static void
on_released (PlumbMetricList *self, int n_presses, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (self->list_view, x, y, GTK_PICK_DEFAULT);
  GtkWidget *row =
      picked == NULL || PLUMB_IS_METRIC_ROW (picked) ? picked : gtk_widget_get_first_child (picked);
  gboolean was_selected;
  guint node;

  if (!PLUMB_IS_METRIC_ROW (row) || n_presses == 2)
    return;

  node = plumb_metric_row_get_node (PLUMB_METRIC_ROW (row));
  gtk_widget_translate_coordinates (self->list_view, row, x, y, &x, &y);
  was_selected = node == plumb_row_list_get_selected (self->list);
  if (!was_selected)
    choose (self, node);

  if (plumb_metric_row_is_on_arrow (PLUMB_METRIC_ROW (row), x))
    set_open (self, node, !plumb_folds_is_open (self->folds, node));
  else
    use_node (self, node, was_selected);
}

/* A row that is far up has no widget to take the focus until the list has scrolled there. */
static void
go_to_parent (PlumbMetricList *self, guint node)
{
  for (guint parent = plumb_outline_get (self->outline, node)->parent; parent != PLUMB_NO_NODE;
       parent = plumb_outline_get (self->outline, parent)->parent)
    {
      plumb_row_list_select (self->list, parent);
      if (plumb_row_list_get_selected (self->list) == parent)
        {
          choose (self, parent);
          plumb_row_list_scroll (self->list, self->list_view);
          plumb_tab_stop_enter (self->tab_stop);
          return;
        }
    }
}

static gboolean
on_key_pressed (PlumbMetricList *self, guint key, guint code, GdkModifierType modifiers)
{
  const guint node = plumb_row_list_get_selected (self->list);
  const gboolean opens = key == GDK_KEY_Right || key == GDK_KEY_plus || key == GDK_KEY_KP_Add;
  const gboolean closes = key == GDK_KEY_Left || key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract;

  if (node == PLUMB_NO_ROW || !(opens || closes) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (plumb_outline_is_fold (self->outline, node)
      && plumb_folds_is_open (self->folds, node) != opens)
    set_open (self, node, opens);
  else if (key == GDK_KEY_Left)
    go_to_parent (self, node);

  return GDK_EVENT_STOP;
}

static void
on_setup_row (PlumbMetricList *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (PLUMB_TYPE_METRIC_ROW, NULL));
}

static void
fill_row (gpointer data, GtkWidget *row, guint node)
{
  PlumbMetricList *self = data;

  plumb_metric_row_set_node (PLUMB_METRIC_ROW (row), self->metrics, node,
                             plumb_folds_is_open (self->folds, node));
}

static void
plumb_metric_list_finalize (GObject *object)
{
  g_clear_pointer (&PLUMB_METRIC_LIST (object)->folds, plumb_folds_free);

  G_OBJECT_CLASS (plumb_metric_list_parent_class)->finalize (object);
}

static void
plumb_metric_list_class_init (PlumbMetricListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_metric_list_finalize;
  chosen_signal = g_signal_new ("node-chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  opened_signal = g_signal_new ("node-opened", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (PLUMB_TYPE_ROW_LIST);
  g_type_ensure (PLUMB_TYPE_TAB_STOP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-metric-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricList, factory);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricList, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricList, list_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricList, tab_stop);
  gtk_widget_class_bind_template_callback (widget_class, choose);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_row);
}

static void
plumb_metric_list_init (PlumbMetricList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plumb_row_list_connect (self->list, self->factory, fill_row, self);
}

void
plumb_metric_list_show (PlumbMetricList *self, const PlumbMetricSet *metrics, GArray *matches)
{
  if (metrics->outline != self->outline)
    {
      g_autoptr (PlumbFolds) earlier = self->folds;

      self->folds = metrics->outline != NULL ? plumb_folds_new (metrics->outline, earlier) : NULL;
      self->outline = metrics->outline;
    }

  self->metrics = metrics;
  if (self->folds != NULL)
    plumb_folds_filter (self->folds, matches);
  set_rows (self);
  plumb_row_list_scroll (self->list, self->list_view);
}

void
plumb_metric_list_select (PlumbMetricList *self, guint node)
{
  if (node != PLUMB_NO_NODE && plumb_folds_reveal (self->folds, node))
    set_rows (self);
  plumb_row_list_select (self->list, node);
  plumb_row_list_scroll (self->list, self->list_view);
}

void
plumb_metric_list_choose_first (PlumbMetricList *self)
{
  for (guint i = 0; i < plumb_row_list_get_n_rows (self->list); i++)
    if (!plumb_outline_is_fold (self->outline, plumb_row_list_get_row (self->list, i)))
      {
        choose (self, plumb_row_list_get_row (self->list, i));
        return;
      }
}
