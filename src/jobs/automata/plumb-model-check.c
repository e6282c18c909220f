/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs each distinct trace through a model. A refused one is looked up, by its sorted symbols,
 * among the learnt traces: concurrent steps are logged in any order, which is no fault. */

#include "config.h"

#include "jobs/automata/plumb-model-check.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/plumb-interner.h"
#include "jobs/automata/plumb-walks.h"

const char *const plumb_trace_verdict_names[] = { "accepted", "reordered", "anomalous", NULL };

typedef struct
{
  const PlumbModel *model;
  const PlumbMonitor *monitor;
  const guint32 *numbers;
  PlumbInterner *bags; /* Made when the first trace is refused. */
  GHashTable *cut_off; /* The learnt traces that are cut off, as text. Made with the bags. */
} Checker;

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  guint32 first = *(const guint32 *) a;
  guint32 second = *(const guint32 *) b;

  return (first > second) - (first < second);
}

/* Its sorted symbols and then its flags, or NULL if the model lacks one of the symbols. */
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
  bag[trace->length] = trace->flags & PLUMB_TRACE_CUT_OFF;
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
      g_autofree guint32 *bag = plumb_trace_is_example (trace) ? make_bag (trace, numbers) : NULL;

      if (trace->flags & PLUMB_TRACE_CUT_OFF)
        g_hash_table_add (self->cut_off, plumb_traces_format (learnt, i, "\n"));
      if (bag != NULL)
        plumb_interner_add (self->bags, bag, (trace->length + 1) * sizeof *bag);
    }
}

static void
gather_learnt (Checker *self)
{
  self->bags = plumb_interner_new ();
  self->cut_off = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < self->model->sources->len; i++)
    if (plumb_model_get_source (self->model, i)->traces != NULL)
      add_bags (self, plumb_model_get_source (self->model, i)->traces);
}

/* The model has no place for a step that was only seen after a gap, but that step is not new. */
static PlumbTraceVerdict
judge_refused (Checker *self, const PlumbTraces *traces, guint32 index)
{
  const PlumbTrace *trace = plumb_traces_get_distinct (traces, index);
  g_autofree char *text =
      trace->flags & PLUMB_TRACE_CUT_HEAD ? plumb_traces_format (traces, index, "\n") : NULL;
  g_autofree guint32 *bag = make_bag (trace, self->numbers);
  guint32 id;

  if (self->bags == NULL)
    gather_learnt (self);
  if (text != NULL && g_hash_table_contains (self->cut_off, text))
    return PLUMB_VERDICT_ACCEPTED;

  return bag != NULL
                 && plumb_interner_find (self->bags, bag, (trace->length + 1) * sizeof *bag, &id)
             ? PLUMB_VERDICT_REORDERED
             : PLUMB_VERDICT_ANOMALOUS;
}

static void
checker_clear (Checker *self)
{
  g_clear_pointer (&self->bags, plumb_interner_free);
  g_clear_pointer (&self->cut_off, g_hash_table_unref);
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
  g_autoptr (PlumbWalks) walks = plumb_walks_new (self, traces);
  g_auto (Checker) checker = { self, monitor, numbers };

  check->model = plumb_model_ref (self);
  check->traces = plumb_traces_ref (traces);
  check->findings = g_new0 (PlumbFinding, n_distinct);

  for (guint32 i = 0; i < n_distinct; i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);
      const PlumbWalk *walk = plumb_walks_get (walks, i);

      if (!plumb_monitor_count (monitor, stage, i, n_distinct, error))
        return NULL;

      check->findings[i] = (PlumbFinding){ walk->is_accepted ? PLUMB_VERDICT_ACCEPTED
                                                             : judge_refused (&checker, traces, i),
                                           walk->state, walk->n_steps };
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
