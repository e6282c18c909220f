/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/network/plumb-network-map.h"

#include <glib/gi18n.h>

#include "present/graph/plumb-network-hits.h"
#include "ui/network/plumb-network-captions.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/graph/plumb-graph-view.h"
#include "ui/widgets/plumb-widget-task.h"

#define SURROUNDINGS_POINTS 36.0
#define MIN_REVEALED_WIDTH_POINTS 420.0

struct _PlumbNetworkMap
{
  AdwBin parent_instance;

  PlumbGraphView *view;
  GtkSpinner *spinner;
  GtkLabel *notice;

  PlumbNetwork *network;
  PlumbNetworkGraph *graph;
  PlumbNetworkGraph *origin; /* The last that was laid out afresh, for this table and look. */
  PlumbNetworkPins *pins;
  PlumbNetworkLook *look;
  PlumbNotes *notes; /* As they were when the layout started. */
  char *service;     /* The one that is opened, or NULL. */
  gboolean is_whole;
  gboolean has_started;
  GCancellable *layout;

  GArray *highlight; /* PlumbMembers */
  PlumbMark highlight_mark;
  GArray *matches;
  guint metric;
  guint invariant;
  guint card; /* The node of a service that is selected as a whole, or PLUMB_GRAPH_NONE. */
};

G_DEFINE_FINAL_TYPE (PlumbNetworkMap, plumb_network_map, ADW_TYPE_BIN)

static void
mark_highlight (PlumbNetworkMap *self, PlumbGraphMarks *marks)
{
  for (guint i = 0; i < self->highlight->len; i++)
    plumb_network_graph_mark_like (self->graph, marks,
                                   &g_array_index (self->highlight, PlumbMembers, i),
                                   self->highlight_mark);
}

static void
mark_selection (PlumbNetworkMap *self, PlumbGraphMarks *marks)
{
  if (self->invariant != PLUMB_NO_INVARIANT)
    plumb_network_graph_mark_invariant (self->graph, marks, self->invariant, PLUMB_MARK_SELECTED);
  else if (self->metric != PLUMB_NO_METRIC)
    plumb_network_graph_mark_neighbours (self->graph, marks, self->metric);
  else if (self->card != PLUMB_GRAPH_NONE)
    {
      plumb_graph_marks_add_node (marks, self->card, PLUMB_MARK_SELECTED);
      plumb_graph_marks_add_edges_at (marks, self->graph->graph, self->card, PLUMB_MARK_LIT);
    }
}

static void
mark_metric (PlumbNetworkMap *self, PlumbGraphMarks *marks, guint metric, PlumbMark mark)
{
  if (metric != PLUMB_NO_METRIC && self->graph->node_of_metric[metric] != PLUMB_GRAPH_NONE)
    plumb_graph_marks_add_node (marks, self->graph->node_of_metric[metric], mark);
}

static void
update_marks (PlumbNetworkMap *self)
{
  g_autoptr (PlumbGraphMarks) marks = NULL;

  if (self->graph == NULL)
    return;

  marks = plumb_graph_marks_new (self->graph->graph);
  mark_highlight (self, marks);

  /* Beside a highlight, a metric's neighbours are not marked, since they would look like part of
   * it. */
  if (marks->has_any && self->invariant == PLUMB_NO_INVARIANT)
    mark_metric (self, marks, self->metric, PLUMB_MARK_SELECTED);
  else
    mark_selection (self, marks);

  if (!marks->has_any)
    for (guint i = 0; self->matches != NULL && i < self->matches->len; i++)
      mark_metric (self, marks, g_array_index (self->matches, guint, i), PLUMB_MARK_LIT);

  plumb_graph_view_set_marks (self->view, marks);
}

