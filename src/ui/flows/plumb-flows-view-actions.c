/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The actions on the logs and models as a whole. */

#include "config.h"

#include <glib/gi18n.h>

#include "ui/flows/plumb-cluster-action.h"
#include "ui/flows/plumb-flows-view-private.h"
#include "ui/flows/plumb-model-files.h"
#include "ui/flows/plumb-models-dialog.h"
#include "ui/logs/plumb-log-actions.h"

static void
on_add_logs (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_logs_choose_files (self, plumb_flows_view_get_project (self));
}

static void
on_logs (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_logs_present_logs (self, plumb_flows_view_get_project (self));
}

static void
on_paths (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_logs_present_paths (self, plumb_flows_view_get_project (self));
}

static void
on_capacity (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_cluster_action_run (self, plumb_flows_view_get_project (self));
}

static void
on_check_logs (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;

  gtk_drop_down_set_selected (self->overview, PLUMB_OVERVIEW_ALL);
  plumb_model_files_choose_checked_logs (GTK_WIDGET (self), _ ("Check Logs Against the Model"));
}

static void
on_compare_logs (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;

  gtk_drop_down_set_selected (self->overview, PLUMB_OVERVIEW_CHANGES);
  plumb_model_files_choose_checked_logs (GTK_WIDGET (self), _ ("Compare With Other Logs"));
}

static void
on_end_check (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_project_edit (plumb_flows_view_get_project (self), _ ("Remove Checked Logs"),
                      &plumb_part_checked_logs, NULL);
}

static void
on_merge_sites (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_model_files_choose (self, PLUMB_MERGE_CONGRUENT);
}

static void
on_merge_stages (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_model_files_choose (self, PLUMB_MERGE_COMPLEMENTARY);
}

static void
on_models (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_models_dialog_present (self, plumb_flows_view_get_project (self));
}

static void
on_share (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_model_files_export_shareable (
      self, plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_learnt_model));
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlumbFlowsView *self = data;
  const char *extension = g_variant_get_string (parameter, NULL);
  g_autofree char *name = g_strconcat (_ ("Job Flows"), ".", extension, NULL);
  PlumbImageFormat format;

  if (plumb_image_format_from_path (name, &format, NULL))
    plumb_graph_view_export (self->view, _ ("Job Flows"), format);
  else if (g_str_equal (extension, "csv"))
    plumb_listing_view_export (plumb_flow_tables_get_current (self->tables), name);
  else
    plumb_model_files_export_dot (GTK_WIDGET (self), self->flow->model);
}

static PlumbModelOptions
get_options (PlumbFlowsView *self)
{
  const PlumbModelOptions *options =
      plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_model_options);

  return options != NULL ? *options : (PlumbModelOptions){ 0 };
}

static void
on_paper_score (GSimpleAction *action, GVariant *state, gpointer self)
{
  PlumbModelOptions options = get_options (self);

  options.score =
      g_variant_get_boolean (state) ? PLUMB_MODEL_SCORE_PAPER : PLUMB_MODEL_SCORE_FREQUENCY;
  plumb_flows_set_options (plumb_flows_view_get_project (self), &options);
}

static void
on_all_pairs (GSimpleAction *action, GVariant *state, gpointer self)
{
  PlumbModelOptions options = get_options (self);

  options.all_pairs = g_variant_get_boolean (state);
  plumb_flows_set_options (plumb_flows_view_get_project (self), &options);
}

void
plumb_flows_view_add_actions (PlumbFlowsView *self)
{
  static const GActionEntry entries[] = {
    { "add-logs", on_add_logs },
    { "logs", on_logs },
    { "paths", on_paths },
    { "capacity", on_capacity },
    { "check-logs", on_check_logs },
    { "compare-logs", on_compare_logs },
    { "end-check", on_end_check },
    { "merge-sites", on_merge_sites },
    { "merge-stages", on_merge_stages },
    { "models", on_models },
    { "share", on_share },
    { "export", on_export, "s" },
    { "paper-score", .state = "false", .change_state = on_paper_score },
    { "all-pairs", .state = "false", .change_state = on_all_pairs },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
}

static void
set_state (PlumbFlowsView *self, const char *name, gboolean state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name)),
      g_variant_new_boolean (state));
}

void
plumb_flows_view_update_actions (PlumbFlowsView *self)
{
  PlumbProject *project = plumb_flows_view_get_project (self);
  gboolean has_logs = plumb_logs_get_length (plumb_project_get (project, &plumb_part_logs)) > 0;

  plumb_flows_view_enable (self, "logs", has_logs);
  plumb_flows_view_enable (self, "paths", has_logs);
  plumb_flows_view_enable (self, "compare-logs", has_logs);
  plumb_flows_view_enable (self, "capacity", plumb_cluster_action_is_possible (project));
  plumb_flows_view_enable (self, "end-check",
                           plumb_project_get (project, &plumb_part_checked_logs) != NULL);
  plumb_flows_view_enable (self, "models",
                           plumb_project_get (project, &plumb_part_imported_models) != NULL);
  plumb_flows_view_enable (self, "share",
                           plumb_project_get_status (project, &plumb_part_learnt_model)
                                   == PLUMB_PART_READY
                               && plumb_project_get (project, &plumb_part_learnt_model) != NULL);
  plumb_flows_view_enable (self, "export", self->flow != NULL);
  set_state (self, "paper-score", get_options (self).score == PLUMB_MODEL_SCORE_PAPER);
  set_state (self, "all-pairs", get_options (self).all_pairs);
}
