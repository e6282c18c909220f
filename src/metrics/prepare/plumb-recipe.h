/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/prepare/plumb-prepare-options.h"
#include "metrics/series/plumb-samples.h"
#include "metrics/services/plumb-grouping.h"

#define PLUMB_MAX_WINDOW_ROWS 1000

/* Every choice that turns samples into a table, so that new data can be prepared the same way. */
typedef struct
{
  double step_seconds;
  guint window_rows;
  GHashTable *kinds;  /* Metric name to PlumbKind. A series not named here is judged when met. */
  GHashTable *coarse; /* The names of the series that have a value in only some of the rows. */
  PlumbMetricEdits *edits;

  GArray *service_rules; /* PlumbServiceRule */
  GHashTable
      *services; /* Name to PlumbKnownService. A service not named here is judged when met. */

  /* What was learnt with this recipe may name any replica or bucket, so none is set aside. */
  gboolean predates_services;
} PlumbRecipe;

PlumbRecipe *plumb_recipe_new (double step_seconds, guint window_rows);
PlumbRecipe *plumb_recipe_ref (PlumbRecipe *self);
void plumb_recipe_unref (PlumbRecipe *self);

PlumbGrouping *plumb_recipe_group (const PlumbRecipe *self, const PlumbSamples *samples);

/* A replica that the recipe does not name is of the kind of its @total, which may be NULL. */
PlumbKind plumb_recipe_get_kind (const PlumbRecipe *self,
                                 const PlumbSeries *series,
                                 const char *total);

/* The times that rows cover: those of the samples, apart from the coarse series. */
PlumbPeriod plumb_recipe_get_span (const PlumbRecipe *self, const PlumbSamples *samples);

/* @options may be NULL. */
PlumbRecipe *plumb_recipe_choose (const PlumbSamples *samples,
                                  const PlumbPrepareOptions *options,
                                  const PlumbMonitor *monitor,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbRecipe, plumb_recipe_unref)
