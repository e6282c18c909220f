/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/network/plumb-network-view.h"

#include <glib/gi18n.h>

#include "present/text/plumb-network-words.h"
#include "project/plumb-metric-parts.h"
#include "ui/network/plumb-invariant-table.h"
#include "ui/network/plumb-network-captions.h"
#include "ui/network/plumb-network-editing.h"
#include "ui/network/plumb-network-export.h"
#include "ui/network/plumb-network-map.h"
#include "ui/shell/plumb-shell.h"
#include "ui/shell/plumb-status-page.h"
#include "ui/widgets/chart/plumb-invariant-view.h"

struct _PlumbNetworkView
{
  PlumbView parent_instance;

  GtkStack *pages;
  AdwStatusPage *failure_page;
  AdwFlap *flap;
  PlumbInvariantTable *table;
  PlumbNetworkMap *map;
  GtkLabel *summary;
  GtkWidget *highlight_bar;
  GtkLabel *highlight_label;
  GtkPaned *paned;
  GtkWidget *chart_pane;
  PlumbInvariantView *chart;
  GMenuModel *selection_menu;
  GMenu *label_menu;
  GtkButton *collapse_button;
  GMenuModel *service_menu;
  GtkWidget *back_button;
  GtkLabel *service_label;
  GtkLabel *caveat;
  GtkStack *legend;

  PlumbNetwork *network;
  gboolean is_highlight_due;
  guint invariant; /* The one that was selected when the view was last on show. */
  char *menu_key;  /* Of the node whose menu was opened last. */
};

G_DEFINE_FINAL_TYPE (PlumbNetworkView, plumb_network_view, PLUMB_TYPE_VIEW)

static PlumbProject *
get_project (PlumbNetworkView *self)
{
  return plumb_view_get_project (PLUMB_VIEW (self));
}

static PlumbSelection *
get_selection (PlumbNetworkView *self)
{
  return plumb_view_get_selection (PLUMB_VIEW (self));
}

/* The pane grows to fit the formula and the chart, as far as the map can spare the room. */
static void
make_room_for_chart (PlumbNetworkView *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self->paned));
  int wanted;

  if (height == 0)
    return;

  gtk_widget_measure (self->chart_pane, GTK_ORIENTATION_VERTICAL, -1, NULL, &wanted, NULL, NULL);
  if (gtk_widget_get_height (self->chart_pane) == 0
      || gtk_paned_get_position (self->paned) > height - wanted)
    gtk_paned_set_position (self->paned, MAX (height - wanted - 1, 1));
}

static void
update_selection (PlumbNetworkView *self)
{
  const char *name = plumb_selection_get_metric (get_selection (self));
  const PlumbRelation *invariant = NULL;
  guint metric = PLUMB_NO_METRIC, index = PLUMB_NO_INVARIANT;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (self->network != NULL && name != NULL)
    {
      metric = plumb_table_find (self->network->table, name);
      index = plumb_selection_find_invariant (get_selection (self), self->network);
    }

  if (index != PLUMB_NO_INVARIANT)
    invariant = self->network->invariants[index];
  else
    plumb_invariant_table_narrow (self->table, metric);

  self->invariant = index;
  plumb_network_map_select (self->map, metric, index);
  plumb_listing_view_select (plumb_invariant_table_get_rows (self->table), index);
  plumb_invariant_view_set_invariant (self->chart, invariant != NULL ? self->network->table : NULL,
                                      invariant);
  gtk_widget_set_visible (self->chart_pane, invariant != NULL);
  if (invariant != NULL)
    make_room_for_chart (self);
}

/* An invariant that was selected in another view has to be found here. */
static void
catch_up (PlumbNetworkView *self)
{
  update_selection (self);
  if (gtk_widget_get_visible (self->chart_pane) && !gtk_widget_get_visible (self->highlight_bar))
    plumb_network_map_reveal_selection (self->map);
}

static void
update_highlight (PlumbNetworkView *self)
{
  PlumbHighlightKind kind = plumb_selection_get_highlight_kind (get_selection (self));
  const GPtrArray *members = plumb_selection_get_highlight (get_selection (self));
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (PlumbMembers));
  gboolean is_shown = self->network != NULL && kind != PLUMB_HIGHLIGHT_NONE;

  self->is_highlight_due = FALSE;
  for (guint i = 0; is_shown && i < members->len; i++)
    {
      PlumbMembers invariant;

      if (plumb_members_find (&invariant, self->network->table, members->pdata[i]))
        g_array_append_val (found, invariant);
    }

  plumb_network_map_set_whole (self->map, is_shown);
  if (kind == PLUMB_HIGHLIGHT_BROKEN)
    plumb_network_map_show_broken (self->map, found);
  else
    plumb_network_map_show_route (self->map, found);

  gtk_widget_set_visible (self->highlight_bar, is_shown);
  if (is_shown)
    gtk_label_set_text (self->highlight_label,
                        plumb_selection_get_highlight_title (get_selection (self)));
}

