/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "invariants/plumb-invariant.h"

#include <math.h>

const char *const plumb_invariant_kind_names[] = { "pairwise", "overlay", NULL };

void
plumb_invariant_predict (const PlumbInvariant *self, const PlumbTable *table, double *predicted)
{
  for (guint row = 0; row < table->n_rows; row++)
    predicted[row] = self->intercept;

  for (guint i = 0; i < self->n_inputs; i++)
    {
      const PlumbTerm *term = &self->inputs[i];
      const double *values = table->metrics[term->metric].values;

      for (guint row = 0; row < table->n_rows; row++)
        predicted[row] += row >= term->lag ? term->weight * values[row - term->lag] : NAN;
    }
}

double
plumb_invariant_measure_fitness (const PlumbInvariant *self, const PlumbTable *table)
{
  const double *real = table->metrics[self->response].values;
  g_autofree double *predicted = g_new (double, table->n_rows);
  double mean = 0, variation = 0, error = 0;
  guint count = 0;

  plumb_invariant_predict (self, table, predicted);

  for (guint row = 0; row < table->n_rows; row++)
    {
      double residual = real[row] - predicted[row];
      double offset = real[row] - mean;

      if (isnan (residual))
        continue;

      mean += offset / ++count;
      variation += offset * (real[row] - mean);
      error += residual * residual;
    }

  return variation > 0 ? 1 - sqrt (error / variation) : NAN;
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
