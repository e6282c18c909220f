/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-model-traffic.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-flow.h"
#include "jobs/automata/plumb-walks.h"

#define PREFERRED_MAX_INTERVALS 2000
#define MAX_INTERVALS 10000000

/* The share is recomputed as a slider moves, so the work is bounded. */
#define MAX_FLOW_STEPS 2000000

gboolean *
plumb_model_find_common_edges (const PlumbModel *self, double min_count)
{
  const PlumbDfa *dfa = self->dfa;
  g_autoptr (GArray) heavy = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  gboolean *is_common = g_new0 (gboolean, dfa->n_edges + 1);
  g_autofree double *cuts = g_new0 (double, dfa->n_states);
  g_autoptr (PlumbDfa) rest = NULL;
  g_autofree guint32 *map = NULL;

  for (guint32 i = 0; i < dfa->n_edges; i++)
    if (dfa->edges[i].count >= min_count)
      g_array_append_val (heavy, dfa->edges[i]);

  for (guint32 state = 0; state < dfa->n_states; state++)
    if (dfa->cuts[state] >= min_count || plumb_dfa_get_degree (dfa, state) == 0)
      cuts[state] = dfa->cuts[state];

  rest =
      plumb_dfa_new (dfa->n_states, dfa->ends, cuts, heavy->len, (const PlumbEdge *) heavy->data);
  map = plumb_dfa_map_states (dfa, rest);
  for (guint32 i = 0; i < dfa->n_edges; i++)
    is_common[i] = map[dfa->edges[i].from] != PLUMB_DFA_NONE
                   && plumb_dfa_find_edge (rest, map[dfa->edges[i].from], dfa->edges[i].symbol)
                          != PLUMB_DFA_NONE;

  return is_common;
}

static double
count_common_jobs (const PlumbModel *self, const PlumbTraces *traces, const gboolean *is_common)
{
  g_autoptr (PlumbWalks) walks = plumb_walks_new (self, traces);
  double n_jobs = 0;

  for (guint32 i = 0; i < plumb_traces_get_n_distinct (traces); i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);
      const PlumbWalk *walk = plumb_walks_get (walks, i);
      gboolean stays = plumb_trace_is_example (trace) && walk->n_steps == trace->length;

      for (guint32 step = 0; stays && step < walk->n_steps; step++)
        stays = is_common[walk->edges[step]];
      n_jobs += stays ? trace->count : 0;
    }

  return n_jobs;
}

/* For the sources that have no private part, as the chance that a job keeps to common edges. */
static double
estimate_common_share (const PlumbModel *self, const gboolean *is_common)
{
  const PlumbDfa *dfa = self->dfa;
  g_autofree double *counts = g_new0 (double, plumb_dfa_get_n_slots (dfa));
  g_autofree double *totals = g_new0 (double, dfa->n_states);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  g_autofree double *visits = NULL;
  double share = 0;

  for (guint i = 0; i < self->tallies->len; i++)
    {
      const PlumbTally *tally = &g_array_index (self->tallies, PlumbTally, i);

      if (plumb_model_get_source (self, tally->source)->traces != NULL)
        continue;

      counts[tally->slot] += tally->count;
      totals[plumb_dfa_get_slot_state (dfa, tally->slot)] += tally->count;
    }

  for (guint32 i = 0; i < dfa->n_edges; i++)
    if (is_common[i] && counts[i] > 0)
      {
        PlumbEdge link = dfa->edges[i];

        link.count = counts[i] / totals[link.from];
        g_array_append_val (links, link);
      }

  visits = plumb_flow_solve (dfa->n_states, links, MAX_FLOW_STEPS, NULL);
  for (guint32 state = 0; state < dfa->n_states; state++)
    if (totals[state] > 0)
      share += visits[state]
               * (counts[plumb_dfa_get_end_slot (dfa, state)]
                  + counts[plumb_dfa_get_cut_slot (dfa, state)])
               / totals[state];

  return round (share * 1e9) / 1e9;
}

double
plumb_model_measure_share (const PlumbModel *self, const gboolean *is_common)
{
  double estimated_share = estimate_common_share (self, is_common);
  double n_jobs = 0;

  for (guint i = 0; i < self->sources->len; i++)
    {
      const PlumbSource *source = plumb_model_get_source (self, i);

      n_jobs += source->traces != NULL ? count_common_jobs (self, source->traces, is_common)
                                       : source->n_jobs * estimated_share;
    }

  return MIN (n_jobs / plumb_model_get_n_jobs (self), 1);
}

