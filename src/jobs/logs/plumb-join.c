/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns each job's events into its steps:
 *
 *   job        = user account organisation submission ("resubmitted" submission)*
 *   submission = site gateway ("blocked" | queue+ (node "requeued")* node outcome)
 *
 * Any step that the logs do not tell is left out. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "base/plumb-safe-text.h"
#include "jobs/logs/plumb-joiner-private.h"

/* The kinds of event that occur in a site's logs. A job is not called cut off for lacking a kind
 * that the logs never record. */
typedef enum
{
  SITE_HAS_BATCH = 1 << 0,
  SITE_HAS_QUEUEING = 1 << 1,
  SITE_HAS_STARTS = 1 << 2,
} SiteLogs;

/* What the records of a submission say together. Where they differ, the gateway's value wins. */
typedef struct
{
  guint32 values[PLUMB_N_FIELDS];
  PlumbFields custom_fields;
  guint32 id;
  gint64 time;
  gint64 last_time;
  guint kinds;
} Overview;

static void
summarise (const PlumbJoiner *self, const PlumbSubmission *submission, Overview *overview)
{
  *overview = (Overview){ .time = PLUMB_STEP_NO_TIME, .last_time = PLUMB_STEP_NO_TIME };

  for (guint32 i = 0; i < submission->length; i++)
    {
      const PlumbRecord *record = plumb_joiner_get_record (self, submission, i);
      const guint32 *details = plumb_collector_get_details (self->collector, record)->values;
      gboolean is_gateway = record->kind < PLUMB_EVENT_QUEUED;

      for (PlumbField field = 0; field <= PLUMB_FIELD_QUEUE; field++)
        if (details[field] != 0 && (overview->values[field] == 0 || is_gateway))
          {
            overview->values[field] = details[field];
            overview->custom_fields &= ~PLUMB_FIELD_BIT (field);
            overview->custom_fields |=
                record->kind == PLUMB_EVENT_STEP ? PLUMB_FIELD_BIT (field) : 0;
          }

      if (overview->id == 0
          || (record->kind != PLUMB_EVENT_NOTE && record->kind != PLUMB_EVENT_CLOSED))
        overview->id = record->job;
      if (overview->time == PLUMB_STEP_NO_TIME
          && (record->kind <= PLUMB_EVENT_QUEUED || record->kind == PLUMB_EVENT_STEP))
        overview->time = record->time;
      overview->last_time = record->time;
      overview->kinds |= PLUMB_KIND_BIT (record->kind);
    }
}

static void
add_summarised (PlumbJoiner *self, const Overview *overview, PlumbField field)
{
  self->custom_fields = overview->custom_fields;
  plumb_joiner_add_step (self, field, plumb_joiner_import_value (self, overview->values[field]),
                         overview->time);
  self->custom_fields = 0;
}

/* Whether the latest attempt was submitted or started without the logs saying so. */
static gboolean
lacks_records (const PlumbJoiner *self, SiteLogs logs)
{
  const PlumbAttempt *attempt = plumb_jobs_get_attempt (self->jobs, self->jobs->attempts->len - 1);

  return ((logs & SITE_HAS_QUEUEING) && !attempt->is_submission_logged)
         || ((logs & SITE_HAS_STARTS) && attempt->has_started && !attempt->is_start_logged);
}

static void
add_scheduled (PlumbJoiner *self, const PlumbSubmission *submission, const Overview *overview)
{
  SiteLogs logs = self->site_logs[overview->values[PLUMB_FIELD_SITE]];
  gboolean has_ended = TRUE;

  if (overview->values[PLUMB_FIELD_GATEWAY] == 0 && (overview->kinds & ~PLUMB_BATCH_KINDS))
    plumb_joiner_add_step (self, PLUMB_FIELD_GATEWAY,
                           plumb_joiner_intern (self, plumb_slice_of ("unnamed")), overview->time);
  else
    add_summarised (self, overview, PLUMB_FIELD_GATEWAY);

  if (overview->kinds & PLUMB_BATCH_KINDS)
    {
      has_ended = plumb_joiner_add_run (self, submission);
      if (lacks_records (self, logs))
        self->job.flags |= PLUMB_TRACE_CUT_HEAD;
    }
  else if (overview->kinds & PLUMB_KIND_BIT (PLUMB_EVENT_SUBMITTED))
    {
      add_summarised (self, overview, PLUMB_FIELD_QUEUE);
      has_ended = !(logs & SITE_HAS_BATCH);
    }
  else
    plumb_joiner_add_outcome (self, "blocked", overview->last_time);

  if (!has_ended)
    self->job.flags |=
        submission->next == PLUMB_JOB_NONE ? PLUMB_TRACE_CUT_TAIL : PLUMB_TRACE_CUT_HEAD;
}

