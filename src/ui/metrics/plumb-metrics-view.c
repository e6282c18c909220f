/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metrics-view.h"

#include "present/text/plumb-outline-lookup.h"
#include "ui/metrics/plumb-grouping-actions.h"
#include "ui/metrics/plumb-metric-list.h"
#include "ui/metrics/plumb-metric-page.h"
#include "ui/metrics/plumb-service-page.h"
#include "ui/metrics/plumb-summary-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-widget-task.h"

#include <glib/gi18n.h>

struct _PlumbMetricsView
{
  PlumbView parent_instance;

  PlumbMetricSet metrics;
  PlumbMetricGroups groups;
  guint shown;          /* A node of the metrics' outline. */
  gboolean keeps_shown; /* It stays while nothing is selected, whatever is learnt meanwhile. */

  GCancellable *outlining;
  const PlumbTable *latest_table; /* The one being outlined. Its task holds the reference. */

  GSimpleAction *back_action;
  PlumbGroupingActions *grouping_actions;
  PlumbMetricPage *metric_page;

  AdwLeaflet *leaflet;
  AdwStatusPage *failure_page;
  GtkEditable *search_entry;
  GtkLabel *banner_label;
  GtkLabel *summary_label;
  GtkSpinner *spinner;
  GtkStack *list_stack;
  GtkStack *page_stack;
  GtkStack *stack;
  GtkWidget *banner;
  PlumbMetricList *list;
  PlumbServicePage *service_page;
};

G_DEFINE_FINAL_TYPE (PlumbMetricsView, plumb_metrics_view, PLUMB_TYPE_VIEW)

static void
fill_list (PlumbMetricsView *self)
{
  g_autoptr (GArray) matches = plumb_metric_set_search (&self->metrics, self->groups,
                                                        gtk_editable_get_text (self->search_entry));

  plumb_metric_list_show (self->list, &self->metrics, matches);
  gtk_stack_set_visible_child_name (self->list_stack, matches->len > 0 ? "list" : "none");
}

/* The selected metric's node, or else @fallback. */
static guint
find_selected_node (PlumbMetricsView *self, guint fallback)
{
  const char *name = plumb_selection_get_metric (plumb_view_get_selection (PLUMB_VIEW (self)));
  const PlumbTable *table = self->metrics.table;
  guint metric = table != NULL && name != NULL ? plumb_table_find (table, name) : PLUMB_NO_METRIC;

  return metric != PLUMB_NO_METRIC ? self->metrics.outline->node_of_metric[metric] : fallback;
}

static void
show_node (PlumbMetricsView *self, guint node)
{
  const PlumbOutline *outline = self->metrics.outline;
  const gboolean is_fold = node != PLUMB_NO_NODE && plumb_outline_is_fold (outline, node);

  self->shown = node;
  self->keeps_shown = is_fold || self->metrics.network != NULL;

  plumb_grouping_actions_set_subject (self->grouping_actions, outline, node);
  plumb_metric_page_show (self->metric_page, &self->metrics,
                          node == PLUMB_NO_NODE || is_fold
                              ? PLUMB_NO_METRIC
                              : plumb_outline_get (outline, node)->metric);
  if (is_fold)
    plumb_service_page_show (self->service_page, &self->metrics, node);
  else if (node == PLUMB_NO_NODE)
    plumb_service_page_clear (self->service_page);
  gtk_stack_set_visible_child (self->page_stack, is_fold ? GTK_WIDGET (self->service_page)
                                                         : GTK_WIDGET (self->metric_page));
  plumb_metric_list_select (self->list, node);
}

/* Until the user has chosen a metric, the view suggests a node without selecting it for the others.
 */
