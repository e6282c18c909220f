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

/* What the passing replicas of one total look like. A single pod shows too little to tell. */
typedef struct
{
  gsize n_samples[PLUMB_KIND_COUNTER + 1];
  PlumbKind ruled;
} Vote;

static PlumbKind
look_up (GHashTable *kinds, const char *name)
{
  return name != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (kinds, name)) : PLUMB_KIND_UNKNOWN;
}

static PlumbKind
look_up_or_judge (GHashTable *kinds, const PlumbSeries *series, const char *total)
{
  PlumbKind kind = look_up (kinds, series->name);

  if (kind == PLUMB_KIND_UNKNOWN)
    kind = look_up (kinds, total);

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
cast_vote (GHashTable *votes,
           const char *total,
           const PlumbSeries *series,
           PlumbKind kind,
           GHashTable *ruled)
{
  Vote *vote = g_hash_table_lookup (votes, total);

  if (vote == NULL)
    g_hash_table_insert (votes, (gpointer) total, vote = g_new0 (Vote, 1));

  vote->n_samples[kind] += plumb_series_get_length (series);
  if (g_hash_table_contains (ruled, series->name))
    vote->ruled = kind;
}

/* Passing replicas are named by their totals alone, which keeps the recipe small. */
static gboolean
choose_kinds (PlumbRecipe *self,
              const PlumbSamples *samples,
              const PlumbGrouping *grouping,
              GHashTable *ruled,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autoptr (GHashTable) votes = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  GHashTableIter iter;
  gpointer name, value;

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      const char *total = plumb_grouping_get_place (grouping, i)->total;
      PlumbKind kind = look_up_or_judge (ruled, series, total);

      if (!plumb_monitor_step (monitor, _ ("Telling counters from gauges"),
                               (double) i / samples->series->len, error))
        return FALSE;

      if (total != NULL)
        cast_vote (votes, total, series, kind, ruled);
      if (!plumb_grouping_is_passing (grouping, i))
        g_hash_table_insert (self->kinds, g_strdup (series->name), GUINT_TO_POINTER (kind));
    }

  g_hash_table_iter_init (&iter, votes);
  while (g_hash_table_iter_next (&iter, &name, &value))
    {
      const Vote *vote = value;
      PlumbKind kind = vote->ruled != PLUMB_KIND_UNKNOWN ? vote->ruled
                       : vote->n_samples[PLUMB_KIND_COUNTER] > vote->n_samples[PLUMB_KIND_GAUGE]
                           ? PLUMB_KIND_COUNTER
                           : PLUMB_KIND_GAUGE;

      if (!g_hash_table_contains (self->kinds, name))
        g_hash_table_insert (self->kinds, g_strdup (name), GUINT_TO_POINTER (kind));
    }

  return TRUE;
}

static GPtrArray *
list_moving_counters (const PlumbRecipe *self,
                      const PlumbSamples *samples,
                      const PlumbGrouping *grouping)
{
  GPtrArray *counters = g_ptr_array_new ();

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);

      if (plumb_recipe_get_kind (self, series, plumb_grouping_get_place (grouping, i)->total)
              == PLUMB_KIND_COUNTER
          && ever_moves (series))
        g_ptr_array_add (counters, (gpointer) series);
    }

  return counters;
}

static void
clear_recipe (PlumbRecipe *self)
{
  g_hash_table_unref (self->kinds);
  plumb_metric_edits_unref (self->edits);
  g_hash_table_unref (self->coarse);
  g_array_unref (self->service_rules);
  g_hash_table_unref (self->services);
}

PlumbRecipe *
plumb_recipe_new (double step_seconds, guint window_rows)
{
  PlumbRecipe *self = g_atomic_rc_box_new (PlumbRecipe);

  *self = (PlumbRecipe){ step_seconds, window_rows,
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  self->edits = plumb_metric_edits_new (NULL);
  self->service_rules = plumb_service_rules_new (NULL);
  self->services = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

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

PlumbGrouping *
plumb_recipe_group (const PlumbRecipe *self, const PlumbSamples *samples)
{
  PlumbGrouping *grouping = plumb_grouping_new (samples, self->service_rules, self->services);

  for (guint i = 0; self->predates_services && i < grouping->services->len; i++)
    {
      PlumbService *service = &g_array_index (grouping->services, PlumbService, i);

      service->has_turnover = service->is_replaceable = FALSE;
    }

  return grouping;
}

PlumbKind
plumb_recipe_get_kind (const PlumbRecipe *self, const PlumbSeries *series, const char *total)
{
  return look_up_or_judge (self->kinds, series, total);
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
  g_autoptr (GPtrArray) moving_counters = NULL;
  g_autoptr (PlumbGrouping) grouping = NULL;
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

  g_array_unref (self->service_rules);
  self->service_rules = g_array_ref (settled->service_rules);
  grouping = plumb_recipe_group (self, samples);
  plumb_grouping_remember (grouping, self->services);
  if (!choose_kinds (self, samples, grouping, settled->kinds, monitor, error))
    return NULL;

  moving_counters = list_moving_counters (self, samples, grouping);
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
