/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Nodes are added to whichever partition has the longest wait, and none is taken from another. A
 * cluster that is smaller than today's is so in all partitions alike. That puts all allocations on
 * one path, along which the size rises and the wait falls, so either is found by halving. */

#include "config.h"

#include "metrics/cluster/plumb-allocation.h"

#define N_HALVINGS 30
#define NO_WAIT_SECONDS 1

/* The logarithm of more seconds than any replay waits. */
#define MAX_LOG_WAIT 20

/* Today's cluster is at 1. */
#define PATH_END 2

typedef struct
{
  const PlumbJobReplay *replay;
  PlumbWaitCurve curves[PLUMB_MAX_PARTITIONS];
} Path;

static void
init_path (Path *self, const PlumbJobReplay *replay, double load)
{
  self->replay = replay;
  for (guint i = 0; i < replay->n_partitions; i++)
    self->curves[i] = plumb_wait_table_get_curve (&replay->partitions[i].table, load);
}

static PlumbAllocation
follow (const Path *path, double position)
{
  const double longest = expm1 ((PATH_END - position) * MAX_LOG_WAIT);
  PlumbAllocation allocation = { 0 };

  for (guint i = 0; i < path->replay->n_partitions; i++)
    {
      const PlumbReplayedPartition *partition = &path->replay->partitions[i];
      const PlumbWaitCurve *curve = &path->curves[i];
      const double size =
          position <= 1 ? position : fmax (plumb_wait_curve_find_size (curve, longest), 1);

      allocation.sizes[i] = size;
      allocation.size += partition->size_share * size;
      allocation.wait += partition->job_share
                         * (partition->table.delay + plumb_wait_curve_get_queueing (curve, size));
    }

  return allocation;
}

PlumbAllocation
plumb_allocate_size (const PlumbJobReplay *replay, double load, double size)
{
  double low = fmin (size, 1), high = PATH_END;
  Path path;

  init_path (&path, replay, load);
  for (guint i = 0; i < N_HALVINGS && size > 1; i++)
    {
      const double middle = (low + high) / 2;

      *(follow (&path, middle).size <= size ? &low : &high) = middle;
    }

  return follow (&path, low);
}

PlumbAllocation
plumb_allocate_for_wait (const PlumbJobReplay *replay, double load, double wait)
{
  const double allowed = fmax (wait, plumb_allocation_get_least_wait (replay) + NO_WAIT_SECONDS);
  double low = 0, high = PATH_END;
  Path path;

  init_path (&path, replay, load);
  for (guint i = 0; i < N_HALVINGS; i++)
    {
      const double middle = (low + high) / 2;

      *(follow (&path, middle).wait > allowed ? &low : &high) = middle;
    }

  return follow (&path, high);
}

gboolean
plumb_allocation_is_overloaded (const PlumbJobReplay *replay, double load, double size)
{
  double lacking = 0;

  for (const PlumbReplayedPartition *own = replay->partitions;
       own < replay->partitions + replay->n_partitions; own++)
    lacking += own->size_share * fmax (load * own->table.bare_utilisation - fmin (size, 1), 0);

  return lacking > fmax (size - 1, 0);
}

double
plumb_allocation_get_least_wait (const PlumbJobReplay *replay)
{
  double wait = 0;

  for (guint i = 0; i < replay->n_partitions; i++)
    wait += replay->partitions[i].job_share * replay->partitions[i].table.delay;

  return wait;
}
