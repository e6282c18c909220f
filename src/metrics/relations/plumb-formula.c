/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-formula.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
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
  const PlumbRelationParts *parts = plumb_relation_get_parts (self);
  PlumbFormula formula;

  formula.n_terms = self->n_inputs;
  for (guint i = 0; i < self->n_inputs; i++)
    formula.terms[i] = (PlumbFormulaTerm){ PLUMB_FORMULA_INPUT, self->inputs[i].weight,
                                           self->inputs[i].metric, self->inputs[i].lag };

  if (parts->pole != 0)
    {
      formula.terms[0].kind = PLUMB_FORMULA_QUEUE;
      formula.terms[0].point = parts->pole;
    }
  if (parts->knee_weight != 0)
    formula.terms[formula.n_terms++] = (PlumbFormulaTerm){ PLUMB_FORMULA_KNEE, parts->knee_weight,
                                                           self->inputs[0].metric, 0, parts->knee };

  if (fabs (self->intercept) > ROUNDING_SHARE * table->metrics[self->response].deviation)
    formula.terms[formula.n_terms++] =
        (PlumbFormulaTerm){ PLUMB_FORMULA_CONSTANT, self->intercept, PLUMB_NO_METRIC };

  for (const PlumbCalendarTerm *term = parts->calendar_terms;
       term < parts->calendar_terms + parts->n_calendar_terms; term++)
    formula.terms[formula.n_terms++] =
        (PlumbFormulaTerm){ PLUMB_FORMULA_CALENDAR, term->offset, PLUMB_NO_METRIC, .times = term };

  return formula;
}

void
plumb_formula_term_append (const PlumbFormulaTerm *self,
                           GString *text,
                           const PlumbTable *table,
                           PlumbNameFunc append_name,
                           gconstpointer data)
{
  const char *name = self->metric != PLUMB_NO_METRIC ? table->metrics[self->metric].name : NULL;
  g_autofree char *times = NULL;

  switch (self->kind)
    {
    case PLUMB_FORMULA_INPUT:
      append_name (g_string_append (text, " × "), name, data);
      if (self->lag > 0)
        g_string_append_printf (text, "[t−%u]", self->lag);
      break;

    case PLUMB_FORMULA_QUEUE:
      append_name (g_string_append (text, " / (1 − "), name, data);
      g_string_append_printf (text, " / %.4g)", self->point);
      break;

    case PLUMB_FORMULA_KNEE:
      append_name (g_string_append (text, " × max(0, "), name, data);
      g_string_append_printf (text, " %s %.4g)", self->point < 0 ? "+" : "−", fabs (self->point));
      break;

    case PLUMB_FORMULA_CALENDAR:
      times = plumb_calendar_term_to_string (self->times);
      g_string_append_printf (text, " [%s]", times);
      break;

    case PLUMB_FORMULA_CONSTANT:
    default:
      break;
    }
}

char *
plumb_relation_format_start (const PlumbRelation *self, const PlumbTable *table)
{
  const double start = plumb_relation_get_start (self);
  g_autofree char *time = NULL;

  if (isinf (start))
    return NULL;
  if (!table->has_clock)
    return g_strdup_printf (_ ("since row %.0f"), start);

  time = plumb_format_time (start);

  /* Translators: %s is a date and a time. It follows a formula that has held since then. */
  return g_strdup_printf (_ ("since %s"), time);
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
  g_autofree char *start = plumb_relation_format_start (self, table);
  GString *text = g_string_new (NULL);

  append_name (text, table->metrics[self->response].name, data);
  g_string_append (text, " =");
  for (guint i = 0; i < formula.n_terms; i++)
    {
      const PlumbFormulaTerm *term = &formula.terms[i];
      const char *minus = i > 0 ? " − " : " −", *plus = i > 0 ? " + " : " ";
      const char *sign = term->coefficient < 0 ? minus : plus;

      g_string_append_printf (text, "%s%.4g", sign, fabs (term->coefficient));
      plumb_formula_term_append (term, text, table, append_name, data);
    }
  if (start != NULL)
    g_string_append_printf (text, " (%s)", start);

  return g_string_free (text, FALSE);
}

static void
write_calendar_term (const PlumbCalendarTerm *term, PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "weekdays");
  for (guint day = 0; day < 7; day++)
    if (term->weekdays >> day & 1)
      plumb_json_add_int (json, NULL, day + 1);
  plumb_json_end_array (json);
  plumb_json_add_int (json, "start", term->start_seconds);
  plumb_json_add_int (json, "length", term->length_seconds);
  plumb_json_add_double (json, "offset", term->offset);
  plumb_json_end_object (json);
}

void
plumb_relation_write_parts_json (const PlumbRelation *self, PlumbJsonWriter *json)
{
  const PlumbRelationParts *parts = plumb_relation_get_parts (self);

  if (parts->earlier != NULL)
    plumb_json_add_double (json, "since", parts->onset.seconds);
  if (parts->pole != 0)
    plumb_json_add_double (json, "pole", parts->pole);
  if (parts->n_calendar_terms == 0)
    return;

  plumb_json_begin_array (json, "calendar");
  for (guint i = 0; i < parts->n_calendar_terms; i++)
    write_calendar_term (&parts->calendar_terms[i], json);
  plumb_json_end_array (json);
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

  plumb_relation_write_parts_json (self, json);
  plumb_json_add_double (json, "fitness", self->fitness);
  plumb_json_end_object (json);
}
