/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The actions on what is selected. Those on a state also apply to the steps that lead to it. */

#include "config.h"

#include <glib/gi18n.h>

#include "present/text/plumb-flow-words.h"
#include "project/flows/plumb-flow-parts.h"
#include "project/flows/plumb-flow-queries.h"
#include "project/flows/plumb-flow-traffic.h"
#include "ui/flows/plumb-flows-view-private.h"
#include "ui/logs/plumb-log-actions.h"
#include "ui/shell/plumb-shell.h"

/* The data of an open rename dialog. It keeps the model that @state belongs to. */
typedef struct
{
  PlumbModel *model;
  guint32 state;
} Renaming;

static const PlumbModelEdits *
get_edits (PlumbProject *project)
{
  return plumb_project_get (project, &plumb_part_model_edits);
}

static guint32
get_first_edge (PlumbFlowsView *self)
{
  return self->selected.edges != NULL ? g_array_index (self->selected.edges, guint32, 0)
                                      : PLUMB_DFA_NONE;
}

static guint32
get_state (PlumbFlowsView *self)
{
  if (self->selected.kind == PLUMB_FLOW_TRANSITIONS)
    return self->flow->model->dfa->edges[get_first_edge (self)].to;

  return self->selected.kind == PLUMB_FLOW_STATE ? self->selected.index : PLUMB_DFA_NONE;
}

/* The one symbol of the selected transitions, or NULL. */
static const char *
get_symbol (PlumbFlowsView *self)
{
  const char *symbol = NULL;

  for (guint i = 0; self->selected.edges != NULL && i < self->selected.edges->len; i++)
    {
      const PlumbModel *model = self->flow->model;
      const char *other =
          model
              ->symbols[model->dfa->edges[g_array_index (self->selected.edges, guint32, i)].symbol];

      if (symbol != NULL && symbol != other)
        return NULL;
      symbol = other;
    }

  return symbol;
}

/* The node group that is selected, or that a selected node is in; else NULL. */
static char *
dup_group (PlumbFlowsView *self)
{
  const char *symbol = NULL;

  if (self->selected.edges != NULL)
    symbol =
        self->flow->model->symbols[self->flow->model->dfa->edges[get_first_edge (self)].symbol];
  else if (self->selected.kind == PLUMB_FLOW_CHOSEN)
    symbol = plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_chosen_symbol);
  if (symbol == NULL)
    return NULL;

  if (plumb_symbol_get_field (symbol) == PLUMB_FIELD_NODE)
    return plumb_node_get_group (plumb_symbol_get_value (symbol));

  return plumb_symbol_get_field (symbol) == PLUMB_FIELD_NODE_GROUP && get_symbol (self) != NULL
             ? g_strdup (plumb_symbol_get_value (symbol))
             : NULL;
}

static gboolean
is_group_open (PlumbFlowsView *self, const char *group)
{
  return plumb_path_options_is_group_open (
      plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_path_options), group);
}

static void
on_toggle_group (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *group = dup_group (self);

  PLUMB_FLOWS_VIEW (self)->starts_over = TRUE;
  plumb_logs_set_group_open (plumb_flows_view_get_project (self), group,
                             !is_group_open (self, group));
}

static void
on_toggle_bundle (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;
  g_autofree char *key =
      plumb_flow_outline_dup_bundle_key (self->flow->outline, get_first_edge (self));

  if (self->flow->outline->is_folded[get_first_edge (self)])
    g_ptr_array_add (self->open_bundles, g_steal_pointer (&key));
  else
    g_ptr_array_set_size (self->open_bundles, 0);

  self->starts_over = TRUE;
  plumb_flows_view_select (self, &(PlumbFlowItem){ PLUMB_FLOW_NOTHING }, FALSE);
  plumb_flows_view_queue_redraw (self);
}

static void
renaming_free (gpointer data, GClosure *closure)
{
  Renaming *self = data;

  plumb_model_unref (self->model);
  g_free (self);
}

static void
on_renamed (AdwMessageDialog *dialog, const char *response, const Renaming *renaming)
{
  PlumbProject *project = plumb_shell_get_project (GTK_WIDGET (dialog));
  g_autofree char *name = g_strstrip (g_strdup (
      gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)))));

  if (project != NULL)
    plumb_project_edit (
        project, _ ("Rename State"), &plumb_part_model_edits,
        plumb_model_edits_rename (get_edits (project), renaming->model, renaming->state, name));
}

