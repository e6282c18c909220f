/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-service-words.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/plumb-format.h"
#include "metrics/services/plumb-census.h"
#include "present/text/plumb-outline-lookup.h"
#include "present/text/plumb-short-names.h"

const char *
plumb_word_role (PlumbMetricRole role)
{
  static const char *const words[] = {
    [PLUMB_METRIC_ROLE_LOAD] = NC_ ("role", "Load"),
    [PLUMB_METRIC_ROLE_LATENCY] = NC_ ("role", "Latency"),
    [PLUMB_METRIC_ROLE_ERRORS] = NC_ ("role", "Reliability"),
    [PLUMB_METRIC_ROLE_CPU] = NC_ ("role", "CPU"),
    [PLUMB_METRIC_ROLE_MEMORY] = NC_ ("role", "Memory"),
    [PLUMB_METRIC_ROLE_DISK] = NC_ ("role", "Disk"),
    [PLUMB_METRIC_ROLE_NETWORK] = NC_ ("role", "Traffic"),
  };

  return role < G_N_ELEMENTS (words) ? g_dpgettext2 (NULL, "role", words[role]) : NULL;
}

const char *
plumb_word_node_title (const PlumbOutline *outline, guint index)
{
  const PlumbOutlineNode *node = plumb_outline_get (outline, index);

  if (node->kind == PLUMB_OUTLINE_MORE)
    return _ ("More Metrics");
  if (node->kind == PLUMB_OUTLINE_REPLICAS)
    return _ ("Replicas");
  if (node->kind == PLUMB_OUTLINE_REPLICA)
    return node->replica;

  return node->service != PLUMB_NO_SERVICE
             ? plumb_table_get_service (outline->table, node->service)->name
             : _ ("Other Metrics");
}

static char *
count_replicas (guint n_alive, guint n_seen)
{
  if (n_alive == n_seen)
    return g_strdup_printf (ngettext ("%'u replica alive", "%'u replicas alive", n_alive), n_alive);

  /* Translators: how many replicas run at the end of the data, and how many ever did. */
  return g_strdup_printf (
      ngettext ("%'u replica alive, %'u seen", "%'u replicas alive, %'u seen", n_alive), n_alive,
      n_seen);
}

char *
plumb_word_node_summary (const PlumbOutline *outline, guint index)
{
  const PlumbOutlineNode *node = plumb_outline_get (outline, index);
  double n_alive = NAN;

  if (node->kind == PLUMB_OUTLINE_REPLICA)
    return plumb_word_replica_state (outline, index);
  if (node->n_replicas > 0)
    return count_replicas (node->n_alive, node->n_replicas);

  /* A server that totals the replicas reports only their number. */
  if (node->kind == PLUMB_OUTLINE_SERVICE && node->service != PLUMB_NO_SERVICE)
    n_alive = plumb_service_count_alive (outline->table, node->service);
  if (n_alive >= 0 && n_alive <= G_MAXINT)
    return count_replicas ((guint) n_alive, (guint) n_alive);

  return g_strdup_printf (ngettext ("%'u metric", "%'u metrics", node->n_metrics), node->n_metrics);
}

/* Also true of "app1:8080" and of "instance=10.0.0.1". */
static gboolean
is_name_of (const char *part, const char *owner)
{
  const char *value = strchr (part, '=') != NULL ? strchr (part, '=') + 1 : part;

  return g_str_has_prefix (value, owner) && strchr (":", value[strlen (owner)]) != NULL;
}

/* A service's name may have several parts, as in "shop/api", and so may a replica's. */
static gboolean
names_owner (const char *part, const PlumbTable *table, const PlumbMetric *metric)
{
  const char *service = plumb_table_get_service (table, metric->service)->name;
  g_autofree char *joined = g_strjoin ("/", service, metric->replica, NULL);
  g_auto (GStrv) owners = g_strsplit_set (joined, "/@", -1);

  for (guint i = 0; owners[i] != NULL; i++)
    if (is_name_of (part, owners[i]) || is_name_of (owners[i], part))
      return TRUE;

  /* Short names lose the start that all share, such as "ts-" in "ts-order/cpu". */
  return is_name_of (part, service)
         || (strchr (metric->name, '{') == NULL && g_str_has_suffix (joined, part));
}