static void
take_results (PlumbMetricsView *self, PlumbOutline *outline)
{
  guint node = self->keeps_shown && outline != NULL ? self->shown : PLUMB_NO_NODE;

  if (node != PLUMB_NO_NODE && outline != self->metrics.outline)
    node = plumb_outline_follow (outline, self->metrics.outline, node);
  if (!plumb_metric_set_update (&self->metrics, outline,
                                plumb_view_get_project (PLUMB_VIEW (self))))
    return;

  fill_list (self);
  node = find_selected_node (self, node);
  if (node == PLUMB_NO_NODE && outline != NULL && outline->nodes->len > 0)
    node = plumb_metric_set_suggest (&self->metrics);
  show_node (self, node);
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
show_status (PlumbMetricsView *self)
{
  PlumbProject *project = plumb_view_get_project (PLUMB_VIEW (self));
  PlumbPartStatus status = self->outlining != NULL
                               ? PLUMB_PART_PENDING
                               : plumb_project_get_status (project, &plumb_part_network);
  const char *page = status == PLUMB_PART_FAILED ? "failed" : "preparing";

  if (plumb_project_get (project, &plumb_part_samples) == NULL)
    page = "empty";
  else if (self->shown != PLUMB_NO_NODE)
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

static gpointer
make_outline (gconstpointer table, GCancellable *cancellable)
{
  return plumb_outline_new ((PlumbTable *) table);
}

static void
on_outline_made (gpointer self, gpointer outline, gconstpointer table)
{
  take_results (self, outline);
  plumb_outline_unref (outline);
  show_status (self);
}

/* The old results stay on show until the new table's outline is made. */
static void
update (PlumbMetricsView *self)
{
  static const PlumbWidgetTask task = { make_outline, on_outline_made,
                                        (GDestroyNotify) plumb_table_unref,
                                        (GDestroyNotify) plumb_outline_unref };
  PlumbTable *table = plumb_metric_set_choose_table (plumb_view_get_project (PLUMB_VIEW (self)));

  if (table == NULL || table == self->metrics.table)
    {
      g_autoptr (PlumbOutline) outline =
          table != NULL ? plumb_outline_ref (self->metrics.outline) : NULL;

      plumb_widget_task_cancel (&self->outlining);
      take_results (self, outline);
    }
  else if (self->outlining == NULL || table != self->latest_table)
    {
      self->latest_table = table;
      plumb_widget_task_start (&task, plumb_table_ref (table), self, &self->outlining);
    }

  show_status (self);
}

static void
on_selection_changed (PlumbMetricsView *self)
{
  guint node;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  node = find_selected_node (self, self->shown);
  if (node == self->shown)
    {
      plumb_metric_page_follow_selection (self->metric_page);
      plumb_metric_list_select (self->list, node);
    }
  else
    show_node (self, node);
}

/* The other views know only metrics, so for them a fold selects nothing. */
static void
choose_node (PlumbMetricsView *self, guint node)
{
  const PlumbOutline *outline = self->metrics.outline;
  PlumbSelection *selection = plumb_view_get_selection (PLUMB_VIEW (self));

  if (plumb_outline_is_fold (outline, node))
    {
      self->shown = node;
      plumb_selection_set_metric (selection, NULL);
      show_node (self, node);
    }
  else
    plumb_selection_set_metric (
        selection, outline->table->metrics[plumb_outline_get (outline, node)->metric].name);
}

/* When the leaflet is unfolded the page is visible already, and switching to it would only take the
 * focus from the list. */
static void
show_page (PlumbMetricsView *self)
{
  if (adw_leaflet_get_folded (self->leaflet))
    adw_leaflet_set_visible_child (self->leaflet, GTK_WIDGET (self->page_stack));
}

static void
on_search_activated (PlumbMetricsView *self)
{
  plumb_metric_list_choose_first (self->list);
  show_page (self);
}

static void
on_search_stopped (PlumbMetricsView *self)
{
  gtk_editable_set_text (self->search_entry, "");
}

static void
on_folded_changed (PlumbMetricsView *self)
{
  g_simple_action_set_enabled (self->back_action, adw_leaflet_get_folded (self->leaflet));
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
on_show_node (GSimpleAction *action, GVariant *node, gpointer self)
{
  choose_node (self, g_variant_get_uint32 (node));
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

  self->metric_page =
      g_object_new (PLUMB_TYPE_METRIC_PAGE, "project", plumb_view_get_project (view), "selection",
                    plumb_view_get_selection (view), NULL);
  gtk_stack_add_child (self->page_stack, GTK_WIDGET (self->metric_page));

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
  plumb_widget_task_cancel (&PLUMB_METRICS_VIEW (object)->outlining);

  G_OBJECT_CLASS (plumb_metrics_view_parent_class)->dispose (object);
}

static void
plumb_metrics_view_finalize (GObject *object)
{
  plumb_metric_set_clear (&PLUMB_METRICS_VIEW (object)->metrics);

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

  g_type_ensure (PLUMB_TYPE_METRIC_LIST);
  g_type_ensure (PLUMB_TYPE_SERVICE_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-metrics-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, banner);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, banner_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, failure_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, leaflet);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, list_stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, page_stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, service_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricsView, summary_label);
  gtk_widget_class_bind_template_callback (widget_class, choose_node);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, on_folded_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_summary_clicked);
  gtk_widget_class_bind_template_callback (widget_class, show_page);
}

static void
plumb_metrics_view_init (PlumbMetricsView *self)
{
  static const GActionEntry entries[] = { { "back", on_back },
                                          { "show-node", on_show_node, "u" },
                                          { "filter", NULL, "s", "'all'", on_filter } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->shown = PLUMB_NO_NODE;
  self->groups = PLUMB_GROUP_RELATED | PLUMB_GROUP_UNRELATED | PLUMB_GROUP_SET_ASIDE;

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "metrics", G_ACTION_GROUP (actions));
  self->back_action = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions), "back"));
  g_simple_action_set_enabled (self->back_action, FALSE);
  self->grouping_actions = plumb_grouping_actions_add (GTK_WIDGET (self));

  gtk_widget_init_template (GTK_WIDGET (self));
}
