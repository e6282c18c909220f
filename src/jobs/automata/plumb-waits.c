/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-waits.h"

#include <math.h>

#include "stats/plumb-quantile.h"

#define ONE_SECOND_BUCKET 22
#define BUCKETS_PER_DOUBLING 2
#define PLACES_PER_BUCKET 256.0

static double
get_seconds_at (double position)
{
  return exp2 ((position - ONE_SECOND_BUCKET) / BUCKETS_PER_DOUBLING);
}

static double
get_position (double seconds)
{
  return ONE_SECOND_BUCKET + BUCKETS_PER_DOUBLING * log2 (seconds);
}

guint8
plumb_wait_from_seconds (double seconds)
{
  if (!(seconds > 0))
    return seconds == 0 ? PLUMB_WAIT_NONE : PLUMB_WAIT_UNKNOWN;

  return (guint8) CLAMP (get_position (seconds) + 0.5, PLUMB_WAIT_NONE, PLUMB_N_WAITS - 1);
}

gint8
plumb_wait_get_place (double seconds)
{
  guint8 wait = plumb_wait_from_seconds (seconds);
  double place =
      wait > PLUMB_WAIT_NONE ? round (PLACES_PER_BUCKET * (get_position (seconds) - wait)) : 0;

  return (gint8) CLAMP (place, -G_MAXINT8, G_MAXINT8);
}

double
plumb_wait_to_seconds (guint8 wait, gint8 place)
{
  if (wait == PLUMB_WAIT_UNKNOWN)
    return -1;

  return wait == PLUMB_WAIT_NONE ? 0 : get_seconds_at (wait + place / PLACES_PER_BUCKET);
}

double
plumb_waits_get_median (const double counts[PLUMB_N_WAITS])
{
  double bins =
      plumb_histogram_quantile (&counts[PLUMB_WAIT_NONE], PLUMB_N_WAITS - PLUMB_WAIT_NONE, 0.5);

  if (isnan (bins))
    return -1;

  /* A bucket starts half a position before its centre. */
  return bins <= 1 ? 0 : get_seconds_at (PLUMB_WAIT_NONE + bins - 0.5);
}
