/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/relations/plumb-relation.h"

typedef enum
{
  PLUMB_FORMULA_INPUT,    /* The coefficient times a metric, which may have a lag. */
  PLUMB_FORMULA_CONSTANT, /* The coefficient alone. */
} PlumbFormulaTermKind;

typedef struct
{
  PlumbFormulaTermKind kind;
  double coefficient;
  guint metric; /* PLUMB_NO_METRIC where the term has none. */
  guint lag;    /* In rows. */
} PlumbFormulaTerm;

/* The sum on a relation's right-hand side, in the order in which people read it. It is for showing,
 * not for computing: a constant that is only a rounding error is left out. */
typedef struct
{
  guint n_terms;
  PlumbFormulaTerm terms[PLUMB_MAX_INPUTS + 1];
} PlumbFormula;

PlumbFormula plumb_relation_get_formula (const PlumbRelation *self, const PlumbTable *table);

/* The whole equation as plain text. */
char *plumb_relation_to_string (const PlumbRelation *self, const PlumbTable *table);

/* The same, with each name as @append_name writes it. */
typedef void (*PlumbNameFunc) (GString *text, const char *name, gconstpointer data);
char *plumb_relation_format (const PlumbRelation *self,
                             const PlumbTable *table,
                             PlumbNameFunc append_name,
                             gconstpointer data);

/* Adds the relation to an array, as an object with its exact coefficients. */
void plumb_relation_write_json (const PlumbRelation *self,
                                const PlumbTable *table,
                                PlumbJsonWriter *json);
