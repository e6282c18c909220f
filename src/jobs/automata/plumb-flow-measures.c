/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each fact counts in the period in which it became known: a wait when the job starts, and a run
 * time or a failure when it ends. In a steady system both periods then see the same, however long
 * they are and whichever jobs their ends cut off. */

#include "config.h"

#include "jobs/automata/plumb-flow-measures.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-stays.h"

/* Each takes 0.7 KiB. */
#define MAX_SERIES 500000

const char *const plumb_flow_measure_names[] = { "failure_rate", "wait",  "run_time",
                                                 "share",        "delay", NULL };

typedef struct
{
  guint32 number; /* Among the symbols of both periods. */
  gboolean is_failure;
  gboolean is_verdict; /* Unlike a cancellation, or a resubmission after a failure. */
} Symbol;

typedef struct
{
  PlumbFlowMeasures *measures;
  PlumbSide side;
  const Symbol *symbols;
  const PlumbField *fields;

  const PlumbTrace *trace; /* Of the job in hand, as are the rest. */
  const gint64 *times;
  const guint8 *blocks;
  guint32 current[PLUMB_FIELD_ACTIVITY]; /* Its latest symbol in each field, or PLUMB_NO_STEP. */
} Observer;

static void
free_series (gpointer data)
{
  PlumbFlowSeries *series = data;

  g_clear_pointer (&series->times, g_array_unref);
  g_free (series);
}

static PlumbFlowSeries *
get_series (PlumbFlowMeasures *self, PlumbFlowSeriesKey key)
{
  guint32 index = plumb_interner_add (self->keys, &key, sizeof key);

  if (index == self->series->len)
    {
      PlumbFlowSeries *series = g_new0 (PlumbFlowSeries, 1);

      series->key = key;
      if (plumb_flow_measure_is_time (key.measure))
        series->times = g_array_new (FALSE, FALSE, sizeof (PlumbTimedStep));
      g_ptr_array_add (self->series, series);
    }

  return self->series->pdata[index];
}

static void
count (Observer *self, PlumbFlowSeriesKey key, guint8 block, gboolean is_hit)
{
  PlumbBlockSums *sums = &get_series (self->measures, key)->sides[self->side];

  sums->sums[block] += is_hit;
  sums->counts[block]++;
}

static PlumbField
get_field (const Observer *self, guint32 step)
{
  return self->fields[self->trace->symbols[step]];
}

static const Symbol *
get_symbol (const Observer *self, guint32 step)
{
  return &self->symbols[self->trace->symbols[step]];
}

/* Some logs name a job's user and gateway only when it leaves the queue. */
static guint8
find_origin_block (const Observer *self, guint32 step)
{
  for (guint32 later = step; later < self->trace->length; later++)
    if (get_field (self, later) > PLUMB_FIELD_QUEUE)
      return self->blocks[later];

  return self->trace->flags & PLUMB_TRACE_CUT_TAIL ? PLUMB_OUTSIDE_PERIOD : self->blocks[step];
}

static void
observe_share (Observer *self, guint32 step)
{
  PlumbFlowSeriesKey key = { PLUMB_MEASURE_SHARE, get_field (self, step), PLUMB_ANY_STEP,
                             PLUMB_ANY_STEP };
  guint8 block =
      key.field < PLUMB_FIELD_QUEUE ? find_origin_block (self, step) : self->blocks[step];

  if (block == PLUMB_OUTSIDE_PERIOD)
    return;
  if (key.field == PLUMB_FIELD_ACTIVITY)
    key.after = step > 0 ? get_symbol (self, step - 1)->number : PLUMB_NO_STEP;

  count (self, key, block, TRUE);
  key.symbol = get_symbol (self, step)->number;
  count (self, key, block, TRUE);
}

/* Where a path of activities stops is one more way to go on. */
static void
observe_end (Observer *self, guint32 last)
{
  PlumbFlowSeriesKey key = { PLUMB_MEASURE_SHARE, PLUMB_FIELD_ACTIVITY,
                             get_symbol (self, last)->number, PLUMB_ANY_STEP };

  if (get_field (self, last) != PLUMB_FIELD_ACTIVITY || (self->trace->flags & PLUMB_TRACE_CUT_TAIL)
      || self->blocks[last] == PLUMB_OUTSIDE_PERIOD)
    return;

  count (self, key, self->blocks[last], TRUE);
  key.symbol = PLUMB_NO_STEP;
  count (self, key, self->blocks[last], TRUE);
}

static void
observe_outcome (Observer *self, guint32 step)
{
  const Symbol *outcome = get_symbol (self, step);
  PlumbFlowSeriesKey key = { PLUMB_MEASURE_FAILURES, PLUMB_N_FIELDS, PLUMB_ANY_STEP,
                             PLUMB_ANY_STEP };

  if (self->blocks[step] == PLUMB_OUTSIDE_PERIOD || !outcome->is_verdict)
    return;

  count (self, key, self->blocks[step], outcome->is_failure);
  for (key.field = 0; key.field < G_N_ELEMENTS (self->current); key.field++)
    if ((key.symbol = self->current[key.field]) != PLUMB_NO_STEP)
      count (self, key, self->blocks[step], outcome->is_failure);
}