static void
reveal (PlumbNetworkMap *self, void (*mark) (PlumbNetworkMap *, PlumbGraphMarks *))
{
  g_autoptr (PlumbGraphMarks) marks = NULL;
  PlumbBox box;

  if (self->graph == NULL)
    return;

  marks = plumb_graph_marks_new (self->graph->graph);
  mark (self, marks);
  if (!marks->has_any || self->graph->graph->kind == PLUMB_GRAPH_DIAGRAM)
    {
      plumb_graph_view_frame_all (self->view);
      return;
    }

  box =
      plumb_box_grow (plumb_graph_marks_get_bounds (marks, plumb_graph_view_get_graph (self->view)),
                      SURROUNDINGS_POINTS);
  plumb_graph_view_show_box (
      self->view, plumb_box_union (box, plumb_box_around (plumb_box_get_centre (box),
                                                          MIN_REVEALED_WIDTH_POINTS, 0)));
}

static void
update_graph (PlumbNetworkMap *self)
{
  g_autoptr (PlumbGraph) pinned =
      self->graph != NULL ? plumb_network_places_apply_pins (self->graph->places, self->pins)
                          : NULL;
  gboolean is_empty = self->graph != NULL && self->graph->graph->nodes->len == 0;

  plumb_graph_view_set_graph (self->view, pinned);
  gtk_label_set_text (self->notice, !is_empty ? ""
                                    : self->graph->n_restatements > 0
                                        ? _ ("No invariants to draw, apart from restatements")
                                        : _ ("No invariants to draw"));
  gtk_widget_set_visible (GTK_WIDGET (self->notice), is_empty);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), self->network != NULL && self->graph == NULL);
  update_marks (self);
}

static void
request_free (PlumbNetworkRequest *self)
{
  plumb_network_unref (self->network);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_clear_pointer (&self->look, plumb_network_look_unref);
  g_clear_pointer (&self->earlier, plumb_network_graph_unref);
  g_free ((char *) self->service);
  g_free (self);
}

static gpointer
lay_out (gconstpointer request, GCancellable *cancellable)
{
  return plumb_network_graph_new (request, cancellable, NULL);
}

static void
on_laid_out (gpointer owner, gpointer graph, gconstpointer request)
{
  PlumbNetworkMap *self = owner;

  g_clear_pointer (&self->graph, plumb_network_graph_unref);
  self->graph = graph;
  self->card = PLUMB_GRAPH_NONE;
  update_graph (self);
  if (!self->graph->has_earlier_places)
    {
      /* After an edit that moves everything, the user still wants to see what was edited. */
      reveal (self,
              self->origin != NULL && self->highlight->len == 0 ? mark_selection : mark_highlight);
      g_clear_pointer (&self->origin, plumb_network_graph_unref);
      self->origin = plumb_network_graph_ref (graph);
    }
  g_signal_emit_by_name (self, "laid-out");
}

/* Does nothing if the layout is up to date or under way. */
static void
start_layout (PlumbNetworkMap *self)
{
  static const PlumbWidgetTask task = { lay_out, on_laid_out, (GDestroyNotify) request_free,
                                        (GDestroyNotify) plumb_network_graph_unref };
  PlumbNotes *notes = plumb_shell_get_notes (GTK_WIDGET (self));
  PlumbNetworkRequest *request;

  if (self->network == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || (self->has_started && notes == self->notes))
    return;

  g_clear_pointer (&self->notes, plumb_notes_unref);
  self->notes = plumb_part_value_ref (notes);
  self->has_started = TRUE;

  request = g_new (PlumbNetworkRequest, 1);
  *request =
      (PlumbNetworkRequest){ plumb_network_ref (self->network), plumb_part_value_ref (notes),
                             plumb_part_value_ref (self->look), plumb_part_value_ref (self->origin),
                             g_strdup (self->service),          self->is_whole };
  plumb_widget_task_start (&task, request, self, &self->layout);
}

static void
start_afresh (PlumbNetworkMap *self)
{
  plumb_widget_task_cancel (&self->layout);
  self->has_started = FALSE;
  g_clear_pointer (&self->origin, plumb_network_graph_unref);
  start_layout (self);
}

static void
forget_network (PlumbNetworkMap *self)
{
  plumb_widget_task_cancel (&self->layout);
  self->has_started = FALSE;
  g_clear_pointer (&self->network, plumb_network_unref);
  g_clear_pointer (&self->graph, plumb_network_graph_unref);
  g_clear_pointer (&self->matches, g_array_unref);
  self->metric = PLUMB_NO_METRIC;
  self->invariant = PLUMB_NO_INVARIANT;
  self->card = PLUMB_GRAPH_NONE;
}

