/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-siblings.h"

#include <string.h>

/* A total's sources would not do: a service's mean latency is derived from other totals. */
GArray *
plumb_siblings_list (const PlumbTable *table, guint metric)
{
  const guint total =
      table->metrics[metric].replica != NULL ? table->metrics[metric].total : metric;
  GArray *siblings = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint other = 0; total != PLUMB_NO_METRIC && other < table->n_metrics; other++)
    if (table->metrics[other].total == total)
      g_array_append_val (siblings, other);

  return siblings;
}

gboolean
plumb_siblings_match (const PlumbTable *table, const char *pattern, GArray *matches)
{
  const guint total = g_str_has_prefix (pattern, PLUMB_EACH_REPLICA)
                          ? plumb_table_find (table, pattern + strlen (PLUMB_EACH_REPLICA))
                          : PLUMB_NO_METRIC;
  g_autoptr (GArray) siblings = NULL;

  if (total == PLUMB_NO_METRIC)
    return FALSE;

  siblings = plumb_siblings_list (table, total);
  g_array_append_vals (matches, siblings->data, siblings->len);

  return TRUE;
}
