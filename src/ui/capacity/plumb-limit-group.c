/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-limit-group.h"

#include <glib/gi18n.h>

#include "metrics/services/plumb-siblings.h"
#include "present/text/plumb-budget-words.h"
#include "present/text/plumb-plan-words.h"
#include "ui/capacity/plumb-capacity-dialog.h"
#include "ui/capacity/plumb-limit-dialog.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbLimitGroup
{
  AdwPreferencesGroup parent_instance;

  PlumbPlanner *planner;
  GVariant *shown; /* The rows' content. They are rebuilt only when it changes. */

  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (PlumbLimitGroup, plumb_limit_group, ADW_TYPE_PREFERENCES_GROUP)

typedef enum
{
  ROW_LIMIT,
  ROW_SUGGESTED,
  ROW_POOL,
  ROW_CAPACITY,
} RowKind;

static const struct
{
  const char *edit_action, *remove_action, *remove_label;
} kinds[] = {
  [ROW_LIMIT] = { "limits.edit", "limits.remove-limit", N_ ("Remove Limit") },
  [ROW_SUGGESTED] = { "limits.edit" },
  [ROW_POOL] = { "limits.edit", "limits.remove-pool", N_ ("Remove Pool") },
  [ROW_CAPACITY] = { "limits.edit-capacity", "limits.remove-capacity", N_ ("Remove Capacity") },
};

static void
on_add_clicked (PlumbLimitGroup *self)
{
  if (plumb_planner_get_model (self->planner) != NULL)
    plumb_limit_dialog_present (GTK_WIDGET (self), self->planner, NULL);
}

static void
on_edit (GtkWidget *widget, const char *action, GVariant *pattern)
{
  PlumbLimitGroup *self = PLUMB_LIMIT_GROUP (widget);

  if (plumb_planner_get_model (self->planner) != NULL)
    plumb_limit_dialog_present (widget, self->planner, g_variant_get_string (pattern, NULL));
}

static void
on_edit_capacity (GtkWidget *widget, const char *action, GVariant *name)
{
  PlumbLimitGroup *self = PLUMB_LIMIT_GROUP (widget);
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);
  guint metric = plan != NULL
                     ? plumb_table_find (plan->model->table, g_variant_get_string (name, NULL))
                     : PLUMB_NO_METRIC;

  if (metric != PLUMB_NO_METRIC)
    plumb_capacity_dialog_present (widget, self->planner, metric);
}

static void
on_remove_capacity (GtkWidget *widget, const char *action, GVariant *name)
{
  PlumbLimitGroup *self = PLUMB_LIMIT_GROUP (widget);
  PlumbPlanning *planning = plumb_planning_new (plumb_planner_get_planning (self->planner));

  plumb_scenario_set_capacity (plumb_planning_get_current (planning),
                               g_variant_get_string (name, NULL), 0);
  plumb_planner_edit (self->planner, _ ("Remove Capacity"), NULL, planning);
  plumb_shell_toast_edit (widget, _ ("Capacity removed"));
}

static void
on_remove_limit (GtkWidget *widget, const char *action, GVariant *pattern)
{
  PlumbLimitGroup *self = PLUMB_LIMIT_GROUP (widget);
  PlumbPlanning *planning = plumb_planning_new (plumb_planner_get_planning (self->planner));

  plumb_planning_remove_limit (planning, g_variant_get_string (pattern, NULL));
  plumb_planner_edit (self->planner, _ ("Remove Limit"), NULL, planning);
  plumb_shell_toast_edit (widget, _ ("Limit removed"));
}

static void
on_remove_pool (GtkWidget *widget, const char *action, GVariant *name)
{
  PlumbLimitGroup *self = PLUMB_LIMIT_GROUP (widget);
  PlumbSetup *setup = plumb_setup_new (plumb_planner_get_setup (self->planner));
  PlumbPlanning *planning = plumb_planning_new (plumb_planner_get_planning (self->planner));

  plumb_setup_remove_pool (setup, g_variant_get_string (name, NULL));
  plumb_planning_forget_pool (planning, g_variant_get_string (name, NULL));

  plumb_project_begin_edits (plumb_planner_get_project (self->planner));
  plumb_planner_edit (self->planner, _ ("Remove Pool"), NULL, planning);
  plumb_planner_edit_setup (self->planner, _ ("Remove Pool"), setup);
  plumb_project_end_edits (plumb_planner_get_project (self->planner));
  plumb_shell_toast_edit (widget, _ ("Pool removed"));
}

/* A pod that an autoscaler stopped an hour ago has not ended yet, but its pool does not count it.
 */
