/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/prepare/plumb-recipe.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/series/plumb-kind.h"
#include "metrics/series/plumb-resample.h"
#include "metrics/series/plumb-spacing.h"
#include "metrics/series/plumb-step-choice.h"
#include "metrics/series/plumb-window-choice.h"

static PlumbKind
look_up_or_judge (GHashTable *kinds, const PlumbSeries *series)
{
  PlumbKind kind = GPOINTER_TO_UINT (g_hash_table_lookup (kinds, series->name));

  return kind != PLUMB_KIND_UNKNOWN ? kind : plumb_kind_judge (series);
}

static gboolean
ever_moves (const PlumbSeries *series)
{
  const double *values = plumb_series_get_values (series);

  for (gsize i = 1; i < plumb_series_get_length (series); i++)
    if (values[i] > values[i - 1])
      return TRUE;

  return FALSE;
}

static guint
choose_window (const PlumbSamples *samples,
               const PlumbPrepareOptions *options,
               const GPtrArray *counters,
               double step_seconds,
               const PlumbMonitor *monitor)
{
  double first, last;

  plumb_spacing_get_span (samples, &first, &last);
  first = fmax (first, options->from_seconds);
  last = fmin (last, options->to_seconds);
  if (first >= last)
    return 1;

  return plumb_window_choose (counters,
                              &(PlumbRowTimes){ first, step_seconds,
                                                fmin ((last - first) / step_seconds + 1, G_MAXINT),
                                                1 },
                              monitor);
}

/* If the user asks for a step that is finer than every series, they are all interpolated. */
static void
find_coarse_series (PlumbRecipe *self, const PlumbSamples *samples)
{
  for (guint i = 0; i < samples->series->len; i++)
    if (plumb_resample_is_coarse (plumb_samples_get (samples, i),
                                  self->step_seconds * self->window_rows))
      g_hash_table_add (self->coarse, g_strdup (plumb_samples_get (samples, i)->name));

  if (g_hash_table_size (self->coarse) == samples->series->len)
    g_hash_table_remove_all (self->coarse);
}

static void
clear_recipe (PlumbRecipe *self)
{
  g_hash_table_unref (self->kinds);
  plumb_metric_edits_unref (self->edits);
  g_hash_table_unref (self->coarse);
}

PlumbRecipe *
plumb_recipe_new (double step_seconds, guint window_rows)
{
  PlumbRecipe *self = g_atomic_rc_box_new (PlumbRecipe);

  *self = (PlumbRecipe){ step_seconds, window_rows,
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  self->edits = plumb_metric_edits_new (NULL);

  return self;
}

PlumbRecipe *
plumb_recipe_ref (PlumbRecipe *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_recipe_unref (PlumbRecipe *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_recipe);
}

PlumbKind
plumb_recipe_get_kind (const PlumbRecipe *self, const PlumbSeries *series)
{
  return look_up_or_judge (self->kinds, series);
}

PlumbPeriod
plumb_recipe_get_span (const PlumbRecipe *self, const PlumbSamples *samples)
{
  PlumbPeriod span = { INFINITY, -INFINITY };

  for (guint i = 0; i < samples->series->len; i++)
    if (!g_hash_table_contains (self->coarse, plumb_samples_get (samples, i)->name))
      plumb_spacing_widen_span (plumb_samples_get (samples, i), &span.from_seconds,
                                &span.to_seconds);

  if (span.from_seconds > span.to_seconds)
    plumb_spacing_get_span (samples, &span.from_seconds, &span.to_seconds);

  return span;
}

PlumbRecipe *
plumb_recipe_choose (const PlumbSamples *samples,
                     const PlumbPrepareOptions *options,
                     const PlumbMonitor *monitor,
                     GError **error)
{
  g_autoptr (PlumbPrepareOptions) settled = plumb_prepare_options_new (options);
  g_autoptr (GPtrArray) moving_counters = g_ptr_array_new ();
  g_autoptr (PlumbRecipe) self = plumb_recipe_new (
      settled->step_seconds > 0 ? settled->step_seconds : plumb_step_choose (samples, monitor), 1);

  if (settled->window_seconds > PLUMB_MAX_WINDOW_ROWS * self->step_seconds)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("The window is longer than %d steps; choose a longer step instead"),
                   PLUMB_MAX_WINDOW_ROWS);
      plumb_error_add_option (error, "step", NULL);
      return NULL;
    }

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      PlumbKind kind = look_up_or_judge (settled->kinds, series);

      if (!plumb_monitor_step (monitor, _ ("Telling counters from gauges"),
                               (double) i / samples->series->len, error))
        return NULL;

      g_hash_table_insert (self->kinds, g_strdup (series->name), GUINT_TO_POINTER (kind));
      if (kind == PLUMB_KIND_COUNTER && ever_moves (series))
        g_ptr_array_add (moving_counters, (gpointer) series);
    }

  if (settled->window_seconds > 0)
    self->window_rows = fmax (round (settled->window_seconds / self->step_seconds), 1);
  else
    self->window_rows =
        choose_window (samples, settled, moving_counters, self->step_seconds, monitor);

  find_coarse_series (self, samples);

  plumb_metric_edits_unref (self->edits);
  self->edits = plumb_metric_edits_ref (settled->edits);

  return plumb_monitor_check (monitor, error) ? g_steal_pointer (&self) : NULL;
}
