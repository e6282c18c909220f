/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/metrics/plumb-metric-set.h"

#include "metrics/relations/plumb-formula.h"

#define SUGGESTED_INPUTS 3
#define EXACT_FITNESS 0.995

/* Turns `a="1",b="2"}` into `a=1  b=2`. */
static char *
tidy_labels (const char *labels)
{
  GString *text = g_string_new (NULL);
  gboolean is_quoted = FALSE;

  for (const char *at = labels; at[1] != '\0'; at++)
    if (is_quoted && *at == '\\' && at[2] != '\0')
      g_string_append_c (text, *++at);
    else if (*at == '"')
      is_quoted = !is_quoted;
    else if (*at == ',' && !is_quoted)
      g_string_append (text, "  ");
    else
      g_string_append_c (text, *at);

  return g_string_free (text, FALSE);
}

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

gboolean
plumb_metric_set_update (PlumbMetricSet *self, PlumbProject *project)
{
  PlumbMetricSet latest = { plumb_project_get (project, &plumb_part_table),
                            plumb_project_get (project, &plumb_part_network),
                            plumb_project_get (project, &plumb_part_notes) };

  /* While learning runs, the old invariants stay on show with the table that they belong to. */
  if (latest.table != NULL && latest.network != NULL
      && plumb_project_get_status (project, &plumb_part_network) != PLUMB_PART_FAILED)
    latest.table = latest.network->table;
  if (latest.network != NULL && latest.network->table != latest.table)
    latest.network = NULL;

  if (latest.table == self->table && latest.network == self->network && latest.notes == self->notes)
    return FALSE;

  plumb_metric_set_clear (self);
  *self =
      (PlumbMetricSet){ plumb_part_value_ref (latest.table), plumb_part_value_ref (latest.network),
                        plumb_part_value_ref (latest.notes) };

  return TRUE;
}

void
plumb_metric_set_clear (PlumbMetricSet *self)
{
  g_clear_pointer (&self->table, plumb_table_unref);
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

void
plumb_metric_set_split_name (const PlumbMetricSet *self,
                             guint metric,
                             char **heading,
                             char **detail)
{
  const char *name = self->table->metrics[metric].name;
  const char *title = plumb_notes_get_title (self->notes, name);
  const char *brace = strchr (name, '{');

  if (title == NULL && brace != NULL && brace > name && g_str_has_suffix (name, "}"))
    {
      *heading = g_strndup (name, brace - name);
      *detail = tidy_labels (brace + 1);
    }
  else
    {
      *heading = g_strdup (title != NULL ? title : name);
      *detail = g_strdup (title != NULL ? name : "");
    }
}

guint
plumb_metric_set_suggest (const PlumbMetricSet *self)
{
  guint best = 0;
  double best_score = 0;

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

  return best;
}
