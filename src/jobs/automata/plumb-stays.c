/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A wait counts if it ends in the logs, and so does a run, whenever it began. Whole jobs alone
 * would favour the short ones, as would all jobs that begin in the logs.
 *
 * The stays come from the sources' traces. Without those, a model only knows the time before each
 * edge. That is the stay of the edge before it, if hardly any other jobs enter the state between.
 */

#include "config.h"

#include "jobs/automata/plumb-stays.h"

#include "jobs/automata/plumb-index.h"
#include "jobs/automata/plumb-walks.h"
#include "jobs/logs/plumb-seconds.h"

/* Of the jobs that enter a state, so that the others cannot move its median much. */
#define LEAST_OWN_SHARE 0.95

struct _PlumbStays
{
  PlumbModel *model;
  PlumbIndex incoming;
  GArray **seconds; /* For each edge, NULL or its doubles. NULL unless all sources have traces. */
  double *medians;  /* Of those. A table asks for them in the main loop. */
};

PlumbStayKind
plumb_stay_kind_of_field (PlumbField field)
{
  switch (field)
    {
    case PLUMB_FIELD_QUEUE:
      return PLUMB_STAY_WAIT;
    case PLUMB_FIELD_NODE_GROUP:
    case PLUMB_FIELD_NODE:
      return PLUMB_STAY_RUN;
    case PLUMB_FIELD_ACTIVITY:
    case PLUMB_FIELD_OTHER:
    case PLUMB_FIELD_OUTCOME:
      return PLUMB_STAY_DELAY;
    default:
      return PLUMB_STAY_NONE;
    }
}

PlumbField *
plumb_traces_dup_spelt_fields (const PlumbTraces *traces)
{
  PlumbField *fields = g_new (PlumbField, plumb_traces_get_n_symbols (traces) + 1);

  for (guint32 symbol = 0; symbol < plumb_traces_get_n_symbols (traces); symbol++)
    fields[symbol] = plumb_symbol_get_field (plumb_traces_get_symbol (traces, symbol));

  return fields;
}

static PlumbField
get_field (const PlumbTrace *trace, const PlumbField *fields, guint32 step)
{
  return step < trace->length ? fields[trace->symbols[step]] : PLUMB_N_FIELDS;
}

static gboolean
is_start (const PlumbTrace *trace, const PlumbField *fields, guint32 step)
{
  return plumb_stay_kind_of_field (get_field (trace, fields, step)) == PLUMB_STAY_RUN;
}

/* A job that is routed through several queues waits in the last, from when it entered the first. A
 * queue that it is moved to after a start has no wait. */
static gboolean
find_wait (const PlumbTrace *trace, const PlumbField *fields, guint32 *from, guint32 *to)
{
  while (get_field (trace, fields, *to) == PLUMB_FIELD_OUTCOME)
    ++*to;
  if (!is_start (trace, fields, *to))
    return FALSE;

  while (*from > 0 && get_field (trace, fields, *from - 1) == PLUMB_FIELD_QUEUE)
    --*from;

  return *from == 0 || get_field (trace, fields, *from - 1) < PLUMB_FIELD_QUEUE;
}

gboolean
plumb_trace_find_stay (const PlumbTrace *trace,
                       const PlumbField *fields,
                       guint32 step,
                       guint32 *from,
                       guint32 *to)
{
  *from = step;
  *to = step + 1;

  switch (plumb_stay_kind_of_field (get_field (trace, fields, step)))
    {
    case PLUMB_STAY_WAIT:
      return find_wait (trace, fields, from, to);
    case PLUMB_STAY_RUN:
      *to += get_field (trace, fields, step) == PLUMB_FIELD_NODE_GROUP
             && get_field (trace, fields, *to) == PLUMB_FIELD_NODE;
      return get_field (trace, fields, *to) == PLUMB_FIELD_OUTCOME;
    case PLUMB_STAY_DELAY:
      *from = step - 1;
      *to = step;
      return step > 0;
    default:
      return FALSE;
    }
}

static void
add_jobs (PlumbStays *self, const PlumbTraces *traces)
{
  g_autoptr (PlumbWalks) walks = plumb_walks_new (self->model, traces);
  g_autofree PlumbField *fields = plumb_traces_dup_spelt_fields (traces);

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      guint32 index = plumb_traces_get_job_trace (traces, job);
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, index);
      const PlumbWalk *walk = plumb_walks_get (walks, index);
      const gint64 *times = plumb_traces_get_job_times (traces, job);

      for (guint32 step = 0, from, to; times != NULL && step < walk->n_steps; step++)
        {
          GArray **list = &self->seconds[walk->edges[step]];
          double seconds = plumb_trace_find_stay (trace, fields, step, &from, &to)
                               ? plumb_step_times_subtract (times[to], times[from])
                               : -1;

          if (seconds < 0)
            continue;
          if (*list == NULL)
            *list = g_array_new (FALSE, FALSE, sizeof (double));
          g_array_append_val (*list, seconds);
        }
    }
}

