/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Jobs last for hours and a full cluster cannot get busier, so no fit of cores on submissions says
 * what more jobs need. Instead the log's own jobs go through a simple scheduler.
 *
 * A real cluster leaves cores idle between jobs, for memory and for reservations. So each partition
 * is first shrunk until its jobs wait as long as they did. If they then wait at other times than in
 * the log, or still far longer or shorter, something other than room decides, and nothing is said.
 * Otherwise the waits are tabulated for some loads and sizes, so that a plan only interpolates.
 * Takes about a hundred replays of the jobs. */

#include "config.h"

#include "metrics/cluster/plumb-job-replay.h"

#include <glib/gi18n.h>
#include <gsl/gsl_interp.h>

#include "base/plumb-parallel.h"
#include "metrics/cluster/plumb-log-cover.h"
#include "metrics/cluster/plumb-task-mix.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

#define DAY_SECONDS 86400.0
#define WEEK_SECONDS (7 * DAY_SECONDS)
#define MAX_WEEKS 8
#define ENOUGH_JOBS 150000
#define MIN_JOBS 200

#define SLIGHT_WAIT_SECONDS 300
#define NO_WAIT_SECONDS 1
#define DELAY_SHARE 0.1
#define MIN_USABLE_SHARE 0.7
#define MAX_UTILISATION 0.99
#define MIN_PARTITION_SHARE 0.1
#define N_CALIBRATIONS 8
#define N_HALVINGS 40

#define BIN_SECONDS (6 * 3600.0)
#define MIN_AGREEMENT 0.6
#define MAX_WAIT_RATIO 3
#define METHOD_DOUBT 0.02

/* The loads are whole numbers of halves. A size is given by how much of it is beyond the least that
 * gets the work done, since waits depend on that far more than on the load. */
static const double loads[PLUMB_REPLAY_N_LOADS] = { 0.5, 1, 1.5, 2, 3 };
static const double headrooms[PLUMB_REPLAY_N_SIZES] = { 0,    0.03, 0.07, 0.13, 0.22, 0.35,
                                                        0.55, 0.85, 1.3,  2,    4,    15 };

typedef struct
{
  PlumbJobReplay *replay;
  const PlumbClusterSize *cluster;
  const PlumbMonitor *monitor;
  GPtrArray *mixes;  /* PlumbTaskMix, by partition. */
  PlumbRoom *usable; /* The same. */
  double **waits;    /* The same: of each task, in a replay of today. */
} Job;

static double
find_earliest_of_latest (const PlumbLedger *ledger, double to_seconds)
{
  guint n_later = 0;

  for (guint i = ledger->length; i-- > 0;)
    if (ledger->all[i].started < to_seconds && ++n_later == ENOUGH_JOBS)
      return ledger->all[i].started;

  return -INFINITY;
}

/* The latest whole weeks whose jobs are known to their end, or all that there is if it is too
 * little. */
static PlumbPeriod
choose_period (PlumbJobReplay *self,
               const PlumbLedger *ledger,
               const PlumbLogCover *cover,
               PlumbPeriod range)
{
  PlumbPeriod best = { 0 };

  self->needed_seconds = ceil (fmax (cover->stay_seconds, 1) / WEEK_SECONDS) * WEEK_SECONDS;
  for (guint i = cover->periods->len; i-- > 0;)
    {
      const PlumbPeriod *own = &g_array_index (cover->periods, PlumbPeriod, i);
      const double open = cover->is_open && i + 1 == cover->periods->len ? cover->stay_seconds : 0;
      const double from = fmax (own->from_seconds, range.from_seconds);
      const double to = fmin (own->to_seconds - open, range.to_seconds);
      const double enough =
          fmin (to - find_earliest_of_latest (ledger, to), MAX_WEEKS * WEEK_SECONDS);

      if (to - from >= self->needed_seconds)
        {
          self->period_seconds = fmax (
              floor (fmin (to - from, enough) / WEEK_SECONDS) * WEEK_SECONDS, self->needed_seconds);
          return (PlumbPeriod){ to - self->period_seconds, to };
        }

      if (fmin (own->to_seconds, range.to_seconds) - from > self->period_seconds)
        {
          best = (PlumbPeriod){ from, fmin (own->to_seconds, range.to_seconds) };
          self->period_seconds = best.to_seconds - from;
        }
    }

  self->verdict = PLUMB_REPLAY_TOO_SHORT;
  self->needed_seconds += cover->is_open ? cover->stay_seconds : 0;

  return best;
}

