/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From samples to the table: the user's choices, the recipe that they lead to, and its result. */

#include "config.h"

#include "project/plumb-metric-parts.h"

#include <math.h>
#include <stdlib.h>

#include "options/plumb-option-json.h"
#include "project/metrics/plumb-metric-edits-json.h"
#include "project/metrics/plumb-service-store.h"
#include "project/plumb-state.h"

static int
compare_names (const void *a, const void *b)
{
  return g_strcmp0 (*(const char *const *) a, *(const char *const *) b);
}

static void
save_kinds (PlumbJsonWriter *json, GHashTable *kinds)
{
  guint n_names;
  g_autofree const char **names = (const char **) g_hash_table_get_keys_as_array (kinds, &n_names);

  qsort (names, n_names, sizeof *names, compare_names);

  for (PlumbKind kind = PLUMB_KIND_GAUGE; kind <= PLUMB_KIND_COUNTER; kind++)
    {
      plumb_json_begin_array (json, plumb_kind_names[kind]);
      for (guint i = 0; i < n_names; i++)
        if (GPOINTER_TO_UINT (g_hash_table_lookup (kinds, names[i])) == kind)
          plumb_json_add_string (json, NULL, names[i]);
      plumb_json_end_array (json);
    }
}

static void
load_kinds (JsonObject *object, GHashTable *kinds, GError **error)
{
  for (PlumbKind kind = PLUMB_KIND_GAUGE; kind <= PLUMB_KIND_COUNTER; kind++)
    {
      JsonArray *names = plumb_json_get_array (object, plumb_kind_names[kind], error);

      for (guint i = 0; i < plumb_json_get_length (names); i++)
        g_hash_table_insert (kinds, g_strdup (plumb_json_string_at (names, i, error)),
                             GUINT_TO_POINTER (kind));
    }
}

static void
save_period (PlumbJsonWriter *json, const PlumbPeriod *period)
{
  plumb_json_add_double (json, "from", period->from_seconds);
  plumb_json_add_double (json, "to", period->to_seconds);
}

/* An open end is stored as null. */
static PlumbPeriod
load_period (JsonObject *object, GError **error)
{
  return (PlumbPeriod){ fmax (plumb_json_get_double (object, "from", error), -INFINITY),
                        fmin (plumb_json_get_double (object, "to", error), INFINITY) };
}

static void
save_options (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbPrepareOptions *options = value;

  plumb_options_save (&plumb_prepare_option_set, options, json);
  save_kinds (json, options->kinds);
  plumb_metric_edits_save (options->edits, json);
  plumb_service_rules_save (options->service_rules, json);

  plumb_json_begin_array (json, "cuts");
  for (guint i = 0; i < options->cuts->len; i++)
    {
      plumb_json_begin_object (json, NULL);
      save_period (json, &g_array_index (options->cuts, PlumbPeriod, i));
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static gpointer
load_options (JsonObject *object,
              const PlumbArchive *archive,
              const PlumbState *inputs,
              GError **error)
{
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (NULL);
  GError *failure = NULL;
  JsonArray *cuts;

  plumb_options_load (
      &plumb_prepare_option_set, options, object,
      PLUMB_STRINGS ("gauge", "counter", "cuts", "formulas", "negated", "service_rules"), &failure);
  cuts = plumb_json_get_array (object, "cuts", &failure);
  load_kinds (object, options->kinds, &failure);
  plumb_metric_edits_load (options->edits, object, &failure);
  plumb_service_rules_load (options->service_rules, object, &failure);

  for (guint i = 0; i < plumb_json_get_length (cuts); i++)
    {
      const PlumbPeriod cut = load_period (plumb_json_object_at (cuts, i, &failure), &failure);

      g_array_append_val (options->cuts, cut);
    }

  return plumb_json_check (failure, error) ? g_steal_pointer (&options) : NULL;
}

static gpointer
choose_recipe (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbSamples *samples = plumb_state_get (inputs, &plumb_part_samples);

  if (samples == NULL)
    return NULL;

  return plumb_recipe_choose (samples, plumb_state_get (inputs, &plumb_part_prepare_options),
                              monitor, error);
}

static void
save_recipe (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbRecipe *recipe = value;
  g_autoptr (GList) coarse =
      g_list_sort (g_hash_table_get_keys (recipe->coarse), (GCompareFunc) g_strcmp0);

  plumb_json_add_double (json, "step", recipe->step_seconds);
  plumb_json_add_int (json, "window_rows", recipe->window_rows);
  save_kinds (json, recipe->kinds);
  plumb_metric_edits_save (recipe->edits, json);
  plumb_recipe_save_services (recipe, json);

  plumb_json_begin_array (json, "coarse");
  for (const GList *link = coarse; link != NULL; link = link->next)
    plumb_json_add_string (json, NULL, link->data);
  plumb_json_end_array (json);
}

static gpointer
load_recipe (JsonObject *object,
             const PlumbArchive *archive,
             const PlumbState *inputs,
             GError **error)
{
  GError *failure = NULL;
  double step_seconds = plumb_json_get_double (object, "step", &failure);
  JsonArray *coarse = plumb_json_get_array (object, "coarse", &failure);
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_new (
      step_seconds, plumb_json_get_int (object, "window_rows", 1, PLUMB_MAX_WINDOW_ROWS, &failure));

  plumb_json_expect (isfinite (step_seconds) && step_seconds >= G_MINDOUBLE, "step", &failure);
  load_kinds (object, recipe->kinds, &failure);
  plumb_metric_edits_load (recipe->edits, object, &failure);
  plumb_recipe_load_services (recipe, object, &failure);
  for (guint i = 0; i < plumb_json_get_length (coarse); i++)
    g_hash_table_add (recipe->coarse, g_strdup (plumb_json_string_at (coarse, i, &failure)));

  return plumb_json_check (failure, error) ? g_steal_pointer (&recipe) : NULL;
}

static gpointer
prepare_table (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbSamples *samples = plumb_state_get (inputs, &plumb_part_samples);

  if (samples == NULL)
    return NULL;

  return plumb_prepare_baseline (samples, plumb_state_get (inputs, &plumb_part_recipe),
                                 plumb_state_get (inputs, &plumb_part_prepare_options), monitor,
                                 error);
}

const PlumbPart plumb_part_prepare_options = {
  .name = "prepare-options",
  .unref = (GDestroyNotify) plumb_prepare_options_unref,
  .save = save_options,
  .load = load_options,
};

const PlumbPart plumb_part_recipe = {
  .name = "recipe",
  .unref = (GDestroyNotify) plumb_recipe_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_samples, &plumb_part_prepare_options, NULL },
  .compute = choose_recipe,
  .save = save_recipe,
  .load = load_recipe,
};

const PlumbPart plumb_part_table = {
  .name = "table",
  .unref = (GDestroyNotify) plumb_table_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_recipe, NULL },
  .compute = prepare_table,
};
