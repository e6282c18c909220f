/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The user's edits to the network, and the network with them. */

#include "config.h"

#include "project/plumb-metric-parts.h"

#include "project/metrics/plumb-period-edits-part.h"
#include "project/plumb-state.h"

static void
save_relations (PlumbJsonWriter *json, const char *key, const GPtrArray *relations)
{
  plumb_json_begin_array (json, key);
  for (guint i = 0; i < relations->len; i++)
    plumb_json_add_strings (json, NULL, relations->pdata[i], g_strv_length (relations->pdata[i]));
  plumb_json_end_array (json);
}

static void
load_relations (JsonObject *object, const char *key, GPtrArray *relations, GError **error)
{
  JsonArray *array = plumb_json_get_array (object, key, error);

  for (guint i = 0; i < plumb_json_get_length (array); i++)
    {
      GPtrArray *names = g_ptr_array_new ();

      plumb_json_copy_strings (plumb_json_array_at (array, i, error), names, error);
      g_ptr_array_add (names, NULL);
      g_ptr_array_add (relations, g_ptr_array_free (names, FALSE));
    }
}

static void
save_edits (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbNetworkEdits *edits = value;

  save_relations (json, "disabled", edits->disabled);
  save_relations (json, "added", edits->added);
  plumb_json_add_strings (json, "representatives",
                          (const char *const *) edits->representatives->pdata,
                          edits->representatives->len);
}

static gpointer
load_edits (JsonObject *object,
            const PlumbArchive *archive,
            const PlumbState *inputs,
            GError **error)
{
  g_autoptr (PlumbNetworkEdits) edits = plumb_network_edits_new (NULL);
  GError *failure = NULL;

  load_relations (object, "disabled", edits->disabled, &failure);
  load_relations (object, "added", edits->added, &failure);
  plumb_json_copy_strings (plumb_json_get_array (object, "representatives", &failure),
                           edits->representatives, &failure);

  return plumb_json_check (failure, error) ? g_steal_pointer (&edits) : NULL;
}

static gpointer
apply_edits (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  PlumbNetwork *learnt = plumb_state_get (inputs, &plumb_part_learnt_network);
  const PlumbNetworkEdits *edits = plumb_state_get (inputs, &plumb_part_network_edits);
  const PlumbPeriodEdits *periods = plumb_state_get (inputs, &plumb_part_period_edits);
  g_autoptr (PlumbNetwork) edited = NULL;

  if (learnt == NULL)
    return NULL;

  edited = edits != NULL ? plumb_network_edits_apply (edits, learnt) : plumb_network_ref (learnt);

  return periods != NULL ? plumb_period_edits_apply (periods, edited) : g_steal_pointer (&edited);
}

const PlumbPart plumb_part_network_edits = {
  .name = "network-edits",
  .unref = (GDestroyNotify) plumb_network_edits_unref,
  .save = save_edits,
  .load = load_edits,
};

const PlumbPart plumb_part_network = {
  .name = "network",
  .unref = (GDestroyNotify) plumb_network_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_learnt_network, &plumb_part_network_edits,
                                        &plumb_part_period_edits, NULL },
  .compute = apply_edits,
};
