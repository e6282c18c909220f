/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A real cluster leaves cores idle between jobs, for memory and for reservations. So a partition is
 * first shrunk until its jobs wait as long as they did. Its waits are then tabulated, so that a
 * plan only interpolates. Takes about a hundred replays of its jobs. */

#include "config.h"

#include "metrics/cluster/plumb-wait-table.h"

#include <gsl/gsl_interp.h>

#include "stats/plumb-sums.h"

#define MIN_USABLE_SHARE 0.7
#define MAX_UTILISATION 0.99
#define MIN_JOBS_TO_OVERLOAD 200
#define N_CALIBRATIONS 8
#define MAX_CORRECTION 3
#define SHORT_WAIT_SECONDS 300
#define ROUNDING_SHARE 1e-9

/* The loads are whole numbers of halves. A size is given by how much of it is beyond the least that
 * gets the work done, since waits depend on that far more than on the load. */
static const double loads[PLUMB_WAIT_TABLE_N_LOADS] = { 0.5, 1, 1.5, 2, 3 };
static const double headrooms[PLUMB_WAIT_TABLE_N_SIZES] = { 0,    0.03, 0.07, 0.13, 0.22, 0.35,
                                                            0.55, 0.85, 1.3,  2,    4,    15 };

static PlumbRoom
scale_room (PlumbRoom room, double factor)
{
  return (PlumbRoom){ factor * room.cores, factor * room.gpus };
}

static double
measure_utilisation (const PlumbTaskMix *mix, PlumbRoom size)
{
  return fmax (fmax (mix->work.cores / size.cores, mix->work.gpus / size.gpus), 0)
         / mix->period_seconds;
}

/* Those that were there before the period do not count. */
static double
average_waits (const GArray *tasks, const double *waits)
{
  guint first = 0;

  while (first < tasks->len && g_array_index (tasks, PlumbTask, first).arrival_seconds < 0)
    first++;

  return first < tasks->len ? plumb_mean (waits + first, tasks->len - first) : 0;
}

static double
replay (const PlumbWaitTable *self, const GArray *tasks, PlumbRoom size, double *waits)
{
  plumb_backfill ((const PlumbTask *) tasks->data, tasks->len, size, self->policy, waits);

  return average_waits (tasks, waits);
}

void
plumb_wait_table_calibrate (PlumbWaitTable *self,
                            const PlumbTaskMix *mix,
                            PlumbBackfillPolicy policy,
                            double delay,
                            double *waits,
                            const PlumbMonitor *monitor)
{
  const PlumbRoom size = mix->partition->size;
  const double queueing = average_waits (mix->tasks, mix->waits) - delay;
  double high = 1;
  double low = fmax (MIN_USABLE_SHARE * mix->partition->peak_cores / size.cores,
                     measure_utilisation (mix, size) / MAX_UTILISATION);

  self->policy = policy;
  for (guint i = 0; i < N_CALIBRATIONS && low < high && queueing > PLUMB_SLIGHT_WAIT_SECONDS
                    && !plumb_monitor_is_cancelled (monitor);
       i++)
    {
      const double middle = (low + high) / 2;

      *(replay (self, mix->tasks, scale_room (size, middle), waits) > queueing ? &low : &high) =
          middle;
    }

  self->delay = delay;
  self->usable = scale_room (size, high);
  self->utilisation = measure_utilisation (mix, self->usable);
  self->bare_utilisation = measure_utilisation (mix, size);
  if (mix->tasks->len < MIN_JOBS_TO_OVERLOAD)
    self->utilisation = fmin (self->utilisation, MAX_UTILISATION);
  replay (self, mix->tasks, self->usable, waits);
}

void
plumb_wait_table_fill (PlumbWaitTable *self,
                       const PlumbTaskMix *mix,
                       guint load_index,
                       const PlumbMonitor *monitor)
{
  const double load = loads[load_index];
  g_autoptr (GArray) tasks = plumb_task_mix_scale (mix, (guint) (2 * load));
  g_autofree double *waits = g_new (double, tasks->len + 1);
  double wait = INFINITY;

  for (guint i = 0; i < PLUMB_WAIT_TABLE_N_SIZES && !plumb_monitor_is_cancelled (monitor); i++)
    {
      const double size = load * self->utilisation * (1 + headrooms[i]);

      if (wait > 0)
        wait = fmin (wait, replay (self, tasks, scale_room (self->usable, size), waits));
      self->log_waits[load_index][i] = log1p (wait);
    }
}

/* Makes the table give today's wait for today's load and size. Short waits say little about their
 * ratio, and what no plausible ratio explains does not come from the load. */
void
plumb_wait_table_correct (PlumbWaitTable *self, const PlumbTaskMix *mix, const double *waits)
{
  const PlumbWaitCurve curve = plumb_wait_table_get_curve (self, 1);
  const double seen = average_waits (mix->tasks, mix->waits);
  double replayed, ratio;

  self->correction = 1;
  replayed = self->utilisation < 1 ? plumb_wait_curve_get_queueing (&curve, 1)
                                   : average_waits (mix->tasks, waits);
  ratio = (fmax (seen - self->delay, 0) + SHORT_WAIT_SECONDS) / (replayed + SHORT_WAIT_SECONDS);
  self->correction = fmin (fmin (ratio, MAX_CORRECTION), fmax (seen, 1) / replayed);
  self->delay = fmax (seen - self->correction * replayed, 0);
}

/* Where @at lies among the rising @points: in which step, and how far along it. */
static gsize
locate (const double *points, gsize length, double at, double *share)
{
  const gsize step = gsl_interp_bsearch (points, at, 0, length - 1);

  *share = CLAMP ((at - points[step]) / (points[step + 1] - points[step]), 0, 1);

  return step;
}

PlumbWaitCurve
plumb_wait_table_get_curve (const PlumbWaitTable *self, double load)
{
  PlumbWaitCurve curve = { self, fmax (load, 0) * self->utilisation };
  double share;
  const gsize step = locate (loads, PLUMB_WAIT_TABLE_N_LOADS, load, &share);

  for (guint i = 0; i < PLUMB_WAIT_TABLE_N_SIZES; i++)
    curve.log_waits[i] =
        (1 - share) * self->log_waits[step][i] + share * self->log_waits[step + 1][i];

  return curve;
}

double
plumb_wait_curve_get_queueing (const PlumbWaitCurve *self, double size)
{
  double share;
  gsize step;

  if (self->least_size == 0)
    return 0;
  if (size < (1 - ROUNDING_SHARE) * self->least_size)
    return INFINITY;

  step = locate (headrooms, PLUMB_WAIT_TABLE_N_SIZES, size / self->least_size - 1, &share);

  return self->table->correction
         * expm1 ((1 - share) * self->log_waits[step] + share * self->log_waits[step + 1]);
}

double
plumb_wait_curve_find_size (const PlumbWaitCurve *self, double queueing)
{
  const double *waits = self->log_waits, level = log1p (queueing / self->table->correction);
  double headroom = 0;

  for (guint i = 0; i + 1 < PLUMB_WAIT_TABLE_N_SIZES && waits[i] > level; i++)
    headroom = headrooms[i]
               + (headrooms[i + 1] - headrooms[i])
                     * fmin ((waits[i] - level) / (waits[i] - waits[i + 1]), 1);

  return self->least_size * (1 + headroom);
}