static void
on_picked (PlumbNetworkMap *self, const PlumbHit *hit)
{
  guint metric = plumb_network_graph_get_metric_at (self->graph, hit);
  guint invariant = plumb_network_graph_get_invariant_at (self->graph, hit);

  plumb_network_map_select (self, metric, invariant);
  if (invariant != PLUMB_NO_INVARIANT)
    g_signal_emit_by_name (self, "invariant-selected", invariant);
  else
    g_signal_emit_by_name (self, "metric-selected",
                           metric != PLUMB_NO_METRIC ? self->network->table->metrics[metric].name
                                                     : NULL);

  if (plumb_network_graph_get_card_at (self->graph, hit) != NULL)
    {
      self->card = hit->index;
      update_marks (self);
      g_signal_emit_by_name (self, "service-selected",
                             plumb_network_graph_get_card_at (self->graph, hit)->item);
    }
}

static void
on_opened (PlumbNetworkMap *self, const PlumbHit *hit)
{
  const PlumbGraph *graph = plumb_graph_view_get_graph (self->view);

  if (plumb_network_graph_get_card_at (self->graph, hit) != NULL)
    plumb_network_map_open_service (self,
                                    plumb_network_graph_get_card_at (self->graph, hit)->label);
  else if (hit->kind == PLUMB_HIT_GROUP)
    {
      const PlumbGraphGroup *group = plumb_graph_get_group (graph, hit->index);

      plumb_graph_view_show_box (
          self->view, plumb_box_around (plumb_graph_get_node (graph, group->anchor)->centre,
                                        2 * group->radius, 2 * group->radius));
    }
  else
    plumb_network_map_reveal_selection (self);
}

static GMenuModel *
on_menu (PlumbNetworkMap *self, const PlumbHit *hit)
{
  GMenuModel *menu = NULL;
  guint node = hit->kind == PLUMB_HIT_GROUP
                   ? plumb_graph_get_group (self->graph->graph, hit->index)->anchor
                   : hit->index;
  gboolean is_node = hit->kind == PLUMB_HIT_NODE || hit->kind == PLUMB_HIT_GROUP;

  g_signal_emit_by_name (self, "menu", is_node ? self->graph->keys[node] : NULL, &menu);
  return menu;
}

static char *
on_describe (PlumbNetworkMap *self, const PlumbHit *hit)
{
  return plumb_network_caption_hit (self->graph, self->notes, hit);
}

static void
on_node_moved (PlumbNetworkMap *self, guint node)
{
  PlumbPoint centre = plumb_graph_get_node (plumb_graph_view_get_graph (self->view), node)->centre;

  g_signal_emit_by_name (self, "pinned", self->graph->keys[node], centre.x, centre.y);
}

static void
plumb_network_map_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plumb_network_map_parent_class)->map (widget);
  start_layout (PLUMB_NETWORK_MAP (widget));
}

static void
plumb_network_map_dispose (GObject *object)
{
  PlumbNetworkMap *self = PLUMB_NETWORK_MAP (object);

  forget_network (self);
  g_clear_pointer (&self->origin, plumb_network_graph_unref);
  g_clear_pointer (&self->pins, plumb_network_pins_unref);
  g_clear_pointer (&self->look, plumb_network_look_unref);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_clear_pointer (&self->highlight, g_array_unref);
  g_clear_pointer (&self->service, g_free);

  G_OBJECT_CLASS (plumb_network_map_parent_class)->dispose (object);
}

static void
plumb_network_map_class_init (PlumbNetworkMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_network_map_dispose;
  widget_class->map = plumb_network_map_map;

  g_signal_new ("metric-selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  g_signal_new ("invariant-selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("service-selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("pinned", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                G_TYPE_STRING, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new ("menu", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_MENU_MODEL, 1,
                G_TYPE_STRING);
  g_signal_new ("laid-out", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (PLUMB_TYPE_GRAPH_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/network/plumb-network-map.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkMap, view);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkMap, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlumbNetworkMap, notice);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_opened);
  gtk_widget_class_bind_template_callback (widget_class, on_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_describe);
  gtk_widget_class_bind_template_callback (widget_class, on_node_moved);
}