static gboolean
is_current (const PlumbCapacityModel *model, guint metric)
{
  const guint total = model->table->metrics[metric].total;
  const PlumbCensus *census =
      total != PLUMB_NO_METRIC ? plumb_capacity_model_get_census (model, total) : NULL;

  if (model->fits[metric].outcome == PLUMB_OUTCOME_ENDED)
    return FALSE;

  for (guint i = 0; census != NULL && i < census->n_alive; i++)
    if (plumb_census_get (census, i)->metric == metric)
      return TRUE;

  return census == NULL;
}

static char *
describe_limit (const PlumbCapacityModel *model, const PlumbLimit *limit)
{
  g_autoptr (GArray) matches =
      model != NULL ? plumb_capacity_model_match (model, limit->pattern) : NULL;
  g_autofree char *target = plumb_word_share (limit->target);
  g_autofree char *capacity = NULL;
  guint n_current = 0;

  if (matches == NULL || matches->len == 0)
    return g_strdup (matches != NULL ? _ ("Matches no metric") : "");

  capacity = plumb_word_value (model->table, g_array_index (matches, guint, 0), limit->capacity);
  for (guint i = 0; i < matches->len; i++)
    n_current += is_current (model, g_array_index (matches, guint, i));
  if (n_current == 0)
    return g_strdup (plumb_word_reason (PLUMB_OUTCOME_ENDED));
  if (limit->capacity == 0)
    return g_strdup_printf (_ ("target %s"), target);
  if (n_current == 1)
    return g_strdup_printf (_ ("%s, target %s"), capacity, target);

  return g_strdup_printf (_ ("%s each of %u, target %s"), capacity, n_current, target);
}

static char *
describe_priced_limit (PlumbLimitGroup *self, const PlumbLimit *limit)
{
  g_autofree char *size = describe_limit (plumb_planner_get_model (self->planner), limit);
  g_autofree char *price = plumb_word_payment (plumb_planner_get_planning (self->planner),
                                               &limit->price, limit->price.amount);

  return g_strjoin (" · ", size, limit->price.amount > 0 ? price : NULL, NULL);
}

static char *
describe_capacity (const PlumbPlan *plan, const char *name)
{
  guint metric = plan != NULL ? plumb_table_find (plan->model->table, name) : PLUMB_NO_METRIC;
  const PlumbResource *resource =
      metric != PLUMB_NO_METRIC ? plumb_plan_get_resource (plan, metric) : NULL;
  g_autofree char *size = NULL;

  if (resource == NULL)
    return g_strdup (plan != NULL && metric == PLUMB_NO_METRIC ? _ ("Matches no metric") : "");

  size = plumb_word_size (plan, resource, resource->planned);

  /* Translators: %s is a capacity, such as “5 replicas”. */
  return g_strdup_printf (_ ("%s in this scenario"), size);
}

static char *
name_pattern (PlumbLimitGroup *self, const char *pattern)
{
  if (!g_str_has_prefix (pattern, PLUMB_EACH_REPLICA))
    return g_strdup (plumb_planner_shorten (self->planner, pattern));

  /* Translators: %s is the name of a service's total. */
  return g_strdup_printf (
      _ ("%s, by replica"),
      plumb_planner_shorten (self->planner, pattern + strlen (PLUMB_EACH_REPLICA)));
}

static void
add_suggested_rows (PlumbLimitGroup *self, GVariantBuilder *rows)
{
  const PlumbPlan *plan = plumb_planner_get_plan (self->planner);

  for (guint i = 0; plan != NULL && plan->model->replay != NULL && i < PLUMB_N_CLUSTER_METRICS; i++)
    {
      const guint metric = plan->model->cluster_metrics[i];
      const PlumbResource *resource =
          metric != PLUMB_NO_METRIC ? plumb_plan_get_resource (plan, metric) : NULL;
      g_autofree char *size = NULL, *subtitle = NULL;

      if (resource == NULL || resource->is_implied
          || plumb_planning_find_limit (plan->planning, resource->limit.pattern) != NULL)
        continue;

      size = plumb_word_size (plan, resource, resource->installed);
      /* Translators: %s is a size such as “64 nodes”, or a duration. */
      subtitle = g_strdup_printf (_ ("%s, suggested by the log"), size);
      g_variant_builder_add (rows, "(sssu)",
                             plumb_planner_shorten (self->planner, resource->limit.pattern),
                             subtitle, resource->limit.pattern, ROW_SUGGESTED);
    }
}

