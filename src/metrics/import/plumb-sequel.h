/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* One file's samples, made ready to continue those of a project, @base.
 *
 * A metric that got the file's name, @stem, when the project was made gets it again. And where a
 * newer export overlaps the project, the overlap is left to the project: two exports of one period
 * are seldom sampled at the same times, and would be taken for two sources. */
PlumbSamples *plumb_sequel_new (const PlumbSamples *base,
                                const PlumbSamples *file,
                                const char *stem);

/* A column called "value" does not name its metric, so the file's name has to. */
static inline gboolean
plumb_name_is_anonymous (const char *name)
{
  return g_ascii_strcasecmp (name, "value") == 0;
}
