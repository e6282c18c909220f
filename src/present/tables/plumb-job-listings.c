/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-job-listings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-isolate.h"
#include "io/plumb-format.h"
#include "jobs/automata/plumb-walks.h"
#include "present/text/plumb-flow-words.h"

#define MAX_SHOWN_STEPS 100
#define PATH_CHARS 36
#define ID_CHARS 16
#define TIME_CHARS 22

typedef struct
{
  const PlumbTraces *traces;
  guint32 job;
} Job;

typedef struct
{
  GPtrArray *traces; /* Keeps alive what the jobs point to. */
  GArray *jobs;
} JobList;

enum
{
  JOB_ID,
  JOB_START,
  JOB_SHORT_PATH,
  JOB_WHOLE_PATH,
};

static const Job *
get_job (const JobList *self, guint row)
{
  return &g_array_index (self->jobs, Job, row);
}

static const PlumbTrace *
get_trace (const Job *job)
{
  return plumb_traces_get_distinct (job->traces,
                                    plumb_traces_get_job_trace (job->traces, job->job));
}

/* Leaves out the middle of a long path, which a label would lay out slowly and then not show. */
static char *
shorten_path (const Job *job)
{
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

static double
get_start (gconstpointer data, guint row, guint id)
{
  const Job *job = get_job (data, row);
  const gint64 *times = plumb_traces_get_job_times (job->traces, job->job);

  for (guint32 step = 0; times != NULL && step < get_trace (job)->length; step++)
    if (times[step] != PLUMB_STEP_NO_TIME)
      return (double) times[step] / G_USEC_PER_SEC;

  return NAN;
}

static char *
format_start (double seconds)
{
  return isnan (seconds) ? g_strdup ("–") : plumb_format_time (seconds);
}

static PlumbCell
get_job_cell (gconstpointer data, guint row, guint id)
{
  const Job *job = get_job (data, row);

  switch (id)
    {
    case JOB_ID:
      return (PlumbCell){ plumb_traces_dup_job_id (job->traces, job->job) };
    case JOB_START:
      return (PlumbCell){ format_start (get_start (data, row, id)) };
    case JOB_SHORT_PATH:
      return (PlumbCell){ shorten_path (job) };
    default:
      return (PlumbCell){ plumb_traces_format (
          job->traces, plumb_traces_get_job_trace (job->traces, job->job), " → ") };
    }
}

static JobList *
new_list (void)
{
  JobList *self = g_new (JobList, 1);

  self->traces = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_traces_unref);
  self->jobs = g_array_new (FALSE, FALSE, sizeof (Job));

  return self;
}

static void
free_list (gpointer data)
{
  JobList *self = data;

  g_ptr_array_unref (self->traces);
  g_array_unref (self->jobs);
  g_free (self);
}

static void
add_job (JobList *self, const PlumbTraces *traces, guint32 job)
{
  if (self->traces->len == 0 || self->traces->pdata[self->traces->len - 1] != traces)
    g_ptr_array_add (self->traces, plumb_traces_ref (traces));
  g_array_append_vals (self->jobs, (&(Job){ traces, job }), 1);
}

/* Takes @self. */
static PlumbListing *
finish_list (JobList *self)
{
  static const PlumbListingSource source = { get_job_cell, get_start, free_list };
  const PlumbColumn columns[] = {
    { JOB_ID, _ ("Job"), "job", PLUMB_COLUMN_TEXT, ID_CHARS },
    { JOB_START, _ ("First Seen"), "first_seen", PLUMB_COLUMN_TIME, TIME_CHARS,
      .least_chars = TIME_CHARS },
    { JOB_SHORT_PATH, _ ("Path"), .least_chars = PATH_CHARS },
    { JOB_WHOLE_PATH, NULL, "path" },
  };

  return plumb_listing_new (&source, self, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (self->jobs->len));
}

