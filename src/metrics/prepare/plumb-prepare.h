/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/prepare/plumb-recipe.h"
#include "metrics/series/plumb-table.h"

/* Puts the samples from @from_seconds to @to_seconds (either may be infinite) on the recipe's
 * time axis, with counters as rates. The table has one metric for each series, in the same order,
 * and then what is derived from them, the services' totals and the user's formulas. */
PlumbTable *plumb_prepare (const PlumbSamples *samples,
                           const PlumbRecipe *recipe,
                           double from_seconds,
                           double to_seconds,
                           const PlumbMonitor *monitor,
                           GError **error);

/* The same over the options' range, with gaps in place of their cuts. @options may be NULL. */
PlumbTable *plumb_prepare_baseline (const PlumbSamples *samples,
                                    const PlumbRecipe *recipe,
                                    const PlumbPrepareOptions *options,
                                    const PlumbMonitor *monitor,
                                    GError **error);

/* For a stream: the rows from @first_row_seconds on, wherever the samples at hand begin. */
PlumbTable *plumb_prepare_continue (const PlumbSamples *samples,
                                    const PlumbRecipe *recipe,
                                    double first_row_seconds,
                                    const PlumbMonitor *monitor,
                                    GError **error);

/* Sentences that tell the user what preparing did. */
GStrv plumb_prepare_summarise (const PlumbTable *table);
