/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-comparison.h"

/* A tolerance covers this many times the root mean square of a check's news. */
#define PLUMB_TOLERANCE_DEVIATIONS 2.5

/* Where each check has stood of late, and so what is news in its deviation. */
typedef struct
{
  const PlumbWatch *watch;
  gsize n_checks;

  /* For each check: */
  float *standings; /* NaN until it has had a deviation. */
  float *anchors;   /* Where it stood before any recent fault, so that mending is no news. */
  float *gains;     /* By which its tolerance has grown, since it kept going beyond. */
  float *squares;   /* The sum of those of its news in this block. */
  float *news;      /* In the latest row, in grown tolerances; 0 for none. */

  /*< private >*/
  float *means[2], *sums, *counts, *least, *most;
  float *storage;
} PlumbStandings;

void plumb_standings_init (PlumbStandings *self, const PlumbWatch *watch);
void plumb_standings_clear (PlumbStandings *self);

/* All that it has learnt, for saving and restoring. */
gpointer plumb_standings_get_memory (const PlumbStandings *self, gsize *size);

void plumb_standings_step (PlumbStandings *self, const PlumbComparison *row);
void plumb_standings_end_stint (PlumbStandings *self, const PlumbComparison *row);
void plumb_standings_end_block (PlumbStandings *self, guint n_rows);

/* As if @check had always stood at @standing. With NaN, it takes its next deviation for that. */
void plumb_standings_set (PlumbStandings *self, guint check, float standing);

/* How far @deviation lies outside the span from what is normal to @standing. A return to normal is
 * thus no news. */
static inline float
plumb_measure_news (float deviation, float standing, float least, float most)
{
  const float above = deviation - MAX (most, standing), below = deviation - MIN (least, standing);

  return above > 0 ? above : below < 0 ? below : 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbStandings, plumb_standings_clear)