static void
on_rename (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (PLUMB_RESOURCE_PATH "/ui/flows/plumb-rename-state.ui");
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  GtkWidget *entry = GTK_WIDGET (gtk_builder_get_object (builder, "entry"));
  const char *name = self->flow->model->labels[get_state (self)].name;
  Renaming renaming = { plumb_model_ref (self->flow->model), get_state (self) };

  gtk_editable_set_text (GTK_EDITABLE (entry), name != NULL ? name : "");
  g_signal_connect_data (dialog, "response::rename", G_CALLBACK (on_renamed),
                         g_memdup2 (&renaming, sizeof renaming), renaming_free, 0);
  gtk_window_set_transient_for (dialog, GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))));
  gtk_window_present (dialog);
  gtk_widget_grab_focus (entry);
}

static void
on_begin_merge (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;

  self->merging_state = get_state (self);
  plumb_flows_view_update_edit_actions (self);
}

static void
on_cancel_merge (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;

  self->merging_state = PLUMB_DFA_NONE;
  plumb_flows_view_update_edit_actions (self);
}

static void
on_merge (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;
  PlumbProject *project = plumb_flows_view_get_project (self);

  plumb_project_edit (project, _ ("Merge States"), &plumb_part_model_edits,
                      plumb_model_edits_merge (get_edits (project), self->flow->model,
                                               self->merging_state, get_state (self)));
  plumb_shell_toast_edit (GTK_WIDGET (self), _ ("States merged"));
  on_cancel_merge (action, NULL, self);
}

/* Whether any job could still get from the start to an end without the selected transitions. */
static gboolean
leaves_a_path (PlumbFlowsView *self)
{
  const PlumbDfa *dfa = self->flow->model->dfa;
  g_autoptr (GArray) rest = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  g_autofree gboolean *is_live = NULL;

  for (guint32 e = 0, i = 0; e < dfa->n_edges; e++)
    if (i < self->selected.edges->len && g_array_index (self->selected.edges, guint32, i) == e)
      i++;
    else
      g_array_append_val (rest, dfa->edges[e]);

  is_live = plumb_dfa_find_live_states (dfa->n_states, dfa->ends, dfa->cuts, rest->len,
                                        (const PlumbEdge *) rest->data);
  return is_live[0];
}

static void
on_remove (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;
  PlumbProject *project = plumb_flows_view_get_project (self);
  const GArray *edges = self->selected.edges;

  if (!leaves_a_path (self))
    {
      plumb_shell_toast (GTK_WIDGET (self),
                         _ ("Every path takes this step, so it cannot be removed"));
      return;
    }

  plumb_project_edit (project, _ ("Remove Step"), &plumb_part_model_edits,
                      plumb_model_edits_remove_edges (get_edits (project), self->flow->model,
                                                      (const guint32 *) edges->data, edges->len));
  plumb_shell_toast_edit (GTK_WIDGET (self), _ ("Step removed"));
}

static void
on_add_traffic (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = plumb_flows_add_traffic (plumb_flows_view_get_project (self),
                                                   self->flow->model, self->selected.edges, &error);

  if (name != NULL)
    plumb_shell_toast_edit (GTK_WIDGET (self), _ ("Added the metric “%s”"), name);
  else
    plumb_shell_show_error (GTK_WIDGET (self), _ ("Could Not Add the Traffic"), error);
}

static void
on_reset_layout (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  PlumbProject *project = plumb_flows_view_get_project (self);

  plumb_project_edit (project, _ ("Reset Layout"), &plumb_part_model_edits,
                      plumb_model_edits_forget_moves (get_edits (project)));
}

static void
on_discard_edits (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_project_edit (plumb_flows_view_get_project (self), _ ("Discard Model Edits"),
                      &plumb_part_model_edits, NULL);
  plumb_shell_toast_edit (self, _ ("The model is as it was learnt"));
}

