/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps the drawing in step with the project and the view's controls. */

#include "config.h"

#include <glib/gi18n.h>

#include "project/flows/plumb-flow-parts.h"
#include "project/flows/plumb-flow-queries.h"
#include "project/flows/plumb-imported-models.h"
#include "project/logs/plumb-log-parts.h"
#include "project/sites/plumb-site-parts.h"
#include "ui/flows/plumb-flows-view-private.h"
#include "ui/shell/plumb-status-page.h"
#include "ui/widgets/plumb-widget-task.h"

static void
request_free (PlumbFlowRequest *self)
{
  plumb_model_unref (self->model);
  g_strfreev (self->options.open_bundles);
  g_clear_pointer (&self->check, plumb_check_unref);
  g_clear_pointer (&self->causes, plumb_causes_unref);
  g_clear_pointer (&self->comparison, plumb_flow_comparison_unref);
  g_clear_pointer (&self->chosen, plumb_traces_unref);
  g_free (self);
}

static gboolean
has_logs (PlumbFlowsView *self)
{
  return plumb_logs_get_length (
             plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_logs))
         > 0;
}

static const PlumbSites *
get_sites (PlumbFlowsView *self)
{
  return plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_sites);
}

static gboolean
has_local_model (PlumbFlowsView *self)
{
  const char *own_site =
      plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_own_site);

  return has_logs (self) || plumb_sites_get_own_model (get_sites (self), own_site) != NULL;
}

static gboolean
has_imports (PlumbFlowsView *self)
{
  const PlumbImportedModels *imported =
      plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_imported_models);

  return (imported != NULL && imported->items->len > 0)
         || (get_sites (self) != NULL && get_sites (self)->global != NULL);
}

static const PlumbPart *
get_shown_part (PlumbFlowsView *self)
{
  PlumbOverview overview = gtk_drop_down_get_selected (self->overview);

  if (overview == PLUMB_OVERVIEW_RESUBMITTED)
    return &plumb_part_resubmitted_model;
  if (overview == PLUMB_OVERVIEW_CHANGES)
    return &plumb_part_compared_model;
  if (has_imports (self) && (overview == PLUMB_OVERVIEW_SITES || !has_local_model (self)))
    return &plumb_part_global_model;

  return &plumb_part_local_model;
}

/* Whether the numbers of states and transitions mean the same in both, as after a move. */
static gboolean
have_same_shape (const PlumbModel *a, const PlumbModel *b)
{
  if (a->dfa->n_states != b->dfa->n_states || a->dfa->n_edges != b->dfa->n_edges)
    return FALSE;

  for (guint32 e = 0; e < a->dfa->n_edges; e++)
    if (a->dfa->edges[e].from != b->dfa->edges[e].from || a->dfa->edges[e].to != b->dfa->edges[e].to
        || !g_str_equal (a->symbols[a->dfa->edges[e].symbol], b->symbols[b->dfa->edges[e].symbol]))
      return FALSE;

  return TRUE;
}

static void
show (PlumbFlowsView *self, PlumbFlowGraph *flow, PlumbCauses *causes)
{
  g_autoptr (PlumbFlowGraph) previous = self->flow;
  gboolean keeps_selection =
      flow != NULL && previous != NULL && have_same_shape (flow->model, previous->model)
      && flow->chosen == previous->chosen && self->selected.kind != PLUMB_FLOW_DEVIATION;
  PlumbFlowItem fresh = { flow != NULL && flow->chosen != NULL ? PLUMB_FLOW_CHOSEN
                                                               : PLUMB_FLOW_NOTHING };

  self->flow = flow;
  if (!keeps_selection)
    self->merging_state = PLUMB_DFA_NONE;

  plumb_graph_view_set_graph (self->view, flow != NULL ? flow->graph : NULL);
  if (self->starts_over || previous == NULL)
    plumb_graph_view_start_over (self->view);
  plumb_flow_tables_set_content (
      self->tables, flow, causes,
      plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_job_times),
      plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_traces));
  plumb_flows_view_select (self, keeps_selection ? &self->selected : &fresh, FALSE);
  plumb_flows_view_update_status (self, self->starts_over ? NULL : previous);
  plumb_flows_view_update_actions (self);
  self->starts_over = FALSE;
}

static gpointer
lay_out (gconstpointer request, GCancellable *cancellable)
{
  return plumb_flow_graph_new (request, cancellable, NULL);
}

static void
on_laid_out (gpointer owner, gpointer flow, gconstpointer request)
{
  PlumbFlowsView *self = owner;

  show (self, flow, ((const PlumbFlowRequest *) request)->causes);
  gtk_stack_set_visible_child_name (self->overview_pages, "graph");
}

