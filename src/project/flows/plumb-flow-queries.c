/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/flows/plumb-flow-queries.h"

#include <math.h>
#include <string.h>

#include "project/flows/plumb-flow-parts.h"
#include "project/logs/plumb-log-parts.h"

#define INPUTS(...) ((const PlumbPart *const[]){ __VA_ARGS__, NULL })

/* Whichever logs began first are the ones before. */
static PlumbFlowComparison *
compare_with_checked (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbJobs *own_jobs = plumb_state_get (inputs, &plumb_part_jobs);
  const PlumbJobs *jobs = plumb_state_get (inputs, &plumb_part_checked_jobs);
  const PlumbTraces *own = plumb_state_get (inputs, &plumb_part_traces);
  g_autoptr (PlumbPathOptions) options =
      plumb_path_options_copy (plumb_state_get (inputs, &plumb_part_path_options));
  gboolean is_earlier =
      jobs->first_time != PLUMB_STEP_NO_TIME && jobs->first_time < own_jobs->first_time;
  g_autoptr (PlumbTraces) other = NULL;

  options->from_seconds = -INFINITY;
  options->to_seconds = INFINITY;
  other = plumb_jobs_to_traces (jobs, options, monitor, error);

  return other != NULL ? plumb_flow_comparison_new (is_earlier ? other : own,
                                                    is_earlier ? own : other, monitor, error)
                       : NULL;
}

static gpointer
compute_comparison (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const double *split = plumb_state_get (inputs, &plumb_part_flow_split);
  const PlumbTraces *traces = plumb_state_get (inputs, &plumb_part_traces);

  if (split == NULL || traces == NULL)
    return NULL;
  if (plumb_state_get (inputs, &plumb_part_checked_jobs) != NULL)
    return compare_with_checked (inputs, monitor, error);

  return plumb_flow_comparison_new_split (
      traces, plumb_state_get (inputs, &plumb_part_path_options), *split, *split, monitor, error);
}

static gpointer
compute_learnt (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbFlowComparison *comparison = plumb_state_get (inputs, &plumb_part_flow_comparison);
  g_autoptr (PlumbTraces) traces =
      comparison != NULL ? plumb_flow_comparison_join (comparison, monitor, error) : NULL;

  if (traces == NULL)
    return NULL;
  if (traces == plumb_state_get (inputs, &plumb_part_traces))
    return plumb_part_value_ref (plumb_state_get (inputs, &plumb_part_learnt_model));

  return plumb_model_learn (traces, plumb_state_get (inputs, &plumb_part_model_options), NULL,
                            monitor, error);
}

static gpointer
compute_edited (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbModel *model = plumb_state_get (inputs, &plumb_part_learnt_compared_model);

  return model != NULL ? plumb_model_edits_apply (plumb_state_get (inputs, &plumb_part_model_edits),
                                                  model, monitor, error)
                       : NULL;
}

static gpointer
compute_chosen (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const char *symbol = plumb_state_get (inputs, &plumb_part_chosen_symbol);
  const PlumbJobs *jobs = plumb_state_get (inputs, &plumb_part_jobs);

  if (symbol == NULL || jobs == NULL)
    return NULL;

  return plumb_jobs_to_traces_of (jobs, plumb_state_get (inputs, &plumb_part_path_options),
                                  plumb_symbol_get_field (symbol), plumb_symbol_get_value (symbol),
                                  monitor, error);
}

const PlumbPart plumb_part_flow_split = {
  .name = "flow-split",
  .unref = g_atomic_rc_box_release,
};

const PlumbPart plumb_part_flow_comparison = {
  .name = "flow-comparison",
  .unref = (GDestroyNotify) plumb_flow_comparison_unref,
  .inputs = INPUTS (&plumb_part_flow_split,
                    &plumb_part_jobs,
                    &plumb_part_traces,
                    &plumb_part_checked_jobs,
                    &plumb_part_path_options),
  .compute = compute_comparison,
};

const PlumbPart plumb_part_learnt_compared_model = {
  .name = "learnt-compared-model",
  .unref = (GDestroyNotify) plumb_model_unref,
  .inputs = INPUTS (&plumb_part_flow_comparison,
                    &plumb_part_traces,
                    &plumb_part_learnt_model,
                    &plumb_part_model_options),
  .compute = compute_learnt,
};

const PlumbPart plumb_part_compared_model = {
  .name = "compared-model",
  .unref = (GDestroyNotify) plumb_model_unref,
  .inputs = INPUTS (&plumb_part_learnt_compared_model, &plumb_part_model_edits),
  .compute = compute_edited,
};

const PlumbPart plumb_part_chosen_symbol = {
  .name = "chosen-symbol",
  .unref = g_atomic_rc_box_release,
};

const PlumbPart plumb_part_chosen_traces = {
  .name = "chosen-traces",
  .unref = (GDestroyNotify) plumb_traces_unref,
  .inputs = INPUTS (&plumb_part_chosen_symbol, &plumb_part_jobs, &plumb_part_path_options),
  .compute = compute_chosen,
};

static void
ask (PlumbProject *project, const PlumbPart *part, gconstpointer value, gsize size)
{
  gpointer asked = plumb_project_get (project, part);
  gboolean is_same = asked == NULL || value == NULL ? asked == value
                                                    : g_atomic_rc_box_get_size (asked) == size
                                                          && memcmp (asked, value, size) == 0;

  if (!is_same)
    plumb_project_feed (project, part,
                        value != NULL ? memcpy (g_atomic_rc_box_alloc (size), value, size) : NULL);
}

void
plumb_flows_ask_split (PlumbProject *project, const double *seconds)
{
  ask (project, &plumb_part_flow_split, seconds, sizeof *seconds);
}

void
plumb_flows_choose_jobs (PlumbProject *project, const char *symbol)
{
  ask (project, &plumb_part_chosen_symbol, symbol, symbol != NULL ? strlen (symbol) + 1 : 0);
}
