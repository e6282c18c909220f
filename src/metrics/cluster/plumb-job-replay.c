/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Jobs last for hours and a full cluster cannot get busier, so no fit of cores on submissions says
 * what more jobs need. Instead the log's own jobs go through a simple scheduler.
 *
 * If they wait at other times than in the log, or far longer or shorter, something other than room
 * decides, and nothing is said. */

#include "config.h"

#include "metrics/cluster/plumb-job-replay.h"

#include <glib/gi18n.h>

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

#define DELAY_SHARE 0.1
#define MAX_DELAY_SECONDS 300
#define MAX_NAMED_QUEUES 3

#define BINS_PER_DAY 4
#define MIN_AGREEMENT 0.6
#define MAX_WAIT_RATIO 3

/* What the simple scheduler adds to the margins that chance calls for. */
#define METHOD_LOAD_MARGIN 1.02
#define METHOD_WAIT_MARGIN 1.3

typedef struct
{
  PlumbJobReplay *replay;
  const PlumbMonitor *monitor;
  GPtrArray *mixes; /* PlumbTaskMix, by partition. */
  GPtrArray *waits; /* The same: of each task, in a replay of today. */
  double delay;
  guint n_bins;
} Job;

/* The seconds that the jobs of a few hours waited. */
typedef struct
{
  double count, seen, replayed;
} Bin;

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

static void
add_to_bins (Bin *bins, const Job *job, const PlumbTaskMix *mix, const double *waits)
{
  for (guint task = mix->n_earlier; task < mix->tasks->len; task++)
    {
      const double days = g_array_index (mix->tasks, PlumbTask, task).arrival_seconds / DAY_SECONDS;
      Bin *bin = &bins[MIN ((guint) (days * BINS_PER_DAY), job->n_bins - 1)];

      bin->count++;
      bin->seen += mix->waits[task];
      bin->replayed += job->delay + waits[task];
    }
}

static double
sum_squared_errors (const Job *job, const PlumbTaskMix *mix, const double *waits)
{
  g_autofree Bin *bins = g_new0 (Bin, job->n_bins);
  double sum = 0;

  add_to_bins (bins, job, mix, waits);
  for (const Bin *bin = bins; bin < bins + job->n_bins; bin++)
    sum += (bin->seen - bin->replayed) * (bin->seen - bin->replayed) / fmax (bin->count, 1);

  return sum;
}

/* A log does not say how its scheduler backfills, so the policy that comes closest is kept. */
static void
calibrate (gsize index, guint worker, gpointer user_data)
{
  const Job *job = user_data;
  const PlumbTaskMix *mix = job->mixes->pdata[index];
  double least = INFINITY;

  for (PlumbBackfillPolicy policy = 0; policy < PLUMB_N_BACKFILL_POLICIES; policy++)
    {
      g_autofree double *waits = g_new (double, mix->tasks->len);
      PlumbWaitTable table = { 0 };
      double error;

      plumb_wait_table_calibrate (&table, mix, policy, job->delay, waits, job->monitor);
      error = sum_squared_errors (job, mix, waits);
      if (policy > 0 && error >= least)
        continue;

      least = error;
      job->replay->partitions[index].table = table;
      g_free (job->waits->pdata[index]);
      job->waits->pdata[index] = g_steal_pointer (&waits);
    }
}

/* The largest load comes first, since it takes longest. */
static void
tabulate (gsize item, guint worker, gpointer user_data)
{
  const Job *job = user_data;
  const gsize index = item % job->mixes->len;

  plumb_wait_table_fill (&job->replay->partitions[index].table, job->mixes->pdata[index],
                         PLUMB_WAIT_TABLE_N_LOADS - 1 - item / job->mixes->len, job->monitor);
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
               MAX_DELAY_SECONDS);
}

/* Where a few bad days hold most of the waiting, other weeks may have many more of them. */
static double
measure_wait_margin (const Bin *bins, guint n_days)
{
  g_autofree double *days = g_new0 (double, n_days);
  PlumbSummary summary;

  for (guint bin = 0; bin < n_days * BINS_PER_DAY; bin++)
    days[bin / BINS_PER_DAY] += bins[bin].replayed;
  summary = plumb_summarise (days, n_days);

  return METHOD_WAIT_MARGIN * exp (2 * fmax (summary.deviation / summary.mean, 0) / sqrt (n_days));
}

