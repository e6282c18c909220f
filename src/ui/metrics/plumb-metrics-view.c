/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metrics-view.h"

#include "ui/metrics/plumb-metric-page.h"
#include "ui/metrics/plumb-metric-row.h"
#include "ui/metrics/plumb-summary-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-row-list.h"
#include "ui/widgets/plumb-tab-stop.h"
#include "ui/widgets/plumb-naming.h"

#include <glib/gi18n.h>

struct _PlumbMetricsView
{
  PlumbView parent_instance;

  PlumbMetricSet metrics;
  PlumbNaming naming;
  guint shown;
  char *last_name; /* Stays on show while nothing is selected, whatever is learnt meanwhile. */
  PlumbMetricGroups groups;
  PlumbMetricPage *page;

  AdwLeaflet *leaflet;
  AdwStatusPage *failure_page;
  GtkEditable *search_entry;
  GtkLabel *banner_label;
  GtkLabel *summary_label;
  GtkListItemFactory *factory;
  GtkSpinner *spinner;
  GtkStack *list_stack;
  GtkStack *stack;
  GtkWidget *banner;
  GtkWidget *list_view;
  PlumbRowList *list;
};

G_DEFINE_FINAL_TYPE (PlumbMetricsView, plumb_metrics_view, PLUMB_TYPE_VIEW)

static void
select_shown_row (PlumbMetricsView *self)
{
  plumb_row_list_select (self->list, self->shown);
  plumb_row_list_scroll (self->list, self->list_view);
}

static void
set_rows (PlumbMetricsView *self)
{
  g_autoptr (GArray) rows = plumb_metric_set_search (&self->metrics, self->groups,
                                                     gtk_editable_get_text (self->search_entry));

  plumb_row_list_set_rows (self->list, rows);
  gtk_stack_set_visible_child_name (self->list_stack, rows->len > 0 ? "list" : "none");
}

static void
fill_list (PlumbMetricsView *self)
{
  set_rows (self);
  plumb_row_list_scroll (self->list, self->list_view);
}

static void
on_names_ready (gpointer self)
{
  set_rows (self);
}

/* Until the user has chosen a metric, the view suggests one without selecting it for the others. */
static guint
find_metric_to_show (PlumbMetricsView *self)
{
  const char *selected = plumb_selection_get_metric (plumb_view_get_selection (PLUMB_VIEW (self)));
  const char *name = selected != NULL ? selected : self->last_name;
  const PlumbTable *table = self->metrics.table;
  guint metric = table != NULL && name != NULL ? plumb_table_find (table, name) : PLUMB_NO_METRIC;

  return metric == PLUMB_NO_METRIC && table != NULL && table->n_metrics > 0
             ? plumb_metric_set_suggest (&self->metrics)
             : metric;
}

static void
show_metric (PlumbMetricsView *self, guint metric)
{
  if (metric != PLUMB_NO_METRIC && self->metrics.network != NULL)
    {
      g_free (self->last_name);
      self->last_name = g_strdup (self->metrics.table->metrics[metric].name);
    }

  self->shown = metric;
  plumb_metric_page_show (self->page, &self->metrics, metric);
}

static char *
count_results (const PlumbMetricSet *metrics, PlumbPartStatus status)
{
  guint n_metrics = metrics->table->n_metrics,
        n_invariants = metrics->network != NULL ? metrics->network->n_invariants : 0;
  g_autofree char *first =
      g_strdup_printf (ngettext ("%'u metric", "%'u metrics", n_metrics), n_metrics);
  g_autofree char *second =
      g_strdup_printf (ngettext ("%'u invariant", "%'u invariants", n_invariants), n_invariants);

  if (status == PLUMB_PART_PENDING)
    return g_strdup (metrics->network != NULL ? _ ("Out of date, learning again…")
                                              : _ ("Learning invariants…"));

  return metrics->network != NULL ? g_strconcat (first, " · ", second, NULL)
                                  : g_steal_pointer (&first);
}