/* An incident may break thousands of invariants, which are not worth finding while none shows. */
static void
on_highlight_changed (PlumbNetworkView *self)
{
  self->is_highlight_due = TRUE;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    update_highlight (self);
}

static const char *
choose_page (PlumbNetworkView *self)
{
  PlumbPartStatus status = plumb_project_get_status (get_project (self), &plumb_part_network);
  const GError *error = plumb_project_get_error (get_project (self), &plumb_part_network);

  if (status == PLUMB_PART_FAILED)
    {
      plumb_status_page_set_text (self->failure_page, error != NULL ? error->message : "");
      return "failure";
    }
  if (self->network != NULL
      && (self->network->n_invariants > 0
          || plumb_project_get (get_project (self), &plumb_part_network_edits) != NULL))
    return "network";
  if (status == PLUMB_PART_PENDING)
    return "learning";

  return self->network != NULL ? "no-invariants" : "no-metrics";
}

static void
update_summary (PlumbNetworkView *self)
{
  const PlumbNetworkGraph *graph = plumb_network_map_get_graph (self->map);
  g_autofree char *summary = graph != NULL ? plumb_network_caption_graph (graph) : g_strdup ("");
  gboolean is_stale =
      plumb_project_get_status (get_project (self), &plumb_part_network) == PLUMB_PART_PENDING;

  gtk_label_set_text (self->summary, is_stale ? _ ("Out of date, learning again…") : summary);
}

static void
update_network (PlumbView *view)
{
  PlumbNetworkView *self = PLUMB_NETWORK_VIEW (view);
  PlumbNetwork *network = plumb_project_get (get_project (self), &plumb_part_network);

  if (network != self->network)
    {
      g_clear_pointer (&self->network, plumb_network_unref);
      self->network = network != NULL ? plumb_network_ref (network) : NULL;
      plumb_invariant_table_set_graph (self->table, NULL);
      plumb_network_map_set_network (self->map, network);
      update_highlight (self);
      update_selection (self);
    }

  update_summary (self);
  gtk_stack_set_visible_child_name (self->pages, choose_page (self));
}

static void
update_pins (PlumbView *view)
{
  PlumbNetworkPins *pins =
      plumb_project_get (plumb_view_get_project (view), &plumb_part_network_pins);

  plumb_network_map_set_pins (PLUMB_NETWORK_VIEW (view)->map, pins);
  gtk_widget_action_set_enabled (GTK_WIDGET (view), "network.reset-layout", pins != NULL);
}

static void
update_look (PlumbView *view)
{
  plumb_network_map_set_look (
      PLUMB_NETWORK_VIEW (view)->map,
      plumb_project_get (plumb_view_get_project (view), &plumb_part_network_look));
}

static void
update_surroundings (PlumbNetworkView *self, const PlumbNetworkGraph *graph)
{
  const gboolean is_opened = graph->service != PLUMB_NO_SERVICE;

  gtk_widget_set_visible (self->back_button, is_opened);
  gtk_label_set_text (self->service_label,
                      is_opened ? plumb_name_owner (graph->network->table, graph->service) : "");
  gtk_widget_set_visible (GTK_WIDGET (self->collapse_button),
                          !g_str_equal (graph->grouping, PLUMB_GROUP_BY_SERVICE));
  plumb_network_map_set_collapses_subnets (
      self->map, gtk_widget_get_visible (GTK_WIDGET (self->collapse_button))
                     && gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->collapse_button)));
  gtk_button_set_label (self->collapse_button, g_str_equal (graph->grouping, PLUMB_GROUP_BY_SUBNET)
                                                   ? _ ("_Collapse Subnets")
                                                   : _ ("_Collapse Groups"));
  gtk_label_set_text (self->caveat, graph->caveat != NULL ? graph->caveat : "");
  gtk_widget_set_visible (GTK_WIDGET (self->caveat), graph->caveat != NULL && !is_opened);
  gtk_stack_set_visible_child_name (self->legend, graph->links != NULL ? "services" : "metrics");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "network.show-services", is_opened);
}

static void
on_laid_out (PlumbNetworkView *self)
{
  const PlumbNetworkGraph *graph = plumb_network_map_get_graph (self->map);

  update_summary (self);
  update_surroundings (self, graph);
  plumb_network_editing_list_labels (graph, self->label_menu);
  plumb_invariant_table_set_graph (self->table, graph);
  if (graph->has_earlier_places)
    update_selection (self);
  else
    catch_up (self);
}

