/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-limit-group.h"

#include <glib/gi18n.h>

#include "present/text/plumb-plan-words.h"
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
    n_current += model->fits[g_array_index (matches, guint, i)].outcome != PLUMB_OUTCOME_ENDED;
  if (n_current == 0)
    return g_strdup (plumb_word_reason (PLUMB_OUTCOME_ENDED));
  if (n_current == 1)
    return g_strdup_printf (_ ("%s, target %s"), capacity, target);

  return g_strdup_printf (_ ("%s each of %u, target %s"), capacity, n_current, target);
}

/* For each row: its name, its subtitle, its pattern, and whether it is a pool. */
static GVariant *
describe_rows (PlumbLimitGroup *self)
{
  const GArray *limits = plumb_planner_get_planning (self->planner)->limits;
  const GArray *pools = plumb_planner_get_setup (self->planner)->pools;
  GVariantBuilder rows = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sssb)"));

  for (guint i = 0; i < limits->len; i++)
    {
      const PlumbLimit *limit = &g_array_index (limits, PlumbLimit, i);
      g_autofree char *subtitle = describe_limit (plumb_planner_get_model (self->planner), limit);

      g_variant_builder_add (&rows, "(sssb)", plumb_planner_shorten (self->planner, limit->pattern),
                             subtitle, limit->pattern, FALSE);
    }

  for (guint i = 0; i < pools->len; i++)
    {
      const PlumbReplicaPool *pool = &g_array_index (pools, PlumbReplicaPool, i);
      g_autofree char *subtitle = g_strdup_printf (_ ("Pool of %s"), pool->pattern);

      g_variant_builder_add (&rows, "(sssb)", pool->name, subtitle, pool->pattern, TRUE);
    }

  return g_variant_ref_sink (g_variant_builder_end (&rows));
}

static GtkWidget *
new_row (const char *name, const char *subtitle, const char *pattern, gboolean is_pool)
{
  const char *tooltip = is_pool ? _ ("Remove Pool") : _ ("Remove Limit");
  g_autofree char *title_markup = g_markup_escape_text (name, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (subtitle, -1);
  AdwActionRow *row = g_object_new (
      ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup, "subtitle-lines", 2,
      "activatable", TRUE, "tooltip-text", _ ("Edit"), "action-target",
      g_variant_new_string (pattern), "action-name", "limits.edit", NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "valign",
                    GTK_ALIGN_CENTER, "has-frame", FALSE, "tooltip-text", tooltip, "action-target",
                    g_variant_new_string (is_pool ? name : pattern), "action-name",
                    is_pool ? "limits.remove-pool" : "limits.remove-limit", NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                  -1);
  adw_action_row_add_suffix (row, button);

  return GTK_WIDGET (row);
}

static void
refresh (PlumbLimitGroup *self)
{
  g_autoptr (GVariant) previous = self->shown;
  const char *name, *subtitle, *pattern;
  GtkListBoxRow *row;
  GVariantIter iter;
  gboolean is_pool;

  self->shown = describe_rows (self);
  if (previous != NULL && g_variant_equal (previous, self->shown))
    return;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  gtk_widget_set_visible (GTK_WIDGET (self->list), g_variant_iter_init (&iter, self->shown) > 0);
  adw_preferences_group_set_description (
      ADW_PREFERENCES_GROUP (self),
      g_variant_n_children (self->shown) > 0 ? NULL : _ ("Percentages have a limit of 100"));
  while (g_variant_iter_next (&iter, "(&s&s&sb)", &name, &subtitle, &pattern, &is_pool))
    gtk_list_box_append (self->list, new_row (name, subtitle, pattern, is_pool));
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
