/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-traces.h"

#include <math.h>
#include <string.h>

#include "base/plumb-appender.h"
#include "base/plumb-interner.h"

#define NO_OFFSET G_MAXUINT32

typedef struct
{
  guint32 trace;
  guint32 id_offset;
  guint32 times_offset;
  guint32 site : 31;
  guint32 resubmitted : 1;
} Job;

struct _PlumbTraces
{
  PlumbInterner *symbols;
  GArray *fields;           /* PlumbField, by symbol. */
  PlumbInterner *sequences; /* The symbols of each distinct trace, then its flags. */
  GArray *distinct;         /* PlumbTrace */
  PlumbInterner *sites;
  GArray *jobs;
  GString *ids;
  GArray *times;
  GHashTable *public_names;
};

struct _PlumbTracesBuilder
{
  PlumbTraces *traces;
  GArray *steps;
  PlumbAppender new_steps, new_times, new_jobs;
  gboolean has_times;
};

static const Job *
get_job (const PlumbTraces *self, guint32 job)
{
  g_assert (job < self->jobs->len);

  return &g_array_index (self->jobs, Job, job);
}

static void
clear_traces (gpointer data)
{
  PlumbTraces *self = data;

  plumb_interner_free (self->symbols);
  g_array_unref (self->fields);
  plumb_interner_free (self->sequences);
  g_array_unref (self->distinct);
  plumb_interner_free (self->sites);
  g_array_unref (self->jobs);
  g_string_free (self->ids, TRUE);
  g_array_unref (self->times);
  g_clear_pointer (&self->public_names, g_hash_table_unref);
}

PlumbTraces *
plumb_traces_ref (const PlumbTraces *self)
{
  return g_atomic_rc_box_acquire ((PlumbTraces *) self);
}

void
plumb_traces_unref (PlumbTraces *self)
{
  g_atomic_rc_box_release_full (self, clear_traces);
}

guint32
plumb_traces_get_n_symbols (const PlumbTraces *self)
{
  return self->fields->len;
}

const char *
plumb_traces_get_symbol (const PlumbTraces *self, guint32 symbol)
{
  g_return_val_if_fail (symbol < self->fields->len, NULL);

  return plumb_interner_get (self->symbols, symbol);
}

PlumbField
plumb_traces_get_field (const PlumbTraces *self, guint32 symbol)
{
  g_return_val_if_fail (symbol < self->fields->len, PLUMB_FIELD_OTHER);

  return g_array_index (self->fields, PlumbField, symbol);
}

GHashTable *
plumb_traces_get_public_names (const PlumbTraces *self)
{
  return self->public_names;
}

guint32
plumb_traces_get_n_distinct (const PlumbTraces *self)
{
  return self->distinct->len;
}

const PlumbTrace *
plumb_traces_get_distinct (const PlumbTraces *self, guint32 trace)
{
  g_assert (trace < self->distinct->len);

  return &g_array_index (self->distinct, PlumbTrace, trace);
}

guint32
plumb_traces_get_n_sites (const PlumbTraces *self)
{
  return plumb_interner_get_length (self->sites);
}

const char *
plumb_traces_get_site (const PlumbTraces *self, guint32 site)
{
  g_return_val_if_fail (site < plumb_traces_get_n_sites (self), NULL);

  return plumb_interner_get (self->sites, site);
}

guint32
plumb_traces_get_n_jobs (const PlumbTraces *self)
{
  return self->jobs->len;
}

guint32
plumb_traces_count_jobs (const PlumbTraces *self, PlumbTraceFlags flags)
{
  guint32 count = 0;

  for (guint32 i = 0; i < self->distinct->len; i++)
    if (plumb_traces_get_distinct (self, i)->flags & flags)
      count += plumb_traces_get_distinct (self, i)->count;

  return count;
}

guint32
plumb_traces_get_job_trace (const PlumbTraces *self, guint32 job)
{
  return get_job (self, job)->trace;
}

