/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-metric-edits.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"

static void
clear_formula (PlumbNamedFormula *formula)
{
  g_free (formula->name);
  g_free (formula->formula);
}

static void
clear_edits (PlumbMetricEdits *self)
{
  g_array_unref (self->formulas);
  g_ptr_array_unref (self->negated);
}

static PlumbNamedFormula *
get_formula (const PlumbMetricEdits *self, guint index)
{
  return &g_array_index (self->formulas, PlumbNamedFormula, index);
}

/* The number of formulas if there is none of that name. */
static guint
find_index (const PlumbMetricEdits *self, const char *name)
{
  guint index = 0;

  while (index < self->formulas->len && g_strcmp0 (get_formula (self, index)->name, name) != 0)
    index++;

  return index;
}

PlumbMetricEdits *
plumb_metric_edits_new (const PlumbMetricEdits *original)
{
  PlumbMetricEdits *self = g_atomic_rc_box_new (PlumbMetricEdits);

  self->formulas = g_array_new (FALSE, TRUE, sizeof (PlumbNamedFormula));
  g_array_set_clear_func (self->formulas, (GDestroyNotify) clear_formula);
  self->negated = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; original != NULL && i < original->formulas->len; i++)
    plumb_metric_edits_set_formula (self, NULL, get_formula (original, i)->name,
                                    get_formula (original, i)->formula);
  for (guint i = 0; original != NULL && i < original->negated->len; i++)
    g_ptr_array_add (self->negated, g_strdup (original->negated->pdata[i]));

  return self;
}

PlumbMetricEdits *
plumb_metric_edits_ref (PlumbMetricEdits *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_metric_edits_unref (PlumbMetricEdits *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_edits);
}

const PlumbNamedFormula *
plumb_metric_edits_find_formula (const PlumbMetricEdits *self, const char *name)
{
  guint index = find_index (self, name);

  return index < self->formulas->len ? get_formula (self, index) : NULL;
}

void
plumb_metric_edits_set_formula (PlumbMetricEdits *self,
                                const char *old_name,
                                const char *name,
                                const char *formula)
{
  const PlumbNamedFormula replacement = { g_strdup (name), g_strdup (formula) };
  guint index = old_name != NULL ? find_index (self, old_name) : self->formulas->len;

  g_array_set_size (self->formulas, MAX (self->formulas->len, index + 1));
  clear_formula (get_formula (self, index));
  *get_formula (self, index) = replacement;
}

void
plumb_metric_edits_remove_formula (PlumbMetricEdits *self, const char *name)
{
  guint index = find_index (self, name);

  if (index < self->formulas->len)
    g_array_remove_index (self->formulas, index);
}

gboolean
plumb_metric_can_turn_sign (const PlumbMetric *metric)
{
  return metric->origin == PLUMB_ORIGIN_MEASURED || metric->origin == PLUMB_ORIGIN_SUM
         || metric->origin == PLUMB_ORIGIN_MEAN;
}

/* The metrics from @first_metric on that an entry of the list stands for. */
static GArray *
match_negated (const char *pattern, const PlumbTable *table, guint first_metric)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (guint));
  guint named = plumb_table_find (table, pattern);
  g_autoptr (GPatternSpec) spec = NULL;

  if (named != PLUMB_NO_METRIC || strpbrk (pattern, "*?") == NULL)
    return g_array_append_vals (matches, &named,
                                named != PLUMB_NO_METRIC && named >= first_metric
                                    && plumb_metric_can_turn_sign (&table->metrics[named]));

  spec = g_pattern_spec_new (pattern);
  for (guint i = first_metric; i < table->n_metrics; i++)
    if (plumb_metric_can_turn_sign (&table->metrics[i])
        && g_pattern_spec_match_string (spec, table->metrics[i].name))
      g_array_append_val (matches, i);

  return matches;
}

static gboolean
overlaps (const PlumbTable *table, guint a, guint b)
{
  return a == b || table->metrics[a].total == b || table->metrics[b].total == a;
}

/* Drops the entries that turn @metric, its total or its replicas. Whatever else they turned is
 * listed by name instead. */
static void
turn_back (PlumbMetricEdits *self, const PlumbTable *table, guint metric)
{
  g_autoptr (GPtrArray) entries = self->negated;

  self->negated = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < entries->len; i++)
    {
      g_autoptr (GArray) matches = match_negated (entries->pdata[i], table, 0);
      g_autoptr (GPtrArray) others = g_ptr_array_new_with_free_func (g_free);
      gboolean is_affected = FALSE;

      for (guint j = 0; j < matches->len; j++)
        {
          guint index = g_array_index (matches, guint, j);
          const PlumbMetric *match = &table->metrics[index];

          is_affected |= overlaps (table, index, metric);
          if (!overlaps (table, index, metric))
            g_ptr_array_add (others, g_strdup (match->name));
          for (guint k = 0; table->metrics[metric].total == index && k < match->n_sources; k++)
            if (match->sources[k] != metric)
              g_ptr_array_add (others, g_strdup (table->metrics[match->sources[k]].name));
        }

      if (is_affected)
        g_ptr_array_extend_and_steal (self->negated, g_steal_pointer (&others));
      else
        g_ptr_array_add (self->negated, g_strdup (entries->pdata[i]));
    }
}

void
plumb_metric_edits_turn_sign (PlumbMetricEdits *self, const PlumbTable *table, guint metric)
{
  turn_back (self, table, metric);
  if (!table->metrics[metric].is_negated)
    g_ptr_array_add (self->negated, g_strdup (table->metrics[metric].name));
}

/* A total whose replicas were turned before it was made has its sign from them. */
static void
negate_with_replicas (PlumbTable *table, guint metric)
{
  PlumbMetric *facts = &table->metrics[metric];
  gboolean is_turned = facts->is_negated;

  for (guint i = 0; i < facts->n_sources; i++)
    is_turned |= table->metrics[facts->sources[i]].is_negated;
  if (is_turned)
    return;

  plumb_table_negate (table, metric);
  for (guint i = 0; i < facts->n_sources; i++)
    plumb_table_negate (table, facts->sources[i]);
}

void
plumb_metric_edits_negate (const PlumbMetricEdits *self, PlumbTable *table, guint first_metric)
{
  for (guint i = 0; i < self->negated->len; i++)
    {
      g_autoptr (GArray) matches = match_negated (self->negated->pdata[i], table, first_metric);

      for (guint j = 0; j < matches->len; j++)
        negate_with_replicas (table, g_array_index (matches, guint, j));
    }

  for (guint i = MAX (first_metric, table->n_measured);
       self->negated->len > 0 && i < table->n_metrics; i++)
    {
      PlumbMetric *total = &table->metrics[i];

      total->is_negated = plumb_metric_can_turn_sign (total);
      for (guint j = 0; j < total->n_sources; j++)
        total->is_negated &= table->metrics[total->sources[j]].is_negated;
    }
}

gboolean
plumb_metric_edits_check (const PlumbMetricEdits *self, const PlumbTable *table, GError **error)
{
  for (guint i = 0; i < self->negated->len; i++)
    {
      g_autoptr (GArray) matches = match_negated (self->negated->pdata[i], table, 0);

      if (matches->len == 0)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("No measured metric matches “%s”, so no sign can be turned round"),
                       (const char *) self->negated->pdata[i]);
          return FALSE;
        }
    }

  for (guint i = 0; i < self->formulas->len; i++)
    if (!plumb_named_formula_check (get_formula (self, i), table, error))
      return FALSE;

  return TRUE;
}
