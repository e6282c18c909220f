/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The labels and status pages around the graph. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-isolate.h"
#include "present/text/plumb-flow-change-words.h"
#include "present/text/plumb-flow-words.h"
#include "project/flows/plumb-flow-queries.h"
#include "project/logs/plumb-log-parts.h"
#include "ui/flows/plumb-flows-view-private.h"

#define MAX_LISTED_SITES 8
#define MAX_LISTED_OPEN_ENDS 4
#define MAX_SEARCHED_CHANGES 200

static void add_phrase (GString *text, const char *separator, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

static void
add_phrase (GString *text, const char *separator, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append (text, separator);

  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

static void
add_log_counts (PlumbFlowsView *self, GString *text)
{
  const PlumbTraces *traces =
      plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_traces);
  const PlumbJobs *jobs = plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_jobs);
  gsize n_unknown = jobs != NULL ? plumb_jobs_count_unknown_lines (jobs) : 0;
  g_autoptr (GArray) resubmitted = NULL;
  guint n_cut;

  if (traces == NULL)
    return;

  n_cut = plumb_traces_count_jobs (traces, PLUMB_TRACE_CUT_OFF);
  resubmitted = plumb_traces_find_resubmitted (traces);

  add_phrase (
      text, " · ",
      ngettext ("%'u job in the logs", "%'u jobs in the logs", plumb_traces_get_n_jobs (traces)),
      plumb_traces_get_n_jobs (traces));
  if (resubmitted->len > 0)
    add_phrase (text, " · ", ngettext ("%'u resubmitted", "%'u resubmitted", resubmitted->len),
                resubmitted->len);
  if (n_cut > 0)
    add_phrase (text, " · ",
                ngettext ("%'u cut off, drawn as far as known",
                          "%'u cut off, drawn as far as known", n_cut),
                n_cut);
  if (n_unknown > 0)
    add_phrase (text, " · ", ngettext ("%'zu unknown line", "%'zu unknown lines", n_unknown),
                n_unknown);
}

static void
update_summary (PlumbFlowsView *self)
{
  const PlumbCheck *check = self->flow != NULL ? self->flow->check : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (check != NULL)
    add_phrase (text, " · ", _ ("Checked jobs: %'u accepted, %'u reordered, %'u anomalous"),
                check->n_jobs[PLUMB_VERDICT_ACCEPTED], check->n_jobs[PLUMB_VERDICT_REORDERED],
                check->n_jobs[PLUMB_VERDICT_ANOMALOUS]);
  if (self->flow != NULL && self->flow->comparison != NULL)
    {
      g_autofree char *sides = plumb_flow_comparison_describe (self->flow->comparison, " · ");

      g_string_append (text, sides);
    }
  else
    add_log_counts (self, text);
  gtk_label_set_text (self->summary, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), text->str);
}

static void
update_length (PlumbFlowsView *self, const PlumbFlowGraph *previous)
{
  const PlumbModel *model = self->flow->model;
  double change = previous != NULL ? model->bits - previous->model->bits : 0;
  g_autoptr (GString) text = g_string_new (NULL);

  if (previous != NULL && previous->model == model)
    return;

  add_phrase (text, "", ngettext ("%'u state", "%'u states", model->dfa->n_states),
              model->dfa->n_states);
  if (isfinite (model->bits))
    add_phrase (text, " · ", _ ("%'.0f bits"), model->bits);
  if (fabs (change) >= 0.5)
    add_phrase (text, " ", "(%+'.0f)", change);
  gtk_label_set_text (self->length, text->str);
}

static void
update_share (PlumbFlowsView *self)
{
  const PlumbFlowOutline *outline = self->flow->outline;
  g_autofree char *jobs = plumb_flow_format_jobs (plumb_model_get_n_jobs (outline->model));
  g_autofree char *percent = plumb_flow_format_share (outline->share);
  g_autofree char *share = NULL;
  gboolean is_exact = plumb_model_has_all_traces (outline->model);
  guint last = outline->levels->len - 1;

  /* Translators: the share of the jobs that is drawn, as in "98% of 2,052 jobs". */
  share = g_strdup_printf (is_exact || outline->level == 0 ? _ ("%s of %s") : _ ("About %s of %s"),
                           percent, jobs);
  gtk_label_set_text (self->share, outline->is_cut_short ? jobs : share);
  gtk_label_set_text (self->short_share, outline->is_cut_short ? "" : percent);

  self->is_moving_slider = TRUE;
  gtk_range_set_range (self->detail, 0, MAX (last, 1));
  gtk_range_set_value (self->detail, MAX (last, 1) - outline->level);
  self->is_moving_slider = FALSE;
}

static void
update_notice (PlumbFlowsView *self)
{
  const GArray *ends = self->flow->model->open_ends;
  g_autoptr (GString) symbols = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (self->flow->notice);

  for (guint i = 0; i < MIN (ends->len, MAX_LISTED_OPEN_ENDS); i++)
    {
      g_autofree char *name =
          plumb_flow_describe_symbol (g_array_index (ends, PlumbOpenEnd, i).symbol);

      plumb_append_isolated (g_string_append (symbols, i > 0 ? ", " : ""), name);
    }
  if (ends->len > 0)
    add_phrase (text, "\n",
                ngettext ("The merged models do not join at %u step: %s%s",
                          "The merged models do not join at %u steps: %s%s", ends->len),
                ends->len, symbols->str, ends->len > MAX_LISTED_OPEN_ENDS ? " …" : "");

  gtk_label_set_text (self->notice, text->str);
  gtk_widget_set_visible (GTK_WIDGET (self->notice), text->len > 0);
}