void
plumb_flows_view_add_edit_actions (PlumbFlowsView *self)
{
  static const GActionEntry entries[] = {
    { "unfold", on_toggle_bundle },
    { "fold", on_toggle_bundle },
    { "open-group", on_toggle_group },
    { "close-group", on_toggle_group },
    { "rename", on_rename },
    { "begin-merge", on_begin_merge },
    { "cancel-merge", on_cancel_merge },
    { "merge", on_merge },
    { "remove", on_remove },
    { "add-traffic", on_add_traffic },
    { "reset-layout", on_reset_layout },
    { "discard-edits", on_discard_edits },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
}

static void
update_merge_bar (PlumbFlowsView *self)
{
  gboolean is_merging = self->merging_state != PLUMB_DFA_NONE;
  gboolean has_other =
      is_merging && get_state (self) != PLUMB_DFA_NONE && get_state (self) != self->merging_state;

  plumb_flows_view_enable (self, "merge", has_other);
  gtk_widget_set_visible (self->merge_bar, is_merging);
  gtk_widget_set_visible (self->selection_bar,
                          !is_merging && self->selected.kind != PLUMB_FLOW_NOTHING);
  if (is_merging)
    {
      g_autofree char *first = plumb_flow_name_state (self->flow->model, self->merging_state);
      g_autofree char *second =
          has_other ? plumb_flow_name_state (self->flow->model, get_state (self)) : NULL;
      /* Translators: each is the name of a state, such as "State 4". */
      g_autofree char *text =
          has_other ? g_strdup_printf (_ ("Merge %s with %s?"), first, second)
                    : g_strdup_printf (_ ("Select the state to merge %s with"), first);

      gtk_label_set_text (self->merge_label, text);
    }
}

void
plumb_flows_view_update_edit_actions (PlumbFlowsView *self)
{
  PlumbProject *project = plumb_flows_view_get_project (self);
  gboolean has_logs = plumb_logs_get_length (plumb_project_get (project, &plumb_part_logs)) > 0;
  guint32 edge = get_first_edge (self);
  gboolean has_edges = edge != PLUMB_DFA_NONE;
  g_autofree char *group = has_logs ? dup_group (self) : NULL;

  plumb_flows_view_enable (self, "unfold", has_edges && self->flow->outline->is_folded[edge]);
  plumb_flows_view_enable (self, "fold",
                           has_edges && self->flow->outline->is_bundled[edge]
                               && !self->flow->outline->is_folded[edge]);
  plumb_flows_view_enable (
      self, "open-group",
      group != NULL
          && (self->selected.kind == PLUMB_FLOW_CHOSEN
              || (get_symbol (self) != NULL
                  && plumb_symbol_get_field (get_symbol (self)) == PLUMB_FIELD_NODE_GROUP))
          && !is_group_open (self, group));
  plumb_flows_view_enable (self, "close-group", group != NULL && is_group_open (self, group));
  plumb_flows_view_enable (self, "rename", get_state (self) != PLUMB_DFA_NONE);
  plumb_flows_view_enable (self, "begin-merge", get_state (self) != PLUMB_DFA_NONE);
  plumb_flows_view_enable (self, "remove", has_edges);
  plumb_flows_view_enable (self, "add-traffic",
                           has_logs && has_edges && self->selected.edges->len == 1);
  plumb_flows_view_enable (self, "reset-layout", get_edits (project) != NULL);
  plumb_flows_view_enable (self, "discard-edits", get_edits (project) != NULL);
  gtk_widget_set_visible (self->edit_button, get_state (self) != PLUMB_DFA_NONE || has_edges
                                                 || (group != NULL && is_group_open (self, group)));
  update_merge_bar (self);
}

void
plumb_flows_view_open_selected (PlumbFlowsView *self)
{
  static const char *const choices[] = { "merge",       "unfold", "open-group",
                                         "close-group", "fold",   "rename" };

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    if (g_action_group_get_action_enabled (G_ACTION_GROUP (self->actions), choices[i]))
      {
        g_action_group_activate_action (G_ACTION_GROUP (self->actions), choices[i], NULL);
        return;
      }
}

void
plumb_flows_view_move_node (PlumbFlowsView *self, guint node)
{
  PlumbProject *project = plumb_flows_view_get_project (self);
  const PlumbGraph *graph = plumb_graph_view_get_graph (self->view);
  PlumbHit state = { PLUMB_HIT_NODE, plumb_graph_get_node (graph, node)->is_attached
                                         ? plumb_graph_get_node (graph, node)->owner
                                         : node };
  PlumbPoint centre = plumb_graph_get_node (graph, state.index)->centre;

  plumb_project_edit (project, _ ("Move State"), &plumb_part_model_edits,
                      plumb_model_edits_move (get_edits (project), self->flow->model,
                                              plumb_flow_graph_get_item (self->flow, state).index,
                                              centre.x, centre.y));
}