static void
show_failure (PlumbMetricsView *self, const GError *error)
{
  const char *cause = error == NULL || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
                          ? _ ("Learning was cancelled.")
                          : error->message;
  /* Translators: followed by the cause. */
  g_autofree char *text = g_strdup_printf (_ ("What is shown is out of date. %s"), cause);
  g_autofree char *markup = g_markup_escape_text (cause, -1);
  gboolean is_table_current =
      plumb_project_get_status (plumb_view_get_project (PLUMB_VIEW (self)), &plumb_part_table)
      == PLUMB_PART_READY;

  gtk_label_set_text (self->banner_label,
                      self->metrics.network == NULL && is_table_current ? cause : text);
  adw_status_page_set_description (self->failure_page, markup);
}

static void
update (PlumbMetricsView *self)
{
  PlumbProject *project = plumb_view_get_project (PLUMB_VIEW (self));
  PlumbPartStatus status = plumb_project_get_status (project, &plumb_part_network);
  const char *page = status == PLUMB_PART_FAILED ? "failed" : "preparing";
  g_autoptr (PlumbTable) old_table = plumb_part_value_ref (self->metrics.table);

  if (plumb_metric_set_update (&self->metrics, project))
    {
      if (self->metrics.table != old_table)
        plumb_naming_start (&self->naming, self->metrics.table, on_names_ready, self);
      fill_list (self);
      show_metric (self, find_metric_to_show (self));
      select_shown_row (self);
    }

  if (plumb_project_get (project, &plumb_part_samples) == NULL)
    page = "empty";
  else if (self->shown != PLUMB_NO_METRIC)
    page = "metrics";

  if (self->metrics.table != NULL)
    {
      g_autofree char *counts = count_results (&self->metrics, status);

      gtk_label_set_text (self->summary_label, counts);
    }

  if (status == PLUMB_PART_FAILED)
    show_failure (self, plumb_project_get_error (project, &plumb_part_network));
  gtk_widget_set_visible (self->banner, status == PLUMB_PART_FAILED);
  gtk_spinner_set_spinning (self->spinner, status == PLUMB_PART_PENDING);
  gtk_stack_set_visible_child_name (self->stack, page);
}

static void
on_selection_changed (PlumbMetricsView *self)
{
  guint metric;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  metric = find_metric_to_show (self);
  if (metric == self->shown)
    plumb_metric_page_follow_selection (self->page);
  else
    show_metric (self, metric);
  select_shown_row (self);
}

static void
on_row_chosen (PlumbMetricsView *self, guint metric)
{
  plumb_selection_set_metric (plumb_view_get_selection (PLUMB_VIEW (self)),
                              self->metrics.table->metrics[metric].name);
}

/* When the leaflet is unfolded the page is visible already, and switching to it would only take the
 * focus from the list. */
static void
show_page (PlumbMetricsView *self)
{
  if (adw_leaflet_get_folded (self->leaflet))
    adw_leaflet_set_visible_child (self->leaflet, GTK_WIDGET (self->page));
}

static void
on_search_activated (PlumbMetricsView *self)
{
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->list), 0, TRUE);
  show_page (self);
}

static void
on_search_stopped (PlumbMetricsView *self)
{
  gtk_editable_set_text (self->search_entry, "");
}

static void
on_setup_row (PlumbMetricsView *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (PLUMB_TYPE_METRIC_ROW, NULL));
}

static void
fill_row (gpointer data, GtkWidget *row, guint metric)
{
  PlumbMetricsView *self = data;

  plumb_metric_row_set_metric (PLUMB_METRIC_ROW (row), &self->metrics, self->naming.names, metric);
}

static void
on_folded_changed (PlumbMetricsView *self)
{
  if (self->page != NULL)
    plumb_metric_page_set_folded (self->page, adw_leaflet_get_folded (self->leaflet));
}

static void
on_summary_clicked (PlumbMetricsView *self)
{
  plumb_summary_dialog_present (
      GTK_WIDGET (self),
      plumb_project_get (plumb_view_get_project (PLUMB_VIEW (self)), &plumb_part_samples),
      &self->metrics);
}

