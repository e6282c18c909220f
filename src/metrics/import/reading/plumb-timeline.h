/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

/* The order in which rows become samples: by time, with the rows of one time together. */
typedef struct
{
  double *times; /* Strictly rising. */
  gsize n_times;
  gsize n_rows;    /* That have a time. */
  guint32 *rows;   /* In order. NULL if they are in order already, with none left out. */
  guint32 *starts; /* For each time and one more, its place in @rows. NULL if none repeats. */
  gboolean was_monotonic;
} PlumbTimeline;

/* A row whose time is NaN is left out. Fails only when cancelled. */
PlumbTimeline *plumb_timeline_new (const double *times,
                                   gsize n_rows,
                                   const PlumbMonitor *monitor,
                                   GError **error);
void plumb_timeline_free (PlumbTimeline *self);

/* The number of rows that contradict an earlier one of the same time. @example gets such a time. */
gsize plumb_timeline_count_conflicts (const PlumbTimeline *self,
                                      const double *values,
                                      double *example);

/* Whether the rows of @metric may be gathered, given their conflicts and the reading's options. If
 * those say so, it gives each row a time of its own. */
gboolean plumb_timeline_settle (PlumbTimeline *self,
                                PlumbReading *reading,
                                const char *metric,
                                gsize n_conflicts,
                                double example,
                                GError **error);

/* Tells the user what became of @n_conflicts repeated times. */
void plumb_timeline_add_note (PlumbReading *reading, gsize n_conflicts);

/* Writes one value for each time to @result, which must not overlap @values. */
void plumb_timeline_gather (const PlumbTimeline *self,
                            PlumbRepeats repeats,
                            const double *values,
                            double *result);

/* The row at @place in the order. */
static inline gsize
plumb_timeline_get_row (const PlumbTimeline *self, gsize place)
{
  return self->rows != NULL ? self->rows[place] : place;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTimeline, plumb_timeline_free)