static double
choose_interval (double span)
{
  static const double choices[] = { 1, 10, 60, 300, 900, 3600, 21600 };

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    if (span / choices[i] <= PREFERRED_MAX_INTERVALS)
      return choices[i];

  return 86400;
}

/* Returns how many crossings have no time. */
static guint
add_crossings (PlumbTraffic *self,
               const PlumbWalk *walk,
               const gint64 *times,
               const gboolean *is_wanted)
{
  guint n_untimed = 0;

  for (guint32 step = 0; step < walk->n_steps; step++)
    {
      double place;

      if (!is_wanted[walk->edges[step]])
        continue;

      if (times == NULL || times[step] == PLUMB_STEP_NO_TIME)
        {
          n_untimed++;
          continue;
        }

      place = ((double) times[step] / G_USEC_PER_SEC - self->start) / self->interval;
      if (place >= 0)
        self->counts[MIN ((gsize) place, self->n_intervals - 1)]++;
    }

  return n_untimed;
}

static gboolean
has_crossings (const PlumbTraffic *self)
{
  for (gsize i = 0; i < self->n_intervals; i++)
    if (self->counts[i] > 0)
      return TRUE;

  return FALSE;
}

PlumbTraffic *
plumb_model_count_traffic (const PlumbModel *self,
                           const PlumbTraces *traces,
                           const GArray *edges,
                           double interval,
                           GError **error)
{
  g_autoptr (PlumbWalks) walks = plumb_walks_new (self, traces);
  g_autofree gboolean *is_wanted = plumb_dfa_flag_edges (self->dfa, edges);
  g_autoptr (PlumbTraffic) traffic = g_new0 (PlumbTraffic, 1);
  gsize n_untimed = 0;
  gboolean is_taken = FALSE;
  double from;
  double to;

  g_return_val_if_fail (interval >= 0, NULL);

  if (!plumb_traces_find_period (traces, &from, &to))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                           _ ("The logs have no times"));
      return NULL;
    }

  traffic->interval = interval > 0 ? interval : choose_interval (to - from);
  traffic->start = floor (from / traffic->interval) * traffic->interval;
  if (!((to - from) / traffic->interval < MAX_INTERVALS) || !isfinite (traffic->start))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("The logs span more than %d such intervals"), MAX_INTERVALS);
      return NULL;
    }

  traffic->n_intervals = (gsize) MAX ((to - traffic->start) / traffic->interval, 0) + 1;
  traffic->counts = g_new0 (double, traffic->n_intervals);
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      const PlumbWalk *walk = plumb_walks_get (walks, plumb_traces_get_job_trace (traces, job));

      is_taken |= plumb_walk_takes_any (walk, is_wanted);
      n_untimed +=
          add_crossings (traffic, walk, plumb_traces_get_job_times (traces, job), is_wanted);
    }

  if (is_taken && (n_untimed == 0 || has_crossings (traffic)))
    return g_steal_pointer (&traffic);

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                       is_taken ? _ ("The logs do not say when jobs took this step")
                                : _ ("No job in the logs takes this step"));
  return NULL;
}

void
plumb_traffic_free (PlumbTraffic *self)
{
  g_free (self->counts);
  g_free (self);
}

char *
plumb_model_dup_traffic_name (const PlumbModel *self, const GArray *edges)
{
  const PlumbEdge *own = &self->dfa->edges[g_array_index (edges, guint32, 0)];
  g_auto (GStrv) path = NULL;
  g_autofree char *joined = NULL;
  guint n_alike = 0;

  for (guint32 i = 0; i < self->dfa->n_edges; i++)
    n_alike += self->dfa->edges[i].symbol == own->symbol;

  /* A metric's name is its id, so it is not translated. */
  if (n_alike == edges->len)
    return g_strconcat ("jobs ", self->symbols[own->symbol], NULL);
  if (own->from == 0)
    return g_strconcat ("jobs ", self->symbols[own->symbol], " at the start", NULL);

  path = plumb_model_dup_path (self, own->from);
  joined = g_strjoinv (" ", path);
  return g_strconcat ("jobs ", self->symbols[own->symbol], " after ", joined, NULL);
}
