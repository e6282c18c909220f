/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-seconds.h"

#include "jobs/logs/plumb-jobs.h"
#include "stats/plumb-quantile.h"

void
plumb_seconds_add (GArray *seconds, gint64 from_time, gint64 to_time)
{
  if (from_time != PLUMB_STEP_NO_TIME && to_time >= from_time)
    g_array_append_vals (seconds, &(double){ (double) (to_time - from_time) / G_USEC_PER_SEC }, 1);
}

double
plumb_seconds_get_median (GArray *seconds)
{
  double *values = (double *) seconds->data;
  double low = plumb_quantile_in_place (values, seconds->len, PLUMB_LOW_MEDIAN);

  return seconds->len % 2 == 1 ? low
                               : (low + plumb_quantile_in_place (values, seconds->len, 0.5)) / 2;
}
