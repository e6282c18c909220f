/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-formula.h"

#include <math.h>

#include "metrics/relations/plumb-relation-private.h"

/* The fit of an exact law leaves an intercept below this share of the response's deviation. */
#define ROUNDING_SHARE 1e-9

static void
append_plainly (GString *text, const char *name, gconstpointer data)
{
  g_string_append (text, name);
}

PlumbFormula
plumb_relation_get_formula (const PlumbRelation *self, const PlumbTable *table)
{
  PlumbFormula formula = { self->n_inputs };

  for (guint i = 0; i < self->n_inputs; i++)
    formula.terms[i] = (PlumbFormulaTerm){ PLUMB_FORMULA_INPUT, self->inputs[i].weight,
                                           self->inputs[i].metric, self->inputs[i].lag };

  if (fabs (self->intercept) > ROUNDING_SHARE * table->metrics[self->response].deviation)
    formula.terms[formula.n_terms++] =
        (PlumbFormulaTerm){ PLUMB_FORMULA_CONSTANT, self->intercept, PLUMB_NO_METRIC };

  return formula;
}

char *
plumb_relation_to_string (const PlumbRelation *self, const PlumbTable *table)
{
  return plumb_relation_format (self, table, append_plainly, NULL);
}

char *
plumb_relation_format (const PlumbRelation *self,
                       const PlumbTable *table,
                       PlumbNameFunc append_name,
                       gconstpointer data)
{
  const PlumbFormula formula = plumb_relation_get_formula (self, table);
  GString *text = g_string_new (NULL);

  append_name (text, table->metrics[self->response].name, data);
  g_string_append (text, " =");
  for (guint i = 0; i < formula.n_terms; i++)
    {
      const PlumbFormulaTerm *term = &formula.terms[i];
      const char *sign = term->coefficient < 0 ? " − " : i > 0 ? " + " : " ";

      g_string_append_printf (text, "%s%.4g", sign, fabs (term->coefficient));
      if (term->kind == PLUMB_FORMULA_CONSTANT)
        continue;

      append_name (g_string_append (text, " × "), table->metrics[term->metric].name, data);
      if (term->lag > 0)
        g_string_append_printf (text, "[t−%u]", term->lag);
    }

  return g_string_free (text, FALSE);
}

void
plumb_relation_write_json (const PlumbRelation *self,
                           const PlumbTable *table,
                           PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "kind", plumb_relation_get_kind_name (self));
  plumb_json_add_string (json, "response", table->metrics[self->response].name);
  plumb_json_add_double (json, "intercept", self->intercept);

  plumb_json_begin_array (json, "inputs");
  for (guint i = 0; i < self->n_inputs; i++)
    {
      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric", table->metrics[self->inputs[i].metric].name);
      plumb_json_add_int (json, "lag", self->inputs[i].lag);
      plumb_json_add_double (json, "weight", self->inputs[i].weight);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);

  plumb_json_add_double (json, "fitness", self->fitness);
  plumb_json_end_object (json);
}
