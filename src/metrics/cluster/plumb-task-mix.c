/* SPDX-License-Identifier: GPL-3.0-or-later */

/* More jobs are copies of the log's own, moved round the period by whole weeks, or by days where
 * there are too few weeks. That keeps the daily and weekly rhythm, and adds chance as more users
 * would. Jobs that were submitted in the same second, as those of an array are, stay together. */

#include "config.h"

#include "metrics/cluster/plumb-task-mix.h"

#define DAY_SECONDS 86400.0
#define WEEK_SECONDS (7 * DAY_SECONDS)

/* What runs at the start of the period arrives before what waits then. */
#define RUNNING_ARRIVAL (-2)
#define WAITING_ARRIVAL (-1)

typedef struct
{
  PlumbTask task; /* First, so that entries sort as tasks do. */
  double wait;
} Entry;

typedef struct
{
  guint first, end;
  double work;
} Burst;

static int
compare_arrivals (gconstpointer a, gconstpointer b)
{
  const double first = ((const PlumbTask *) a)->arrival_seconds;
  const double second = ((const PlumbTask *) b)->arrival_seconds;

  return (first > second) - (first < second);
}

static int
compare_work (gconstpointer a, gconstpointer b)
{
  const double first = ((const Burst *) a)->work, second = ((const Burst *) b)->work;

  return (first < second) - (first > second);
}

static Entry
make_entry (const PlumbBooking *booking, double from_seconds, double last_seconds)
{
  const double arrival = plumb_booking_get_arrival (booking);
  const double end = isfinite (booking->ended) ? booking->ended : last_seconds;

  return (Entry){
    { arrival >= from_seconds           ? arrival - from_seconds
      : booking->started < from_seconds ? RUNNING_ARRIVAL
                                        : WAITING_ARRIVAL,
      fmax (end - fmax (booking->started, from_seconds), 0),
      { plumb_booking_get_cores (booking), booking->gpus } },
    booking->started - arrival,
  };
}

/* Deals the bursts out from the largest down, in the order A B B A, which evens out their work. */
static void
split_in_halves (PlumbTaskMix *self)
{
  const PlumbTask *tasks = (const PlumbTask *) self->tasks->data;
  g_autoptr (GArray) bursts = g_array_new (FALSE, TRUE, sizeof (Burst));

  for (guint i = 0; i < self->tasks->len; i++)
    {
      Burst *burst;

      if (i <= self->n_earlier || tasks[i].arrival_seconds > tasks[i - 1].arrival_seconds)
        g_array_append_vals (bursts, &(Burst){ i }, 1);
      burst = &g_array_index (bursts, Burst, bursts->len - 1);
      burst->end = i + 1;
      burst->work += tasks[i].room.cores * tasks[i].run_seconds;
    }

  g_array_sort (bursts, compare_work);
  for (guint rank = 0; rank < bursts->len; rank++)
    {
      const Burst *burst = &g_array_index (bursts, Burst, rank);

      for (guint i = burst->first; i < burst->end; i++)
        self->is_half[i] = (rank + 1) / 2 % 2 == 1;
      if (burst->first >= self->n_earlier)
        self->work_variance += burst->work * burst->work;
    }
}

PlumbTaskMix *
plumb_task_mix_new (const PlumbLedger *ledger,
                    const PlumbClusterSize *cluster,
                    guint partition,
                    PlumbPeriod period,
                    double last_seconds)
{
  PlumbTaskMix *self = g_new0 (PlumbTaskMix, 1);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (const PlumbBooking *booking = ledger->all; booking < ledger->all + ledger->length; booking++)
    if (plumb_booking_has_run (booking) && cluster->partition_of_queue[booking->queue] == partition
        && booking->ended >= period.from_seconds
        && plumb_booking_get_arrival (booking) < period.to_seconds)
      {
        const Entry entry = make_entry (booking, period.from_seconds, last_seconds);

        g_array_append_val (entries, entry);
      }
  g_array_sort (entries, compare_arrivals);

  self->partition = &g_array_index (cluster->partitions, PlumbPartition, partition);
  self->period_seconds = period.to_seconds - period.from_seconds;
  self->tasks = g_array_sized_new (FALSE, FALSE, sizeof (PlumbTask), entries->len);
  self->waits = g_new (double, entries->len);
  self->is_half = g_new (gboolean, entries->len);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      const double seconds = entry->task.arrival_seconds >= 0 ? entry->task.run_seconds : 0;

      g_array_append_val (self->tasks, entry->task);
      self->waits[i] = entry->wait;
      self->n_earlier += entry->task.arrival_seconds < 0;
      self->work.cores += seconds * entry->task.room.cores;
      self->work.gpus += seconds * entry->task.room.gpus;
    }
  split_in_halves (self);

  return self;
}

void
plumb_task_mix_free (PlumbTaskMix *self)
{
  g_array_unref (self->tasks);
  g_free (self->waits);
  g_free (self->is_half);
  g_free (self);
}

GArray *
plumb_task_mix_scale (const PlumbTaskMix *self, guint n_halves)
{
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (PlumbTask));

  for (guint copy = 0; 2 * copy < n_halves; copy++)
    {
      const double shift =
          copy * (copy * WEEK_SECONDS < self->period_seconds ? WEEK_SECONDS : DAY_SECONDS);

      for (guint i = 0; i < self->tasks->len; i++)
        {
          PlumbTask task = g_array_index (self->tasks, PlumbTask, i);

          if (i >= self->n_earlier)
            task.arrival_seconds = fmod (task.arrival_seconds + shift, self->period_seconds);
          if (2 * copy + 1 < n_halves || self->is_half[i])
            g_array_append_val (tasks, task);
        }
    }
  g_array_sort (tasks, compare_arrivals);

  return tasks;
}
