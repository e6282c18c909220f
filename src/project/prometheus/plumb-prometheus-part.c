/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/prometheus/plumb-prometheus-part.h"

#include "options/plumb-option-json.h"

static void
save_query (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_options_save (&plumb_prometheus_option_set, value, json);
}

static gpointer
load_query (JsonObject *object,
            const PlumbArchive *archive,
            const PlumbState *inputs,
            GError **error)
{
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);

  return plumb_options_load (&plumb_prometheus_option_set, query, object, NULL, error)
                 && plumb_options_check (&plumb_prometheus_option_set, query, error)
             ? g_steal_pointer (&query)
             : NULL;
}

const PlumbPart plumb_part_prometheus_query = {
  .name = "prometheus-query",
  .unref = (GDestroyNotify) plumb_prometheus_query_unref,
  .save = save_query,
  .load = load_query,
};

const PlumbPart plumb_part_prometheus_check_query = {
  .name = "prometheus-check-query",
  .unref = (GDestroyNotify) plumb_prometheus_query_unref,
  .save = save_query,
  .load = load_query,
};
