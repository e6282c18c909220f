/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/network/plumb-invariant-table.h"

#include <glib/gi18n.h>

#include "present/text/plumb-network-words.h"
#include "present/tables/plumb-metric-listings.h"
#include "present/text/plumb-search-words.h"
#include "ui/shell/plumb-shell.h"

/* The positions in the drop-down. */
enum
{
  SHOW_ALL,
  SHOW_OVERLAY,
  SHOW_PAIRWISE,
};

struct _PlumbInvariantTable
{
  AdwBin parent_instance;

  GtkEditable *search;
  GtkDropDown *kind;
  GtkWidget *scope_bar;
  GtkLabel *scope_label;
  PlumbListingView *rows;
  GtkCheckButton *restatements;

  PlumbNetworkGraph *graph;
  PlumbListing *invariants;
  guint scope;
  guint service_scope;
  GArray *matches;
  gboolean *is_match; /* For each metric. A duplicate's name counts for its twin. */
  guint next_match;
};

G_DEFINE_FINAL_TYPE (PlumbInvariantTable, plumb_invariant_table, ADW_TYPE_BIN)

static gboolean
is_in_service_scope (PlumbInvariantTable *self, const PlumbRelation *invariant)
{
  const PlumbMembers owners = plumb_relation_get_owners (invariant, self->graph->network->table);

  return plumb_members_contain (&owners, self->service_scope);
}

static gboolean
is_listed (PlumbInvariantTable *self, guint index)
{
  const PlumbRelation *invariant = self->graph->network->invariants[index];
  const PlumbMembers members = plumb_relation_get_members (invariant);
  guint shown = gtk_drop_down_get_selected (self->kind);

  if (shown != SHOW_ALL
      && (shown == SHOW_OVERLAY) != (plumb_relation_get_kind (invariant) == PLUMB_RELATION_OVERLAY))
    return FALSE;

  /* Whoever asks for one metric's invariants gets its restatements too. */
  if (self->scope == PLUMB_NO_METRIC && !self->graph->is_shown[index])
    return FALSE;
  if (self->service_scope != PLUMB_NO_SERVICE && !is_in_service_scope (self, invariant))
    return FALSE;

  for (guint i = 0; i < members.len; i++)
    if (self->scope != PLUMB_NO_METRIC
            ? members.metrics[i] == self->graph->network->table->metrics[self->scope].twin
            : self->is_match[members.metrics[i]])
      return TRUE;

  return FALSE;
}

static void
name_scope (PlumbInvariantTable *self)
{
  const PlumbTable *table = self->graph->network->table;

  if (self->scope != PLUMB_NO_METRIC)
    {
      gtk_label_set_text (self->scope_label, self->graph->names->short_names[self->scope]);
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->scope_label),
                                   table->metrics[self->scope].name);
    }
  else if (self->service_scope != PLUMB_NO_SERVICE)
    {
      gtk_label_set_text (self->scope_label, plumb_name_owner (table, self->service_scope));
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->scope_label), NULL);
    }
}

/* The ones to look at first: in an overview those of the links, and then the overlay invariants,
 * which are last in the network. */
static void
list_rows (PlumbInvariantTable *self, GArray *rows)
{
  const PlumbNetwork *network = self->graph->network;
  const PlumbServiceLinks *links = self->graph->links;
  g_autofree gboolean *is_done = g_new0 (gboolean, network->n_invariants);
  const guint n_links = links != NULL ? links->links->len : 0;

  for (guint i = 0; i < n_links + network->n_invariants; i++)
    {
      guint row = i < n_links ? plumb_service_links_get (links, i)->best.invariant
                              : (network->n_pairwise + i - n_links) % network->n_invariants;

      if (row == PLUMB_NO_INVARIANT || is_done[row])
        continue;

      is_done[row] = TRUE;
      if (is_listed (self, row))
        g_array_append_val (rows, row);
    }
}

static void
update_rows (PlumbInvariantTable *self)
{
  g_autoptr (GArray) rows = plumb_rows_new (0);
  g_autoptr (PlumbListing) listed = NULL;

  gtk_widget_set_visible (self->scope_bar, self->scope != PLUMB_NO_METRIC
                                               || self->service_scope != PLUMB_NO_SERVICE);
  if (self->graph == NULL)
    return;

  name_scope (self);
  list_rows (self, rows);
  listed = plumb_listing_select (self->invariants, g_steal_pointer (&rows));
  plumb_listing_view_set_listing (self->rows, listed);
}