char *
plumb_word_qualifier (const PlumbOutline *outline, guint metric)
{
  const PlumbMetric *facts = &outline->table->metrics[metric];
  g_auto (GStrv) parts = g_strsplit (plumb_row_names_get (outline->names, metric, PLUMB_NAME_OWNER),
                                     PLUMB_SHORT_NAME_SEPARATOR, -1);
  GString *text = g_string_new (NULL);

  for (guint i = 0; parts[i] != NULL; i++)
    if (facts->service == PLUMB_NO_SERVICE || !names_owner (parts[i], outline->table, facts))
      g_string_append_printf (text, "%s%s", text->len > 0 ? PLUMB_SHORT_NAME_SEPARATOR : "",
                              parts[i]);

  return g_string_free (text, FALSE);
}

char *
plumb_word_replica_state (const PlumbOutline *outline, guint node)
{
  const PlumbOutlineNode *replica =
      plumb_outline_get (outline, plumb_outline_find_around (outline, node, PLUMB_OUTLINE_REPLICA));
  g_autofree char *time = NULL;

  if (replica->n_alive > 0)
    return g_strdup (C_ ("replica", "Alive"));
  if (replica->end_row == outline->table->n_rows)
    return g_strdup (C_ ("replica", "Only just started"));
  if (replica->end_row == 0 || !outline->table->has_clock)
    return g_strdup (C_ ("replica", "No recent values"));

  time = plumb_format_time (plumb_table_get_time (outline->table, replica->end_row - 1));

  /* Translators: %s is a date and time. */
  return g_strdup_printf (_ ("Last seen %s"), time);
}

/* A restarted container is a new series of the same replica. */
static guint
count_source_replicas (const PlumbTable *table, const PlumbMetric *metric)
{
  g_autoptr (GHashTable) replicas = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < metric->n_sources; i++)
    g_hash_table_add (replicas, (gpointer) table->metrics[metric->sources[i]].replica);

  return g_hash_table_size (replicas);
}

char *
plumb_word_origin (const PlumbOutline *outline, guint metric)
{
  const PlumbMetric *facts = &outline->table->metrics[metric];
  const char *service = facts->service != PLUMB_NO_SERVICE
                            ? plumb_table_get_service (outline->table, facts->service)->name
                            : "";
  const guint n_replicas = count_source_replicas (outline->table, facts);

  switch (facts->origin)
    {
    case PLUMB_ORIGIN_SUM:
      /* Translators: %s is the name of a service. */
      return g_strdup_printf (ngettext ("The sum over %'u replica of %s.",
                                        "The sum over %'u replicas of %s.", n_replicas),
                              n_replicas, service);
    case PLUMB_ORIGIN_MEAN:
      /* Translators: %s is the name of a service. */
      return g_strdup_printf (ngettext ("The mean over %'u replica of %s.",
                                        "The mean over %'u replicas of %s.", n_replicas),
                              n_replicas, service);
    case PLUMB_ORIGIN_LIVE_COUNT:
      /* Translators: %s is the name of a service. */
      return g_strdup_printf (_ ("How many replicas of %s run at each time."), service);
    case PLUMB_ORIGIN_DERIVED:
      /* Translators: %s is a formula, or words such as "the 95th percentile of latency_bucket". */
      return g_strdup_printf (_ ("Derived: %s"), _ (facts->definition));
    case PLUMB_ORIGIN_FORMULA:
      return g_strdup_printf (_ ("Your formula: %s"), facts->definition);
    case PLUMB_ORIGIN_MEASURED:
      break;
    }

  return NULL;
}
