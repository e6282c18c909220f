/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-model-traffic.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-flow.h"

#define PREFERRED_MAX_INTERVALS 2000
#define MAX_INTERVALS 10000000

/* The share is recomputed as a slider moves, so the work is bounded. */
#define MAX_FLOW_STEPS 2000000

/* Follows a trace from the start for as long as the model can. */
typedef struct
{
  const PlumbDfa *dfa;
  const guint32 *numbers;
  const PlumbTrace *trace;
  guint32 n_steps;
  guint32 state;
  guint32 edge; /* The last one crossed. */
} Walk;

static gboolean
walk_on (Walk *self)
{
  if (self->n_steps == self->trace->length)
    return FALSE;

  self->edge = plumb_dfa_find_edge (self->dfa, self->state,
                                    self->numbers[self->trace->symbols[self->n_steps]]);
  if (self->edge == PLUMB_DFA_NONE)
    return FALSE;

  self->state = self->dfa->edges[self->edge].to;
  self->n_steps++;
  return TRUE;
}

guint32 *
plumb_model_translate (const PlumbModel *self, const PlumbTraces *traces)
{
  guint32 *numbers = plumb_dfa_new_map (plumb_traces_get_n_symbols (traces));

  for (guint32 symbol = 0; symbol < plumb_traces_get_n_symbols (traces); symbol++)
    numbers[symbol] = plumb_model_find_symbol (self, plumb_traces_get_symbol (traces, symbol));

  return numbers;
}

/* The jobs that cross @edge. One that is cut off counts as far as the model follows it. */
static GArray *
find_jobs (const PlumbModel *self, const PlumbTraces *traces, guint32 edge)
{
  g_autofree guint32 *numbers = plumb_model_translate (self, traces);
  g_autofree gboolean *passes = g_new0 (gboolean, plumb_traces_get_n_distinct (traces));
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < plumb_traces_get_n_distinct (traces); i++)
    {
      Walk walk = { self->dfa, numbers, plumb_traces_get_distinct (traces, i) };

      while (!passes[i] && walk_on (&walk))
        passes[i] = walk.edge == edge;
    }

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    if (passes[plumb_traces_get_job_trace (traces, job)])
      g_array_append_val (jobs, job);

  return jobs;
}

gboolean *
plumb_model_find_common_edges (const PlumbModel *self, double min_count)
{
  const PlumbDfa *dfa = self->dfa;
  g_autoptr (GArray) heavy = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  gboolean *is_common = g_new0 (gboolean, dfa->n_edges + 1);
  g_autoptr (PlumbDfa) rest = NULL;
  g_autofree guint32 *map = NULL;

  for (guint32 i = 0; i < dfa->n_edges; i++)
    if (dfa->edges[i].count >= min_count)
      g_array_append_val (heavy, dfa->edges[i]);

  rest = plumb_dfa_new (dfa->n_states, dfa->ends, heavy->len, (const PlumbEdge *) heavy->data);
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
  g_autofree guint32 *numbers = plumb_model_translate (self, traces);
  double n_jobs = 0;

  for (guint32 i = 0; i < plumb_traces_get_n_distinct (traces); i++)
    {
      Walk walk = { self->dfa, numbers, plumb_traces_get_distinct (traces, i) };
      gboolean stays = walk.trace->flags == 0;

      while (stays && walk_on (&walk))
        stays = is_common[walk.edge];
      if (stays && walk.n_steps == walk.trace->length)
        n_jobs += walk.trace->count;
    }

  return n_jobs;
}

/* For the sources that have no private part, as the chance that a job keeps to common edges. */
static double
estimate_common_share (const PlumbModel *self, const gboolean *is_common)
{
  const PlumbDfa *dfa = self->dfa;
  g_autofree double *counts = g_new0 (double, (gsize) dfa->n_edges + dfa->n_states);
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
      totals[tally->slot < dfa->n_edges ? dfa->edges[tally->slot].from
                                        : tally->slot - dfa->n_edges] += tally->count;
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
      share += visits[state] * counts[dfa->n_edges + state] / totals[state];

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

/* A record can repeat times from before the log began, when not every job was logged. So a log with
 * cut-off jobs is taken to begin at the earliest last step of any job. */
static gboolean
find_period (const PlumbTraces *traces, double *from, double *to)
{
  gboolean is_cut = plumb_traces_count_jobs (traces, PLUMB_TRACE_CUT_HEAD) > 0;

  *from = INFINITY;
  *to = -INFINITY;
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      const gint64 *times = plumb_traces_get_job_times (traces, job);
      guint32 length =
          plumb_traces_get_distinct (traces, plumb_traces_get_job_trace (traces, job))->length;
      double first = INFINITY;
      double last = -INFINITY;

      if (times == NULL)
        continue;

      for (guint32 step = 0; step < length; step++)
        if (times[step] != PLUMB_STEP_NO_TIME)
          {
            first = MIN (first, (double) times[step] / G_USEC_PER_SEC);
            last = MAX (last, (double) times[step] / G_USEC_PER_SEC);
          }
      *from = MIN (*from, is_cut ? last : first);
      *to = MAX (*to, last);
    }

  return isfinite (*from);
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
add_crossings (PlumbTraffic *self, Walk walk, const gint64 *times, guint32 edge)
{
  guint n_untimed = 0;

  while (walk_on (&walk))
    {
      double place;

      if (walk.edge != edge)
        continue;

      if (times == NULL || times[walk.n_steps - 1] == PLUMB_STEP_NO_TIME)
        {
          n_untimed++;
          continue;
        }

      place = ((double) times[walk.n_steps - 1] / G_USEC_PER_SEC - self->start) / self->interval;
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
                           guint32 edge,
                           double interval,
                           GError **error)
{
  g_autofree guint32 *numbers = plumb_model_translate (self, traces);
  g_autoptr (GArray) jobs = find_jobs (self, traces, edge);
  g_autoptr (PlumbTraffic) traffic = g_new0 (PlumbTraffic, 1);
  gsize n_untimed = 0;
  double from;
  double to;

  g_return_val_if_fail (interval >= 0, NULL);

  if (!find_period (traces, &from, &to))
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
  for (guint i = 0; i < jobs->len; i++)
    {
      guint32 job = g_array_index (jobs, guint32, i);
      Walk walk = { self->dfa, numbers,
                    plumb_traces_get_distinct (traces, plumb_traces_get_job_trace (traces, job)) };

      n_untimed += add_crossings (traffic, walk, plumb_traces_get_job_times (traces, job), edge);
    }

  if (jobs->len > 0 && (n_untimed == 0 || has_crossings (traffic)))
    return g_steal_pointer (&traffic);

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                       jobs->len > 0 ? _ ("The logs do not say when jobs took this step")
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
plumb_model_dup_traffic_name (const PlumbModel *self, guint32 edge)
{
  const PlumbEdge *own = &self->dfa->edges[edge];
  g_auto (GStrv) path = NULL;
  g_autofree char *joined = NULL;
  guint n_alike = 0;

  for (guint32 i = 0; i < self->dfa->n_edges; i++)
    n_alike += self->dfa->edges[i].symbol == own->symbol;

  /* A metric's name is its id, so it is not translated. */
  if (n_alike == 1 || own->from == 0)
    return g_strconcat ("jobs ", self->symbols[own->symbol], NULL);

  path = plumb_model_dup_path (self, own->from);
  joined = g_strjoinv (" ", path);
  return g_strconcat ("jobs ", self->symbols[own->symbol], " after ", joined, NULL);
}
