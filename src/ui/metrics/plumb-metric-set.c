/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metric-set.h"

#include "metrics/relations/plumb-formula.h"
#include "present/text/plumb-outline-lookup.h"
#include "present/text/plumb-search-words.h"

#define SUGGESTED_INPUTS 3
#define EXACT_FITNESS 0.995

/* Scores how well an invariant serves as a first example. A short sum is the easiest to grasp. An
 * exact relation scores less, since its chart hides the prediction behind the real line. */
static double
score_as_example (const PlumbRelation *invariant, const PlumbTable *table)
{
  const PlumbFormula formula = plumb_relation_get_formula (invariant, table);
  double fitness = plumb_relation_get_fitness (invariant);
  guint n_inputs = 0;
  gboolean is_sum = TRUE;

  for (guint i = 0; i < formula.n_terms; i++)
    if (formula.terms[i].kind == PLUMB_FORMULA_INPUT)
      {
        n_inputs++;
        is_sum &= formula.terms[i].coefficient > 0;
      }

  return fitness + (is_sum && n_inputs > 1 && n_inputs <= SUGGESTED_INPUTS)
         + (fitness < EXACT_FITNESS) / 2.0;
}

static PlumbMetricGroups
get_group (const PlumbMetricSet *self, guint metric)
{
  guint n_invariants;

  if (self->table->metrics[metric].status != PLUMB_METRIC_ACTIVE)
    return PLUMB_GROUP_SET_ASIDE;

  plumb_metric_set_get_invariants (self, metric, &n_invariants);
  return n_invariants > 0 ? PLUMB_GROUP_RELATED : PLUMB_GROUP_UNRELATED;
}

static gboolean
matches (const PlumbMetricSet *self, guint metric, GStrv words)
{
  const PlumbMetric *facts = &self->table->metrics[metric];
  const char *other_name;

  if (words == NULL)
    return TRUE;

  other_name = plumb_notes_get_title (self->notes, facts->name);
  if (other_name == NULL && facts->service != PLUMB_NO_SERVICE)
    other_name = plumb_table_get_service (self->table, facts->service)->name;

  return plumb_search_words_match (words, facts->name, other_name);
}

PlumbTable *
plumb_metric_set_choose_table (PlumbProject *project)
{
  PlumbTable *table = plumb_project_get (project, &plumb_part_table);
  PlumbNetwork *network = plumb_project_get (project, &plumb_part_network);

  return table != NULL && network != NULL
                 && plumb_project_get_status (project, &plumb_part_network) != PLUMB_PART_FAILED
             ? network->table
             : table;
}

gboolean
plumb_metric_set_update (PlumbMetricSet *self, PlumbOutline *outline, PlumbProject *project)
{
  PlumbMetricSet latest = { outline, outline != NULL ? outline->table : NULL,
                            plumb_project_get (project, &plumb_part_network),
                            plumb_project_get (project, &plumb_part_notes) };

  if (latest.network != NULL && latest.network->table != latest.table)
    latest.network = NULL;

  if (outline == self->outline && latest.network == self->network && latest.notes == self->notes)
    return FALSE;

  plumb_metric_set_clear (self);
  *self = (PlumbMetricSet){ outline != NULL ? plumb_outline_ref (outline) : NULL, latest.table,
                            plumb_part_value_ref (latest.network),
                            plumb_part_value_ref (latest.notes) };

  return TRUE;
}

void
plumb_metric_set_clear (PlumbMetricSet *self)
{
  self->table = NULL;
  g_clear_pointer (&self->outline, plumb_outline_unref);
  g_clear_pointer (&self->network, plumb_network_unref);
  g_clear_pointer (&self->notes, plumb_notes_unref);
}

const guint *
plumb_metric_set_get_invariants (const PlumbMetricSet *self, guint metric, guint *n_invariants)
{
  *n_invariants = 0;

  return self->network != NULL ? plumb_network_get_invariants_of (
             self->network, self->table->metrics[metric].twin, n_invariants)
                               : NULL;
}

const char *
plumb_metric_set_get_name (const PlumbMetricSet *self, guint metric)
{
  return plumb_notes_get_name (self->notes, self->table->metrics[metric].name);
}

GArray *
plumb_metric_set_search (const PlumbMetricSet *self, PlumbMetricGroups groups, const char *search)
{
  g_auto (GStrv) words = plumb_search_words_new (search);
  GArray *metrics = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint group = 1; self->table != NULL && group <= groups; group <<= 1)
    for (guint metric = 0; metric < self->table->n_metrics; metric++)
      if (get_group (self, metric) & group & groups && matches (self, metric, words))
        g_array_append_val (metrics, metric);

  return metrics;
}

guint
plumb_metric_set_suggest (const PlumbMetricSet *self)
{
  guint best = 0, service = plumb_outline_suggest_service (self->outline);
  double best_score = 0;

  if (service != PLUMB_NO_NODE)
    return service;

  for (guint metric = 0; metric < self->table->n_metrics; metric++)
    {
      guint n_invariants;
      const guint *indices = plumb_metric_set_get_invariants (self, metric, &n_invariants);
      const PlumbRelation *invariant =
          n_invariants > 0 ? self->network->invariants[indices[0]] : NULL;
      double score = self->table->metrics[metric].status == PLUMB_METRIC_ACTIVE;

      if (invariant != NULL && plumb_relation_get_response (invariant) == metric)
        score += score_as_example (invariant, self->table);

      if (score > best_score)
        {
          best = metric;
          best_score = score;
        }
    }

  return self->outline->node_of_metric[best];
}
