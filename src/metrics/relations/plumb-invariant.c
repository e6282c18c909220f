/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-invariant.h"

#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"

const char *const plumb_invariant_kind_names[] = { "pairwise", "overlay", NULL };

/* Each row of @sums becomes that of @start, which may be the same, plus @sign times the formula. */
PLUMB_VECTORISED static void
add_formula (const PlumbInvariant *self,
             const PlumbTable *table,
             double sign,
             const double *start,
             double *sums)
{
  const gsize n_rows = table->n_rows;

  for (guint i = 0; i < self->n_inputs; i++)
    {
      const double *values = table->metrics[self->inputs[i].metric].values,
                   *before = i == 0 ? start : sums;
      const double offset = i == 0 ? sign * self->intercept : 0,
                   weight = sign * self->inputs[i].weight;
      const gsize lag = self->inputs[i].lag;

      for (gsize row = 0; row < MIN (lag, n_rows); row++)
        sums[row] = NAN;

#pragma omp simd
      for (gsize row = lag; row < n_rows; row++)
        sums[row] = before[row] + offset + weight * values[row - lag];
    }
}

void
plumb_invariant_predict (const PlumbInvariant *self, const PlumbTable *table, double *predicted)
{
  memset (predicted, 0, table->n_rows * sizeof *predicted);
  add_formula (self, table, 1, predicted, predicted);
}

void
plumb_invariant_find_residuals (const PlumbInvariant *self,
                                const PlumbTable *table,
                                double *residuals)
{
  add_formula (self, table, -1, table->metrics[self->response].values, residuals);
}

guint
plumb_invariant_get_members (const PlumbInvariant *self, guint members[PLUMB_MAX_INPUTS + 1])
{
  guint n_members = 1;

  members[0] = self->response;
  for (guint i = 0; i < self->n_inputs; i++)
    {
      guint known = 0;

      while (known < n_members && members[known] != self->inputs[i].metric)
        known++;
      if (known == n_members)
        members[n_members++] = self->inputs[i].metric;
    }

  return n_members;
}

static void
append_plainly (GString *text, const char *name, gconstpointer data)
{
  g_string_append (text, name);
}

char *
plumb_invariant_to_string (const PlumbInvariant *self, const PlumbTable *table)
{
  return plumb_invariant_format (self, table, append_plainly, NULL);
}

char *
plumb_invariant_format (const PlumbInvariant *self,
                        const PlumbTable *table,
                        PlumbNameFunc append_name,
                        gconstpointer data)
{
  const PlumbMetric *response = &table->metrics[self->response];
  GString *text = g_string_new (NULL);

  append_name (text, response->name, data);
  g_string_append (text, " =");
  for (guint i = 0; i < self->n_inputs; i++)
    {
      const PlumbTerm *term = &self->inputs[i];
      const char *sign = term->weight < 0 ? " − " : i > 0 ? " + " : " ";

      g_string_append_printf (text, "%s%.4g × ", sign, fabs (term->weight));
      append_name (text, table->metrics[term->metric].name, data);
      if (term->lag > 0)
        g_string_append_printf (text, "[t−%u]", term->lag);
    }

  /* An exact law leaves an intercept that is only rounding. */
  if (fabs (self->intercept) > 1e-9 * response->deviation)
    g_string_append_printf (text, " %s %.4g", self->intercept < 0 ? "−" : "+",
                            fabs (self->intercept));

  return g_string_free (text, FALSE);
}

guint
plumb_invariant_hash_members (gconstpointer self)
{
  guint members[PLUMB_MAX_INPUTS + 1];
  guint hash = 0;

  /* A sum does not depend on the order. */
  for (guint i = plumb_invariant_get_members (self, members); i-- > 0;)
    hash += (members[i] + 1) * (members[i] * 0x9e3779b1U + 1);

  return hash;
}

gboolean
plumb_invariant_equal_members (gconstpointer a, gconstpointer b)
{
  guint a_members[PLUMB_MAX_INPUTS + 1], b_members[PLUMB_MAX_INPUTS + 1];
  guint n_a = plumb_invariant_get_members (a, a_members);
  guint n_b = plumb_invariant_get_members (b, b_members);
  guint n_common = 0;

  for (guint i = 0; i < n_a; i++)
    for (guint j = 0; j < n_b; j++)
      n_common += a_members[i] == b_members[j];

  return n_a == n_b && n_common == n_a;
}

GStrv
plumb_invariant_name_members (const PlumbInvariant *self, const PlumbTable *table)
{
  guint members[PLUMB_MAX_INPUTS + 1];
  guint n_members = plumb_invariant_get_members (self, members);
  GStrv names = g_new0 (char *, n_members + 1);

  for (guint i = 0; i < n_members; i++)
    names[i] = g_strdup (table->metrics[members[i]].name);

  return names;
}