static void
set_id (PlumbJoiner *self, guint32 id)
{
  PlumbSlice text = plumb_collector_get_id (self->collector, id);
  g_autofree char *safe = NULL;

  if (text.length == 0)
    return;
  if (!plumb_safe_text_is_name (text.data, (gssize) text.length))
    text = plumb_slice_of (safe = plumb_safe_text_dup_name (text.data, (gssize) text.length));

  self->job.id_offset = (guint32) self->jobs->ids->len;
  g_string_append_c (g_string_append_len (self->jobs->ids, text.data, (gssize) text.length), '\0');
}

static const PlumbSubmission *
get_submission (const PlumbJoiner *self, guint32 index)
{
  return index != PLUMB_JOB_NONE
             ? &g_array_index (self->grouping.submissions, PlumbSubmission, index)
             : NULL;
}

/* A gateway that blocks a job knows less about it than the one that takes it. */
static void
add_owner (PlumbJoiner *self, const PlumbSubmission *submission, Overview overview)
{
  while ((submission = get_submission (self, submission->next)) != NULL)
    {
      Overview later;

      summarise (self, submission, &later);
      for (PlumbField field = 0; field < PLUMB_FIELD_SITE; field++)
        if (overview.values[field] == 0)
          {
            overview.values[field] = later.values[field];
            overview.custom_fields |= later.custom_fields & PLUMB_FIELD_BIT (field);
          }
    }

  for (PlumbField field = 0; field < PLUMB_FIELD_SITE; field++)
    add_summarised (self, &overview, field);
}

static void
set_owner (PlumbJoiner *self, const Overview *overview)
{
  self->owner = (PlumbAttempt){
    .queue_time = PLUMB_STEP_NO_TIME,
    .start_time = PLUMB_STEP_NO_TIME,
    .end_time = PLUMB_STEP_NO_TIME,
    .job = self->jobs->jobs->len,
    .is_first = TRUE,
    .site = self->job.site,
    .is_submission_logged = (overview->kinds & PLUMB_KIND_BIT (PLUMB_EVENT_QUEUED)) != 0,
    .user = plumb_joiner_import_value (self, overview->values[PLUMB_FIELD_USER]),
    .account = plumb_joiner_import_value (self, overview->values[PLUMB_FIELD_ACCOUNT]),
    .gateway = plumb_joiner_import_value (self, overview->values[PLUMB_FIELD_GATEWAY]),
  };
}

static void
add_submission (PlumbJoiner *self, const PlumbSubmission *submission, gboolean is_first)
{
  const PlumbRecord *first = plumb_joiner_get_record (self, submission, 0);
  Overview overview;
  guint32 first_row_step;

  summarise (self, submission, &overview);
  self->job.site = plumb_joiner_import_value (self, overview.values[PLUMB_FIELD_SITE]);
  if (submission->next == PLUMB_JOB_NONE)
    set_id (self, overview.id);

  if (plumb_record_is_trace (first))
    {
      plumb_joiner_add_trace (self, first);
      return;
    }

  if (is_first)
    add_owner (self, submission, overview);
  else
    plumb_joiner_add_outcome (self, "resubmitted", overview.time);
  self->job.resubmitted |= !is_first;
  plumb_joiner_add_step (self, PLUMB_FIELD_SITE, self->job.site, overview.time);

  set_owner (self, &overview);
  if (overview.kinds != PLUMB_KIND_BIT (PLUMB_EVENT_STEP))
    add_scheduled (self, submission, &overview);

  first_row_step = self->jobs->steps->len;
  for (guint32 i = 0; i < submission->length; i++)
    if (plumb_joiner_get_record (self, submission, i)->kind == PLUMB_EVENT_STEP)
      plumb_joiner_add_row (self, plumb_joiner_get_record (self, submission, i));
  plumb_joiner_add_attempts_of_rows (self, first_row_step);
}

static void
add_job (PlumbJoiner *self, guint32 first_submission)
{
  PlumbJobs *jobs = self->jobs;

  self->job = (PlumbJob){ jobs->steps->len, 0, jobs->times->len, PLUMB_JOB_NONE };
  self->has_times = FALSE;

  for (guint32 at = first_submission; at != PLUMB_JOB_NONE; at = get_submission (self, at)->next)
    add_submission (self, get_submission (self, at), at == first_submission);

  if (!self->has_times)
    {
      g_array_set_size (jobs->times, self->job.first_time);
      self->job.first_time = PLUMB_JOB_NONE;
    }
  plumb_append (&self->new_jobs, self->job);
}

/* Returns the kinds of event that there are. */
static guint
find_site_kinds (PlumbJoiner *self)
{
  guint kinds = 0;

  for (guint32 i = 0; i < self->collector->records->len; i++)
    {
      const PlumbRecord *record = plumb_collector_get_record (self->collector, i);
      guint32 site = plumb_collector_get_detail (self->collector, record, PLUMB_FIELD_SITE);

      kinds |= PLUMB_KIND_BIT (record->kind);
      if (PLUMB_KIND_BIT (record->kind) & PLUMB_BATCH_KINDS)
        self->site_logs[site] |= SITE_HAS_BATCH;
      if (record->kind == PLUMB_EVENT_QUEUED)
        self->site_logs[site] |= SITE_HAS_QUEUEING;
      if (record->kind == PLUMB_EVENT_STARTED)
        self->site_logs[site] |= SITE_HAS_STARTS;
    }

  return kinds;
}

