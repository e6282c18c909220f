/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-replica-match.h"

#include "metrics/services/plumb-siblings.h"

/* Lower for what is nearer to the measurements. */
static guint
get_remoteness (const PlumbMetric *metric)
{
  if (metric->origin == PLUMB_ORIGIN_MEASURED)
    return 0;

  return metric->replica != NULL ? 1 : 2;
}

GArray *
plumb_match_replicas (const PlumbTable *table, guint n_metrics, const char *pattern)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (guint));
  guint named = plumb_table_find (table, pattern), least = G_MAXUINT;
  g_autoptr (GPatternSpec) spec = NULL;

  if (named < n_metrics)
    return g_array_append_val (matches, named);
  if (plumb_siblings_match (table, pattern, matches))
    return matches;

  spec = g_pattern_spec_new (pattern);
  for (guint i = 0; i < n_metrics; i++)
    {
      guint remoteness = get_remoteness (&table->metrics[i]);

      if (remoteness > least || !g_pattern_spec_match_string (spec, table->metrics[i].name))
        continue;

      if (remoteness < least)
        g_array_set_size (matches, 0);
      least = remoteness;
      g_array_append_val (matches, i);
    }

  return matches;
}
