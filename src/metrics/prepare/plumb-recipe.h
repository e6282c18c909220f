/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/prepare/plumb-prepare-options.h"
#include "metrics/series/plumb-samples.h"

#define PLUMB_MAX_WINDOW_ROWS 1000

/* Every choice that turns samples into a table, so that new data can be prepared the same way. */
typedef struct
{
  double step_seconds;
  guint window_rows;
  GHashTable *kinds;  /* Metric name to PlumbKind. A series not named here is judged when met. */
  GHashTable *coarse; /* The names of the series that have a value in only some of the rows. */
  PlumbMetricEdits *edits;

  /* A network that was learnt before percentiles were derived has invariants among buckets. */
  gboolean keeps_buckets;
} PlumbRecipe;

PlumbRecipe *plumb_recipe_new (double step_seconds, guint window_rows);
PlumbRecipe *plumb_recipe_ref (PlumbRecipe *self);
void plumb_recipe_unref (PlumbRecipe *self);

PlumbKind plumb_recipe_get_kind (const PlumbRecipe *self, const PlumbSeries *series);

/* The times that rows cover: those of the samples, apart from the coarse series. */
PlumbPeriod plumb_recipe_get_span (const PlumbRecipe *self, const PlumbSamples *samples);

/* @options may be NULL. */
PlumbRecipe *plumb_recipe_choose (const PlumbSamples *samples,
                                  const PlumbPrepareOptions *options,
                                  const PlumbMonitor *monitor,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbRecipe, plumb_recipe_unref)
