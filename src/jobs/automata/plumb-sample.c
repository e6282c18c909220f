/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A job that began before the logs may have lost steps, and a path with a gap would teach the model
 * a short cut that no job takes. But most records repeat a job's gateway, queue and node, and the
 * long jobs of a short log are all cut off, so they cannot be left out.
 *
 * A scheduler's steps come in the order of their fields. Two steps of such a job have a gap between
 * them if no whole job goes from the one kind of step straight to the other, while some job has a
 * step of a field between the two. Activities have no such order, so any of them may be missing.
 *
 * A job that still waits can have a gap too, where only the record of its start names its gateway.
 * It is left out if other jobs show its steps, since it is then counted on those. */

#include "config.h"

#include "jobs/automata/plumb-sample.h"

/* A step's kind is its field or, for an outcome, its role. They rise as the fields do. */
#define KIND_START 0
#define KIND_OF_FIELD(field) ((guint) (field) + 1)
#define FIRST_OUTCOME_KIND KIND_OF_FIELD (PLUMB_FIELD_OUTCOME)
#define MAX_KINDS 32

/* For each kind, a bit for each kind that follows it. */
typedef struct
{
  guint32 in_whole_jobs[MAX_KINDS];
  guint32 in_any_job[MAX_KINDS];
} Successors;

static guint8 *
find_kinds (const PlumbTraces *traces)
{
  guint8 *kinds = g_new (guint8, plumb_traces_get_n_symbols (traces) + 1);

  for (guint32 i = 0; i < plumb_traces_get_n_symbols (traces); i++)
    {
      const char *symbol = plumb_traces_get_symbol (traces, i);

      kinds[i] = KIND_OF_FIELD (plumb_symbol_get_field (symbol));
      if (kinds[i] == FIRST_OUTCOME_KIND)
        kinds[i] += plumb_symbol_get_role (symbol);
    }

  return kinds;
}

static void
add_successors (Successors *self, const PlumbTrace *trace, const guint8 *kinds)
{
  guint last = KIND_START;

  for (guint32 step = 0; step < trace->length; step++)
    {
      guint kind = kinds[trace->symbols[step]];

      self->in_any_job[last] |= 1U << kind;
      if (trace->flags == 0)
        self->in_whole_jobs[last] |= 1U << kind;
      last = kind;
    }
}

static gboolean
is_gap (const Successors *self, guint last, guint kind)
{
  /* After an outcome, such as a requeue, the fields start again. */
  guint first_between =
      last < FIRST_OUTCOME_KIND ? last + 1 : KIND_OF_FIELD (PLUMB_FIELD_NODE_GROUP);

  if (kind == KIND_OF_FIELD (PLUMB_FIELD_ACTIVITY))
    return TRUE;
  if (self->in_whole_jobs[last] & 1U << kind)
    return FALSE;

  for (guint between = first_between; between < MIN (kind, FIRST_OUTCOME_KIND); between++)
    if (self->in_any_job[last] & 1U << between)
      return TRUE;

  return FALSE;
}

static gboolean
has_gap (const Successors *self, const PlumbTrace *trace, const guint8 *kinds)
{
  for (guint32 step = 0; step < trace->length; step++)
    if (is_gap (self, step > 0 ? kinds[trace->symbols[step - 1]] : KIND_START,
                kinds[trace->symbols[step]]))
      return TRUE;

  return trace->length == 0;
}

/* Whether all that is known of it is the queue that it waits in, though other jobs start earlier.
 */
static gboolean
lacks_origin (const Successors *self, const PlumbTrace *trace, const guint8 *kinds)
{
  return (trace->flags & PLUMB_TRACE_CUT_TAIL) && trace->length == 1
         && kinds[trace->symbols[0]] == KIND_OF_FIELD (PLUMB_FIELD_QUEUE)
         && has_gap (self, trace, kinds);
}

static void
add_unshown (GPtrArray *sample, const GPtrArray *waiting, guint32 n_symbols)
{
  g_autofree gboolean *is_shown = g_new0 (gboolean, n_symbols);

  for (guint i = 0; i < sample->len; i++)
    {
      const PlumbTrace *trace = sample->pdata[i];

      for (guint32 step = 0; step < trace->length; step++)
        is_shown[trace->symbols[step]] = TRUE;
    }

  for (guint i = 0; i < waiting->len; i++)
    if (!is_shown[((const PlumbTrace *) waiting->pdata[i])->symbols[0]])
      g_ptr_array_add (sample, waiting->pdata[i]);
}

GPtrArray *
plumb_sample_choose (const PlumbTraces *traces)
{
  guint32 n_distinct = plumb_traces_get_n_distinct (traces);
  g_autofree guint8 *kinds = find_kinds (traces);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  GPtrArray *sample = g_ptr_array_sized_new (n_distinct);
  Successors successors = { 0 };

  for (guint32 i = 0; i < n_distinct; i++)
    add_successors (&successors, plumb_traces_get_distinct (traces, i), kinds);

  for (guint32 i = 0; i < n_distinct; i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);

      if (!plumb_trace_is_example (trace)
          || ((trace->flags & PLUMB_TRACE_CUT_HEAD) && has_gap (&successors, trace, kinds)))
        continue;

      g_ptr_array_add (lacks_origin (&successors, trace, kinds) ? waiting : sample,
                       (gpointer) trace);
    }

  if (waiting->len > 0)
    add_unshown (sample, waiting, plumb_traces_get_n_symbols (traces));

  return sample;
}
