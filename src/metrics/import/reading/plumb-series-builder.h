/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

#define PLUMB_NO_SERIES G_MAXUINT

/* Gathers samples that come one at a time, in any order. */
typedef struct _PlumbSeriesBuilder PlumbSeriesBuilder;

PlumbSeriesBuilder *plumb_series_builder_new (void);
void plumb_series_builder_free (PlumbSeriesBuilder *self);

/* The number of the series called @name. It is new, with @unit and @kind, if there is none yet. */
guint plumb_series_builder_declare (PlumbSeriesBuilder *self,
                                    const char *name,
                                    const char *unit,
                                    PlumbKind kind);

const char *plumb_series_builder_get_unit (const PlumbSeriesBuilder *self, guint series);

/* A value that is not finite is a gap. A sample whose time is not finite is left out. */
void plumb_series_builder_add (PlumbSeriesBuilder *self,
                               guint series,
                               double seconds,
                               double value);

/* The same for several series at one time. It passes over PLUMB_NO_SERIES. */
void plumb_series_builder_add_row (PlumbSeriesBuilder *self,
                                   const guint *series,
                                   guint n_series,
                                   double seconds,
                                   const double *values);

/* Adds all of @series, under @name and later by @shift_seconds. Fails only when cancelled. */
gboolean plumb_series_builder_add_series (PlumbSeriesBuilder *self,
                                          const char *name,
                                          const PlumbSeries *series,
                                          double shift_seconds,
                                          const PlumbMonitor *monitor,
                                          GError **error);

/* Adds each series that has a value to the reading's samples: sorted, with repeated times dealt
 * with as its options say, and sharing times where they are equal. The builder is then spent. */
gboolean plumb_series_builder_finish (PlumbSeriesBuilder *self,
                                      PlumbReading *reading,
                                      GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSeriesBuilder, plumb_series_builder_free)