static gboolean
ends_in_outcome (const PlumbJobs *jobs, const PlumbJob *job)
{
  PlumbStep last =
      job->n_steps > 0 ? plumb_jobs_get_step (jobs, job, job->n_steps - 1) : (PlumbStep){ 0 };

  return last.field == PLUMB_FIELD_OUTCOME
         && plumb_symbol_get_role (plumb_jobs_get_value (jobs, last.value))
                != PLUMB_ROLE_RESUBMISSION;
}

/* Tables and patterns do not say what ends a job. Where most jobs end in an outcome, that does. */
static void
mark_unfinished (PlumbJobs *jobs)
{
  guint32 n_finished = 0;

  for (guint32 i = 0; i < jobs->jobs->len; i++)
    n_finished += ends_in_outcome (jobs, plumb_jobs_get (jobs, i));

  for (guint32 i = 0; n_finished > jobs->jobs->len / 2 && i < jobs->jobs->len; i++)
    if (!ends_in_outcome (jobs, plumb_jobs_get (jobs, i)))
      g_array_index (jobs->jobs, PlumbJob, i).flags |= PLUMB_TRACE_CUT_TAIL;
}

static void
choose_fields (PlumbJobs *jobs, guint kinds)
{
  PlumbFields fields = PLUMB_FIELDS_SHAREABLE | PLUMB_FIELD_BIT (PLUMB_FIELD_ACTIVITY)
                       | PLUMB_FIELD_BIT (PLUMB_FIELD_OTHER);

  if (jobs->fields & PLUMB_FIELD_BIT (PLUMB_FIELD_NODE))
    jobs->fields |= PLUMB_FIELD_BIT (PLUMB_FIELD_NODE_GROUP);

  /* A gateway's model then ends where the model of its batch system begins. */
  if (kinds < PLUMB_KIND_BIT (PLUMB_EVENT_QUEUED))
    fields &= ~PLUMB_FIELD_BIT (PLUMB_FIELD_QUEUE);

  jobs->default_fields = (jobs->fields & fields) != 0 ? jobs->fields & fields : jobs->fields;
}

/* The last two limits come from the widths of the bit fields in PlumbStep and PlumbJob. */
static gboolean
check_size (const PlumbJobs *jobs, GError **error)
{
  if (jobs->steps->len > PLUMB_JOBS_MAX_STEPS)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("The paths of the jobs have more than %u million steps"),
                 PLUMB_JOBS_MAX_STEPS / 1000000);
  else if (plumb_interner_get_length (jobs->values) > 1 << PLUMB_STEP_VALUE_BITS
           || jobs->ids->len > G_MAXINT32)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                         _ ("The logs hold too many different names and ids"));
  else
    return TRUE;

  return FALSE;
}

static gboolean
add_jobs (PlumbJoiner *self, const PlumbMonitor *monitor, GError **error)
{
  const char *stage = _ ("Following jobs");
  const GArray *jobs = self->grouping.jobs;

  for (guint32 i = 0; i < jobs->len; i++)
    {
      if (!plumb_monitor_count (monitor, stage, i, jobs->len, error))
        return FALSE;

      add_job (self, g_array_index (jobs, guint32, i));
      if (!check_size (self->jobs, error))
        return FALSE;
    }

  return TRUE;
}

PlumbJobs *
plumb_collector_join (const PlumbCollector *self, const PlumbMonitor *monitor, GError **error)
{
  guint32 n_values = plumb_interner_get_length (self->values);
  g_autoptr (PlumbJobs) jobs = plumb_jobs_new ();
  g_autofree guint32 *values = g_new0 (guint32, n_values);
  g_autofree guint32 *first_jobs = g_new0 (guint32, n_values);
  g_autofree guint8 *site_logs = g_new0 (guint8, n_values);
  g_autoptr (GByteArray) endings = g_byte_array_new ();
  PlumbJoiner joiner = { self,
                         .jobs = jobs,
                         .new_jobs = { jobs->jobs },
                         .new_steps = { jobs->steps },
                         .new_times = { jobs->times },
                         .new_attempts = { jobs->attempts },
                         .endings = endings,
                         .values = values,
                         .first_jobs = first_jobs,
                         .site_logs = site_logs };
  guint kinds = find_site_kinds (&joiner);
  gboolean is_joined = plumb_collector_check_size (self, error)
                       && plumb_grouping_init (&joiner.grouping, self, monitor, error)
                       && add_jobs (&joiner, monitor, error);

  plumb_grouping_clear (&joiner.grouping);
  if (!is_joined)
    return NULL;

  if (kinds == PLUMB_KIND_BIT (PLUMB_EVENT_STEP))
    mark_unfinished (jobs);
  choose_fields (jobs, kinds);
  for (guint i = 0; i < self->summaries->len; i++)
    g_ptr_array_add (jobs->summaries, plumb_log_summary_ref (self->summaries->pdata[i]));

  return g_steal_pointer (&jobs);
}