/* Holds the replay of today against the log. Each job stands for the means of its bin. */
static void
compare (const Job *job)
{
  PlumbJobReplay *self = job->replay;
  g_autofree Bin *bins = g_new0 (Bin, job->n_bins);
  PlumbPairSums sums = { 0 };

  for (guint i = 0; i < job->mixes->len; i++)
    add_to_bins (bins, job, job->mixes->pdata[i], job->waits->pdata[i]);
  for (const Bin *bin = bins; bin < bins + job->n_bins; bin++)
    if (bin->count > 0)
      plumb_pair_sums_add (&sums, &(PlumbPairSums){ bin->count, bin->seen, bin->replayed,
                                                    bin->seen * bin->seen / bin->count,
                                                    bin->seen * bin->replayed / bin->count,
                                                    bin->replayed * bin->replayed / bin->count });

  self->seen_wait = sums.x / sums.count;
  self->replayed_wait = sums.y / sums.count;
  self->agreement =
      (sums.xy - sums.x * self->replayed_wait)
      / sqrt ((sums.xx - sums.x * self->seen_wait) * (sums.yy - sums.y * self->replayed_wait));
  self->wait_margin = measure_wait_margin (bins, job->n_bins / BINS_PER_DAY);
  self->is_full =
      fmax (self->seen_wait, self->replayed_wait) - job->delay > PLUMB_SLIGHT_WAIT_SECONDS;
  if (self->is_full
      && !(fabs (log (self->seen_wait / self->replayed_wait)) <= log (MAX_WAIT_RATIO)))
    self->verdict = PLUMB_REPLAY_OTHER_WAITS;
  else if (self->is_full && !(self->agreement >= MIN_AGREEMENT))
    self->verdict = PLUMB_REPLAY_OTHER_TIMES;
}

static gboolean
replay_mixes (PlumbJobReplay *self, GPtrArray *mixes, const PlumbMonitor *monitor, GError **error)
{
  const char *stage = _ ("Replaying the jobs");
  g_autoptr (GPtrArray) waits = g_ptr_array_new_with_free_func (g_free);
  Job job = { self,
              monitor,
              mixes,
              waits,
              measure_delay (mixes),
              BINS_PER_DAY * (guint) round (self->period_seconds / DAY_SECONDS) };

  g_ptr_array_set_size (waits, (int) mixes->len);
  if (!plumb_parallel_for (mixes->len, calibrate, &job, monitor, stage, error))
    return FALSE;

  compare (&job);
  if (self->verdict != PLUMB_REPLAY_HOLDS)
    return TRUE;

  if (!plumb_parallel_for ((gsize) mixes->len * PLUMB_WAIT_TABLE_N_LOADS, tabulate, &job, monitor,
                           stage, error))
    return FALSE;

  for (guint i = 0; i < mixes->len; i++)
    plumb_wait_table_correct (&self->partitions[i].table, mixes->pdata[i], waits->pdata[i]);

  return TRUE;
}

static char *
name_partition (const PlumbLedger *ledger, const PlumbClusterSize *cluster, guint partition)
{
  GString *name = g_string_new (NULL);
  guint n_named = 0;

  for (guint queue = 0; queue < ledger->queues->len && n_named <= MAX_NAMED_QUEUES; queue++)
    if (cluster->partition_of_queue[queue] == partition)
      g_string_append_printf (
          name, "%s%s", name->len > 0 ? ", " : "",
          n_named++ < MAX_NAMED_QUEUES ? (const char *) ledger->queues->pdata[queue] : "…");

  return g_string_free (name, FALSE);
}

static void
share_out (PlumbJobReplay *self, const GPtrArray *mixes)
{
  double total = 0;
  gboolean has_nodes = TRUE;

  for (guint i = 0; i < mixes->len; i++)
    has_nodes &= self->partitions[i].n_nodes > 0;

  for (guint i = 0; i < mixes->len; i++)
    {
      const PlumbTaskMix *mix = mixes->pdata[i];

      self->partitions[i].job_share = (double) (mix->tasks->len - mix->n_earlier) / self->n_jobs;
      self->partitions[i].size_share =
          has_nodes ? mix->partition->n_nodes : mix->partition->size.cores;
      total += self->partitions[i].size_share;
    }

  for (guint i = 0; i < mixes->len; i++)
    self->partitions[i].size_share /= total;
}

static double
measure_busy_cores (const PlumbLedger *ledger, PlumbPeriod period)
{
  double work = 0;

  for (const PlumbBooking *booking = ledger->all; booking < ledger->all + ledger->length; booking++)
    if (plumb_booking_has_run (booking))
      work += plumb_booking_get_cores (booking)
              * fmax (MIN (booking->ended, period.to_seconds)
                          - MAX (booking->started, period.from_seconds),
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
  g_autoptr (GPtrArray) mixes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_task_mix_free);
  double work = 0, variance = 0;

  for (guint i = 0; i < cluster->partitions->len; i++)
    if (g_array_index (cluster->partitions, PlumbPartition, i).size.cores > 0)
      {
        PlumbTaskMix *mix = plumb_task_mix_new (ledger, cluster, i, period, last_seconds);

        g_ptr_array_add (mixes, mix);
        self->partitions[self->n_partitions++] =
            (PlumbReplayedPartition){ name_partition (ledger, cluster, i), mix->partition->n_nodes,
                                      mix->partition->size.gpus };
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
  self->load_margin = METHOD_LOAD_MARGIN + 2 * sqrt (variance) / work;
  share_out (self, mixes);

  return replay_mixes (self, mixes, monitor, error);
}

static void
clear_replay (PlumbJobReplay *self)
{
  for (guint i = 0; i < self->n_partitions; i++)
    g_free (self->partitions[i].name);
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
  self->lacks_jobs = cover.is_short;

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
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_replay);
}