guint32
plumb_traces_get_job_site (const PlumbTraces *self, guint32 job)
{
  return get_job (self, job)->site;
}

gboolean
plumb_traces_is_job_resubmitted (const PlumbTraces *self, guint32 job)
{
  return get_job (self, job)->resubmitted;
}

GArray *
plumb_traces_find_resubmitted (const PlumbTraces *self)
{
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 job = 0; job < self->jobs->len; job++)
    if (get_job (self, job)->resubmitted)
      g_array_append_val (jobs, job);

  return jobs;
}

char *
plumb_traces_dup_job_id (const PlumbTraces *self, guint32 job)
{
  guint32 offset = get_job (self, job)->id_offset;

  return offset == NO_OFFSET ? g_strdup_printf ("%u", job + 1) : g_strdup (self->ids->str + offset);
}

const gint64 *
plumb_traces_get_job_times (const PlumbTraces *self, guint32 job)
{
  guint32 offset = get_job (self, job)->times_offset;

  return offset == NO_OFFSET ? NULL : &g_array_index (self->times, gint64, offset);
}

double
plumb_traces_get_job_wait (const PlumbTraces *self, guint32 job, guint32 step)
{
  const gint64 *times = plumb_traces_get_job_times (self, job);

  return times != NULL && step > 0 ? plumb_step_times_subtract (times[step], times[step - 1]) : -1;
}

/* A record can repeat times from before the log began. So the log begins with the first step of a
 * job whose head is not cut or, if that is earlier, with the last step of any job. */
gboolean
plumb_traces_find_period (const PlumbTraces *self, double *from, double *to)
{
  *from = INFINITY;
  *to = -INFINITY;
  for (guint32 job = 0; job < self->jobs->len; job++)
    {
      const gint64 *times = plumb_traces_get_job_times (self, job);
      const PlumbTrace *trace = plumb_traces_get_distinct (self, get_job (self, job)->trace);
      double first = INFINITY;
      double last = -INFINITY;

      if (times == NULL)
        continue;

      for (guint32 step = 0; step < trace->length; step++)
        if (times[step] != PLUMB_STEP_NO_TIME)
          {
            first = MIN (first, (double) times[step] / G_USEC_PER_SEC);
            last = MAX (last, (double) times[step] / G_USEC_PER_SEC);
          }
      *from = MIN (*from, trace->flags & PLUMB_TRACE_CUT_HEAD ? last : first);
      *to = MAX (*to, last);
    }

  return isfinite (*from);
}

char *
plumb_traces_format (const PlumbTraces *self, guint32 trace, const char *separator)
{
  const PlumbTrace *distinct = plumb_traces_get_distinct (self, trace);
  GString *text = g_string_new (distinct->flags & PLUMB_TRACE_CUT_HEAD ? "… " : NULL);

  for (guint32 i = 0; i < distinct->length; i++)
    {
      g_string_append (text, i > 0 ? separator : "");
      g_string_append (text, plumb_traces_get_symbol (self, distinct->symbols[i]));
    }
  if (distinct->flags & PLUMB_TRACE_CUT_TAIL)
    g_string_append (text, " …");

  return g_string_free (text, FALSE);
}

PlumbTraces *
plumb_traces_select (const PlumbTraces *self,
                     PlumbFields fields,
                     const GArray *jobs,
                     const PlumbMonitor *monitor,
                     GError **error)
{
  g_autoptr (PlumbTracesBuilder) builder = plumb_traces_builder_new ();

  plumb_traces_builder_set_public_names (builder, self->public_names);
  return plumb_traces_builder_copy_jobs (builder, self, fields, jobs, NULL, monitor, error)
             ? plumb_traces_builder_finish (g_steal_pointer (&builder))
             : NULL;
}

