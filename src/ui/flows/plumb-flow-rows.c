/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/flows/plumb-flow-rows.h"

#include <glib/gi18n.h>

#include "base/plumb-isolate.h"
#include "io/plumb-csv-writer.h"
#include "io/plumb-format.h"
#include "jobs/automata/plumb-model-traffic.h"
#include "present/graph/plumb-flow-words.h"

#define MAX_SHOWN_STEPS 100

typedef struct
{
  const PlumbTraces *traces;
  guint32 job;
} JobRow;

static const PlumbModel *
get_model (const PlumbFlowGraph *self)
{
  return self->model;
}

static const PlumbEdge *
get_edge (const PlumbFlowGraph *self, guint row)
{
  return &get_model (self)->dfa->edges[row];
}

static char *
format_count (double count)
{
  return g_strdup_printf ("%'.0f", count);
}

static char *
dup_from (gconstpointer self, guint row)
{
  return plumb_flow_name_state (get_model (self), get_edge (self, row)->from);
}

static char *
dup_to (gconstpointer self, guint row)
{
  return plumb_flow_name_state (get_model (self), get_edge (self, row)->to);
}

static char *
dup_step (gconstpointer self, guint row)
{
  return plumb_flow_describe_symbol (get_model (self)->symbols[get_edge (self, row)->symbol]);
}

static double
get_count (gconstpointer self, guint row)
{
  return get_edge (self, row)->count;
}

static char *
dup_count (gconstpointer self, guint row)
{
  return format_count (get_count (self, row));
}

static double
get_wait (gconstpointer self, guint row)
{
  double seconds = plumb_model_get_typical_wait (get_model (self), &row, 1);

  return seconds >= 0 ? seconds : NAN;
}

static char *
dup_wait (gconstpointer self, guint row)
{
  return plumb_flow_format_wait (get_wait (self, row));
}

static const PlumbColumn transition_columns[] = {
  { N_ ("Step"), dup_step },
  { N_ ("From State"), dup_from },
  { N_ ("To State"), dup_to },
  { N_ ("Times Taken"), dup_count, .get_number = get_count },
  { N_ ("Typical Wait"), dup_wait, .get_number = get_wait },
  { NULL },
};

const PlumbRowSource plumb_transition_rows = { transition_columns,
                                               (GDestroyNotify) plumb_flow_graph_unref };

static const JobRow *
get_job (const PlumbJobList *self, guint row)
{
  return &g_array_index (self->items, JobRow, row);
}

static const PlumbTrace *
get_trace (const JobRow *job)
{
  return plumb_traces_get_distinct (job->traces,
                                    plumb_traces_get_job_trace (job->traces, job->job));
}

static char *
dup_id (gconstpointer self, guint row)
{
  return plumb_traces_dup_job_id (get_job (self, row)->traces, get_job (self, row)->job);
}

/* A long path loses its middle, since a label is slow to lay out thousands of steps. */
static char *
dup_path (gconstpointer self, guint row)
{
  const JobRow *job = get_job (self, row);
  const PlumbTrace *trace = get_trace (job);
  GString *path = g_string_new (trace->flags & PLUMB_TRACE_CUT_HEAD ? "… " : NULL);

  for (guint32 step = 0; step < trace->length; step++)
    {
      g_string_append (path, step > 0 ? " → " : "");
      if (step == MAX_SHOWN_STEPS / 2 && trace->length > MAX_SHOWN_STEPS)
        {
          g_string_append (path, "… → ");
          step = trace->length - MAX_SHOWN_STEPS / 2;
        }
      plumb_append_isolated (path, plumb_flow_name_symbol (plumb_traces_get_symbol (
                                       job->traces, trace->symbols[step])));
    }
  if (trace->flags & PLUMB_TRACE_CUT_TAIL)
    g_string_append (path, " …");

  return g_string_free (path, FALSE);
}

/* In Unix seconds, or NaN. */
static double
find_start (const JobRow *job)
{
  const gint64 *times = plumb_traces_get_job_times (job->traces, job->job);

  for (guint32 step = 0; times != NULL && step < get_trace (job)->length; step++)
    if (times[step] != PLUMB_STEP_NO_TIME)
      return (double) times[step] / G_USEC_PER_SEC;

  return NAN;
}

static char *
dup_start (gconstpointer self, guint row)
{
  double seconds = find_start (get_job (self, row));

  return isnan (seconds) ? g_strdup ("–") : plumb_format_time (seconds);
}