static void
plumb_network_map_init (PlumbNetworkMap *self)
{
  self->highlight = g_array_new (FALSE, FALSE, sizeof (PlumbMembers));
  forget_network (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_network_map_set_network (PlumbNetworkMap *self, PlumbNetwork *network)
{
  if (network == self->network)
    return;

  forget_network (self);
  if (self->origin != NULL && (network == NULL || network->table != self->origin->network->table))
    g_clear_pointer (&self->origin, plumb_network_graph_unref);
  g_array_set_size (self->highlight, 0);
  self->network = network != NULL ? plumb_network_ref (network) : NULL;
  update_graph (self);
  start_layout (self);
}

const PlumbNetworkGraph *
plumb_network_map_get_graph (PlumbNetworkMap *self)
{
  return self->graph;
}

static void
set_highlight (PlumbNetworkMap *self, const GArray *members, PlumbMark mark)
{
  g_array_set_size (self->highlight, 0);
  g_array_append_vals (self->highlight, members->data, members->len);
  self->highlight_mark = mark;
  update_marks (self);
  reveal (self, mark_highlight);
}

void
plumb_network_map_show_route (PlumbNetworkMap *self, const GArray *steps)
{
  set_highlight (self, steps, PLUMB_MARK_LIT);
}

void
plumb_network_map_show_broken (PlumbNetworkMap *self, const GArray *broken)
{
  set_highlight (self, broken, PLUMB_MARK_BROKEN);
}

void
plumb_network_map_show_matches (PlumbNetworkMap *self, GArray *metrics)
{
  g_clear_pointer (&self->matches, g_array_unref);
  self->matches = metrics != NULL ? g_array_ref (metrics) : NULL;
  update_marks (self);
}

void
plumb_network_map_select (PlumbNetworkMap *self, guint metric, guint invariant)
{
  self->metric = metric;
  self->invariant = invariant;
  self->card = PLUMB_GRAPH_NONE;
  update_marks (self);
}

void
plumb_network_map_reveal_selection (PlumbNetworkMap *self)
{
  reveal (self, mark_selection);
}

void
plumb_network_map_set_pins (PlumbNetworkMap *self, PlumbNetworkPins *pins)
{
  g_autoptr (PlumbNetworkPins) previous = self->pins;

  self->pins = pins != NULL ? plumb_network_pins_ref (pins) : NULL;
  plumb_graph_view_set_can_move_nodes (self->view, TRUE);
  update_graph (self);
}

void
plumb_network_map_set_look (PlumbNetworkMap *self, PlumbNetworkLook *look)
{
  g_autoptr (PlumbNetworkLook) previous = self->look;

  self->look = plumb_part_value_ref (look);
  if (look != previous)
    start_afresh (self);
  else
    start_layout (self);
}

void
plumb_network_map_set_whole (PlumbNetworkMap *self, gboolean is_whole)
{
  const PlumbNetworkGraph *graph = self->graph;

  if (is_whole == self->is_whole)
    return;

  /* Without services or restatements, the picture is the same either way. */
  self->is_whole = is_whole;
  if (graph == NULL || self->layout != NULL || graph->n_restatements > 0
      || plumb_table_has_services (graph->network->table))
    start_afresh (self);
}

void
plumb_network_map_open_service (PlumbNetworkMap *self, const char *name)
{
  g_autofree char *previous = self->service;

  self->service = g_strdup (name);
  start_afresh (self);
}

const char *
plumb_network_map_get_selected_service (PlumbNetworkMap *self)
{
  return self->card != PLUMB_GRAPH_NONE
             ? plumb_graph_get_node (self->graph->graph, self->card)->label
             : NULL;
}

void
plumb_network_map_set_collapses_subnets (PlumbNetworkMap *self, gboolean collapses)
{
  plumb_graph_view_set_collapses_groups (self->view, collapses);
}

void
plumb_network_map_export (PlumbNetworkMap *self, PlumbImageFormat format)
{
  plumb_graph_view_export (self->view, _ ("Network"), format);
}
