/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metric-card.h"

#include <glib/gi18n.h>

#include "metrics/services/plumb-siblings.h"
#include "present/text/plumb-outline-lookup.h"
#include "present/text/plumb-service-words.h"
#include "present/text/plumb-short-names.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-metric-chart.h"

#define MAX_PARTS 4

struct _PlumbMetricCard
{
  GtkBox parent_instance;

  GtkActionable *button;
  GtkLabel *name_label;
  GtkLabel *role_label;
  PlumbChartView *chart_view;
};

G_DEFINE_FINAL_TYPE (PlumbMetricCard, plumb_metric_card, GTK_TYPE_BOX)

static void
plumb_metric_card_class_init (PlumbMetricCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/metrics/plumb-metric-card.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricCard, button);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricCard, chart_view);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricCard, name_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbMetricCard, role_label);
}

static void
plumb_metric_card_init (PlumbMetricCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static const char *
get_measure (const PlumbOutline *outline, guint metric)
{
  return plumb_row_names_get (outline->names, metric, PLUMB_NAME_MEASURE);
}

static const char *
word_whole (const PlumbOutline *outline, guint node)
{
  switch (outline->table->metrics[plumb_outline_get (outline, node)->metric].origin)
    {
    case PLUMB_ORIGIN_SUM:
      return _ ("Sum over replicas");
    case PLUMB_ORIGIN_MEAN:
      return _ ("Mean over replicas");
    case PLUMB_ORIGIN_LIVE_COUNT:
      return C_ ("replica", "Alive");
    default:
      return plumb_outline_get (outline, node)->service != PLUMB_NO_SERVICE
                 ? plumb_word_node_title (
                     outline, plumb_outline_find_around (outline, node, PLUMB_OUTLINE_SERVICE))
                 : _ ("Real");
    }
}

static gboolean
is_part_of_family (const PlumbOutline *outline,
                   const PlumbOutlineNode *node,
                   const PlumbOutlineNode *first)
{
  return node->kind == PLUMB_OUTLINE_METRIC && node->replica == first->replica
         && outline->table->metrics[node->metric].deviation > 0
         && g_str_equal (get_measure (outline, node->metric), get_measure (outline, first->metric));
}

/* The outline has the largest parts of a family first. */
static void
show_family (PlumbMetricCard *self, const PlumbOutline *outline, guint start)
{
  const PlumbOutlineNode *first = plumb_outline_get (outline, start);
  const guint end = plumb_outline_get (outline, first->parent)->end;
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  for (guint index = start; index < end && parts->len < MAX_PARTS; index++)
    {
      const PlumbOutlineNode *node = plumb_outline_get (outline, index);
      g_autofree char *qualifier = NULL;

      if (index > start && !is_part_of_family (outline, node, first))
        continue;

      qualifier = plumb_word_qualifier (outline, node->metric);
      g_array_append_val (parts, node->metric);
      g_strv_builder_add (labels, *qualifier != '\0' ? qualifier : word_whole (outline, index));
    }

  plumb_chart_view_show_siblings (self->chart_view, outline->table, first->metric, parts,
                                  g_strv_builder_end (labels));
}

static const char *
word_kind (const PlumbTable *table, const PlumbOutlineNode *node)
{
  if (node->service != PLUMB_NO_SERVICE
      && node->metric == plumb_table_get_service (table, node->service)->live_count)
    return _ ("Replicas");

  return plumb_word_role (node->role);
}

void
plumb_metric_card_show (PlumbMetricCard *self,
                        const PlumbMetricSet *metrics,
                        guint index,
                        gboolean by_replica)
{
  const PlumbOutlineNode *node = plumb_outline_get (metrics->outline, index);
  const char *kind = word_kind (metrics->table, node);
  const char *title =
      plumb_notes_get_title (metrics->notes, metrics->table->metrics[node->metric].name);
  g_autoptr (GArray) siblings = plumb_siblings_list (metrics->table, node->metric);
  g_autofree char *qualifier = plumb_word_qualifier (metrics->outline, node->metric);
  g_autofree char *name = NULL;

  by_replica &= siblings->len > 0;
  name = title != NULL
             ? g_strdup (title)
             : g_strjoin (PLUMB_SHORT_NAME_SEPARATOR, get_measure (metrics->outline, node->metric),
                          by_replica && *qualifier != '\0' ? qualifier : NULL, NULL);

  gtk_label_set_text (self->role_label, kind != NULL ? kind : name);
  gtk_label_set_text (self->name_label, kind != NULL ? name : "");
  gtk_actionable_set_action_target (self->button, "u", index);
  gtk_actionable_set_action_name (self->button, "metrics.show-node");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
  g_object_set (self->chart_view, "title", kind != NULL ? kind : name, NULL);

  if (by_replica)
    plumb_chart_view_show_siblings (self->chart_view, metrics->table, node->metric, siblings, NULL);
  else
    show_family (self, metrics->outline, index);
}
