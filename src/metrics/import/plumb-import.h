/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/import/reading/plumb-import-options.h"
#include "metrics/series/plumb-samples.h"

/* Reads each file in the format that its content shows, and joins them. A path of "-" is standard
 * input. @options may be NULL. What is ambiguous fails with PLUMB_ERROR_AMBIGUOUS. */
PlumbSamples *plumb_import (const char *const *paths,
                            const PlumbImportOptions *options,
                            const PlumbMonitor *monitor,
                            GError **error);

/* The same for content at hand, which messages call @name.
 *
 * @settled, unless NULL, gets @options with the conventions that the content showed. To follow a
 * growing table, pass them back with its header and each batch of new lines. A batch without a row
 * fails with PLUMB_ERROR_TOO_LITTLE. */
PlumbSamples *plumb_import_bytes (const char *name,
                                  GBytes *bytes,
                                  const PlumbImportOptions *options,
                                  PlumbImportOptions **settled,
                                  const PlumbMonitor *monitor,
                                  GError **error);

/* @samples with the options' units, and without the metrics that they leave out by name. */
PlumbSamples *plumb_import_amend (PlumbSamples *samples, const PlumbImportOptions *options);
