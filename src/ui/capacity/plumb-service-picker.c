/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-service-picker.h"

#include <glib/gi18n.h>

#include "metrics/services/plumb-siblings.h"
#include "present/text/plumb-outline-lookup.h"
#include "present/text/plumb-service-words.h"
#include "present/text/plumb-short-names.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-widget-task.h"

struct _PlumbServicePicker
{
  GtkListBoxRow parent_instance;

  PlumbOutline *outline; /* NULL until it is made. */
  GCancellable *outlining;
  char *pattern;
  gboolean is_filling;

  /* The nodes behind the choices. The first service is PLUMB_NO_NODE, for no choice. */
  GArray *services;
  GArray *resources;

  GtkDropDown *resource_chooser;
  GtkDropDown *service_chooser;
};

G_DEFINE_FINAL_TYPE (PlumbServicePicker, plumb_service_picker, GTK_TYPE_LIST_BOX_ROW)

static guint picked_signal;

static guint
get_chosen (GtkDropDown *chooser, const GArray *nodes)
{
  guint position = gtk_drop_down_get_selected (chooser);

  return position < nodes->len ? g_array_index (nodes, guint, position) : PLUMB_NO_NODE;
}

static void
set_chosen (GtkDropDown *chooser, const GArray *nodes, guint node)
{
  for (guint i = 0; i < nodes->len; i++)
    if (g_array_index (nodes, guint, i) == node)
      gtk_drop_down_set_selected (chooser, i);
}

static char *
name_resource (const PlumbOutline *outline, const PlumbOutlineNode *node)
{
  const char *role = plumb_word_role (node->role);
  g_autofree char *qualifier = plumb_word_qualifier (outline, node->metric);
  g_autofree char *name =
      g_strjoin (PLUMB_SHORT_NAME_SEPARATOR,
                 plumb_row_names_get (outline->names, node->metric, PLUMB_NAME_MEASURE),
                 *qualifier != '\0' ? qualifier : NULL, NULL);

  return role != NULL ? g_strconcat (role, ": ", name, NULL) : g_steal_pointer (&name);
}

static void
add_resources (PlumbServicePicker *self, GtkStringList *names, guint service, gboolean are_named_so)
{
  for (guint index = service + 1; index < plumb_outline_get (self->outline, service)->end; index++)
    {
      const PlumbOutlineNode *node = plumb_outline_get (self->outline, index);
      const PlumbMetric *metric;

      if (node->kind != PLUMB_OUTLINE_METRIC || node->replica != NULL
          || plumb_metric_role_is_resource (node->role) != are_named_so)
        continue;

      metric = &self->outline->table->metrics[node->metric];
      if (metric->status == PLUMB_METRIC_SPARSE || metric->status == PLUMB_METRIC_INGREDIENT
          || metric->origin == PLUMB_ORIGIN_LIVE_COUNT)
        continue;

      g_array_append_val (self->resources, index);
      gtk_string_list_take (names, name_resource (self->outline, node));
    }
}

/* Any metric can have a limit, but those that are named like resources come first. */
static void
fill_resources (PlumbServicePicker *self)
{
  const guint service = get_chosen (self->service_chooser, self->services);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  g_array_set_size (self->resources, 0);
  if (service != PLUMB_NO_NODE)
    {
      add_resources (self, names, service, TRUE);
      add_resources (self, names, service, FALSE);
    }

  gtk_drop_down_set_model (self->resource_chooser, G_LIST_MODEL (names));
  gtk_widget_set_visible (GTK_WIDGET (self->resource_chooser), self->resources->len > 0);
}

/* A total of passing replicas is a pool already. */
static char *
name_pool (const PlumbTable *table, const PlumbOutlineNode *node)
{
  const PlumbService *service = plumb_table_get_service (table, node->service);

  return plumb_metric_role_is_resource (node->role) && !service->has_turnover
             ? g_strjoin (" ", service->name, plumb_word_role (node->role), NULL)
             : g_strdup ("");
}

static void
on_resource_chosen (PlumbServicePicker *self)
{
  const guint index = get_chosen (self->resource_chooser, self->resources);
  const PlumbOutlineNode *node;
  g_autoptr (GArray) replicas = NULL;
  g_autofree char *pattern = NULL, *pool = NULL;

  if (self->is_filling || index == PLUMB_NO_NODE)
    return;

  node = plumb_outline_get (self->outline, index);
  replicas = plumb_siblings_list (self->outline->table, node->metric);
  pattern = g_strconcat (replicas->len > 0 ? PLUMB_EACH_REPLICA : "",
                         self->outline->table->metrics[node->metric].name, NULL);
  pool = replicas->len > 0 ? name_pool (self->outline->table, node) : g_strdup ("");

  self->is_filling = TRUE;
  g_signal_emit (self, picked_signal, 0, pattern, pool);
  self->is_filling = FALSE;
}

static void
on_service_chosen (PlumbServicePicker *self)
{
  if (self->is_filling)
    return;

  self->is_filling = TRUE;
  fill_resources (self);
  self->is_filling = FALSE;
  on_resource_chosen (self);
}

