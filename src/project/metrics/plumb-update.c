/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/metrics/plumb-update.h"

#include <math.h>

#include "metrics/series/plumb-spacing.h"

static void
add_cut (PlumbPrepareOptions *options, double from_seconds, double to_seconds)
{
  const PlumbPeriod cut = { from_seconds, to_seconds };

  if (from_seconds < to_seconds)
    g_array_append_val (options->cuts, cut);
}

PlumbPrepareOptions *
plumb_update_options (const PlumbPrepareOptions *options,
                      const PlumbSamples *old,
                      const PlumbSamples *grown)
{
  PlumbPrepareOptions *updated = plumb_prepare_options_new (options);
  PlumbPeriod had, has;

  if (old == NULL)
    return updated;

  plumb_spacing_get_span (old, &had.from_seconds, &had.to_seconds);
  plumb_spacing_get_span (grown, &has.from_seconds, &has.to_seconds);

  /* A period that was selected on a chart may reach beyond the data. */
  for (guint i = 0; i < updated->cuts->len; i++)
    {
      PlumbPeriod *cut = &g_array_index (updated->cuts, PlumbPeriod, i);

      cut->from_seconds = CLAMP (cut->from_seconds, had.from_seconds, had.to_seconds);
      cut->to_seconds = CLAMP (cut->to_seconds, had.from_seconds, had.to_seconds);
    }

  if (has.to_seconds > fmax (had.to_seconds, updated->to_seconds))
    {
      add_cut (updated, updated->to_seconds, had.to_seconds);
      updated->to_seconds = INFINITY;
    }
  if (has.from_seconds < fmin (had.from_seconds, updated->from_seconds))
    {
      add_cut (updated, had.from_seconds, updated->from_seconds);
      updated->from_seconds = -INFINITY;
    }

  return updated;
}