PlumbStays *
plumb_stays_new (const PlumbModel *model)
{
  PlumbStays *self = g_atomic_rc_box_new0 (PlumbStays);
  const PlumbDfa *dfa = model->dfa;

  self->model = plumb_model_ref (model);
  self->incoming = plumb_index_by (dfa->edges, dfa->n_edges, PlumbEdge, to, dfa->n_states);
  if (!plumb_model_has_all_traces (model))
    return self;

  self->seconds = g_new0 (GArray *, dfa->n_edges + 1);
  for (guint i = 0; i < model->sources->len; i++)
    add_jobs (self, plumb_model_get_source (model, i)->traces);

  self->medians = g_new (double, dfa->n_edges + 1);
  for (guint32 edge = 0; edge < dfa->n_edges; edge++)
    self->medians[edge] = self->seconds[edge] != NULL && self->seconds[edge]->len > 0
                              ? plumb_seconds_get_median (self->seconds[edge])
                              : -1;

  return self;
}

PlumbStays *
plumb_stays_ref (const PlumbStays *self)
{
  return g_atomic_rc_box_acquire ((PlumbStays *) self);
}

static void
clear_stays (gpointer data)
{
  PlumbStays *self = data;

  for (guint32 edge = 0; self->seconds != NULL && edge < self->model->dfa->n_edges; edge++)
    g_clear_pointer (&self->seconds[edge], g_array_unref);
  g_free (self->seconds);
  g_free (self->medians);
  plumb_index_clear (&self->incoming);
  plumb_model_unref (self->model);
}

void
plumb_stays_unref (PlumbStays *self)
{
  g_atomic_rc_box_release_full (self, clear_stays);
}

const PlumbModel *
plumb_stays_get_model (const PlumbStays *self)
{
  return self->model;
}

static PlumbField
get_edge_field (const PlumbStays *self, guint32 edge)
{
  return plumb_symbol_get_field (self->model->symbols[self->model->dfa->edges[edge].symbol]);
}

PlumbStayKind
plumb_stays_get_kind (const PlumbStays *self, guint32 edge)
{
  return plumb_stay_kind_of_field (get_edge_field (self, edge));
}

PlumbStayKind
plumb_stays_get_state_kind (const PlumbStays *self, guint32 state)
{
  guint kinds = 0;

  /* A job that goes on after an outcome is back in its queue. */
  for (guint32 i = self->incoming.first[state]; i < self->incoming.first[state + 1]; i++)
    kinds |= 1U << (get_edge_field (self, self->incoming.items[i]) == PLUMB_FIELD_OUTCOME
                        ? PLUMB_STAY_WAIT
                        : plumb_stays_get_kind (self, self->incoming.items[i]));

  if (kinds == 1U << PLUMB_STAY_WAIT)
    return PLUMB_STAY_WAIT;

  return kinds == 1U << PLUMB_STAY_RUN ? PLUMB_STAY_RUN : PLUMB_STAY_NONE;
}

gboolean
plumb_stays_are_exact (const PlumbStays *self)
{
  return self->seconds != NULL;
}

static double
estimate_median (const PlumbStays *self, const guint32 *edges, guint n_edges)
{
  const PlumbDfa *dfa = self->model->dfa;
  gboolean is_wait = plumb_stays_get_kind (self, edges[0]) == PLUMB_STAY_WAIT;
  g_autoptr (GHashTable) states = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) exits = g_array_new (FALSE, FALSE, sizeof (guint32));
  double n_own = 0, n_entering = 0;

  for (guint i = 0; i < n_edges; i++)
    {
      guint32 state = dfa->edges[edges[i]].to;

      n_own += dfa->edges[edges[i]].count;
      if (!g_hash_table_add (states, GUINT_TO_POINTER (state)))
        continue;

      for (guint32 j = self->incoming.first[state]; j < self->incoming.first[state + 1]; j++)
        n_entering += dfa->edges[self->incoming.items[j]].count;
      for (guint32 exit = dfa->first_edge[state]; exit < dfa->first_edge[state + 1]; exit++)
        if (is_wait ? plumb_stays_get_kind (self, exit) == PLUMB_STAY_RUN
                    : get_edge_field (self, exit) == PLUMB_FIELD_OUTCOME)
          g_array_append_val (exits, exit);
    }

  return n_own >= LEAST_OWN_SHARE * n_entering
             ? plumb_model_get_typical_wait (self->model, (const guint32 *) exits->data, exits->len)
             : -1;
}

double
plumb_stays_get_median (const PlumbStays *self, const guint32 *edges, guint n_edges)
{
  PlumbStayKind kind = plumb_stays_get_kind (self, edges[0]);
  g_autoptr (GArray) all = NULL;

  if (kind == PLUMB_STAY_NONE)
    return -1;
  if (self->seconds == NULL)
    return kind == PLUMB_STAY_DELAY ? plumb_model_get_typical_wait (self->model, edges, n_edges)
                                    : estimate_median (self, edges, n_edges);
  if (n_edges == 1)
    return self->medians[edges[0]];

  all = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < n_edges; i++)
    if (self->seconds[edges[i]] != NULL)
      g_array_append_vals (all, self->seconds[edges[i]]->data, self->seconds[edges[i]]->len);

  return all->len > 0 ? plumb_seconds_get_median (all) : -1;
}
