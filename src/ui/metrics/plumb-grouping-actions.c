/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-grouping-actions.h"

#include <glib/gi18n.h>

#include "ui/metrics/plumb-corrections-dialog.h"
#include "ui/metrics/plumb-regroup-dialog.h"

struct _PlumbGroupingActions
{
  GtkWidget *widget;
  GActionMap *actions;
  PlumbTable *table;
  const PlumbService *service; /* May be NULL, and so may the replica. */
  const char *replica;
};

static void
on_rename (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  PlumbGroupingActions *self = user_data;

  plumb_regroup_dialog_present_rename (self->widget, self->table, self->service->name);
}

static void
on_move (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  PlumbGroupingActions *self = user_data;

  plumb_regroup_dialog_present_move (self->widget, self->table,
                                     self->replica != NULL ? self->replica : self->service->name);
}

static void
on_stand_alone (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  PlumbGroupingActions *self = user_data;
  g_autofree char *replica = g_strdup (self->replica);

  plumb_regroup (self->widget, replica, NULL);
}

static void
on_corrections (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  plumb_corrections_dialog_present (((PlumbGroupingActions *) user_data)->widget);
}

static void
set_enabled (PlumbGroupingActions *self, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name)),
                               is_enabled);
}

PlumbGroupingActions *
plumb_grouping_actions_add (GtkWidget *widget)
{
  static const GActionEntry entries[] = {
    { "rename", on_rename },
    { "move", on_move },
    { "stand-alone", on_stand_alone },
    { "corrections", on_corrections },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  PlumbGroupingActions *self = g_new0 (PlumbGroupingActions, 1);

  self->widget = widget;
  self->actions = G_ACTION_MAP (actions);
  g_object_set_data_full (G_OBJECT (widget), "plumb-grouping-actions", self, g_free);
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (widget, "grouping", G_ACTION_GROUP (actions));
  plumb_grouping_actions_set_subject (self, NULL, PLUMB_NO_NODE);

  return self;
}

void
plumb_grouping_actions_set_subject (PlumbGroupingActions *self,
                                    const PlumbOutline *outline,
                                    guint node)
{
  const guint service =
      node != PLUMB_NO_NODE ? plumb_outline_get (outline, node)->service : PLUMB_NO_SERVICE;

  self->table = service != PLUMB_NO_SERVICE ? outline->table : NULL;
  self->service = self->table != NULL ? plumb_table_get_service (self->table, service) : NULL;
  self->replica = self->table != NULL ? plumb_outline_get (outline, node)->replica : NULL;

  set_enabled (self, "rename", self->service != NULL);
  set_enabled (self, "move", self->service != NULL && self->service->replicas->len > 0);
  set_enabled (self, "stand-alone", self->replica != NULL);
}

GMenuModel *
plumb_grouping_menu_new (void)
{
  static const char *const items[][2] = {
    { N_ ("_Rename or Merge Service…"), "grouping.rename" },
    { N_ ("_Move Replicas…"), "grouping.move" },
    { N_ ("Let Replica _Stand Alone"), "grouping.stand-alone" },
    { N_ ("_Grouping Corrections"), "grouping.corrections" },
  };
  GMenu *menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (items); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (items[i][0]), items[i][1]);

      g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
      g_menu_append_item (menu, item);
    }

  return G_MENU_MODEL (menu);
}
