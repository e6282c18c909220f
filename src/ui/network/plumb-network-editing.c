/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/network/plumb-network-editing.h"

#include <glib/gi18n.h>

#include "metrics/series/plumb-labels.h"
#include "project/plumb-metric-parts.h"
#include "ui/network/plumb-add-invariant-dialog.h"
#include "ui/network/plumb-edits-dialog.h"
#include "ui/shell/plumb-shell.h"

#define GROUP_KEY "plumb-network-editing"
#define MAX_LISTED_LABELS 40

static PlumbNetwork *
get_network (PlumbView *view)
{
  return plumb_project_get (plumb_view_get_project (view), &plumb_part_network);
}

static const PlumbNetworkEdits *
get_edits (PlumbView *view)
{
  return plumb_project_get (plumb_view_get_project (view), &plumb_part_network_edits);
}

static const PlumbRelation *
get_selected_invariant (PlumbView *view)
{
  const PlumbNetwork *network = get_network (view);
  guint index = plumb_selection_find_invariant (plumb_view_get_selection (view), network);

  return index != PLUMB_NO_INVARIANT ? network->invariants[index] : NULL;
}

static void
commit (PlumbView *view, const char *label, PlumbNetworkEdits *edits)
{
  plumb_project_edit (plumb_view_get_project (view), label, &plumb_part_network_edits, edits);
}

static void
on_disable (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  PlumbNetworkEdits *edits = plumb_network_edits_new (get_edits (view));

  plumb_network_edits_disable (edits, get_network (view)->table, get_selected_invariant (view));
  commit (view, _ ("Disable Invariant"), edits);
  plumb_shell_toast_edit (view, _ ("Invariant disabled"));
}

static void
on_represent (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  PlumbNetworkEdits *edits = plumb_network_edits_new (get_edits (view));

  plumb_network_edits_choose_representative (
      edits, plumb_selection_get_metric (plumb_view_get_selection (view)));
  commit (view, _ ("Choose Representative"), edits);
}

static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  plumb_add_invariant_dialog_present (view, get_network (view)->table,
                                      plumb_selection_get_metric (plumb_view_get_selection (view)));
}

static void
on_list_edits (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  plumb_edits_dialog_present (view);
}

static void
on_discard_edits (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  commit (view, _ ("Discard Network Edits"), NULL);
  plumb_shell_toast_edit (view, _ ("The network is as it was learnt"));
}

static PlumbNetworkLook
get_look (PlumbView *view)
{
  return plumb_network_look_or_default (
      plumb_project_get (plumb_view_get_project (view), &plumb_part_network_look));
}

static void
set_look (PlumbView *view, const char *label, PlumbNetworkLook look)
{
  plumb_project_edit (plumb_view_get_project (view), label, &plumb_part_network_look,
                      plumb_network_look_new (look));
}

static void
on_hide_pairs (GSimpleAction *action, GVariant *state, gpointer view)
{
  PlumbNetworkLook look = get_look (view);

  look.hides_lone_pairs = g_variant_get_boolean (state);
  set_look (view, look.hides_lone_pairs ? _ ("Hide Lone Pairs") : _ ("Show Lone Pairs"), look);
}

static void
on_show_restatements (GSimpleAction *action, GVariant *state, gpointer view)
{
  PlumbNetworkLook look = get_look (view);

  look.shows_restatements = g_variant_get_boolean (state);
  set_look (view, look.shows_restatements ? _ ("Show Restatements") : _ ("Hide Restatements"),
            look);
}

static void
on_group_by (GSimpleAction *action, GVariant *state, gpointer view)
{
  PlumbNetworkLook look = get_look (view);

  look.grouping = g_variant_get_string (state, NULL);
  if (!g_str_equal (look.grouping, get_look (view).grouping))
    set_look (view, _ ("Group Metrics"), look);
}

/* Data without services is grouped by subnet instead. */
static const char *
get_grouping (PlumbView *view, gboolean has_services)
{
  const char *grouping = get_look (view).grouping;

  return has_services || !g_str_equal (grouping, PLUMB_GROUP_BY_SERVICE) ? grouping
                                                                         : PLUMB_GROUP_BY_SUBNET;
}