PlumbTracesBuilder *
plumb_traces_builder_new (void)
{
  PlumbTracesBuilder *self = g_new0 (PlumbTracesBuilder, 1);
  PlumbTraces *traces = g_atomic_rc_box_new0 (PlumbTraces);

  traces->symbols = plumb_interner_new ();
  traces->fields = g_array_new (FALSE, FALSE, sizeof (PlumbField));
  traces->sequences = plumb_interner_new ();
  traces->distinct = g_array_new (FALSE, FALSE, sizeof (PlumbTrace));
  traces->sites = plumb_interner_new ();
  traces->jobs = g_array_new (FALSE, FALSE, sizeof (Job));
  traces->ids = g_string_new (NULL);
  traces->times = g_array_new (FALSE, FALSE, sizeof (gint64));

  self->traces = traces;
  self->steps = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->new_steps.array = self->steps;
  self->new_times.array = traces->times;
  self->new_jobs.array = traces->jobs;
  return self;
}

void
plumb_traces_builder_set_public_names (PlumbTracesBuilder *self, GHashTable *names)
{
  g_return_if_fail (self->traces->public_names == NULL);

  self->traces->public_names = names != NULL ? g_hash_table_ref (names) : NULL;
}

guint32
plumb_traces_builder_intern (PlumbTracesBuilder *self,
                             PlumbField field,
                             const char *text,
                             gssize length)
{
  PlumbTraces *traces = self->traces;
  guint32 symbol =
      plumb_interner_add (traces->symbols, text, length < 0 ? strlen (text) : (gsize) length);

  if (symbol == traces->fields->len)
    g_array_append_val (traces->fields, field);

  /* A symbol that also comes from a scheduler's log is shareable, even if a pattern made it
   * first. */
  if (plumb_field_is_shareable (field))
    g_array_index (traces->fields, PlumbField, symbol) = field;

  return symbol;
}

void
plumb_traces_builder_add_step (PlumbTracesBuilder *self, guint32 symbol, gint64 time)
{
  plumb_append (&self->new_steps, symbol);
  plumb_append (&self->new_times, time);
  self->has_times |= time != PLUMB_STEP_NO_TIME;
}

static void
add_job (PlumbTracesBuilder *self, guint32 trace, guint32 times_offset, const PlumbJobLabel *label)
{
  PlumbTraces *traces = self->traces;
  const char *site = label != NULL && label->site != NULL ? label->site : "";
  Job job = { trace, NO_OFFSET, times_offset,
              plumb_interner_add (traces->sites, site, strlen (site)),
              label != NULL && label->resubmitted };

  if (label != NULL && label->id != NULL)
    {
      job.id_offset = (guint32) traces->ids->len;
      g_string_append_len (traces->ids, label->id, (gssize) strlen (label->id) + 1);
    }

  plumb_append (&self->new_jobs, job);
  g_array_index (traces->distinct, PlumbTrace, trace).count++;
}

guint32
plumb_traces_builder_end_job (PlumbTracesBuilder *self, const PlumbJobLabel *label)
{
  PlumbTraces *traces = self->traces;
  guint32 flags = label != NULL ? label->flags : 0;
  PlumbTrace distinct = { .length = self->steps->len, .flags = flags };
  guint32 times_offset = traces->times->len - distinct.length;
  guint32 trace;

  plumb_append (&self->new_steps, flags);
  trace = plumb_interner_add (traces->sequences, self->steps->data,
                              self->steps->len * sizeof (guint32));
  if (trace == traces->distinct->len)
    g_array_append_val (traces->distinct, distinct);

  if (!self->has_times)
    g_array_set_size (traces->times, times_offset);
  add_job (self, trace, self->has_times ? times_offset : NO_OFFSET, label);

  plumb_appender_shorten (&self->new_steps, 0);
  self->has_times = FALSE;
  return trace;
}

void
plumb_traces_builder_repeat (PlumbTracesBuilder *self, guint32 trace, const PlumbJobLabel *label)
{
  g_return_if_fail (trace < self->traces->distinct->len);

  add_job (self, trace, NO_OFFSET, label);
}

