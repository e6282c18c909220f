/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/faults/plumb-baseline-edits.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/faults/incidents/plumb-splice.h"
#include "metrics/series/plumb-spacing.h"

static PlumbPeriod
get_span (const PlumbSamples *samples)
{
  PlumbPeriod span;

  plumb_spacing_get_span (samples, &span.from_seconds, &span.to_seconds);

  return span;
}

static gboolean
are_equal (PlumbPeriod a, PlumbPeriod b)
{
  return a.from_seconds == b.from_seconds && a.to_seconds == b.to_seconds;
}

gboolean
plumb_baseline_covers (const PlumbSamples *samples, PlumbPeriod period)
{
  return samples != NULL && plumb_periods_overlap (get_span (samples), period);
}

static gboolean
check_overlap (const PlumbSamples *samples, PlumbPeriod period, GError **error)
{
  g_autofree char *source = plumb_samples_describe_sources (samples);

  if (plumb_baseline_covers (samples, period))
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s has nothing in that period"),
               source);

  return FALSE;
}

PlumbPrepareOptions *
plumb_baseline_choose (const PlumbPrepareOptions *options,
                       const PlumbSamples *samples,
                       PlumbPeriod period,
                       GError **error)
{
  PlumbPrepareOptions *changed;

  if (!check_overlap (samples, period, error))
    return NULL;

  changed = plumb_prepare_options_new (options);
  changed->from_seconds = period.from_seconds;
  changed->to_seconds = period.to_seconds;

  return changed;
}

PlumbPrepareOptions *
plumb_baseline_cut (const PlumbPrepareOptions *options,
                    const PlumbSamples *samples,
                    PlumbPeriod period,
                    GError **error)
{
  g_autoptr (PlumbPrepareOptions) changed = plumb_prepare_options_new (options);
  PlumbPeriod span = get_span (samples);

  if (!check_overlap (samples, period, error))
    return NULL;

  if (period.from_seconds <= fmax (span.from_seconds, changed->from_seconds)
      && period.to_seconds >= fmin (span.to_seconds, changed->to_seconds))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                           _ ("That period is the whole baseline, so nothing would be left"));
      return NULL;
    }

  period.from_seconds = fmax (period.from_seconds, span.from_seconds);
  period.to_seconds = fmin (period.to_seconds, span.to_seconds);
  g_array_append_val (changed->cuts, period);

  return g_steal_pointer (&changed);
}

PlumbPrepareOptions *
plumb_baseline_uncut (const PlumbPrepareOptions *options, PlumbPeriod period)
{
  PlumbPrepareOptions *changed = plumb_prepare_options_new (options);

  for (guint i = changed->cuts->len; i-- > 0;)
    if (are_equal (g_array_index (changed->cuts, PlumbPeriod, i), period))
      g_array_remove_index (changed->cuts, i);

  return changed;
}

PlumbAccepted *
plumb_baseline_unaccept (const PlumbAccepted *accepted, PlumbPeriod period)
{
  PlumbAccepted *changed = plumb_accepted_new ();

  for (guint i = 0; accepted != NULL && i < accepted->periods->len; i++)
    {
      const PlumbAcceptedPeriod *item = &g_array_index (accepted->periods, PlumbAcceptedPeriod, i);

      if (!are_equal (item->period, period))
        plumb_accepted_add (changed, item->period, plumb_samples_ref (item->samples));
    }

  return changed;
}

PlumbAccepted *
plumb_baseline_accept (const PlumbAccepted *accepted,
                       const PlumbSamples *samples,
                       const PlumbRecipe *recipe,
                       PlumbPeriod period,
                       GError **error)
{
  /* The first row needs its window, and a jump needs a row to jump from. */
  double lead_in = (recipe->window_rows + 1) * recipe->step_seconds;
  PlumbPeriod span = get_span (samples);
  PlumbAccepted *changed;

  if (!check_overlap (samples, period, error))
    return NULL;

  period.from_seconds = fmax (period.from_seconds, span.from_seconds);
  period.to_seconds = fmin (period.to_seconds, span.to_seconds);

  changed = plumb_baseline_unaccept (accepted, period);
  plumb_accepted_add (changed, period,
                      plumb_samples_excerpt (samples, period.from_seconds - lead_in,
                                             period.to_seconds + recipe->step_seconds));

  return changed;
}