static guint
find_pattern_node (PlumbServicePicker *self)
{
  const char *name = self->pattern != NULL ? self->pattern : "";
  guint metric = plumb_table_find (
      self->outline->table,
      name + (g_str_has_prefix (name, PLUMB_EACH_REPLICA) ? strlen (PLUMB_EACH_REPLICA) : 0));

  return metric != PLUMB_NO_METRIC && self->outline->table->metrics[metric].replica == NULL
             ? self->outline->node_of_metric[metric]
             : PLUMB_NO_NODE;
}

static void
show_pattern (PlumbServicePicker *self)
{
  guint node;

  if (self->outline == NULL || self->is_filling)
    return;

  node = find_pattern_node (self);
  self->is_filling = TRUE;
  gtk_drop_down_set_selected (self->service_chooser, 0);
  set_chosen (self->service_chooser, self->services,
              plumb_outline_find_around (self->outline, node, PLUMB_OUTLINE_SERVICE));
  fill_resources (self);
  set_chosen (self->resource_chooser, self->resources, node);
  self->is_filling = FALSE;
}

static gpointer
make_outline (gconstpointer table, GCancellable *cancellable)
{
  return plumb_outline_new ((PlumbTable *) table);
}

static void
on_outline_made (gpointer owner, gpointer outline, gconstpointer table)
{
  PlumbServicePicker *self = owner;
  g_autoptr (GtkStringList) names =
      gtk_string_list_new ((const char *[]){ _ ("Choose a Service…"), NULL });

  self->outline = outline;
  g_array_append_vals (self->services, &(guint){ PLUMB_NO_NODE }, 1);
  for (guint node = 0; node < self->outline->nodes->len;
       node = plumb_outline_get (outline, node)->end)
    if (plumb_outline_get (outline, node)->service != PLUMB_NO_SERVICE)
      {
        g_array_append_val (self->services, node);
        gtk_string_list_append (names, plumb_word_node_title (outline, node));
      }

  gtk_drop_down_set_model (self->service_chooser, G_LIST_MODEL (names));
  show_pattern (self);
}

static GtkWidget *
create_choice (PangoEllipsizeMode ellipsize, int min_chars, int max_chars)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", ellipsize, "width-chars",
                       min_chars, "max-width-chars", max_chars, "single-line-mode", TRUE, NULL);
}

static void
on_setup_choice (PlumbServicePicker *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, create_choice (PANGO_ELLIPSIZE_END, 4, 18));
}

static void
on_setup_wide_choice (PlumbServicePicker *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, create_choice (PANGO_ELLIPSIZE_MIDDLE, 36, 70));
}

static void
on_bind_choice (PlumbServicePicker *self, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
plumb_service_picker_dispose (GObject *object)
{
  plumb_widget_task_cancel (&PLUMB_SERVICE_PICKER (object)->outlining);
  PLUMB_SERVICE_PICKER (object)->is_filling = TRUE;

  G_OBJECT_CLASS (plumb_service_picker_parent_class)->dispose (object);
}

static void
plumb_service_picker_finalize (GObject *object)
{
  PlumbServicePicker *self = PLUMB_SERVICE_PICKER (object);

  g_clear_pointer (&self->outline, plumb_outline_unref);
  g_array_unref (self->services);
  g_array_unref (self->resources);
  g_free (self->pattern);

  G_OBJECT_CLASS (plumb_service_picker_parent_class)->finalize (object);
}

static void
plumb_service_picker_class_init (PlumbServicePickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_service_picker_dispose;
  G_OBJECT_CLASS (klass)->finalize = plumb_service_picker_finalize;
  picked_signal = g_signal_new ("picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-service-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbServicePicker, resource_chooser);
  gtk_widget_class_bind_template_child (widget_class, PlumbServicePicker, service_chooser);
  gtk_widget_class_bind_template_callback (widget_class, on_bind_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_resource_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_service_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_setup_wide_choice);
}

static void
plumb_service_picker_init (PlumbServicePicker *self)
{
  self->services = g_array_new (FALSE, FALSE, sizeof (guint));
  self->resources = g_array_new (FALSE, FALSE, sizeof (guint));
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_service_picker_set_table (PlumbServicePicker *self, PlumbTable *table)
{
  static const PlumbWidgetTask task = { make_outline, on_outline_made,
                                        (GDestroyNotify) plumb_table_unref,
                                        (GDestroyNotify) plumb_outline_unref };

  g_return_if_fail (self->outline == NULL);

  gtk_widget_set_visible (GTK_WIDGET (self), table->services->len > 0);
  if (table->services->len > 0)
    plumb_widget_task_start (&task, plumb_table_ref (table), self, &self->outlining);
}

void
plumb_service_picker_follow (PlumbServicePicker *self, const char *pattern)
{
  g_free (self->pattern);
  self->pattern = g_strdup (pattern);
  show_pattern (self);
}