/* With whole paths, spelt as on the command line. */
static char *
dup_jobs_csv (gconstpointer self, const GArray *rows)
{
  GString *csv = g_string_new (NULL);

  plumb_csv_add_text (csv, "job");
  plumb_csv_add_text (csv, "first_seen");
  plumb_csv_add_text (csv, "path");
  plumb_csv_end_row (csv);
  for (guint i = 0; i < rows->len; i++)
    {
      const JobRow *job = get_job (self, g_array_index (rows, guint, i));
      g_autofree char *id = plumb_traces_dup_job_id (job->traces, job->job);
      g_autofree char *path = plumb_traces_format (
          job->traces, plumb_traces_get_job_trace (job->traces, job->job), " → ");

      plumb_csv_add_text (csv, id);
      if (isnan (find_start (job)))
        plumb_csv_add_text (csv, "");
      else
        plumb_csv_add_time (csv, find_start (job));
      plumb_csv_add_text (csv, path);
      plumb_csv_end_row (csv);
    }

  return g_string_free (csv, FALSE);
}

static const PlumbColumn job_columns[] = {
  { N_ ("Job"), dup_id, .width_chars = 16 },
  { N_ ("First Seen"), dup_start, .width_chars = 18 },
  { N_ ("Path"), dup_path },
  { NULL },
};

const PlumbRowSource plumb_job_rows = { job_columns, (GDestroyNotify) plumb_job_list_unref,
                                        dup_jobs_csv };

static const PlumbBlackHole *
get_hole (const PlumbBlackHoles *self, guint row)
{
  return &g_array_index (self->nodes, PlumbBlackHole, row);
}

static char *
dup_node (gconstpointer self, guint row)
{
  const PlumbBlackHole *hole = get_hole (self, row);

  return g_strjoin (" · ", hole->node, *hole->site != '\0' ? hole->site : NULL, NULL);
}

static double
get_starts (gconstpointer self, guint row)
{
  return get_hole (self, row)->starts;
}

static char *
dup_starts (gconstpointer self, guint row)
{
  return format_count (get_starts (self, row));
}

static double
get_rate (gconstpointer self, guint row)
{
  return get_hole (self, row)->failures / get_starts (self, row);
}

static char *
dup_rate (gconstpointer self, guint row)
{
  return g_strdup_printf (_ ("%.0f%%"), floor (100 * get_rate (self, row)));
}

static double
get_site_rate (gconstpointer self, guint row)
{
  return get_hole (self, row)->site_rate;
}

static char *
dup_site_rate (gconstpointer self, guint row)
{
  return g_strdup_printf (_ ("%.0f%%"), 100 * get_site_rate (self, row));
}

static double
get_chance (gconstpointer self, guint row)
{
  return get_hole (self, row)->p_value;
}

static char *
dup_chance (gconstpointer self, guint row)
{
  return g_strdup_printf (get_chance (self, row) < 1e-4 ? "< %.4f" : "%.4f",
                          MAX (get_chance (self, row), 1e-4));
}

static const PlumbColumn black_hole_columns[] = {
  { N_ ("Node"), dup_node, .width_chars = 24 },
  { N_ ("Starts"), dup_starts, .get_number = get_starts },
  { N_ ("Failure Rate"), dup_rate, .get_number = get_rate },
  { N_ ("On Other Nodes"), dup_site_rate, .get_number = get_site_rate },
  { N_ ("p-Value"), dup_chance, .get_number = get_chance },
  { NULL },
};

const PlumbRowSource plumb_black_hole_rows = { black_hole_columns,
                                               (GDestroyNotify) plumb_black_holes_unref };

static const PlumbDeviation *
get_deviation (const PlumbFlowGraph *self, guint row)
{
  return &g_array_index (self->deviations, PlumbDeviation, row);
}

static char *
dup_deviation (gconstpointer self, guint row)
{
  return plumb_deviation_describe (get_deviation (self, row));
}

static char *
dup_place (gconstpointer self, guint row)
{
  return plumb_flow_name_state (get_model (self), get_deviation (self, row)->state);
}

static double
get_deviating (gconstpointer self, guint row)
{
  return get_deviation (self, row)->n_jobs;
}

static char *
dup_deviating (gconstpointer self, guint row)
{
  return format_count (get_deviating (self, row));
}