static void
observe_stay (Observer *self, guint32 step)
{
  static const PlumbFlowMeasure measures[] = { [PLUMB_STAY_WAIT] = PLUMB_MEASURE_WAIT,
                                               [PLUMB_STAY_RUN] = PLUMB_MEASURE_RUN_TIME,
                                               [PLUMB_STAY_DELAY] = PLUMB_MEASURE_DELAY };
  PlumbField field = get_field (self, step);
  PlumbFlowSeriesKey key = { measures[plumb_stay_kind_of_field (field)], field, PLUMB_ANY_STEP,
                             get_symbol (self, step)->number };
  PlumbTimedStep timed;
  guint32 from, to;

  if (self->times == NULL || field == PLUMB_FIELD_OUTCOME
      || !plumb_trace_find_stay (self->trace, self->fields, step, &from, &to))
    return;

  timed = (PlumbTimedStep){ (float) plumb_step_times_subtract (self->times[to], self->times[from]),
                            self->side, self->blocks[to] };
  if (timed.seconds < 0 || timed.block == PLUMB_OUTSIDE_PERIOD)
    return;

  g_array_append_val (get_series (self->measures, key)->times, timed);
  key = (PlumbFlowSeriesKey){ key.measure, PLUMB_N_FIELDS, PLUMB_ANY_STEP, PLUMB_ANY_STEP };
  if (key.measure == PLUMB_MEASURE_RUN_TIME && to == step + 1)
    g_array_append_val (get_series (self->measures, key)->times, timed);
}

static void
observe_job (Observer *self)
{
  for (gsize field = 0; field < G_N_ELEMENTS (self->current); field++)
    self->current[field] = PLUMB_NO_STEP;

  for (guint32 step = 0; step < self->trace->length; step++)
    {
      PlumbField field = get_field (self, step);

      observe_share (self, step);
      observe_stay (self, step);
      if (field < G_N_ELEMENTS (self->current))
        self->current[field] = get_symbol (self, step)->number;
      if (field == PLUMB_FIELD_OUTCOME)
        {
          observe_outcome (self, step);
          self->current[PLUMB_FIELD_NODE_GROUP] = self->current[PLUMB_FIELD_NODE] = PLUMB_NO_STEP;
        }
    }

  observe_end (self, self->trace->length - 1);
}

static Symbol *
describe_symbols (PlumbFlowMeasures *self, const PlumbTraces *traces)
{
  Symbol *symbols = g_new (Symbol, plumb_traces_get_n_symbols (traces) + 1);

  for (guint32 i = 0; i < plumb_traces_get_n_symbols (traces); i++)
    {
      const char *text = plumb_traces_get_symbol (traces, i);
      gboolean is_failure = plumb_symbol_is_failure (text);
      PlumbRole role = plumb_symbol_get_role (text);

      symbols[i] =
          (Symbol){ plumb_interner_add (self->symbols, text, strlen (text)), is_failure,
                    is_failure
                        || (role != PLUMB_ROLE_CANCELLATION && role != PLUMB_ROLE_RESUBMISSION) };
    }

  return symbols;
}

static gboolean
observe_period (PlumbFlowMeasures *self,
                const PlumbJobPeriod *period,
                PlumbSide side,
                const PlumbMonitor *monitor,
                GError **error)
{
  const PlumbTraces *traces = period->traces;
  const char *stage = _ ("Comparing jobs");
  g_autofree Symbol *symbols = describe_symbols (self, traces);
  g_autofree PlumbField *fields = plumb_traces_dup_spelt_fields (traces);
  g_autoptr (GByteArray) blocks = g_byte_array_new ();
  Observer observer = { self, side, symbols, fields };

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      if (!plumb_monitor_count (monitor, stage, job, plumb_traces_get_n_jobs (traces), error))
        return FALSE;
      if (!plumb_job_period_place_steps (period, job, blocks))
        continue;

      observer.trace = plumb_traces_get_distinct (traces, plumb_traces_get_job_trace (traces, job));
      observer.times = plumb_traces_get_job_times (traces, job);
      observer.blocks = blocks->data;
      observe_job (&observer);

      if (self->series->len > MAX_SERIES)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                       _ ("There are more than %d measures to compare. Choose fewer fields"),
                       MAX_SERIES);
          return FALSE;
        }
    }

  return TRUE;
}

/* A step's share is of all those that could have been taken in its place. */
static void
complete_shares (PlumbFlowMeasures *self)
{
  for (guint i = 0; i < self->series->len; i++)
    {
      PlumbFlowSeries *series = self->series->pdata[i];
      PlumbFlowSeriesKey all = series->key;
      const PlumbFlowSeries *total;

      all.symbol = PLUMB_ANY_STEP;
      total = all.measure == PLUMB_MEASURE_SHARE ? plumb_flow_measures_find (self, all) : NULL;
      for (PlumbSide side = 0; total != NULL && side < PLUMB_N_SIDES; side++)
        memmove (series->sides[side].counts, total->sides[side].counts,
                 sizeof series->sides[side].counts);
    }
}

PlumbFlowMeasures *
plumb_flow_measures_new (const PlumbJobPeriod periods[PLUMB_N_SIDES],
                         const PlumbMonitor *monitor,
                         GError **error)
{
  g_autoptr (PlumbFlowMeasures) self = g_new (PlumbFlowMeasures, 1);

  *self = (PlumbFlowMeasures){ plumb_interner_new (), plumb_interner_new (),
                               g_ptr_array_new_with_free_func (free_series) };
  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    if (!observe_period (self, &periods[side], side, monitor, error))
      return NULL;

  complete_shares (self);
  return g_steal_pointer (&self);
}

void
plumb_flow_measures_free (PlumbFlowMeasures *self)
{
  plumb_interner_free (self->symbols);
  plumb_interner_free (self->keys);
  g_ptr_array_unref (self->series);
  g_free (self);
}

PlumbFlowSeries *
plumb_flow_measures_find (const PlumbFlowMeasures *self, PlumbFlowSeriesKey key)
{
  guint32 index;

  return plumb_interner_find (self->keys, &key, sizeof key, &index) ? self->series->pdata[index]
                                                                    : NULL;
}
