/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/prepare/plumb-prepare-options.h"
#include "metrics/series/plumb-samples.h"

/* The options for a project whose samples grow from @old to @grown. A period that was chosen for
 * learning says nothing about data that came later, so that is learnt from too, while the old rows
 * outside the period become periods left out. @options and @old may be NULL. */
PlumbPrepareOptions *plumb_update_options (const PlumbPrepareOptions *options,
                                           const PlumbSamples *old,
                                           const PlumbSamples *grown);
