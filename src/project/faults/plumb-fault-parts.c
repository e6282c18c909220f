/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/faults/plumb-fault-parts.h"

#include "base/plumb-error.h"
#include "metrics/faults/incidents/plumb-replay.h"
#include "metrics/faults/incidents/plumb-splice.h"
#include "metrics/faults/scoring/plumb-watch-learn.h"
#include "options/plumb-option-json.h"

const PlumbPart plumb_part_checked_samples = {
  .name = "checked-samples",
  .unref = (GDestroyNotify) plumb_samples_unref,
  .save = plumb_samples_part_save,
  .load = plumb_samples_part_load,
};

/* A period that is too short for the recipe, as that has since become, accepts nothing. */
static GPtrArray *
prepare_accepted (const PlumbTable *baseline,
                  const PlumbState *inputs,
                  const PlumbMonitor *monitor,
                  GError **error)
{
  const PlumbAccepted *accepted = plumb_state_get (inputs, &plumb_part_accepted);
  g_autoptr (GPtrArray) tables =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_table_unref);

  for (guint i = 0; accepted != NULL && i < accepted->periods->len; i++)
    {
      const PlumbAcceptedPeriod *item = &g_array_index (accepted->periods, PlumbAcceptedPeriod, i);
      g_autoptr (GError) failure = NULL;
      PlumbTable *table = plumb_replay (baseline, plumb_state_get (inputs, &plumb_part_recipe),
                                        item->samples, monitor, &failure);

      if (table != NULL)
        g_ptr_array_add (tables, table);
      else if (!g_error_matches (failure, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }

  return g_steal_pointer (&tables);
}

/* An invariant that was switched off must not come back as a weaker relation. */
static PlumbMutes *
gather_mutes (const PlumbState *inputs)
{
  const PlumbMutes *mutes = plumb_state_get (inputs, &plumb_part_mutes);
  const PlumbNetworkEdits *edits = plumb_state_get (inputs, &plumb_part_network_edits);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  if (mutes != NULL)
    g_ptr_array_extend (all, mutes->mutes, NULL, NULL);

  for (guint i = 0; edits != NULL && i < edits->disabled->len; i++)
    if (g_strv_length (edits->disabled->pdata[i]) > 1)
      g_ptr_array_add (all, edits->disabled->pdata[i]);

  return plumb_mutes_new (all);
}

static void
save_options (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_options_save (&plumb_watch_option_set, value, json);
}

static gpointer
load_options (JsonObject *object,
              const PlumbArchive *archive,
              const PlumbState *inputs,
              GError **error)
{
  g_autoptr (PlumbWatchOptions) options = plumb_watch_options_new (NULL);

  return plumb_options_load (&plumb_watch_option_set, options, object, NULL, error)
             ? g_steal_pointer (&options)
             : NULL;
}

const PlumbPart plumb_part_watch_options = {
  .name = "watch-options",
  .unref = (GDestroyNotify) plumb_watch_options_unref,
  .save = save_options,
  .load = load_options,
};

static gpointer
compute_watch (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  PlumbNetwork *network = plumb_state_get (inputs, &plumb_part_network);
  g_autoptr (GPtrArray) accepted =
      network != NULL ? prepare_accepted (network->table, inputs, monitor, error) : NULL;
  g_autoptr (PlumbMutes) mutes = gather_mutes (inputs);

  if (accepted == NULL)
    return NULL;

  return plumb_watch_learn (network, plumb_state_get (inputs, &plumb_part_watch_options), mutes,
                            accepted, monitor, error);
}

const PlumbPart plumb_part_watch = {
  .name = "watch",
  .unref = (GDestroyNotify) plumb_watch_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_network, &plumb_part_recipe, &plumb_part_mutes,
                                        &plumb_part_accepted, &plumb_part_network_edits,
                                        &plumb_part_watch_options, NULL },
  .compute = compute_watch,
};

static PlumbDetection *
detect_in (const PlumbPart *part,
           const PlumbState *inputs,
           const PlumbMonitor *monitor,
           GError **error)
{
  PlumbWatch *watch = plumb_state_get (inputs, &plumb_part_watch);
  const PlumbRecipe *recipe = plumb_state_get (inputs, &plumb_part_recipe);
  const PlumbSamples *samples = plumb_state_get (inputs, part);
  g_autoptr (PlumbSamples) trimmed = NULL;
  g_autoptr (PlumbTable) table = NULL;
  g_autofree char *source = NULL;
  PlumbStretch strays = { 0 };
  PlumbDetection *detection;

  if (watch == NULL || samples == NULL)
    return NULL;

  source = plumb_samples_describe_sources (samples);
  trimmed = plumb_strays_trim (samples, recipe->step_seconds, &strays);
  table = plumb_replay (watch->network->table, recipe, trimmed, monitor, error);
  detection = table != NULL ? plumb_detect (watch, table, source, monitor, error) : NULL;
  if (detection != NULL)
    detection->strays = strays;

  return detection;
}

static gpointer
compute_detection (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  return detect_in (&plumb_part_checked_samples, inputs, monitor, error);
}

const PlumbPart plumb_part_detection = {
  .name = "detection",
  .unref = (GDestroyNotify) plumb_detection_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_watch, &plumb_part_recipe,
                                        &plumb_part_checked_samples, NULL },
  .compute = compute_detection,
};

static gpointer
compute_review (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  return detect_in (&plumb_part_samples, inputs, monitor, error);
}

const PlumbPart plumb_part_baseline_review = {
  .name = "baseline-review",
  .unref = (GDestroyNotify) plumb_detection_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_watch, &plumb_part_recipe, &plumb_part_samples,
                                        NULL },
  .compute = compute_review,
};
