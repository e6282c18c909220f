/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-kinds.h"

#include "io/plumb-json-cursor.h"

struct _PlumbPrometheusKinds
{
  GHashTable *kind_by_metric;
};

/* Metadata names a family, whose series have these suffixes. */
static const struct
{
  const char *type;
  const char *suffix;
  PlumbKind kind;
} members[] = {
  { "counter", "", PLUMB_KIND_COUNTER },
  { "counter", "_total", PLUMB_KIND_COUNTER },
  { "gauge", "", PLUMB_KIND_GAUGE },
  { "histogram", "_bucket", PLUMB_KIND_COUNTER },
  { "histogram", "_count", PLUMB_KIND_COUNTER },
  { "histogram", "_sum", PLUMB_KIND_COUNTER },
  { "summary", "", PLUMB_KIND_GAUGE },
  { "summary", "_count", PLUMB_KIND_COUNTER },
  { "summary", "_sum", PLUMB_KIND_COUNTER },
};

/* Targets can disagree, and exporters do declare running totals as gauges. */
static void
add_family (PlumbPrometheusKinds *self, const char *family, const char *type)
{
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    {
      PlumbKind kind = members[i].kind;
      gpointer earlier;
      char *metric;

      if (!g_str_equal (members[i].type, type))
        continue;

      metric = g_strconcat (family, members[i].suffix, NULL);
      if ((kind == PLUMB_KIND_GAUGE && g_str_has_suffix (metric, "_total"))
          || (g_hash_table_lookup_extended (self->kind_by_metric, metric, NULL, &earlier)
              && GPOINTER_TO_UINT (earlier) != kind))
        kind = PLUMB_KIND_UNKNOWN;

      g_hash_table_insert (self->kind_by_metric, metric, GUINT_TO_POINTER (kind));
    }
}

static void
read_family (PlumbPrometheusKinds *self, PlumbJsonCursor *json, const char *key)
{
  g_autofree char *family = g_strdup (key);

  for (plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY); plumb_json_cursor_next_element (json);)
    {
      g_autofree char *type = plumb_json_cursor_look_up (json, "type");

      if (type != NULL)
        add_family (self, family, type);
      plumb_json_cursor_skip (json);
    }
}

PlumbPrometheusKinds *
plumb_prometheus_kinds_new (GBytes *answer, const PlumbMonitor *monitor, GError **error)
{
  static const char *const data_key[] = { "data", NULL };
  g_autoptr (PlumbJsonCursor) json =
      plumb_json_cursor_new (g_bytes_get_data (answer, NULL), g_bytes_get_size (answer), monitor);
  g_autoptr (PlumbPrometheusKinds) self = g_new (PlumbPrometheusKinds, 1);
  PlumbJsonMark mark;
  const char *key;

  self->kind_by_metric = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (!plumb_json_cursor_seek (json, data_key, &mark))
    plumb_json_cursor_fail (json);

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    read_family (self, json, key);

  return plumb_json_cursor_check (json, error) ? g_steal_pointer (&self) : NULL;
}

void
plumb_prometheus_kinds_free (PlumbPrometheusKinds *self)
{
  g_hash_table_unref (self->kind_by_metric);
  g_free (self);
}

PlumbKind
plumb_prometheus_kinds_get (const PlumbPrometheusKinds *self, const char *metric)
{
  return self != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (self->kind_by_metric, metric))
                      : PLUMB_KIND_UNKNOWN;
}
