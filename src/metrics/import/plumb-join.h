/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-samples.h"

/* Makes one set of samples of several files' PlumbSamples. Each series keeps its own times.
 * @base, which may be NULL, is what they are added to; its metrics keep their names.
 *
 * Series of one name become one where a file continues or repeats another; where they differ over
 * the same time, each gets its file's name in front. Files that have neither a time nor a metric in
 * common fail with PLUMB_ERROR_AMBIGUOUS. Files without a clock follow one another if they have the
 * same columns, and else stand side by side. */
PlumbSamples *plumb_join (const PlumbSamples *base,
                          const GPtrArray *parts,
                          const PlumbMonitor *monitor,
                          GError **error);