void
plumb_flows_view_update_status (PlumbFlowsView *self, const PlumbFlowGraph *previous)
{
  update_summary (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->detail),
                            self->flow != NULL && self->flow->outline->levels->len > 1);
  if (self->flow == NULL)
    {
      gtk_label_set_text (self->share, "");
      gtk_label_set_text (self->short_share, "");
      return;
    }

  update_length (self, previous);
  update_share (self);
  update_notice (self);
}

static void
describe_changes (const PlumbFlowGraph *flow,
                  const GArray *edges,
                  const char *separator,
                  GString *text)
{
  g_autofree gboolean *is_selected = plumb_dfa_flag_edges (flow->model->dfa, edges);
  gsize length = text->len;

  for (guint i = 0; i < MIN (flow->comparison->changes->len, MAX_SEARCHED_CHANGES); i++)
    {
      const PlumbFlowChange *change = plumb_flow_comparison_get_change (flow->comparison, i);
      g_autoptr (GArray) concerned = plumb_flow_change_find_edges (change, flow->model);
      g_autofree char *line = plumb_flow_change_describe (change);
      gboolean is_concerned = FALSE;

      for (guint j = 0; j < concerned->len; j++)
        is_concerned |= is_selected[g_array_index (concerned, guint32, j)];
      if (is_concerned)
        add_phrase (text, separator, "%s", line);
    }

  if (text->len == length && flow->comparison->changes->len <= MAX_SEARCHED_CHANGES)
    add_phrase (text, separator, "%s", _ ("No change beyond the usual swings"));
}

static void
describe_transitions (const PlumbFlowGraph *flow,
                      const GArray *edges,
                      const char *separator,
                      GString *text)
{
  const PlumbModel *model = flow->model;
  const guint32 *numbers = (const guint32 *) edges->data;
  const PlumbEdge *first = &model->dfa->edges[g_array_index (edges, guint32, 0)];
  g_autofree char *name = plumb_flow_name_edges (model, edges);
  g_autofree char *symbol = plumb_flow_describe_symbol (model->symbols[first->symbol]);
  g_autofree char *jobs = plumb_flow_format_traffic (model, edges);
  g_autofree char *stay = plumb_flow_describe_stay (flow->stays, numbers, edges->len);

  plumb_append_isolated (text, g_str_has_suffix (symbol, name) ? symbol : name);
  if (flow->comparison != NULL)
    {
      describe_changes (flow, edges, separator, text);
      return;
    }

  add_phrase (text, separator, "%s", jobs);
  if (stay != NULL)
    /* Translators: such as "wait 5 min" or "run time 2 h". */
    add_phrase (text, separator, _ ("%s (median)"), stay);
  if (model->sources->len > 1)
    {
      g_autofree char *sites =
          plumb_flow_list_sites (model, edges, separator, MAX_LISTED_SITES, NULL);

      add_phrase (text, separator, "%s", sites);
    }
}

static void
describe_state (const PlumbModel *model, guint32 state, const char *separator, GString *text)
{
  g_autofree char *name = plumb_flow_name_state (model, state);
  gulong n_visits =
      CLAMP (round (plumb_dfa_get_visits (model->dfa, state) + model->dfa->cuts[state]), 1, 1e15);
  gulong n_ends = CLAMP (round (model->dfa->ends[state]), 1, 1e15);

  plumb_append_isolated (text, name);
  add_phrase (text, separator, ngettext ("%'lu visit", "%'lu visits", n_visits), n_visits);
  if (model->dfa->ends[state] > 0)
    add_phrase (text, separator, ngettext ("%'lu job ends here", "%'lu jobs end here", n_ends),
                n_ends);
}

static void
describe_chosen (PlumbFlowsView *self, const char *separator, GString *text)
{
  const char *symbol =
      plumb_project_get (plumb_flows_view_get_project (self), &plumb_part_chosen_symbol);
  g_autofree char *name = plumb_flow_describe_symbol (symbol != NULL ? symbol : "");
  g_autofree char *jobs = plumb_flow_format_jobs (plumb_traces_get_n_jobs (self->flow->chosen));

  plumb_append_isolated (text, name);
  add_phrase (text, separator, "%s", jobs);
}

char *
plumb_flows_view_describe (PlumbFlowsView *self, const PlumbFlowItem *item, const char *separator)
{
  GString *text = g_string_new (NULL);

  if (item->kind == PLUMB_FLOW_TRANSITIONS)
    describe_transitions (self->flow, item->edges, separator, text);
  else if (item->kind == PLUMB_FLOW_STATE)
    describe_state (self->flow->model, item->index, separator, text);
  else if (item->kind == PLUMB_FLOW_CHOSEN)
    describe_chosen (self, separator, text);
  else if (item->kind == PLUMB_FLOW_CUTS)
    {
      g_autofree char *jobs = plumb_flow_graph_format_cuts (self->flow, item->index);

      add_phrase (text, separator, "%s", plumb_flow_name_cut (item->index));
      add_phrase (text, separator, "%s", jobs);
    }
  else if (item->kind == PLUMB_FLOW_DEVIATION)
    {
      const PlumbDeviation *deviation =
          &g_array_index (self->flow->deviations, PlumbDeviation, item->index);
      g_autofree char *what = plumb_deviation_describe (deviation);
      g_autofree char *jobs = plumb_flow_format_jobs (deviation->n_jobs);

      /* Translators: a step, or "Ends early". */
      add_phrase (text, separator, _ ("Not in the model: %s"), what);
      add_phrase (text, separator, "%s", jobs);
    }

  return g_string_free (text, FALSE);
}
