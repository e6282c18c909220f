/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs each distinct trace through a model. A refused one is looked up, by its sorted symbols,
 * among the learnt traces: concurrent steps are logged in any order, which is no fault. */

#include "config.h"

#include "jobs/automata/plumb-model-check.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/plumb-interner.h"
#include "jobs/automata/plumb-index.h"
#include "jobs/automata/plumb-model-traffic.h"

const char *const plumb_trace_verdict_names[] = { "accepted", "reordered", "anomalous", NULL };

typedef struct
{
  const PlumbModel *model;
  const PlumbMonitor *monitor;
  const guint32 *numbers;
  PlumbIndex by_symbol;
  PlumbInterner *bags; /* Made when the first trace is refused. */
} Checker;

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  guint32 first = *(const guint32 *) a;
  guint32 second = *(const guint32 *) b;

  return (first > second) - (first < second);
}

/* NULL if the model lacks one of the symbols. */
static guint32 *
make_bag (const PlumbTrace *trace, const guint32 *numbers)
{
  g_autofree guint32 *bag = g_new0 (guint32, (gsize) trace->length + 1);

  for (guint32 step = 0; step < trace->length; step++)
    {
      bag[step] = numbers[trace->symbols[step]];
      if (bag[step] == PLUMB_DFA_NONE)
        return NULL;
    }

  qsort (bag, trace->length, sizeof *bag, compare_numbers);
  return g_steal_pointer (&bag);
}

static void
add_bags (Checker *self, const PlumbTraces *learnt)
{
  g_autofree guint32 *numbers = plumb_model_translate (self->model, learnt);

  for (guint32 i = 0;
       i < plumb_traces_get_n_distinct (learnt) && !plumb_monitor_is_cancelled (self->monitor); i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (learnt, i);
      g_autofree guint32 *bag = trace->flags == 0 ? make_bag (trace, numbers) : NULL;

      if (bag != NULL)
        plumb_interner_add (self->bags, bag, trace->length * sizeof *bag);
    }
}

static gboolean
is_reordered (Checker *self, const PlumbTrace *trace)
{
  g_autofree guint32 *bag = make_bag (trace, self->numbers);
  guint32 id;

  if (self->bags == NULL)
    {
      self->bags = plumb_interner_new ();
      for (guint i = 0; i < self->model->sources->len; i++)
        if (plumb_model_get_source (self->model, i)->traces != NULL)
          add_bags (self, plumb_model_get_source (self->model, i)->traces);
    }

  return bag != NULL && plumb_interner_find (self->bags, bag, trace->length * sizeof *bag, &id);
}

static PlumbFinding
walk (const Checker *self, const PlumbTrace *trace, guint32 state, guint32 step)
{
  const PlumbDfa *dfa = self->model->dfa;

  for (; step < trace->length; step++)
    {
      guint32 edge = plumb_dfa_find_edge (dfa, state, self->numbers[trace->symbols[step]]);

      if (edge == PLUMB_DFA_NONE)
        return (PlumbFinding){ PLUMB_VERDICT_ANOMALOUS, state, step };
      state = dfa->edges[edge].to;
    }

  return (PlumbFinding){ dfa->ends[state] > 0 || (trace->flags & PLUMB_TRACE_CUT_TAIL)
                             ? PLUMB_VERDICT_ACCEPTED
                             : PLUMB_VERDICT_ANOMALOUS,
                         state, step };
}

/* Lets the trace go on at @step from any state. */
static void
skip_ahead (const Checker *self, const PlumbTrace *trace, guint32 step, PlumbFinding *finding)
{
  guint32 symbol = self->numbers[trace->symbols[step]];

  if (symbol == PLUMB_DFA_NONE)
    return;

  for (guint32 i = self->by_symbol.first[symbol]; i < self->by_symbol.first[symbol + 1]; i++)
    {
      PlumbFinding resumed =
          walk (self, trace, self->model->dfa->edges[self->by_symbol.items[i]].to, step + 1);

      if (resumed.verdict == PLUMB_VERDICT_ACCEPTED || resumed.n_steps > finding->n_steps)
        *finding = resumed;
      if (resumed.verdict == PLUMB_VERDICT_ACCEPTED)
        return;
    }
}

static PlumbFinding
judge (Checker *self, const PlumbTrace *trace)
{
  PlumbFinding finding = walk (self, trace, 0, 0);

  if (finding.verdict != PLUMB_VERDICT_ACCEPTED && (trace->flags & PLUMB_TRACE_CUT_HEAD)
      && trace->length > 0)
    skip_ahead (self, trace, MIN (finding.n_steps, trace->length - 1), &finding);

  if (finding.verdict != PLUMB_VERDICT_ACCEPTED && is_reordered (self, trace))
    finding.verdict = PLUMB_VERDICT_REORDERED;

  return finding;
}

static void
checker_clear (Checker *self)
{
  plumb_index_clear (&self->by_symbol);
  g_clear_pointer (&self->bags, plumb_interner_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Checker, checker_clear)

PlumbCheck *
plumb_model_check (const PlumbModel *self,
                   const PlumbTraces *traces,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  const char *stage = _ ("Checking jobs");
  guint32 n_distinct = plumb_traces_get_n_distinct (traces);
  g_autoptr (PlumbCheck) check = g_atomic_rc_box_new0 (PlumbCheck);
  g_autofree guint32 *numbers = plumb_model_translate (self, traces);
  g_auto (Checker) checker = { self, monitor, numbers,
                               plumb_index_by (self->dfa->edges, self->dfa->n_edges, PlumbEdge,
                                               symbol, self->n_symbols) };

  check->model = plumb_model_ref (self);
  check->traces = plumb_traces_ref (traces);
  check->findings = g_new0 (PlumbFinding, n_distinct);

  for (guint32 i = 0; i < n_distinct; i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);

      if (!plumb_monitor_count (monitor, stage, i, n_distinct, error))
        return NULL;

      check->findings[i] = judge (&checker, trace);
      check->n_jobs[check->findings[i].verdict] += trace->count;
    }

  return plumb_monitor_check (monitor, error) ? g_steal_pointer (&check) : NULL;
}

static void
clear_check (gpointer data)
{
  PlumbCheck *self = data;

  plumb_model_unref (self->model);
  plumb_traces_unref (self->traces);
  g_free (self->findings);
}

PlumbCheck *
plumb_check_ref (const PlumbCheck *self)
{
  return g_atomic_rc_box_acquire ((PlumbCheck *) self);
}

void
plumb_check_unref (PlumbCheck *self)
{
  g_atomic_rc_box_release_full (self, clear_check);
}

const char *
plumb_check_get_leaving_symbol (const PlumbCheck *self, guint32 trace)
{
  const PlumbTrace *distinct = plumb_traces_get_distinct (self->traces, trace);
  guint32 step = self->findings[trace].n_steps;

  return step < distinct->length ? plumb_traces_get_symbol (self->traces, distinct->symbols[step])
                                 : NULL;
}
