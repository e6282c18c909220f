/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-lookup.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/services/plumb-siblings.h"

GArray *
plumb_lookup_match (const PlumbTable *table, guint n_metrics, const char *pattern)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (guint));
  guint named = plumb_table_find (table, pattern);
  g_autoptr (GArray) totals = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPatternSpec) spec = NULL;

  if (named != PLUMB_NO_METRIC)
    return g_array_append_val (matches, named);
  if (plumb_siblings_match (table, pattern, matches))
    return matches;

  spec = g_pattern_spec_new (pattern);
  for (guint i = 0; i < n_metrics; i++)
    if (g_pattern_spec_match_string (spec, table->metrics[i].name))
      g_array_append_val (plumb_table_is_total (table, i) ? totals : matches, i);

  return matches->len > 0 ? matches : g_array_append_vals (matches, totals->data, totals->len);
}

void
plumb_lookup_set_error (const PlumbTable *table, const char *pattern, GError **error)
{
  for (guint i = 0; i < table->n_metrics && *pattern != '\0'; i++)
    if (strcasestr (table->metrics[i].name, pattern) != NULL)
      {
        g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                     _ ("No metric matches “%s”. Did you mean “%s”?"), pattern,
                     table->metrics[i].name);
        return;
      }

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("No metric matches “%s”"), pattern);
}

GArray *
plumb_lookup_require (const PlumbTable *table, guint n_metrics, const char *pattern, GError **error)
{
  g_autoptr (GArray) matches = plumb_lookup_match (table, n_metrics, pattern);

  if (matches->len > 0)
    return g_steal_pointer (&matches);

  plumb_lookup_set_error (table, pattern, error);
  return NULL;
}