static void
find_matches (PlumbInvariantTable *self)
{
  g_auto (GStrv) words = plumb_search_words_new (gtk_editable_get_text (self->search));
  const PlumbTable *table = self->graph->network->table;

  g_free (self->is_match);
  g_clear_pointer (&self->matches, g_array_unref);
  self->is_match = g_new0 (gboolean, table->n_metrics);
  self->matches = words != NULL ? g_array_new (FALSE, FALSE, sizeof (guint)) : NULL;
  self->next_match = 0;

  for (guint m = 0; m < table->n_metrics; m++)
    if (self->graph->node_of_metric[m] != PLUMB_GRAPH_NONE
        && plumb_search_words_match (words, table->metrics[m].name,
                                     self->graph->names->short_names[m]))
      {
        self->is_match[table->metrics[m].twin] = TRUE;
        if (self->matches != NULL)
          g_array_append_val (self->matches, m);
      }

  g_signal_emit_by_name (self, "matches-changed");
}

static void
on_show_all (PlumbInvariantTable *self)
{
  plumb_invariant_table_narrow_to_service (self, PLUMB_NO_SERVICE);
  g_signal_emit_by_name (self, "metric-chosen", PLUMB_NO_METRIC);
}

static void
on_search_changed (PlumbInvariantTable *self)
{
  if (self->graph == NULL)
    return;

  self->scope = PLUMB_NO_METRIC;
  on_show_all (self);
  find_matches (self);
  update_rows (self);
}

static void
on_next_match (PlumbInvariantTable *self)
{
  if (self->graph != NULL && self->matches != NULL && self->matches->len > 0)
    g_signal_emit_by_name (
        self, "metric-chosen",
        g_array_index (self->matches, guint, self->next_match++ % self->matches->len));
}

static void
on_stop_search (PlumbInvariantTable *self)
{
  gtk_editable_set_text (self->search, "");
}

static void
on_row_chosen (PlumbInvariantTable *self, guint row)
{
  g_signal_emit_by_name (self, "invariant-chosen", row);
}

static void
plumb_invariant_table_finalize (GObject *object)
{
  PlumbInvariantTable *self = PLUMB_INVARIANT_TABLE (object);

  g_clear_pointer (&self->graph, plumb_network_graph_unref);
  g_clear_pointer (&self->invariants, plumb_listing_unref);
  g_clear_pointer (&self->matches, g_array_unref);
  g_free (self->is_match);

  G_OBJECT_CLASS (plumb_invariant_table_parent_class)->finalize (object);
}

static void
plumb_invariant_table_class_init (PlumbInvariantTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_invariant_table_finalize;

  g_signal_new ("invariant-chosen", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("metric-chosen", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("matches-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (PLUMB_TYPE_LISTING_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/network/plumb-invariant-table.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantTable, search);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantTable, kind);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantTable, scope_bar);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantTable, scope_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantTable, rows);
  gtk_widget_class_bind_template_child (widget_class, PlumbInvariantTable, restatements);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_next_match);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_show_all);
  gtk_widget_class_bind_template_callback (widget_class, on_row_chosen);
  gtk_widget_class_bind_template_callback (widget_class, update_rows);
}

static void
plumb_invariant_table_init (PlumbInvariantTable *self)
{
  self->scope = PLUMB_NO_METRIC;
  self->service_scope = PLUMB_NO_SERVICE;
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_invariant_table_set_graph (PlumbInvariantTable *self, const PlumbNetworkGraph *graph)
{
  plumb_listing_view_set_listing (self->rows, NULL);
  g_clear_pointer (&self->graph, plumb_network_graph_unref);
  g_clear_pointer (&self->invariants, plumb_listing_unref);
  self->scope = PLUMB_NO_METRIC;
  self->service_scope = PLUMB_NO_SERVICE;
  gtk_widget_set_visible (GTK_WIDGET (self->rows), graph != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->restatements),
                          graph != NULL && graph->n_restatements > 0);

  if (graph != NULL)
    {
      g_autofree char *label = g_strdup_printf (
          ngettext ("Show %'u r_estatement", "Show %'u r_estatements", graph->n_restatements),
          graph->n_restatements);

      gtk_check_button_set_label (self->restatements, label);
      self->graph = plumb_network_graph_ref (graph);
      self->invariants = plumb_listing_of_invariants (graph->network, graph->names);
      find_matches (self);
    }
  update_rows (self);
}

void
plumb_invariant_table_narrow (PlumbInvariantTable *self, guint metric)
{
  if ((metric == self->scope && self->service_scope == PLUMB_NO_SERVICE) || self->graph == NULL)
    return;

  self->scope = metric;
  self->service_scope = PLUMB_NO_SERVICE;
  update_rows (self);
}

void
plumb_invariant_table_narrow_to_service (PlumbInvariantTable *self, guint service)
{
  if (service == self->service_scope)
    return;

  self->service_scope = service;
  update_rows (self);
}

GArray *
plumb_invariant_table_get_matches (PlumbInvariantTable *self)
{
  return self->matches;
}

PlumbListingView *
plumb_invariant_table_get_rows (PlumbInvariantTable *self)
{
  return self->rows;
}

void
plumb_invariant_table_start_search (PlumbInvariantTable *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
