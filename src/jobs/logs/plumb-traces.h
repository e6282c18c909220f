/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "jobs/logs/plumb-symbol.h"

/* Times are microseconds since the Unix epoch. */
#define PLUMB_STEP_NO_TIME G_MININT64

/* The seconds from @earlier to @later, or a negative number where that is not known. */
static inline double
plumb_step_times_subtract (gint64 later, gint64 earlier)
{
  return later != PLUMB_STEP_NO_TIME && earlier != PLUMB_STEP_NO_TIME
             ? ((double) later - (double) earlier) / G_USEC_PER_SEC
             : -1;
}

/* A trace with none of these is whole. */
typedef enum
{
  /* The log begins after the job did. The trace has lost steps at its start, or, where later
   * records repeat the gateway and queue, whole attempts after those. */
  PLUMB_TRACE_CUT_HEAD = 1 << 0,
  PLUMB_TRACE_CUT_TAIL = 1 << 1,    /* The log ends before the job does. */
  PLUMB_TRACE_NOT_EXAMPLE = 1 << 2, /* Its file labels it as rejected, or as unknown. */
} PlumbTraceFlags;

#define PLUMB_TRACE_CUT_OFF (PLUMB_TRACE_CUT_HEAD | PLUMB_TRACE_CUT_TAIL)

/* A sequence of symbols, and how many jobs took it. Equal sequences with different flags are
 * different traces. */
typedef struct
{
  const guint32 *symbols;
  guint32 length;
  guint32 count;
  PlumbTraceFlags flags;
} PlumbTrace;

/* Whether models are learnt from it, and count its jobs. */
static inline gboolean
plumb_trace_is_example (const PlumbTrace *self)
{
  return !(self->flags & PLUMB_TRACE_NOT_EXAMPLE);
}

/* The paths of a set of jobs. Symbols, distinct traces and sites are numbered from zero in order of
 * first sight, and jobs in input order. Immutable. */
typedef struct _PlumbTraces PlumbTraces;

PlumbTraces *plumb_traces_ref (const PlumbTraces *self);
void plumb_traces_unref (PlumbTraces *self);

guint32 plumb_traces_get_n_symbols (const PlumbTraces *self);
const char *plumb_traces_get_symbol (const PlumbTraces *self, guint32 symbol);

/* The field that the symbol was made from. Unlike its spelling, no text in a log can fake it. What
 * only patterns or tables put in a shareable field counts as PLUMB_FIELD_OTHER. */
PlumbField plumb_traces_get_field (const PlumbTraces *self, guint32 symbol);

/* The set of plumb-public-names.h for the logs that they came from, or NULL if that is unknown. */
GHashTable *plumb_traces_get_public_names (const PlumbTraces *self);

guint32 plumb_traces_get_n_distinct (const PlumbTraces *self);
const PlumbTrace *plumb_traces_get_distinct (const PlumbTraces *self, guint32 trace);

/* At least one where there are jobs. The name is empty for logs that were given no site. */
guint32 plumb_traces_get_n_sites (const PlumbTraces *self);
const char *plumb_traces_get_site (const PlumbTraces *self, guint32 site);

guint32 plumb_traces_get_n_jobs (const PlumbTraces *self);

/* How many jobs have any of @flags. */
guint32 plumb_traces_count_jobs (const PlumbTraces *self, PlumbTraceFlags flags);

/* The numbers of the job's distinct trace, and of the site where it was last seen. */
guint32 plumb_traces_get_job_trace (const PlumbTraces *self, guint32 job);
guint32 plumb_traces_get_job_site (const PlumbTraces *self, guint32 job);

/* True even where the chosen fields leave the resubmission out of the path. */
gboolean plumb_traces_is_job_resubmitted (const PlumbTraces *self, guint32 job);

/* The numbers of those jobs, as rising guint32. */
GArray *plumb_traces_find_resubmitted (const PlumbTraces *self);

/* The id in the log or, where there is none, the job's number from 1. */
char *plumb_traces_dup_job_id (const PlumbTraces *self, guint32 job);

/* When each step of the job's trace was taken, or NULL if that is known for none. */
const gint64 *plumb_traces_get_job_times (const PlumbTraces *self, guint32 job);

/* The seconds from the step before @step to it, or a negative number where that is not known. */
double plumb_traces_get_job_wait (const PlumbTraces *self, guint32 job, guint32 step);

/* The Unix seconds in which every job was logged. FALSE if there are no times. */
gboolean plumb_traces_find_period (const PlumbTraces *self, double *from, double *to);

/* The symbols of a distinct trace, with @separator between them and … where it is cut off. */
char *plumb_traces_format (const PlumbTraces *self, guint32 trace, const char *separator);

/* The @jobs, which are guint32 or NULL for all, with only the symbols of @fields. */
PlumbTraces *plumb_traces_select (const PlumbTraces *self,
                                  PlumbFields fields,
                                  const GArray *jobs,
                                  const PlumbMonitor *monitor,
                                  GError **error);

/* The same jobs, with each symbol spelt as in @symbols. Those that are spelt alike become one. */
PlumbTraces *plumb_traces_rename (const PlumbTraces *self,
                                  const char *const *symbols,
                                  const PlumbMonitor *monitor,
                                  GError **error);

/* Makes traces job by job: add the steps, then end the job. */
typedef struct _PlumbTracesBuilder PlumbTracesBuilder;

typedef struct
{
  const char *id;   /* May be NULL. */
  const char *site; /* May be NULL. */
  PlumbTraceFlags flags;
  gboolean resubmitted;
} PlumbJobLabel;

PlumbTracesBuilder *plumb_traces_builder_new (void);
void plumb_traces_builder_free (PlumbTracesBuilder *self);

void plumb_traces_builder_set_public_names (PlumbTracesBuilder *self, GHashTable *names);

/* The number of the symbol whose whole spelling is @text. @length may be -1. */
guint32 plumb_traces_builder_intern (PlumbTracesBuilder *self,
                                     PlumbField field,
                                     const char *text,
                                     gssize length);
void plumb_traces_builder_add_step (PlumbTracesBuilder *self, guint32 symbol, gint64 time);

/* Returns the number of the job's distinct trace. @label may be NULL. */
guint32 plumb_traces_builder_end_job (PlumbTracesBuilder *self, const PlumbJobLabel *label);

/* Adds a job without times that took a known distinct trace, whose flags it gets. */
void plumb_traces_builder_repeat (PlumbTracesBuilder *self,
                                  guint32 trace,
                                  const PlumbJobLabel *label);

/* Adds what plumb_traces_select() would give, as jobs of @site unless that is NULL. */
gboolean plumb_traces_builder_copy_jobs (PlumbTracesBuilder *self,
                                         const PlumbTraces *traces,
                                         PlumbFields fields,
                                         const GArray *jobs,
                                         const char *site,
                                         const PlumbMonitor *monitor,
                                         GError **error);

/* Frees the builder. */
PlumbTraces *plumb_traces_builder_finish (PlumbTracesBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTraces, plumb_traces_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTracesBuilder, plumb_traces_builder_free)