/* For each row: its name, its subtitle, its pattern, and its RowKind. */
static GVariant *
describe_rows (PlumbLimitGroup *self)
{
  const GArray *limits = plumb_planner_get_planning (self->planner)->limits;
  const GArray *pools = plumb_planner_get_setup (self->planner)->pools;
  g_autoptr (GList) resources = plumb_scenario_list_capacities (
      plumb_planning_get_current (plumb_planner_get_planning (self->planner)));
  GVariantBuilder rows = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sssu)"));

  add_suggested_rows (self, &rows);
  for (guint i = 0; i < limits->len; i++)
    {
      const PlumbLimit *limit = &g_array_index (limits, PlumbLimit, i);
      g_autofree char *subtitle = describe_priced_limit (self, limit);
      g_autofree char *name = name_pattern (self, limit->pattern);

      g_variant_builder_add (&rows, "(sssu)", name, subtitle, limit->pattern, ROW_LIMIT);
    }

  for (guint i = 0; i < pools->len; i++)
    {
      const PlumbReplicaPool *pool = &g_array_index (pools, PlumbReplicaPool, i);
      g_autofree char *members = name_pattern (self, pool->pattern);
      g_autofree char *subtitle = g_strdup_printf (_ ("Pool of %s"), members);

      g_variant_builder_add (&rows, "(sssu)", pool->name, subtitle, pool->pattern, ROW_POOL);
    }

  for (const GList *link = resources; link != NULL; link = link->next)
    {
      g_autofree char *subtitle =
          describe_capacity (plumb_planner_get_plan (self->planner), link->data);

      g_variant_builder_add (&rows, "(sssu)", plumb_planner_shorten (self->planner, link->data),
                             subtitle, link->data, ROW_CAPACITY);
    }

  return g_variant_ref_sink (g_variant_builder_end (&rows));
}

static GtkWidget *
new_remove_button (RowKind kind, const char *target)
{
  const char *tooltip = _ (kinds[kind].remove_label);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "valign",
                    GTK_ALIGN_CENTER, "has-frame", FALSE, "tooltip-text", tooltip, "action-target",
                    g_variant_new_string (target), "action-name", kinds[kind].remove_action, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                  -1);

  return button;
}

static GtkWidget *
new_row (const char *name, const char *subtitle, const char *pattern, RowKind kind)
{
  g_autofree char *title_markup = g_markup_escape_text (name, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (subtitle, -1);
  AdwActionRow *row = g_object_new (
      ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup, "subtitle-lines", 2,
      "activatable", TRUE, "tooltip-text", _ ("Edit"), "action-target",
      g_variant_new_string (pattern), "action-name", kinds[kind].edit_action, NULL);

  if (kinds[kind].remove_action != NULL)
    adw_action_row_add_suffix (row, new_remove_button (kind, kind == ROW_POOL ? name : pattern));

  return GTK_WIDGET (row);
}

static void
refresh (PlumbLimitGroup *self)
{
  g_autoptr (GVariant) previous = self->shown;
  const char *name, *subtitle, *pattern;
  GtkListBoxRow *row;
  GVariantIter iter;
  guint32 kind;

  self->shown = describe_rows (self);
  if (previous != NULL && g_variant_equal (previous, self->shown))
    return;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  gtk_widget_set_visible (GTK_WIDGET (self->list), g_variant_iter_init (&iter, self->shown) > 0);
  adw_preferences_group_set_description (
      ADW_PREFERENCES_GROUP (self),
      g_variant_n_children (self->shown) > 0 ? NULL : _ ("Percentages have a limit of 100"));
  while (g_variant_iter_next (&iter, "(&s&s&su)", &name, &subtitle, &pattern, &kind))
    gtk_list_box_append (self->list, new_row (name, subtitle, pattern, kind));
}

static void
plumb_limit_group_finalize (GObject *object)
{
  PlumbLimitGroup *self = PLUMB_LIMIT_GROUP (object);

  g_clear_object (&self->planner);
  g_clear_pointer (&self->shown, g_variant_unref);

  G_OBJECT_CLASS (plumb_limit_group_parent_class)->finalize (object);
}

static void
plumb_limit_group_class_init (PlumbLimitGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_limit_group_finalize;

  gtk_widget_class_install_action (widget_class, "limits.edit", "s", on_edit);
  gtk_widget_class_install_action (widget_class, "limits.edit-capacity", "s", on_edit_capacity);
  gtk_widget_class_install_action (widget_class, "limits.remove-capacity", "s", on_remove_capacity);
  gtk_widget_class_install_action (widget_class, "limits.remove-limit", "s", on_remove_limit);
  gtk_widget_class_install_action (widget_class, "limits.remove-pool", "s", on_remove_pool);

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-limit-group.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbLimitGroup, list);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
}

static void
plumb_limit_group_init (PlumbLimitGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_limit_group_set_planner (PlumbLimitGroup *self, PlumbPlanner *planner)
{
  self->planner = g_object_ref (planner);
  g_signal_connect_object (planner, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
}
