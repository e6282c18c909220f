/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* With the clock and the sources of @model, and no series yet. */
PlumbSamples *plumb_samples_new_like (const PlumbSamples *model);

/* The samples from @from_seconds to @to_seconds, without the series that have none there. */
PlumbSamples *plumb_samples_excerpt (const PlumbSamples *self,
                                     double from_seconds,
                                     double to_seconds);

/* @earlier, carried on by what is newer in @later. Rows without a clock are numbered on. */
PlumbSamples *plumb_samples_splice (const PlumbSamples *earlier, const PlumbSamples *later);

/* What messages call these samples. */
char *plumb_samples_describe_sources (const PlumbSamples *self);