/* @numbers holds one more than the builder's number of each symbol that it has met. */
static void
copy_steps (PlumbTracesBuilder *self,
            const PlumbTraces *traces,
            guint32 job,
            PlumbFields fields,
            guint32 *numbers)
{
  const PlumbTrace *trace = plumb_traces_get_distinct (traces, get_job (traces, job)->trace);
  const gint64 *times = plumb_traces_get_job_times (traces, job);

  for (guint32 i = 0; i < trace->length; i++)
    {
      guint32 symbol = trace->symbols[i];
      PlumbField field = plumb_traces_get_field (traces, symbol);

      if (!(fields & PLUMB_FIELD_BIT (field)))
        continue;
      if (numbers[symbol] == 0)
        numbers[symbol] = 1
                          + plumb_traces_builder_intern (
                              self, field, plumb_traces_get_symbol (traces, symbol), -1);
      plumb_traces_builder_add_step (self, numbers[symbol] - 1,
                                     times != NULL ? times[i] : PLUMB_STEP_NO_TIME);
    }
}

static gboolean
copy_jobs (PlumbTracesBuilder *self,
           const PlumbTraces *traces,
           PlumbFields fields,
           const GArray *jobs,
           const char *site,
           guint32 *numbers,
           const PlumbMonitor *monitor,
           GError **error)
{
  for (guint32 i = 0; i < (jobs != NULL ? jobs : traces->jobs)->len; i++)
    {
      guint32 index = jobs != NULL ? g_array_index (jobs, guint32, i) : i;
      const Job *job = get_job (traces, index);
      g_autofree char *id = plumb_traces_dup_job_id (traces, index);
      PlumbJobLabel label = { id, site != NULL ? site : plumb_traces_get_site (traces, job->site),
                              plumb_traces_get_distinct (traces, job->trace)->flags,
                              job->resubmitted };

      if (!plumb_monitor_check (monitor, error))
        return FALSE;
      copy_steps (self, traces, index, fields, numbers);
      plumb_traces_builder_end_job (self, &label);
    }

  return TRUE;
}

gboolean
plumb_traces_builder_copy_jobs (PlumbTracesBuilder *self,
                                const PlumbTraces *traces,
                                PlumbFields fields,
                                const GArray *jobs,
                                const char *site,
                                const PlumbMonitor *monitor,
                                GError **error)
{
  g_autofree guint32 *numbers = g_new0 (guint32, plumb_traces_get_n_symbols (traces) + 1);

  return copy_jobs (self, traces, fields, jobs, site, numbers, monitor, error);
}

PlumbTraces *
plumb_traces_rename (const PlumbTraces *self,
                     const char *const *symbols,
                     const PlumbMonitor *monitor,
                     GError **error)
{
  g_autoptr (PlumbTracesBuilder) builder = plumb_traces_builder_new ();
  g_autofree guint32 *numbers = g_new (guint32, plumb_traces_get_n_symbols (self) + 1);

  plumb_traces_builder_set_public_names (builder, self->public_names);
  for (guint32 i = 0; i < plumb_traces_get_n_symbols (self); i++)
    numbers[i] =
        1 + plumb_traces_builder_intern (builder, plumb_traces_get_field (self, i), symbols[i], -1);

  return copy_jobs (builder, self, PLUMB_FIELDS_ALL, NULL, NULL, numbers, monitor, error)
             ? plumb_traces_builder_finish (g_steal_pointer (&builder))
             : NULL;
}

void
plumb_traces_builder_free (PlumbTracesBuilder *self)
{
  plumb_traces_unref (plumb_traces_builder_finish (self));
}

PlumbTraces *
plumb_traces_builder_finish (PlumbTracesBuilder *self)
{
  PlumbTraces *traces = self->traces;

  for (guint32 i = 0; i < traces->distinct->len; i++)
    g_array_index (traces->distinct, PlumbTrace, i).symbols =
        plumb_interner_get (traces->sequences, i);

  g_array_unref (self->steps);
  g_free (self);
  return traces;
}
