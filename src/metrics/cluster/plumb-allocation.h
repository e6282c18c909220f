/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/cluster/plumb-job-replay.h"

/* A cluster under some load. Sizes are multiples of today's. */
typedef struct
{
  double size;
  double sizes[PLUMB_MAX_PARTITIONS];
  double wait; /* The mean, in seconds. Infinite if more work comes than some partition can do. */
} PlumbAllocation;

/* All four are for a replay that holds. This one shares out @size among the partitions. */
PlumbAllocation plumb_allocate_size (const PlumbJobReplay *replay, double load, double size);

/* The least size that keeps to @wait or, where none does, that has no queue to speak of. */
PlumbAllocation plumb_allocate_for_wait (const PlumbJobReplay *replay, double load, double wait);

/* Whether @load is too much for @size even with no core idle. A replay gives up sooner, since it
 * takes the cores that stood idle while jobs waited to be of no use, which they may yet be. */
gboolean plumb_allocation_is_overloaded (const PlumbJobReplay *replay, double load, double size);

/* The part of the mean wait that no size removes. */
double plumb_allocation_get_least_wait (const PlumbJobReplay *replay);