static PlumbRoom
scale_room (PlumbRoom room, double factor)
{
  return (PlumbRoom){ factor * room.cores, factor * room.gpus };
}

static double
measure_utilisation (const PlumbTaskMix *mix, PlumbRoom size)
{
  return fmax (mix->work.cores / size.cores, mix->work.gpus / size.gpus) / mix->period_seconds;
}

/* Those that were there before the period do not count. */
static PlumbSums
sum_waits (const GArray *tasks, const double *waits)
{
  guint first = 0;

  while (first < tasks->len && g_array_index (tasks, PlumbTask, first).arrival_seconds < 0)
    first++;

  return plumb_sum (waits + first, tasks->len - first, 0);
}

static PlumbSums
run (const GArray *tasks, PlumbRoom size, double *waits)
{
  plumb_backfill ((const PlumbTask *) tasks->data, tasks->len, size, waits);

  return sum_waits (tasks, waits);
}

static void
calibrate (gsize index, guint worker, gpointer user_data)
{
  Job *job = user_data;
  const PlumbTaskMix *mix = job->mixes->pdata[index];
  const PlumbPartition *partition =
      &g_array_index (job->cluster->partitions, PlumbPartition, index);
  const PlumbSums seen = sum_waits (mix->tasks, mix->waits);
  const double queueing = seen.sum - seen.count * job->replay->delay;
  double high = 1;
  double low = fmax (MIN_USABLE_SHARE * partition->peak_cores / partition->size.cores,
                     measure_utilisation (mix, partition->size) / MAX_UTILISATION);

  for (guint i = 0; i < N_CALIBRATIONS && low < high && queueing > seen.count * SLIGHT_WAIT_SECONDS
                    && !plumb_monitor_is_cancelled (job->monitor);
       i++)
    {
      const double middle = (low + high) / 2;
      const PlumbSums sums =
          run (mix->tasks, scale_room (partition->size, middle), job->waits[index]);

      *(sums.sum > queueing ? &low : &high) = middle;
    }

  job->usable[index] = scale_room (partition->size, high);
  run (mix->tasks, job->usable[index], job->waits[index]);
}

/* Even on an empty cluster a job waits for the scheduler's next round. */
static double
measure_delay (const GPtrArray *mixes)
{
  g_autoptr (GArray) waits = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < mixes->len; i++)
    {
      const PlumbTaskMix *mix = mixes->pdata[i];

      g_array_append_vals (waits, mix->waits, mix->tasks->len);
    }

  return fmin (plumb_quantile_in_place ((double *) waits->data, waits->len, DELAY_SHARE),
               SLIGHT_WAIT_SECONDS);
}

/* Holds the replay of today against the log, by the time that each few hours' jobs waited. */
static void
compare (const Job *job)
{
  PlumbJobReplay *self = job->replay;
  const guint n_bins = (guint) (self->period_seconds / BIN_SECONDS) + 1;
  g_autofree double *seen = g_new0 (double, n_bins), *replayed = g_new0 (double, n_bins);
  g_autofree double *counts = g_new0 (double, n_bins);
  PlumbPairSums sums = { 0 };

  for (guint i = 0; i < job->mixes->len; i++)
    {
      const PlumbTaskMix *mix = job->mixes->pdata[i];

      for (guint task = mix->n_earlier; task < mix->tasks->len; task++)
        {
          const guint bin =
              (guint) (g_array_index (mix->tasks, PlumbTask, task).arrival_seconds / BIN_SECONDS);

          seen[bin] += mix->waits[task];
          replayed[bin] += self->delay + job->waits[i][task];
          counts[bin]++;
        }
    }

  /* Each job stands for the means of its bin. */
  for (guint bin = 0; bin < n_bins; bin++)
    if (counts[bin] > 0)
      plumb_pair_sums_add (&sums, &(PlumbPairSums){ counts[bin], seen[bin], replayed[bin],
                                                    seen[bin] * seen[bin] / counts[bin],
                                                    seen[bin] * replayed[bin] / counts[bin],
                                                    replayed[bin] * replayed[bin] / counts[bin] });

  self->seen_wait = sums.x / sums.count;
  self->replayed_wait = sums.y / sums.count;
  self->agreement =
      (sums.xy - sums.x * self->replayed_wait)
      / sqrt ((sums.xx - sums.x * self->seen_wait) * (sums.yy - sums.y * self->replayed_wait));
  self->is_full = fmax (self->seen_wait, self->replayed_wait) - self->delay > SLIGHT_WAIT_SECONDS;
  if (self->is_full
      && !(fabs (log (self->seen_wait / self->replayed_wait)) <= log (MAX_WAIT_RATIO)))
    self->verdict = PLUMB_REPLAY_OTHER_WAITS;
  else if (self->is_full && !(self->agreement >= MIN_AGREEMENT))
    self->verdict = PLUMB_REPLAY_OTHER_TIMES;
}

