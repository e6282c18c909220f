/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The options of learning, and the network as it was learnt. */

#include "config.h"

#include "project/plumb-metric-parts.h"

#include "metrics/relations/plumb-relation-store.h"
#include "project/plumb-state.h"
#include "options/plumb-option-json.h"

typedef struct
{
  guint32 degree;
  guint32 is_representative;
} MetricRecord;

G_STATIC_ASSERT (sizeof (MetricRecord) == 8);

static void
save_options (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_options_save (&plumb_learn_option_set, value, json);
}

static gpointer
load_options (JsonObject *object,
              const PlumbArchive *archive,
              const PlumbState *inputs,
              GError **error)
{
  g_autoptr (PlumbLearnOptions) options = plumb_learn_options_new (NULL);

  return plumb_options_load (&plumb_learn_option_set, options, object, NULL, error)
             ? g_steal_pointer (&options)
             : NULL;
}

static gpointer
learn_network (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  PlumbTable *table = plumb_state_get (inputs, &plumb_part_table);
  const PlumbLearnOptions *options = plumb_state_get (inputs, &plumb_part_learn_options);

  if (table == NULL)
    return NULL;

  return plumb_learn (table, options != NULL ? options : plumb_learn_options_get_defaults (),
                      monitor, error);
}

static void
save_network (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbNetwork *network = value;
  const gsize n_metrics = network->table->n_metrics;
  MetricRecord *records = g_new (MetricRecord, n_metrics);
  g_autoptr (GBytes) metrics = NULL;
  g_autoptr (GPtrArray) relations = g_ptr_array_sized_new (network->n_invariants);
  g_auto (PlumbStoredRelations) stored = { NULL };

  for (guint metric = 0; metric < n_metrics; metric++)
    {
      const PlumbSubnet *subnet = plumb_network_get_subnet (network, metric);

      records[metric] = (MetricRecord){ network->degrees[metric],
                                        subnet != NULL && subnet->representative == metric };
    }

  metrics = g_bytes_new_take (records, n_metrics * sizeof *records);
  plumb_archive_writer_add_block (archive, json, "metrics", metrics);

  for (guint i = 0; i < network->n_invariants; i++)
    g_ptr_array_add (relations, (gpointer) network->invariants[i]);
  g_ptr_array_extend (relations, network->weaker, NULL, NULL);
  stored = plumb_relations_store ((const PlumbRelation *const *) relations->pdata, relations->len);

  plumb_archive_writer_add_block (archive, json, "invariants", stored.records);
  plumb_archive_writer_add_block (archive, json, "terms", stored.terms);
  if (g_bytes_get_size (stored.parts) == 0)
    return;

  plumb_archive_writer_add_block (archive, json, "parts", stored.parts);
  plumb_json_add_int (json, "n_weaker", network->weaker->len);
}

static gpointer
load_network (JsonObject *object,
              const PlumbArchive *archive,
              const PlumbState *inputs,
              GError **error)
{
  PlumbTable *table = plumb_state_get (inputs, &plumb_part_table);
  GError *failure = NULL;
  gsize size;
  const MetricRecord *records =
      g_bytes_get_data (plumb_archive_get_block (archive, object, "metrics", &failure), &size);
  const gsize n_metrics = size / sizeof *records;
  g_autofree guint *degrees = NULL;
  g_autofree gboolean *is_representative = NULL;
  const gboolean has_parts = json_object_has_member (object, "parts");
  const PlumbStoredRelations stored = {
    plumb_archive_get_block (archive, object, "invariants", &failure),
    plumb_archive_get_block (archive, object, "terms", &failure),
    has_parts ? plumb_archive_get_block (archive, object, "parts", &failure) : NULL,
  };
  g_autoptr (GPtrArray) invariants = NULL;
  g_autoptr (GPtrArray) weaker = plumb_relation_array_new ();
  PlumbNetwork *network;
  guint n_weaker = 0;

  /* The first release computed no metrics, so its networks know only the measured ones. */
  plumb_json_expect (table != NULL
                         && (n_metrics == table->n_metrics || n_metrics == table->n_measured),
                     "metrics", &failure);
  if (table != NULL)
    invariants = plumb_relations_load (&stored, table);
  plumb_json_expect (invariants != NULL, "invariants", &failure);
  if (invariants != NULL && has_parts)
    n_weaker = plumb_json_get_int (object, "n_weaker", 0, invariants->len, &failure);
  if (!plumb_json_check (failure, error) || table == NULL)
    return NULL;

  degrees = g_new0 (guint, table->n_metrics);
  is_representative = g_new0 (gboolean, table->n_metrics);
  for (gsize metric = 0; metric < n_metrics; metric++)
    {
      degrees[metric] = records[metric].degree;
      is_representative[metric] = records[metric].is_representative != 0;
    }

  while (weaker->len < n_weaker)
    g_ptr_array_insert (weaker, 0, g_ptr_array_steal_index (invariants, invariants->len - 1));

  network = plumb_network_new (table, invariants, degrees, is_representative);
  plumb_network_set_shifts (network, weaker, NULL);

  return network;
}

const PlumbPart plumb_part_learn_options = {
  .name = "learn-options",
  .unref = (GDestroyNotify) plumb_learn_options_unref,
  .save = save_options,
  .load = load_options,
};

const PlumbPart plumb_part_learnt_network = {
  .name = "learnt-network",
  .unref = (GDestroyNotify) plumb_network_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_table, &plumb_part_learn_options, NULL },
  .compute = learn_network,
  .save = save_network,
  .load = load_network,
};
