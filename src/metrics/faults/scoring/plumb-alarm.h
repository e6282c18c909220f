/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_ALARM_BLOCKS 40
#define PLUMB_ALARM_MAX_PATIENCE 64

/* A limit on a series of surprises, which calibrates itself on their past. Plain memory. */
typedef struct
{
  double surprise; /* The latest. */
  double held;     /* The least of the last few, so that one odd sample counts for nothing. */
  double limit;
  guint patience; /* For how many rows a surprise must last. */

  /*< private >*/
  double recent[PLUMB_ALARM_MAX_PATIENCE];
  double peaks[PLUMB_ALARM_BLOCKS], peak;
  double day_rows, days_between;
  gboolean is_noisy;
  guint place, n_peaks, block_rows, n_rows;
} PlumbAlarm;

/* Its blocks start at @block_rows, and grow with the history up to a day. If it @is_noisy, peaks
 * that come too often to be faults raise its limit without bound. */
void plumb_alarm_init (PlumbAlarm *self,
                       guint patience,
                       guint block_rows,
                       double day_rows,
                       gboolean is_noisy);

/* Sets how many healthy days should pass between two that exceed the limit. */
void plumb_alarm_calibrate (PlumbAlarm *self, double days_between);

void plumb_alarm_step (PlumbAlarm *self, double surprise);
