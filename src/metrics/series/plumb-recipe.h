/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-samples.h"

#define PLUMB_MAX_WINDOW_ROWS 1000

typedef struct
{
  double from_seconds;
  double to_seconds;
} PlumbPeriod;

/* What the user has settled about preparing; the rest is chosen from the data. */
typedef struct
{
  double step_seconds;   /* 0 to choose. */
  double window_seconds; /* 0 to choose. */
  double from_seconds;   /* The range to learn from; infinite for no bound. */
  double to_seconds;
  GHashTable *kinds; /* Metric name to PlumbKind, where the user overrules. */
  GArray *cuts;      /* PlumbPeriod: outages and the like, whose rows are not learnt from. */
} PlumbPrepareOptions;

/* Every choice that turns samples into a table, so that new data can be prepared the same way. */
typedef struct
{
  double step_seconds;
  guint window_rows;
  GHashTable *kinds; /* Metric name to PlumbKind. A series not named here is judged when met. */
} PlumbRecipe;

/* A copy of @original to edit, or the defaults if it is NULL. */
PlumbPrepareOptions *plumb_prepare_options_new (const PlumbPrepareOptions *original);
void plumb_prepare_options_unref (PlumbPrepareOptions *self);

PlumbRecipe *plumb_recipe_new (double step_seconds, guint window_rows);
PlumbRecipe *plumb_recipe_ref (PlumbRecipe *self);
void plumb_recipe_unref (PlumbRecipe *self);

PlumbKind plumb_recipe_get_kind (const PlumbRecipe *self, const PlumbSeries *series);

/* @options may be NULL. */
PlumbRecipe *plumb_recipe_choose (const PlumbSamples *samples,
                                  const PlumbPrepareOptions *options,
                                  const PlumbMonitor *monitor,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrepareOptions, plumb_prepare_options_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbRecipe, plumb_recipe_unref)
