/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metric-words.h"

#include "base/plumb-isolate.h"
#include "io/plumb-format.h"
#include "present/text/plumb-fitness.h"
#include "present/text/plumb-plan-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define SEPARATOR "  ·  "

char *
plumb_metric_describe (const PlumbTable *table, const PlumbMetric *metric)
{
  GString *text = g_string_new (metric->kind == PLUMB_KIND_COUNTER ? _ ("Counter, shown as a rate")
                                                                   : _ ("Gauge"));
  g_autofree char *mean = plumb_format_value (metric->mean, plumb_word_unit (metric));
  g_autofree char *min = plumb_format_value (metric->min, plumb_word_unit (metric));
  g_autofree char *max = plumb_format_value (metric->max, plumb_word_unit (metric));
  const guint n_gaps = metric->n_gaps - (table->n_rows - metric->span.n_rows);

  if (metric->is_negated)
    g_string_append_printf (text, "%s%s", SEPARATOR, _ ("Sign turned round"));
  if (metric->status != PLUMB_METRIC_CONSTANT && metric->max > metric->min)
    {
      g_string_append_printf (g_string_append (text, SEPARATOR), _ ("Mean %s"), mean);
      g_string_append_printf (g_string_append (text, SEPARATOR), _ ("%s to %s"), min, max);
    }
  if (metric->status == PLUMB_METRIC_PASSING && metric->span.n_rows > 0)
    {
      g_autofree char *life = plumb_format_rows (table, metric->span.first_row,
                                                 metric->span.first_row + metric->span.n_rows);

      g_string_append_printf (text, "%s%s", SEPARATOR, life);
    }
  if (n_gaps > 0)
    g_string_append_printf (g_string_append (text, SEPARATOR),
                            ngettext ("%u row without a value", "%u rows without a value", n_gaps),
                            n_gaps);
  if (metric->n_resets > 0)
    g_string_append_printf (g_string_append (text, SEPARATOR),
                            ngettext ("%u reset", "%u resets", metric->n_resets), metric->n_resets);

  return g_string_free (text, FALSE);
}

char *
plumb_metric_explain (const PlumbMetricSet *metrics, guint metric)
{
  const PlumbMetric *facts = &metrics->table->metrics[metric];
  g_autofree char *mean = plumb_format_value (facts->mean, plumb_word_unit (facts));
  guint n_invariants;

  if (facts->status == PLUMB_METRIC_CONSTANT)
    return g_strdup_printf (_ ("This metric stays at %s, so nothing can be learnt from it. "
                               "It is still watched for faults."),
                            mean);
  if (facts->status == PLUMB_METRIC_SPARSE)
    return g_strdup (_ ("This metric has too few values to learn from."));
  if (facts->status == PLUMB_METRIC_DUPLICATE)
    return g_strdup_printf (_ ("This metric equals %s in every row, which stands for both."),
                            plumb_metric_set_get_name (metrics, facts->twin));
  if (facts->status == PLUMB_METRIC_PASSING)
    return g_strdup (
        facts->total != PLUMB_NO_METRIC
            ? _ ("This service’s replicas come and go, so invariants are learnt for their total.")
            : _ (
                "This service’s replicas come and go, and this metric has no total, so nothing is learnt from it."));
  if (facts->status == PLUMB_METRIC_INGREDIENT)
    return g_strdup (_ (
        "This is a bucket of a histogram. Invariants are learnt for the percentiles that are derived from it."));
  if (metrics->network == NULL)
    return g_strdup (_ ("Its invariants have not been learnt yet."));

  plumb_metric_set_get_invariants (metrics, metric, &n_invariants);
  return n_invariants == 0
             ? g_strdup (_ ("No other metrics predict this one reliably enough for an invariant."))
             : NULL;
}

char *
plumb_metric_name_invariant (const PlumbMetricSet *metrics,
                             guint metric,
                             const PlumbRelation *invariant)
{
  g_autofree char *fitness = plumb_format_fitness (plumb_relation_get_fitness (invariant));
  g_autoptr (GString) others = g_string_new (NULL);
  const PlumbMembers members = plumb_relation_get_members (invariant);

  for (guint i = 0; i < members.len; i++)
    if (members.metrics[i] != metric)
      plumb_append_isolated (g_string_append (others, others->len > 0 ? ", " : ""),
                             plumb_metric_set_get_name (metrics, members.metrics[i]));

  /* Translators: an invariant's fitness, and the names of its other metrics. */
  return g_strdup_printf (_ ("%s with %s"), fitness, others->str);
}

char *
plumb_format_position (gboolean has_clock, double seconds)
{
  return has_clock ? plumb_format_time (seconds) : g_strdup_printf ("%.0f", seconds);
}

char *
plumb_format_period (gboolean has_clock, double from_seconds, double to_seconds)
{
  g_autofree char *from = plumb_format_position (has_clock, from_seconds);
  g_autofree char *to = plumb_format_position (has_clock, to_seconds);
  gsize date_length = strcspn (from, " ") + 1;

  if (!has_clock)
    return g_strdup_printf (_ ("Rows %s to %s"), from, to);

  return g_strdup_printf (
      _ ("%s to %s"), from,
      strncmp (from, to, date_length) == 0 && strlen (to) > date_length ? to + date_length : to);
}

char *
plumb_format_rows (const PlumbTable *table, guint first_row, guint end_row)
{
  return plumb_format_period (table->has_clock, plumb_table_get_time (table, first_row),
                              plumb_table_get_time (table, end_row - 1));
}