static void
on_metric_selected (PlumbNetworkView *self, const char *name)
{
  plumb_selection_set_metric (get_selection (self), name);
  plumb_selection_set_invariant (get_selection (self), NULL);
}

static void
on_invariant_selected (PlumbNetworkView *self, guint index)
{
  g_auto (GStrv) members =
      plumb_relation_name_members (self->network->invariants[index], self->network->table);

  plumb_selection_set_invariant (get_selection (self), (const char *const *) members);
}

static void
on_service_selected (PlumbNetworkView *self, guint service)
{
  plumb_invariant_table_narrow_to_service (self->table, service);
}

static void
on_metric_chosen (PlumbNetworkView *self, guint metric)
{
  on_metric_selected (self, metric != PLUMB_NO_METRIC ? self->network->table->metrics[metric].name
                                                      : NULL);
  plumb_network_map_reveal_selection (self->map);
}

static void
on_invariant_chosen (PlumbNetworkView *self, guint index)
{
  on_invariant_selected (self, index);
  plumb_network_map_reveal_selection (self->map);
}

static void
on_matches_changed (PlumbNetworkView *self)
{
  plumb_network_map_show_matches (self->map, plumb_invariant_table_get_matches (self->table));
}

static void
on_pinned (PlumbNetworkView *self, const char *key, double x, double y)
{
  const PlumbNetworkPins *pins = plumb_project_get (get_project (self), &plumb_part_network_pins);

  plumb_project_edit (get_project (self), _ ("Move Node"), &plumb_part_network_pins,
                      plumb_network_pins_add (pins, key, x, y));
}

static GMenuModel *
on_menu (PlumbNetworkView *self, const char *key)
{
  const PlumbNetworkPins *pins = plumb_project_get (get_project (self), &plumb_part_network_pins);

  g_free (self->menu_key);
  self->menu_key = g_strdup (key);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "network.unpin",
                                 key != NULL && plumb_network_pins_contain (pins, key));

  if (plumb_network_map_get_selected_service (self->map) != NULL)
    return g_object_ref (self->service_menu);

  return plumb_selection_get_metric (get_selection (self)) != NULL
             ? g_object_ref (self->selection_menu)
             : NULL;
}

static void
on_collapse_toggled (PlumbNetworkView *self, GtkToggleButton *button)
{
  plumb_network_map_set_collapses_subnets (self->map, gtk_toggle_button_get_active (button));
}

static void
on_close_chart (PlumbNetworkView *self)
{
  on_metric_selected (self, NULL);
}

static void
on_clear_highlight (PlumbNetworkView *self)
{
  plumb_selection_set_highlight (get_selection (self), PLUMB_HIGHLIGHT_NONE, NULL, NULL);
}

static void
on_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbNetworkView *self = PLUMB_NETWORK_VIEW (widget);

  plumb_network_export (self->map, self->table, g_variant_get_string (parameter, NULL));
}

static void
on_copy_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_listing_view_copy_all (plumb_invariant_table_get_rows (PLUMB_NETWORK_VIEW (widget)->table));
}

static void
on_open_service (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbNetworkMap *map = PLUMB_NETWORK_VIEW (widget)->map;

  plumb_network_map_open_service (map, plumb_network_map_get_selected_service (map));
}

static void
on_show_services (GtkWidget *widget, const char *action, GVariant *parameter)
{
  on_metric_selected (PLUMB_NETWORK_VIEW (widget), NULL);
  plumb_network_map_open_service (PLUMB_NETWORK_VIEW (widget)->map, NULL);
}

static void
on_reveal (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_network_map_reveal_selection (PLUMB_NETWORK_VIEW (widget)->map);
}

static void
on_unpin (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbNetworkView *self = PLUMB_NETWORK_VIEW (widget);
  const PlumbNetworkPins *pins = plumb_project_get (get_project (self), &plumb_part_network_pins);

  plumb_project_edit (get_project (self), _ ("Unpin Node"), &plumb_part_network_pins,
                      plumb_network_pins_remove (pins, self->menu_key));
}

static void
on_reset_layout (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_project_edit (get_project (PLUMB_NETWORK_VIEW (widget)), _ ("Reset Layout"),
                      &plumb_part_network_pins, NULL);
}

static void
plumb_network_view_find (PlumbView *view)
{
  adw_flap_set_reveal_flap (PLUMB_NETWORK_VIEW (view)->flap, TRUE);
  plumb_invariant_table_start_search (PLUMB_NETWORK_VIEW (view)->table);
}