/* Without @is_wanted, every job is added. */
static void
add_jobs (JobList *self,
          const PlumbModel *model,
          const PlumbTraces *traces,
          const gboolean *is_wanted)
{
  g_autoptr (PlumbWalks) walks = plumb_walks_new (model, traces);
  g_autofree gboolean *is_listed = g_new (gboolean, plumb_traces_get_n_distinct (traces));

  for (guint32 i = 0; i < plumb_traces_get_n_distinct (traces); i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);

      is_listed[i] = is_wanted == NULL
                     || (plumb_trace_is_example (trace)
                         && plumb_walk_takes_any (plumb_walks_get (walks, i), is_wanted));
    }

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    if (is_listed[plumb_traces_get_job_trace (traces, job)])
      add_job (self, traces, job);
}

static PlumbListing *
list_model_jobs (const PlumbModel *model, const gboolean *is_wanted)
{
  JobList *self = new_list ();

  for (guint i = 0; i < model->sources->len; i++)
    if (plumb_model_get_source (model, i)->traces != NULL)
      add_jobs (self, model, plumb_model_get_source (model, i)->traces, is_wanted);

  return finish_list (self);
}

static PlumbListing *
list_numbered_jobs (const PlumbTraces *traces, const GArray *jobs)
{
  JobList *self = new_list ();

  for (guint i = 0; i < jobs->len; i++)
    add_job (self, traces, g_array_index (jobs, guint32, i));

  return finish_list (self);
}

PlumbListing *
plumb_listing_of_jobs (const PlumbModel *model)
{
  return list_model_jobs (model, NULL);
}

PlumbListing *
plumb_listing_of_jobs_on_edges (const PlumbModel *model, const GArray *edges)
{
  g_autofree gboolean *is_wanted = plumb_dfa_flag_edges (model->dfa, edges);

  return list_model_jobs (model, is_wanted);
}

PlumbListing *
plumb_listing_of_jobs_in_state (const PlumbModel *model, guint32 state)
{
  g_autofree gboolean *is_wanted = g_new0 (gboolean, model->dfa->n_edges + 1);

  for (guint32 i = 0; i < model->dfa->n_edges; i++)
    is_wanted[i] = model->dfa->edges[i].to == state || model->dfa->edges[i].from == state;

  return list_model_jobs (model, is_wanted);
}

PlumbListing *
plumb_listing_of_deviating_jobs (const PlumbCheck *check, const PlumbDeviation *deviation)
{
  g_autoptr (GArray) jobs = plumb_deviation_find_jobs (deviation, check);

  return list_numbered_jobs (check->traces, jobs);
}

PlumbListing *
plumb_listing_of_resubmitted_jobs (const PlumbTraces *traces)
{
  g_autoptr (GArray) jobs = plumb_traces_find_resubmitted (traces);

  return list_numbered_jobs (traces, jobs);
}

static void
add_cut_jobs (JobList *self, const PlumbStays *stays, PlumbStayKind kind, const PlumbTraces *traces)
{
  g_autoptr (PlumbWalks) walks = plumb_walks_new (plumb_stays_get_model (stays), traces);

  for (Job job = { traces, 0 }; job.job < plumb_traces_get_n_jobs (traces); job.job++)
    {
      const PlumbWalk *walk = plumb_walks_get (walks, plumb_traces_get_job_trace (traces, job.job));

      if ((get_trace (&job)->flags & PLUMB_TRACE_CUT_TAIL) && walk->is_accepted
          && plumb_stays_get_state_kind (stays, walk->state) == kind)
        add_job (self, traces, job.job);
    }
}

PlumbListing *
plumb_listing_of_cut_jobs (const PlumbStays *stays, PlumbStayKind kind)
{
  const PlumbModel *model = plumb_stays_get_model (stays);
  JobList *self = new_list ();

  for (guint i = 0; i < model->sources->len; i++)
    if (plumb_model_get_source (model, i)->traces != NULL)
      add_cut_jobs (self, stays, kind, plumb_model_get_source (model, i)->traces);

  return finish_list (self);
}

PlumbListing *
plumb_listing_of_traced_jobs (const PlumbTraces *traces)
{
  g_autoptr (GArray) jobs = plumb_rows_new (plumb_traces_get_n_jobs (traces));

  return list_numbered_jobs (traces, jobs);
}
