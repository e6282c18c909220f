/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-jobs.h"

static void
clear_jobs (gpointer data)
{
  PlumbJobs *self = data;

  g_array_unref (self->jobs);
  g_array_unref (self->steps);
  g_array_unref (self->times);
  g_array_unref (self->attempts);
  g_string_free (self->ids, TRUE);
  plumb_interner_free (self->values);
  g_ptr_array_unref (self->summaries);
}

PlumbJobs *
plumb_jobs_new (void)
{
  PlumbJobs *self = g_atomic_rc_box_new0 (PlumbJobs);

  self->jobs = g_array_new (FALSE, FALSE, sizeof (PlumbJob));
  self->steps = g_array_new (FALSE, FALSE, sizeof (PlumbStep));
  self->times = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->attempts = g_array_new (FALSE, FALSE, sizeof (PlumbAttempt));
  self->ids = g_string_new (NULL);
  self->values = plumb_interner_new ();
  self->summaries = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_log_summary_unref);
  self->first_time = self->last_time = PLUMB_STEP_NO_TIME;
  plumb_interner_add (self->values, "", 0);
  return self;
}

void
plumb_jobs_unref (PlumbJobs *self)
{
  g_atomic_rc_box_release_full (self, clear_jobs);
}

guint64
plumb_jobs_count_unknown_lines (const PlumbJobs *self)
{
  guint64 count = 0;

  for (guint i = 0; i < self->summaries->len; i++)
    count += ((const PlumbLogSummary *) self->summaries->pdata[i])->n_unknown_lines;

  return count;
}
