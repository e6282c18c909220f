/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-job-period.h"

#include <math.h>

#include "stats/plumb-quantile.h"

/* The middle may move by this share of the logs' span to reach a round time. */
#define ROUNDING_SHARE 0.05

/* If more jobs than this outlast the last submission, they are no stragglers but the log's subject.
 */
#define MAX_STRAGGLER_SHARE 0.25

static const PlumbTrace *
get_trace (const PlumbTraces *traces, guint32 job)
{
  return plumb_traces_get_distinct (traces, plumb_traces_get_job_trace (traces, job));
}

/* For each job, the time of its last step in the range that has one. */
static GArray *
list_last_times (const PlumbTraces *traces, double from, double to)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      const gint64 *times = plumb_traces_get_job_times (traces, job);

      for (guint32 step = times != NULL ? get_trace (traces, job)->length : 0; step-- > 0;)
        {
          double seconds = (double) times[step] / G_USEC_PER_SEC;

          if (times[step] != PLUMB_STEP_NO_TIME && seconds >= from && seconds < to)
            {
              g_array_append_val (list, seconds);
              break;
            }
        }
    }

  return list;
}

static double
find_last_arrival (const PlumbTraces *traces)
{
  gint64 last = PLUMB_STEP_NO_TIME;

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      const gint64 *times = plumb_traces_get_job_times (traces, job);
      gint64 first = PLUMB_STEP_NO_TIME;

      for (guint32 step = 0;
           times != NULL && step < get_trace (traces, job)->length && first == PLUMB_STEP_NO_TIME;
           step++)
        first = times[step];
      last = MAX (last, first);
    }

  return (double) last / G_USEC_PER_SEC;
}

/* An export of one week's jobs goes on until the last of them ends. That tail has only long waits
 * and runs, which would pass for a change or hide one. */
static gboolean
has_stragglers (const PlumbJobPeriod *self, GArray *last_times, double last_arrival)
{
  return self->to - last_arrival > (self->to - self->from) / PLUMB_N_TEST_BLOCKS
         && plumb_quantile_in_place ((double *) last_times->data, last_times->len,
                                     1 - MAX_STRAGGLER_SHARE)
                < last_arrival;
}

void
plumb_job_period_init (PlumbJobPeriod *self, const PlumbTraces *traces, double from, double to)
{
  g_autoptr (GArray) times = NULL;
  double first, last, last_arrival;

  *self = (PlumbJobPeriod){ plumb_traces_ref (traces), NAN, NAN, isinf (from) && isinf (to) };
  if (!plumb_traces_find_period (traces, &first, &last))
    return;

  self->from = fmax (from, first);
  self->to = fmin (to, nextafter (last, INFINITY));
  times = list_last_times (traces, self->from, self->to);
  last_arrival = find_last_arrival (traces);
  if (has_stragglers (self, times, last_arrival))
    {
      self->to = nextafter (last_arrival, INFINITY);
      g_array_unref (times);
      times = list_last_times (traces, self->from, self->to);
    }

  for (guint i = 0; i < G_N_ELEMENTS (self->borders); i++)
    self->borders[i] = plumb_quantile_in_place ((double *) times->data, times->len,
                                                (i + 1.0) / PLUMB_N_TEST_BLOCKS);
}

void
plumb_job_period_clear (PlumbJobPeriod *self)
{
  g_clear_pointer (&self->traces, plumb_traces_unref);
}

static guint8
find_block (const PlumbJobPeriod *self, gint64 time)
{
  double seconds = (double) time / G_USEC_PER_SEC;
  guint8 block = 0;

  if (time == PLUMB_STEP_NO_TIME || !(seconds >= self->from && seconds < self->to))
    return PLUMB_OUTSIDE_PERIOD;

  for (guint i = 0; i < G_N_ELEMENTS (self->borders); i++)
    block += seconds > self->borders[i];

  return block;
}

gboolean
plumb_job_period_place_steps (const PlumbJobPeriod *self, guint32 job, GByteArray *blocks)
{
  const PlumbTrace *trace = get_trace (self->traces, job);
  const gint64 *times = plumb_traces_get_job_times (self->traces, job);
  gint64 time = PLUMB_STEP_NO_TIME;
  gboolean has_any = FALSE;

  g_byte_array_set_size (blocks, trace->length);
  if (!plumb_trace_is_example (trace) || (times == NULL && !self->is_whole_log))
    return FALSE;

  /* A step without a time goes with the one before. The first ones go with the next, unless they
   * were taken before the logs began. */
  for (guint32 step = 0; times != NULL && !(trace->flags & PLUMB_TRACE_CUT_HEAD)
                         && step < trace->length && time == PLUMB_STEP_NO_TIME;
       step++)
    time = times[step];

  for (guint32 step = 0; step < trace->length; step++)
    {
      if (times != NULL && times[step] != PLUMB_STEP_NO_TIME)
        time = times[step];
      blocks->data[step] = times != NULL ? find_block (self, time)
                                         : (guint64) job * PLUMB_N_TEST_BLOCKS
                                               / plumb_traces_get_n_jobs (self->traces);
      has_any |= blocks->data[step] != PLUMB_OUTSIDE_PERIOD;
    }

  return has_any;
}

double
plumb_traces_find_middle (const PlumbTraces *traces)
{
  static const double round_seconds[] = { 3600, 60, 1 };
  g_autoptr (GArray) times = list_last_times (traces, -INFINITY, INFINITY);
  double middle = plumb_quantile_in_place ((double *) times->data, times->len, 0.5);
  double span = 2
                * (plumb_quantile_in_place ((double *) times->data, times->len, 0.75)
                   - plumb_quantile_in_place ((double *) times->data, times->len, 0.25));

  for (gsize i = 0; i < G_N_ELEMENTS (round_seconds); i++)
    if (round_seconds[i] / 2 <= ROUNDING_SHARE * span)
      return round (middle / round_seconds[i]) * round_seconds[i];

  return middle;
}
