/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-import-options.h"
#include "metrics/prepare/plumb-recipe.h"

/* The options that say how to prepare metrics: --step, --window, --from, --to, --counter,
 * --gauge, --formula and --negate. They are kept as typed until the samples are known. */
typedef struct _PlumbPrepareArguments PlumbPrepareArguments;

/* Adds the options to @context, which must not be parsed once the result is freed. */
PlumbPrepareArguments *plumb_prepare_arguments_new (GOptionContext *context);
void plumb_prepare_arguments_free (PlumbPrepareArguments *self);

/* @original, which may be NULL, with what the user typed. Times are read as @import reads them. */
PlumbPrepareOptions *plumb_prepare_arguments_apply (const PlumbPrepareArguments *self,
                                                    const PlumbPrepareOptions *original,
                                                    const PlumbSamples *samples,
                                                    const PlumbImportOptions *import,
                                                    GError **error);

/* How times on the command line are read: in the zone and the order of @import, which it borrows.
 */
PlumbTimeFormat plumb_prepare_arguments_get_clock (const PlumbImportOptions *import);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrepareArguments, plumb_prepare_arguments_free)
