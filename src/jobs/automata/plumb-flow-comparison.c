/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-flow-comparison.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "jobs/automata/plumb-stays.h"
#include "jobs/automata/plumb-walks.h"

static guint32
count_jobs (const PlumbJobPeriod *period)
{
  g_autoptr (GByteArray) blocks = g_byte_array_new ();
  guint32 n_jobs = 0;

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (period->traces); job++)
    n_jobs += plumb_job_period_place_steps (period, job, blocks);

  return n_jobs;
}

static gboolean
compare (PlumbFlowComparison *self, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbFlowMeasures) measures = NULL;

  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    if ((self->n_jobs[side] = count_jobs (&self->periods[side])) == 0)
      {
        g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                             side == PLUMB_SIDE_BEFORE ? _ ("The first period has no jobs")
                                                       : _ ("The second period has no jobs"));
        return FALSE;
      }

  measures = plumb_flow_measures_new (self->periods, monitor, error);
  if (measures == NULL)
    return FALSE;

  self->changes = plumb_flow_changes_find (measures, &self->n_tests);
  return TRUE;
}

PlumbFlowComparison *
plumb_flow_comparison_new (const PlumbTraces *before,
                           const PlumbTraces *after,
                           const PlumbMonitor *monitor,
                           GError **error)
{
  g_autoptr (PlumbFlowComparison) self = g_atomic_rc_box_new0 (PlumbFlowComparison);

  plumb_job_period_init (&self->periods[PLUMB_SIDE_BEFORE], before, -INFINITY, INFINITY);
  plumb_job_period_init (&self->periods[PLUMB_SIDE_AFTER], after, -INFINITY, INFINITY);

  return compare (self, monitor, error) ? g_steal_pointer (&self) : NULL;
}

static gboolean
check_split (const PlumbTraces *traces, double until, double since, GError **error)
{
  g_autofree char *first = NULL;
  g_autofree char *last = NULL;
  double from, to;

  if (!plumb_traces_find_period (traces, &from, &to))
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          _ ("The logs have no times to divide them by. Compare them with other logs"));
      return FALSE;
    }
  if (until > from && since <= to)
    return TRUE;

  first = plumb_format_time (from);
  last = plumb_format_time (to);
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("The logs can only be divided at a time between %s and %s"), first, last);
  return FALSE;
}

PlumbFlowComparison *
plumb_flow_comparison_new_split (const PlumbTraces *traces,
                                 const PlumbPathOptions *options,
                                 double until,
                                 double since,
                                 const PlumbMonitor *monitor,
                                 GError **error)
{
  g_autoptr (PlumbFlowComparison) self = g_atomic_rc_box_new0 (PlumbFlowComparison);

  if (isnan (until) || isnan (since))
    until = since = plumb_traces_find_middle (traces);
  if (!check_split (traces, until, since, error))
    return NULL;

  plumb_job_period_init (&self->periods[PLUMB_SIDE_BEFORE], traces,
                         options != NULL ? options->from_seconds : -INFINITY, until);
  plumb_job_period_init (&self->periods[PLUMB_SIDE_AFTER], traces, since,
                         options != NULL ? options->to_seconds : INFINITY);

  return compare (self, monitor, error) ? g_steal_pointer (&self) : NULL;
}

PlumbFlowComparison *
plumb_flow_comparison_ref (const PlumbFlowComparison *self)
{
  return g_atomic_rc_box_acquire ((PlumbFlowComparison *) self);
}

static void
clear_comparison (gpointer data)
{
  PlumbFlowComparison *self = data;

  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    plumb_job_period_clear (&self->periods[side]);
  g_clear_pointer (&self->changes, g_array_unref);
}

void
plumb_flow_comparison_unref (PlumbFlowComparison *self)
{
  g_atomic_rc_box_release_full (self, clear_comparison);
}

PlumbTraces *
plumb_flow_comparison_join (const PlumbFlowComparison *self,
                            const PlumbMonitor *monitor,
                            GError **error)
{
  g_autoptr (PlumbTracesBuilder) builder = NULL;

  if (!self->periods[PLUMB_SIDE_BEFORE].is_whole_log)
    return plumb_traces_ref (self->periods[PLUMB_SIDE_BEFORE].traces);

  builder = plumb_traces_builder_new ();
  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    if (!plumb_traces_builder_copy_jobs (builder, self->periods[side].traces, PLUMB_FIELDS_ALL,
                                         NULL, "", monitor, error))
      return NULL;

  return plumb_traces_builder_finish (g_steal_pointer (&builder));
}

double *
plumb_flow_comparison_count_edges (const PlumbFlowComparison *self,
                                   const PlumbModel *model,
                                   PlumbSide side)
{
  const PlumbJobPeriod *period = &self->periods[side];
  g_autoptr (PlumbWalks) walks = plumb_walks_new (model, period->traces);
  g_autoptr (GByteArray) blocks = g_byte_array_new ();
  double *counts = g_new0 (double, model->dfa->n_edges + 1);

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (period->traces); job++)
    {
      const PlumbWalk *walk =
          plumb_walks_get (walks, plumb_traces_get_job_trace (period->traces, job));

      if (plumb_job_period_place_steps (period, job, blocks))
        for (guint32 step = 0; step < walk->n_steps; step++)
          counts[walk->edges[step]] += blocks->data[step] != PLUMB_OUTSIDE_PERIOD;
    }

  return counts;
}

static gboolean
concerns (const PlumbFlowChange *self, const char *symbol)
{
  if (self->symbol != NULL)
    return g_str_equal (symbol, self->symbol);
  if (self->after != NULL)
    return g_str_equal (symbol, self->after);
  if (self->measure == PLUMB_MEASURE_FAILURES)
    return plumb_symbol_is_failure (symbol);

  return plumb_stay_kind_of_field (plumb_symbol_get_field (symbol)) == PLUMB_STAY_RUN;
}

GArray *
plumb_flow_change_find_edges (const PlumbFlowChange *self, const PlumbModel *model)
{
  const PlumbDfa *dfa = model->dfa;
  gboolean has_origin = self->symbol != NULL && self->after != NULL;
  guint32 after = has_origin ? plumb_model_find_symbol (model, self->after) : PLUMB_DFA_NONE;
  g_autofree gboolean *is_origin = g_new0 (gboolean, dfa->n_states);
  g_autofree gboolean *is_concerned = g_new0 (gboolean, model->n_symbols + 1);
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (guint32));

  is_origin[0] = has_origin && *self->after == '\0';
  for (guint32 i = 0; i < dfa->n_edges; i++)
    is_origin[dfa->edges[i].to] |= dfa->edges[i].symbol == after;
  for (guint32 symbol = 0; symbol < model->n_symbols; symbol++)
    is_concerned[symbol] = concerns (self, model->symbols[symbol]);

  for (guint32 i = 0; i < dfa->n_edges; i++)
    if (is_concerned[dfa->edges[i].symbol] && (!has_origin || is_origin[dfa->edges[i].from]))
      g_array_append_val (edges, i);

  return edges;
}