static void
on_back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_leaflet_navigate (PLUMB_METRICS_VIEW (self)->leaflet, ADW_NAVIGATION_DIRECTION_BACK);
}

static void
on_filter (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  static const char *const names[] = { "related", "unrelated", "set-aside" };
  PlumbMetricsView *self = user_data;

  self->groups = PLUMB_GROUP_RELATED | PLUMB_GROUP_UNRELATED | PLUMB_GROUP_SET_ASIDE;
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (g_variant_get_string (name, NULL), names[i]))
      self->groups = 1 << i;

  g_simple_action_set_state (action, name);
  fill_list (self);
}

static void
plumb_metrics_view_find (PlumbView *view)
{
  on_back (NULL, NULL, view);
  gtk_widget_grab_focus (GTK_WIDGET (PLUMB_METRICS_VIEW (view)->search_entry));
}

static void
plumb_metrics_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plumb_metrics_view_parent_class)->map (widget);

  on_selection_changed (PLUMB_METRICS_VIEW (widget));
}

static void
plumb_metrics_view_constructed (GObject *object)
{
  PlumbMetricsView *self = PLUMB_METRICS_VIEW (object);
  PlumbView *view = PLUMB_VIEW (self);
  const PlumbPart *const parts[] = { &plumb_part_samples, &plumb_part_table, &plumb_part_network,
                                     &plumb_part_notes };

  G_OBJECT_CLASS (plumb_metrics_view_parent_class)->constructed (object);

  self->page = g_object_new (PLUMB_TYPE_METRIC_PAGE, "project", plumb_view_get_project (view),
                             "selection", plumb_view_get_selection (view), NULL);
  adw_leaflet_append (self->leaflet, GTK_WIDGET (self->page));

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    plumb_view_watch (view, parts[i], (PlumbViewFunc) update);
  g_signal_connect_object (plumb_view_get_selection (view), "changed::metric",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (plumb_view_get_selection (view), "changed::invariant",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
}

static void
plumb_metrics_view_dispose (GObject *object)
{
  plumb_naming_clear (&PLUMB_METRICS_VIEW (object)->naming);

  G_OBJECT_CLASS (plumb_metrics_view_parent_class)->dispose (object);
}

static void
plumb_metrics_view_finalize (GObject *object)
{
  plumb_metric_set_clear (&PLUMB_METRICS_VIEW (object)->metrics);
  g_free (PLUMB_METRICS_VIEW (object)->last_name);

  G_OBJECT_CLASS (plumb_metrics_view_parent_class)->finalize (object);
}

static void
plumb_metrics_view_class_init (PlumbMetricsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = plumb_metrics_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = plumb_metrics_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_metrics_view_finalize;
  widget_class->map = plumb_metrics_view_map;
  PLUMB_VIEW_CLASS (klass)->find = plumb_metrics_view_find;

  g_type_ensure (PLUMB_TYPE_ROW_LIST);
  g_type_ensure (PLUMB_TYPE_TAB_STOP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-metrics-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, banner);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, banner_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, failure_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, leaflet);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, factory);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, list_stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, list_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, summary_label);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, on_folded_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_row);
  gtk_widget_class_bind_template_callback (widget_class, on_summary_clicked);
  gtk_widget_class_bind_template_callback (widget_class, show_page);
}

static void
plumb_metrics_view_init (PlumbMetricsView *self)
{
  static const GActionEntry entries[] = { { "back", on_back },
                                          { "filter", NULL, "s", "'all'", on_filter } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->shown = PLUMB_NO_METRIC;
  self->groups = PLUMB_GROUP_RELATED | PLUMB_GROUP_UNRELATED | PLUMB_GROUP_SET_ASIDE;

  gtk_widget_init_template (GTK_WIDGET (self));
  plumb_row_list_connect (self->list, self->factory, fill_row, self);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "metrics", G_ACTION_GROUP (actions));
}
