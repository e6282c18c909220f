/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metric-list.h"

#include <gtk/gtk.h>

#include "ui/widgets/plumb-search-words.h"

struct _PlumbMetricList
{
  GObject parent_instance;

  PlumbTable *table;
  GArray *indices;
};

static void plumb_metric_list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PlumbMetricList,
                               plumb_metric_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL,
                                                      plumb_metric_list_model_init))

static PlumbMetricGroups
get_group (const PlumbMetricSet *metrics, guint metric)
{
  guint n_invariants;

  if (metrics->table->metrics[metric].status != PLUMB_METRIC_ACTIVE)
    return PLUMB_GROUP_SET_ASIDE;

  plumb_metric_set_get_invariants (metrics, metric, &n_invariants);
  return n_invariants > 0 ? PLUMB_GROUP_RELATED : PLUMB_GROUP_UNRELATED;
}

static gboolean
matches (const PlumbMetricSet *metrics, guint metric, GStrv words)
{
  const char *name = metrics->table->metrics[metric].name;

  return words == NULL
         || plumb_search_words_match (words, name, plumb_notes_get_title (metrics->notes, name));
}

static GType
plumb_metric_list_get_item_type (GListModel *model)
{
  return GTK_TYPE_STRING_OBJECT;
}

static guint
plumb_metric_list_get_n_items (GListModel *model)
{
  return PLUMB_METRIC_LIST (model)->indices->len;
}

static gpointer
plumb_metric_list_get_item (GListModel *model, guint position)
{
  PlumbMetricList *self = PLUMB_METRIC_LIST (model);

  if (position >= self->indices->len)
    return NULL;

  return gtk_string_object_new (
      self->table->metrics[g_array_index (self->indices, guint, position)].name);
}

static void
plumb_metric_list_finalize (GObject *object)
{
  PlumbMetricList *self = PLUMB_METRIC_LIST (object);

  g_clear_pointer (&self->table, plumb_table_unref);
  g_array_unref (self->indices);

  G_OBJECT_CLASS (plumb_metric_list_parent_class)->finalize (object);
}

static void
plumb_metric_list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = plumb_metric_list_get_item_type;
  iface->get_n_items = plumb_metric_list_get_n_items;
  iface->get_item = plumb_metric_list_get_item;
}

static void
plumb_metric_list_class_init (PlumbMetricListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_metric_list_finalize;
}

static void
plumb_metric_list_init (PlumbMetricList *self)
{
  self->indices = g_array_new (FALSE, FALSE, sizeof (guint));
}

void
plumb_metric_list_fill (PlumbMetricList *self,
                        const PlumbMetricSet *metrics,
                        PlumbMetricGroups groups,
                        const char *search)
{
  g_autoptr (PlumbTable) old_table = self->table;
  g_auto (GStrv) words = plumb_search_words_new (search);
  guint n_before = self->indices->len;

  self->table = plumb_part_value_ref (metrics->table);
  g_array_set_size (self->indices, 0);

  for (guint group = 1; self->table != NULL && group <= groups; group <<= 1)
    for (guint metric = 0; metric < self->table->n_metrics; metric++)
      if (get_group (metrics, metric) & group & groups && matches (metrics, metric, words))
        g_array_append_val (self->indices, metric);

  g_list_model_items_changed (G_LIST_MODEL (self), 0, n_before, self->indices->len);
}

guint
plumb_metric_list_find (PlumbMetricList *self, guint metric)
{
  for (guint i = 0; i < self->indices->len; i++)
    if (g_array_index (self->indices, guint, i) == metric)
      return i;

  return G_MAXUINT;
}