static void
start_layout (PlumbFlowsView *self, const PlumbModel *model)
{
  static const PlumbWidgetTask task = { lay_out, on_laid_out, (GDestroyNotify) request_free,
                                        (GDestroyNotify) plumb_flow_graph_unref };
  PlumbProject *project = plumb_flows_view_get_project (self);
  PlumbCauses *causes = plumb_project_get (project, &plumb_part_causes);
  const PlumbCheck *check = plumb_project_get (project, &plumb_part_deviations);
  gboolean is_comparing = gtk_drop_down_get_selected (self->overview) == PLUMB_OVERVIEW_CHANGES;
  PlumbFlowRequest *request = g_new (PlumbFlowRequest, 1);

  *request = (PlumbFlowRequest){
    .model = plumb_model_ref (model),
    .options = { self->min_count, g_strdupv ((GStrv) self->open_bundles->pdata) },
    .shows_sites = gtk_drop_down_get_selected (self->overview) == PLUMB_OVERVIEW_SITES,
    .check =
        check != NULL && check->model == model && !is_comparing ? plumb_check_ref (check) : NULL,
    .causes = causes != NULL ? plumb_causes_ref (causes) : NULL,
    .comparison = plumb_part_value_ref (
        is_comparing ? plumb_project_get (project, &plumb_part_flow_comparison) : NULL),
    .chosen = plumb_part_value_ref (plumb_project_get (project, &plumb_part_chosen_traces)),
  };

  plumb_widget_task_start (&task, request, self, &self->layout);
}

/* The page to show in place of a graph, or NULL. */
static const char *
explain_absence (PlumbFlowsView *self, const PlumbPart *part, const PlumbModel *model)
{
  PlumbProject *project = plumb_flows_view_get_project (self);
  const GError *error = plumb_project_get_error (project, part);

  if (plumb_project_get_status (project, part) == PLUMB_PART_FAILED)
    {
      plumb_status_page_set_text (self->failure_page, error != NULL ? error->message : "");
      return "failure";
    }
  if (part == &plumb_part_compared_model && !has_logs (self))
    {
      plumb_status_page_set_text (
          self->failure_page,
          _ ("A model does not say when its jobs ran. To see what changed, compare the logs"));
      return "failure";
    }
  if (model == NULL)
    return part == &plumb_part_resubmitted_model ? "no-resubmissions" : "working";
  if (gtk_drop_down_get_selected (self->overview) == PLUMB_OVERVIEW_SITES
      && part == &plumb_part_local_model && model->sources->len < 2)
    return "one-site";

  return NULL;
}

static gboolean
is_pending (PlumbFlowsView *self, const PlumbPart *part)
{
  return plumb_project_get_status (plumb_flows_view_get_project (self), part) == PLUMB_PART_PENDING;
}

static void
update_comparison (PlumbFlowsView *self)
{
  PlumbProject *project = plumb_flows_view_get_project (self);
  gboolean is_comparing = gtk_drop_down_get_selected (self->overview) == PLUMB_OVERVIEW_CHANGES;
  double split = plumb_comparison_bar_get_split (self->comparison_bar);

  plumb_flows_ask_split (project, is_comparing ? &split : NULL);
  plumb_comparison_bar_update (self->comparison_bar, project);
  gtk_widget_set_visible (GTK_WIDGET (self->comparison_bar), is_comparing && has_logs (self));
  adw_status_page_set_title (self->failure_page, is_comparing ? _ ("Nothing to Compare")
                                                              : _ ("No Model Could Be Made"));
}

static void
redraw (gpointer data)
{
  PlumbFlowsView *self = data;
  const PlumbPart *part;
  const PlumbModel *model;
  const char *absence;

  /* A model that has just been merged in is what the user wants to see. */
  if (has_imports (self) && !self->had_imports && (has_logs (self) || get_sites (self) != NULL))
    gtk_drop_down_set_selected (self->overview, PLUMB_OVERVIEW_SITES);
  self->had_imports = has_imports (self);
  update_comparison (self);

  self->redraw_source = 0;
  plumb_flows_view_stop_drawing (self);
  part = get_shown_part (self);
  plumb_project_require (plumb_flows_view_get_project (self), part);
  gtk_stack_set_visible_child_name (self->pages,
                                    has_logs (self) || has_imports (self) ? "flows" : "no-logs");
  plumb_flows_view_update_actions (self);
  if (self->flow == NULL)
    gtk_stack_set_visible_child_name (self->overview_pages, "working");
  if (is_pending (self, part) || is_pending (self, &plumb_part_causes)
      || is_pending (self, &plumb_part_job_times) || is_pending (self, &plumb_part_deviations)
      || is_pending (self, &plumb_part_chosen_traces))
    return;

  model = plumb_project_get (plumb_flows_view_get_project (self), part);
  absence = explain_absence (self, part, model);
  if (absence == NULL)
    start_layout (self, model);
  else
    {
      show (self, NULL, NULL);
      gtk_stack_set_visible_child_name (self->overview_pages, absence);
    }
}

void
plumb_flows_view_queue_redraw (PlumbFlowsView *self)
{
  if (self->redraw_source == 0)
    self->redraw_source = g_timeout_add_once (0, redraw, self);
}

void
plumb_flows_view_stop_drawing (PlumbFlowsView *self)
{
  g_clear_handle_id (&self->redraw_source, g_source_remove);
  plumb_widget_task_cancel (&self->layout);
}