/* A small partition is too noisy to declare the whole cluster overloaded, but its waits count. */
static double
find_utilisation (const Job *job)
{
  const PlumbJobReplay *self = job->replay;
  const double least_share = MIN_PARTITION_SHARE / job->mixes->len;
  double most = self->busy_cores / self->size.cores;

  for (guint i = 0; i < job->mixes->len; i++)
    {
      const PlumbTaskMix *mix = job->mixes->pdata[i];

      if (mix->tasks->len > least_share * self->n_jobs
          && mix->work.cores > least_share * self->busy_cores * self->period_seconds)
        most = fmax (most, measure_utilisation (mix, job->usable[i]));
    }

  return most;
}

/* The largest load comes first, since it takes longest. */
static void
tabulate (gsize item, guint worker, gpointer user_data)
{
  const Job *job = user_data;
  const gsize index = PLUMB_REPLAY_N_LOADS - 1 - item;
  const double least_size = loads[index] * job->replay->utilisation;
  double sums[PLUMB_REPLAY_N_SIZES] = { 0 }, count = 0, wait = INFINITY;

  for (guint i = 0; i < job->mixes->len; i++)
    {
      g_autoptr (GArray) tasks =
          plumb_task_mix_scale (job->mixes->pdata[i], (guint) (2 * loads[index]));
      g_autofree double *waits = g_new (double, tasks->len + 1);
      PlumbSums own = { .sum = INFINITY };

      for (guint j = 0; j < PLUMB_REPLAY_N_SIZES && own.sum > 0; j++)
        {
          if (plumb_monitor_is_cancelled (job->monitor))
            return;

          own = run (tasks, scale_room (job->usable[i], least_size * (1 + headrooms[j])), waits);
          sums[j] += own.sum;
        }
      count += own.count;
    }

  for (guint j = 0; j < PLUMB_REPLAY_N_SIZES; j++)
    {
      wait = fmin (wait, sums[j] / fmax (count, 1));
      job->replay->log_waits[index][j] = log1p (wait);
    }
}

/* Joins the points by lines, and is level beyond them. */
static double
interpolate (const double *x, const double *y, gsize length, double at)
{
  const gsize i = gsl_interp_bsearch (x, at, 0, length - 1);

  return y[i] + (y[i + 1] - y[i]) * CLAMP ((at - x[i]) / (x[i + 1] - x[i]), 0, 1);
}

static double
get_queueing (const PlumbJobReplay *self, double load, double headroom)
{
  double log_waits[PLUMB_REPLAY_N_LOADS];

  for (guint i = 0; i < PLUMB_REPLAY_N_LOADS; i++)
    log_waits[i] = interpolate (headrooms, self->log_waits[i], PLUMB_REPLAY_N_SIZES, headroom);

  return self->correction * expm1 (interpolate (loads, log_waits, PLUMB_REPLAY_N_LOADS, load));
}

/* Makes the table give today's wait for today's load and size. */
static void
correct (PlumbJobReplay *self)
{
  double today;

  self->correction = 1;
  today = self->utilisation < 1 ? get_queueing (self, 1, 1 / self->utilisation - 1)
                                : self->replayed_wait - self->delay;
  if (self->is_full && today > 0)
    self->correction = fmax (self->seen_wait - self->delay, NO_WAIT_SECONDS) / today;
  else
    self->delay = fmax (self->seen_wait - today, 0);
}

static gboolean
replay_mixes (Job *job, GError **error)
{
  PlumbJobReplay *self = job->replay;
  const char *stage = _ ("Replaying the jobs");

  self->delay = measure_delay (job->mixes);
  if (!plumb_parallel_for (job->mixes->len, calibrate, job, job->monitor, stage, error))
    return FALSE;

  compare (job);
  if (self->verdict != PLUMB_REPLAY_HOLDS)
    return TRUE;

  self->utilisation = find_utilisation (job);
  if (!plumb_parallel_for (PLUMB_REPLAY_N_LOADS, tabulate, job, job->monitor, stage, error))
    return FALSE;

  correct (self);

  return TRUE;
}

