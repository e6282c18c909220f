/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The peaks of blocks of time are taken to follow Gumbel's law, under which a peak that comes once
 * in n blocks lies ln n widths above the usual one. The usual peak is the lower quartile of the
 * latest, which faults hardly move. The width is read from the upper end of the peaks, but is
 * bounded, since on a real system the highest are faults. Only so many of them can be, though, so
 * in a short history the limit also clears the highest of the rest. */

#include "config.h"

#include "metrics/faults/scoring/plumb-alarm.h"

#include <math.h>

#include "stats/plumb-quantile.h"

#define USUAL_RANK 0.25
#define HIGH_RANK 0.9

/* Gumbel's law has 2.6 widths between those ranks. Fewer allow for the few peaks that are known. */
#define WIDTHS_BETWEEN_RANKS 2

/* A history that happened to be calm need not stay so. */
#define LEAST_WIDTH 0.25
#define GREATEST_WIDTH 0.8
#define WIDTH_PER_USUAL_PEAK 0.1

/* Real peaks have a heavier tail than Gumbel's. With this, the rate of false incidents is kept. */
#define TAIL_POWER 1.7

/* The peaks that may be faults: these, and one for each day of history. */
#define N_FAULTY_BLOCKS 4

/* The way from the highest healthy peak to the limit, as a share of that from the usual one. */
#define CLEARANCE 0.5

void
plumb_alarm_init (PlumbAlarm *self,
                  guint patience,
                  guint block_rows,
                  double day_rows,
                  gboolean is_noisy)
{
  *self = (PlumbAlarm){ .patience = MIN (patience, PLUMB_ALARM_MAX_PATIENCE),
                        .block_rows = block_rows,
                        .day_rows = day_rows,
                        .is_noisy = is_noisy };
}

/* 0 where any of them may be a fault. */
static double
find_highest_healthy_peak (const PlumbAlarm *self)
{
  const double n_faulty = N_FAULTY_BLOCKS + self->n_peaks * self->block_rows / self->day_rows;

  if (!self->is_noisy || n_faulty + 1 >= self->n_peaks)
    return 0;

  return plumb_quantile (self->peaks, self->n_peaks, 1 - n_faulty / (self->n_peaks - 1));
}

void
plumb_alarm_calibrate (PlumbAlarm *self, double days_between)
{
  const double usual = fmax (plumb_quantile (self->peaks, self->n_peaks, USUAL_RANK), 0);
  const double high = fmax (plumb_quantile (self->peaks, self->n_peaks, HIGH_RANK), 0);
  const double width = fmin (LEAST_WIDTH + (high - usual) / WIDTHS_BETWEEN_RANKS,
                             GREATEST_WIDTH + WIDTH_PER_USUAL_PEAK * usual);

  /* Short blocks are not independent, so a day counts as fewer of them than it holds. */
  const double margin =
      width * log1p (pow (days_between, TAIL_POWER) * sqrt (self->day_rows / self->block_rows));

  self->days_between = days_between;
  self->limit = fmax (usual + margin, find_highest_healthy_peak (self) + CLEARANCE * margin);
}

static void
make_room (PlumbAlarm *self)
{
  if (2.0 * self->block_rows > self->day_rows)
    {
      memmove (self->peaks, self->peaks + 1, --self->n_peaks * sizeof (double));
      return;
    }

  self->block_rows *= 2;
  self->n_peaks /= 2;
  for (gsize i = 0; i < self->n_peaks; i++)
    self->peaks[i] = fmax (self->peaks[2 * i], self->peaks[2 * i + 1]);
}

void
plumb_alarm_step (PlumbAlarm *self, double surprise)
{
  self->surprise = self->held = self->recent[self->place] = surprise;
  self->place = (self->place + 1) % self->patience;
  for (guint i = 0; i < self->patience; i++)
    self->held = MIN (self->held, self->recent[i]);

  self->peak = MAX (self->peak, self->held);
  if (++self->n_rows < self->block_rows)
    return;

  self->peaks[self->n_peaks++] = self->peak;
  self->peak = self->n_rows = 0;
  if (self->n_peaks == PLUMB_ALARM_BLOCKS)
    make_room (self);

  plumb_alarm_calibrate (self, self->days_between);
}