static const PlumbColumn deviation_columns[] = {
  { N_ ("Unexpected Step"), dup_deviation },
  { N_ ("In"), dup_place },
  { N_ ("Jobs"), dup_deviating, .get_number = get_deviating },
  { NULL },
};

const PlumbRowSource plumb_deviation_rows = { deviation_columns,
                                              (GDestroyNotify) plumb_flow_graph_unref };

static gboolean
passes (const PlumbDfa *dfa,
        const PlumbTrace *trace,
        const guint32 *numbers,
        const gboolean *is_wanted)
{
  guint32 state = 0;

  for (guint32 step = 0; step < trace->length; step++)
    {
      guint32 edge = plumb_dfa_find_edge (dfa, state, numbers[trace->symbols[step]]);

      if (edge == PLUMB_DFA_NONE || is_wanted[edge])
        return edge != PLUMB_DFA_NONE;
      state = dfa->edges[edge].to;
    }

  return FALSE;
}

static PlumbJobList *
create_list (void)
{
  PlumbJobList *self = g_atomic_rc_box_new (PlumbJobList);

  self->traces = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_traces_unref);
  self->items = g_array_new (FALSE, FALSE, sizeof (JobRow));
  return self;
}

static void
add_job (PlumbJobList *self, const PlumbTraces *traces, guint32 job)
{
  if (self->traces->len == 0 || self->traces->pdata[self->traces->len - 1] != traces)
    g_ptr_array_add (self->traces, plumb_traces_ref (traces));
  g_array_append_vals (self->items, (&(JobRow){ traces, job }), 1);
}

/* Jobs that are cut off were not learnt from, and would not add up to the counts on the edges.
 * Without @is_wanted, every job is added. */
static void
add_jobs (PlumbJobList *self,
          const PlumbModel *model,
          const PlumbTraces *traces,
          const gboolean *is_wanted)
{
  g_autofree guint32 *numbers = plumb_model_translate (model, traces);
  g_autofree gboolean *is_listed = g_new (gboolean, plumb_traces_get_n_distinct (traces));

  for (guint32 i = 0; i < plumb_traces_get_n_distinct (traces); i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);

      is_listed[i] = is_wanted == NULL
                     || (trace->flags == 0 && passes (model->dfa, trace, numbers, is_wanted));
    }

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    if (is_listed[plumb_traces_get_job_trace (traces, job)])
      add_job (self, traces, job);
}

PlumbJobList *
plumb_job_list_new (const PlumbFlowGraph *flow, const PlumbFlowItem *item)
{
  const PlumbModel *model = flow->model;
  g_autofree gboolean *is_wanted = g_new0 (gboolean, model->dfa->n_edges + 1);
  PlumbJobList *self = create_list ();

  if (item->kind == PLUMB_FLOW_DEVIATION)
    {
      g_autoptr (GArray) jobs =
          plumb_deviation_find_jobs (get_deviation (flow, item->index), flow->check);

      for (guint i = 0; i < jobs->len; i++)
        add_job (self, flow->check->traces, g_array_index (jobs, guint32, i));
      return self;
    }

  for (guint32 e = 0; item->kind == PLUMB_FLOW_STATE && e < model->dfa->n_edges; e++)
    is_wanted[e] =
        model->dfa->edges[e].to == item->index || model->dfa->edges[e].from == item->index;
  for (guint i = 0; item->edges != NULL && i < item->edges->len; i++)
    is_wanted[g_array_index (item->edges, guint32, i)] = TRUE;

  for (guint s = 0; s < model->sources->len; s++)
    if (plumb_model_get_source (model, s)->traces != NULL)
      add_jobs (self, model, plumb_model_get_source (model, s)->traces,
                item->kind == PLUMB_FLOW_NOTHING ? NULL : is_wanted);

  return self;
}

PlumbJobList *
plumb_job_list_new_resubmitted (const PlumbTraces *traces)
{
  g_autoptr (GArray) jobs = plumb_traces_find_resubmitted (traces, FALSE);
  PlumbJobList *self = create_list ();

  for (guint i = 0; i < jobs->len; i++)
    add_job (self, traces, g_array_index (jobs, guint32, i));

  return self;
}

static void
clear_list (gpointer data)
{
  PlumbJobList *self = data;

  g_ptr_array_unref (self->traces);
  g_array_unref (self->items);
}

void
plumb_job_list_unref (PlumbJobList *self)
{
  g_atomic_rc_box_release_full (self, clear_list);
}