/* An invariant that was chosen in another view can only be seen within its service. */
static void
open_service_of_invariant (PlumbNetworkView *self, guint last_shown)
{
  const PlumbNetworkLook look = plumb_network_look_or_default (
      plumb_project_get (get_project (self), &plumb_part_network_look));
  const guint index = plumb_selection_find_invariant (get_selection (self), self->network);
  const PlumbTable *table = self->network->table;

  if (index != PLUMB_NO_INVARIANT && index != last_shown
      && g_str_equal (look.grouping, PLUMB_GROUP_BY_SERVICE) && plumb_table_has_services (table))
    plumb_network_map_open_service (
        self->map, plumb_name_owner (table, plumb_table_get_owner (
                                                table, plumb_relation_get_response (
                                                           self->network->invariants[index]))));
}

static void
plumb_network_view_map (GtkWidget *widget)
{
  PlumbNetworkView *self = PLUMB_NETWORK_VIEW (widget);
  const guint last_shown = self->invariant;

  if (self->is_highlight_due)
    update_highlight (self);
  GTK_WIDGET_CLASS (plumb_network_view_parent_class)->map (widget);
  if (self->network != NULL)
    open_service_of_invariant (self, last_shown);
  catch_up (self);
}

static void
plumb_network_view_constructed (GObject *object)
{
  PlumbSelection *selection = get_selection (PLUMB_NETWORK_VIEW (object));

  G_OBJECT_CLASS (plumb_network_view_parent_class)->constructed (object);

  plumb_network_editing_install (PLUMB_VIEW (object));
  plumb_view_watch (PLUMB_VIEW (object), &plumb_part_notes, update_look);
  plumb_view_watch (PLUMB_VIEW (object), &plumb_part_network_look, update_look);
  plumb_view_watch (PLUMB_VIEW (object), &plumb_part_network, update_network);
  plumb_view_watch (PLUMB_VIEW (object), &plumb_part_network_pins, update_pins);
  g_signal_connect_object (selection, "changed::metric", G_CALLBACK (update_selection), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed::invariant", G_CALLBACK (update_selection), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed::highlight", G_CALLBACK (on_highlight_changed),
                           object, G_CONNECT_SWAPPED);
}

static void
plumb_network_view_finalize (GObject *object)
{
  g_clear_pointer (&PLUMB_NETWORK_VIEW (object)->network, plumb_network_unref);
  g_free (PLUMB_NETWORK_VIEW (object)->menu_key);

  G_OBJECT_CLASS (plumb_network_view_parent_class)->finalize (object);
}

static void
plumb_network_view_class_init (PlumbNetworkViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = plumb_network_view_constructed;
  G_OBJECT_CLASS (klass)->finalize = plumb_network_view_finalize;
  widget_class->map = plumb_network_view_map;
  PLUMB_VIEW_CLASS (klass)->find = plumb_network_view_find;

  gtk_widget_class_install_action (widget_class, "network.export", "s", on_export);
  gtk_widget_class_install_action (widget_class, "network.copy-table", NULL, on_copy_table);
  gtk_widget_class_install_action (widget_class, "network.open-service", NULL, on_open_service);
  gtk_widget_class_install_action (widget_class, "network.show-services", NULL, on_show_services);
  gtk_widget_class_install_action (widget_class, "network.reveal", NULL, on_reveal);
  gtk_widget_class_install_action (widget_class, "network.unpin", NULL, on_unpin);
  gtk_widget_class_install_action (widget_class, "network.reset-layout", NULL, on_reset_layout);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK,
                                       "network.show-services", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "invariants.disable", NULL);

  g_type_ensure (PLUMB_TYPE_INVARIANT_TABLE);
  g_type_ensure (PLUMB_TYPE_INVARIANT_VIEW);
  g_type_ensure (PLUMB_TYPE_NETWORK_MAP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/network/plumb-network-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, pages);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, failure_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, flap);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, table);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, map);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, summary);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, highlight_bar);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, highlight_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, paned);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, chart_pane);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, chart);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, selection_menu);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, label_menu);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, collapse_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, service_menu);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, back_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, service_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, caveat);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkView, legend);
  gtk_widget_class_bind_template_callback (widget_class, on_service_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_laid_out);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_invariant_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_invariant_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_matches_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_pinned);
  gtk_widget_class_bind_template_callback (widget_class, on_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_collapse_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_close_chart);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_highlight);
}

static void
plumb_network_view_init (PlumbNetworkView *self)
{
  self->invariant = PLUMB_NO_INVARIANT;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "network.unpin", FALSE);
}