static double
measure_busy_cores (const PlumbLedger *ledger, PlumbPeriod period)
{
  double work = 0;

  for (const PlumbBooking *booking = ledger->all; booking < ledger->all + ledger->length; booking++)
    if (plumb_booking_has_run (booking))
      work +=
          plumb_booking_get_cores (booking)
          * fmax (MIN (booking->ended, period.to_seconds) - MAX (booking->started, period.from_seconds),
                  0);

  return work / (period.to_seconds - period.from_seconds);
}

static gboolean
replay_period (PlumbJobReplay *self,
               const PlumbLedger *ledger,
               const PlumbClusterSize *cluster,
               PlumbPeriod period,
               double last_seconds,
               const PlumbMonitor *monitor,
               GError **error)
{
  const guint n_partitions = cluster->partitions->len;
  g_autoptr (GPtrArray) mixes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_task_mix_free);
  g_autoptr (GPtrArray) waits = g_ptr_array_new_with_free_func (g_free);
  g_autofree PlumbRoom *usable = g_new0 (PlumbRoom, n_partitions);
  double work = 0, variance = 0;

  for (guint i = 0; i < n_partitions; i++)
    {
      PlumbTaskMix *mix = plumb_task_mix_new (ledger, cluster, i, period, last_seconds);

      g_ptr_array_add (mixes, mix);
      g_ptr_array_add (waits, g_new (double, mix->tasks->len + 1));
      self->n_jobs += mix->tasks->len - mix->n_earlier;
      work += mix->work.cores;
      variance += mix->work_variance;
    }

  if (self->n_jobs < MIN_JOBS || work == 0)
    {
      self->verdict = PLUMB_REPLAY_TOO_SHORT;
      self->needed_seconds =
          self->period_seconds * fmax ((double) MIN_JOBS / MAX (self->n_jobs, 1), 2);
      return TRUE;
    }

  self->busy_cores = work / self->period_seconds;
  self->doubt = METHOD_DOUBT + 2 * sqrt (variance) / work;

  return replay_mixes (&(Job){ self, cluster, monitor, mixes, usable, (double **) waits->pdata },
                       error);
}

PlumbJobReplay *
plumb_job_replay_new (const PlumbLedger *ledger,
                      double from_seconds,
                      double to_seconds,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autoptr (PlumbJobReplay) self = g_atomic_rc_box_new0 (PlumbJobReplay);
  g_autoptr (PlumbClusterSize) cluster = NULL;
  g_auto (PlumbLogCover) cover = { 0 };
  PlumbPeriod period;

  plumb_log_cover_init (&cover, ledger);
  period = choose_period (self, ledger, &cover, (PlumbPeriod){ from_seconds, to_seconds });
  cluster = plumb_cluster_size_new (ledger, period);
  self->size = cluster->size;
  self->n_nodes = cluster->n_nodes;
  self->busy_cores = measure_busy_cores (ledger, period);

  if (self->verdict == PLUMB_REPLAY_HOLDS
      && !replay_period (
          self, ledger, cluster, period,
          g_array_index (cover.periods, PlumbPeriod, cover.periods->len - 1).to_seconds, monitor,
          error))
    return NULL;

  return plumb_monitor_check (monitor, error) ? g_steal_pointer (&self) : NULL;
}

PlumbJobReplay *
plumb_job_replay_ref (PlumbJobReplay *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_job_replay_unref (PlumbJobReplay *self)
{
  g_atomic_rc_box_release (self);
}

double
plumb_job_replay_get_wait (const PlumbJobReplay *self, double load, double size)
{
  const double headroom = size / (load * self->utilisation) - 1;

  if (!(load > 0))
    return self->delay;

  return headroom > 0 ? self->delay + get_queueing (self, load, headroom) : INFINITY;
}

double
plumb_job_replay_find_size (const PlumbJobReplay *self, double load, double wait)
{
  const double allowed = fmax (wait - self->delay, NO_WAIT_SECONDS);
  double low = 0, high = headrooms[PLUMB_REPLAY_N_SIZES - 1];

  for (guint i = 0; i < N_HALVINGS; i++)
    {
      const double middle = (low + high) / 2;

      *(get_queueing (self, load, middle) > allowed ? &low : &high) = middle;
    }

  return fmax (load, 0) * self->utilisation * (1 + high);
}
