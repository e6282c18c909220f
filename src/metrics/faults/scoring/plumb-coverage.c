/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/scoring/plumb-coverage.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/cluster/plumb-cluster-samples.h"

static void
count_metrics (PlumbCoverage *self, const PlumbWatch *watch, const double *const *columns)
{
  for (guint metric = 0; metric < watch->n_metrics; metric++)
    {
      if (!watch->metrics[metric].is_watched)
        continue;

      self->n_metrics++;
      if (columns[metric] != NULL)
        self->n_metrics_checked++;
      else if (plumb_watch_expects (watch, metric))
        g_ptr_array_add (self->missing, g_strdup (plumb_watch_get_metric (watch, metric)->name));
    }
}

static void
count_relations (PlumbCoverage *self, const PlumbWatch *watch, const double *const *columns)
{
  self->n_relations = watch->n_relations;

  for (guint i = 0; i < watch->n_relations; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (watch->relations[i].formula);
      gboolean is_whole = TRUE;

      for (guint j = 0; j < members.len; j++)
        is_whole = is_whole && columns[members.metrics[j]] != NULL;

      self->n_relations_checked += is_whole;
    }
}

/* A new replica is checked through its service's total. */
static gboolean
is_known (const PlumbTable *baseline, const PlumbTable *table, guint metric)
{
  const PlumbMetric *facts = &table->metrics[metric];

  return plumb_table_find (baseline, facts->name) != PLUMB_NO_METRIC
         || (facts->total != PLUMB_NO_METRIC && is_known (baseline, table, facts->total));
}

PlumbCoverage *
plumb_coverage_new (const PlumbWatch *watch,
                    const PlumbTable *table,
                    const char *source,
                    GError **error)
{
  g_autoptr (PlumbCoverage) self = g_new0 (PlumbCoverage, 1);
  g_autofree const double **columns = plumb_watch_find_columns (watch, table);

  self->missing = g_ptr_array_new_with_free_func (g_free);
  self->unknown = g_ptr_array_new_with_free_func (g_free);
  count_metrics (self, watch, columns);
  count_relations (self, watch, columns);

  for (guint i = 0; i < table->n_metrics; i++)
    if (!is_known (watch->network->table, table, i))
      g_ptr_array_add (self->unknown, g_strdup (table->metrics[i].name));

  if (self->n_metrics_checked > 0)
    return g_steal_pointer (&self);

  if (self->unknown->len == table->n_metrics
      && plumb_cluster_has_metric (plumb_watch_get_metric (watch, 0)->name))
    g_set_error (
        error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
        _ ("%s has none of the project’s metrics. Those come from a scheduler’s log, which "
           "can be checked as a whole but not followed"),
        source);
  else if (self->unknown->len == table->n_metrics)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("%s has none of the project’s metrics, such as “%s”"), source,
                 plumb_watch_get_metric (watch, 0)->name);
  else
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                 _ ("%s has too few values of the watched metrics to check any"), source);

  return NULL;
}

void
plumb_coverage_free (PlumbCoverage *self)
{
  g_ptr_array_unref (self->missing);
  g_ptr_array_unref (self->unknown);
  g_free (self);
}

gboolean
plumb_coverage_is_poor (const PlumbCoverage *self)
{
  return 2 * self->n_metrics_checked < self->n_metrics
         || 2 * self->n_relations_checked < self->n_relations;
}

char *
plumb_coverage_describe (const PlumbCoverage *self)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Checked %u of %u metrics and %u of %u relations."),
                   self->n_metrics_checked, self->n_metrics, self->n_relations_checked,
                   self->n_relations);

  if (self->missing->len > 0)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        ngettext ("%u metric is missing.", "%u metrics are missing.", self->missing->len),
        self->missing->len);

  if (self->unknown->len > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u is new, and has no baseline.",
                                      "%u are new, and have no baseline.", self->unknown->len),
                            self->unknown->len);

  return g_string_free (text, FALSE);
}