static gboolean
can_represent (PlumbView *view)
{
  const char *name = plumb_selection_get_metric (plumb_view_get_selection (view));
  const PlumbNetwork *network = get_network (view);
  guint metric = name != NULL ? plumb_table_find (network->table, name) : PLUMB_NO_METRIC;

  return metric != PLUMB_NO_METRIC && network->table->metrics[metric].status == PLUMB_METRIC_ACTIVE
         && plumb_network_get_subnet (network, metric)->representative != metric;
}

static GSimpleAction *
get_action (PlumbView *view, const char *name)
{
  return G_SIMPLE_ACTION (
      g_action_map_lookup_action (g_object_get_data (G_OBJECT (view), GROUP_KEY), name));
}

static void
enable (PlumbView *view, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (get_action (view, name), is_enabled);
}

static void
update (PlumbView *view)
{
  gboolean has_network = get_network (view) != NULL && gtk_widget_get_mapped (GTK_WIDGET (view));
  gboolean has_invariant = has_network && get_selected_invariant (view) != NULL;

  enable (view, "disable", has_invariant);
  enable (view, "represent", has_network && !has_invariant && can_represent (view));
  enable (view, "add", has_network);
  enable (view, "discard-edits", get_edits (view) != NULL);
  g_simple_action_set_state (get_action (view, "hide-pairs"),
                             g_variant_new_boolean (get_look (view).hides_lone_pairs));
  g_simple_action_set_state (get_action (view, "show-restatements"),
                             g_variant_new_boolean (get_look (view).shows_restatements));
  g_simple_action_set_state (
      get_action (view, "group-by"),
      g_variant_new_string (get_grouping (
          view, has_network && plumb_table_has_services (get_network (view)->table))));
}

void
plumb_network_editing_install (PlumbView *view)
{
  static const GActionEntry entries[] = {
    { "disable", on_disable },
    { "represent", on_represent },
    { "add", on_add },
    { "list-edits", on_list_edits },
    { "discard-edits", on_discard_edits },
    { "hide-pairs", NULL, NULL, "false", on_hide_pairs },
    { "show-restatements", NULL, NULL, "false", on_show_restatements },
    { "group-by", NULL, "s", "''", on_group_by },
  };
  GSimpleActionGroup *group = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, G_N_ELEMENTS (entries), view);
  gtk_widget_insert_action_group (GTK_WIDGET (view), "invariants", G_ACTION_GROUP (group));
  g_object_set_data_full (G_OBJECT (view), GROUP_KEY, group, g_object_unref);

  plumb_view_watch (view, &plumb_part_network, update);
  plumb_view_watch (view, &plumb_part_network_look, update);
  g_signal_connect_after (view, "map", G_CALLBACK (update), NULL);
  g_signal_connect_object (plumb_view_get_selection (view), "changed", G_CALLBACK (update), view,
                           G_CONNECT_SWAPPED);
}

void
plumb_network_editing_list_labels (const PlumbNetworkGraph *graph, GMenu *menu)
{
  const PlumbTable *table = graph->network->table;
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);

  for (guint m = 0; m < table->n_metrics && keys->len < MAX_LISTED_LABELS; m++)
    if (graph->network->degrees[m] > 0
        || (graph->links == NULL && graph->node_of_metric[m] != PLUMB_GRAPH_NONE))
      plumb_labels_collect_keys (table->metrics[m].name, keys);

  g_menu_remove_all (menu);
  for (guint i = 0; i < keys->len; i++)
    {
      g_autofree char *action =
          g_strconcat ("invariants.group-by::" PLUMB_GROUP_BY_LABEL, keys->pdata[i], NULL);
      g_autoptr (GString) title = g_string_new (keys->pdata[i]);

      /* A single underscore would mark a mnemonic. */
      g_string_replace (title, "_", "__", 0);
      g_menu_append (menu, title->str, action);
    }
}
