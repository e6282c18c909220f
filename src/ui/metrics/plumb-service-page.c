/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-service-page.h"

#include <glib/gi18n.h>

#include "present/text/plumb-outline-lookup.h"
#include "present/text/plumb-service-words.h"
#include "ui/metrics/plumb-grouping-actions.h"
#include "ui/metrics/plumb-metric-card.h"
#include "ui/metrics/plumb-metric-words.h"
#include "ui/metrics/plumb-page-header.h"
#include "ui/shell/plumb-shell.h"

#define SEPARATOR "  ·  "

struct _PlumbServicePage
{
  AdwBin parent_instance;

  GtkFlowBox *cards;
  GtkMenuButton *menu_button;
  PlumbPageHeader *header;
};

G_DEFINE_FINAL_TYPE (PlumbServicePage, plumb_service_page, ADW_TYPE_BIN)

static void
plumb_service_page_class_init (PlumbServicePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PLUMB_TYPE_PAGE_HEADER);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-service-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbServicePage, cards);
  gtk_widget_class_bind_template_child (widget_class, PlumbServicePage, header);
  gtk_widget_class_bind_template_child (widget_class, PlumbServicePage, menu_button);
}

static void
plumb_service_page_init (PlumbServicePage *self)
{
  g_autoptr (GMenuModel) menu = plumb_grouping_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->menu_button, menu);
}

static char *
describe (const PlumbOutline *outline, guint index)
{
  const PlumbOutlineNode *node = plumb_outline_get (outline, index);
  g_autofree char *summary = plumb_word_node_summary (outline, index);
  g_autofree char *more = NULL;

  if (node->service == PLUMB_NO_SERVICE)
    more = g_strdup (_ ("Their names do not say which service they are of"));
  else if (node->kind == PLUMB_OUTLINE_REPLICA && node->end_row > 0)
    more = plumb_format_rows (outline->table, node->first_row, node->end_row);
  else if (node->kind != PLUMB_OUTLINE_REPLICA
           && plumb_table_get_service (outline->table, node->service)->has_turnover)
    more = g_strdup (_ ("Replicas come and go, so only their totals are learnt"));

  /* The end of its life says when a replica was last seen. */
  if (node->kind == PLUMB_OUTLINE_REPLICA && node->end_row > 0 && node->n_alive == 0)
    return g_steal_pointer (&more);

  return g_strjoin (SEPARATOR, summary, more, NULL);
}

static GArray *
list_card_nodes (const PlumbOutline *outline, guint owner)
{
  const PlumbOutlineNode *node = plumb_outline_get (outline, owner);
  GArray *nodes = plumb_outline_list_key_nodes (outline, owner);
  guint live_count = node->kind == PLUMB_OUTLINE_SERVICE && node->service != PLUMB_NO_SERVICE
                         ? plumb_table_get_service (outline->table, node->service)->live_count
                         : PLUMB_NO_METRIC;

  if (live_count != PLUMB_NO_METRIC
      && (outline->table->metrics[live_count].deviation > 0 || nodes->len == 0))
    g_array_append_val (nodes, outline->node_of_metric[live_count]);

  return nodes;
}

/* The cards that stay keep their zoom, and their old chart until the new one is built. */
static void
set_n_cards (PlumbServicePage *self, guint n_cards)
{
  GtkFlowBoxChild *child;

  while ((child = gtk_flow_box_get_child_at_index (self->cards, (int) n_cards)) != NULL)
    gtk_flow_box_remove (self->cards, GTK_WIDGET (child));
  while (n_cards > 0 && gtk_flow_box_get_child_at_index (self->cards, (int) n_cards - 1) == NULL)
    gtk_flow_box_append (self->cards,
                         g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "focusable", FALSE, "child",
                                       g_object_new (PLUMB_TYPE_METRIC_CARD, NULL), NULL));

  /* As few columns as fill the page. */
  gtk_flow_box_set_max_children_per_line (self->cards, n_cards <= 3 ? 1 : n_cards <= 6 ? 2 : 3);
}

void
plumb_service_page_show (PlumbServicePage *self, const PlumbMetricSet *metrics, guint index)
{
  const PlumbOutline *outline = metrics->outline;
  const PlumbOutlineNode *node = plumb_outline_get (outline, index);
  const gboolean by_replica =
      node->kind == PLUMB_OUTLINE_REPLICAS || node->kind == PLUMB_OUTLINE_REPLICA;
  const guint subject = node->kind == PLUMB_OUTLINE_MORE ? node->parent : index;
  g_autoptr (GArray) nodes =
      list_card_nodes (outline, node->kind == PLUMB_OUTLINE_REPLICAS ? node->parent : subject);
  g_autofree char *facts = describe (outline, subject);

  plumb_page_header_set_place (self->header, outline, subject);
  plumb_page_header_set_text (self->header, plumb_word_node_title (outline, subject), "", facts);

  set_n_cards (self, nodes->len);
  for (guint i = 0; i < nodes->len; i++)
    plumb_metric_card_show (PLUMB_METRIC_CARD (gtk_flow_box_child_get_child (
                                gtk_flow_box_get_child_at_index (self->cards, (int) i))),
                            metrics, g_array_index (nodes, guint, i), by_replica);
}

void
plumb_service_page_clear (PlumbServicePage *self)
{
  set_n_cards (self, 0);
}
