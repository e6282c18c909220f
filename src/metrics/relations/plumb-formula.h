/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/relations/plumb-calendar.h"
#include "metrics/relations/plumb-relation.h"

typedef enum
{
  PLUMB_FORMULA_INPUT, /* The coefficient times a metric, which may have a lag and be the response.
                        */
  PLUMB_FORMULA_CONSTANT, /* The coefficient alone. */
  PLUMB_FORMULA_QUEUE,    /* The coefficient / (1 − a metric / the point). */
  PLUMB_FORMULA_KNEE,     /* The coefficient times what a metric has above the point. */
  PLUMB_FORMULA_CALENDAR, /* The coefficient, at certain times of the week. */
} PlumbFormulaTermKind;

typedef struct
{
  PlumbFormulaTermKind kind;
  double coefficient;
  guint metric; /* PLUMB_NO_METRIC where the term has none. */
  guint lag;    /* In rows. */
  double point;
  const PlumbCalendarTerm *times; /* Borrowed from the relation. */
} PlumbFormulaTerm;

/* The sum on the right-hand side of a relation's latest period, in the order in which people read
 * it. It is for showing, not for computing: a constant that is only a rounding error is left out.
 */
typedef struct
{
  guint n_terms;
  PlumbFormulaTerm terms[PLUMB_MAX_MEMBERS + 2 + PLUMB_MAX_CALENDAR_TERMS];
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

/* Appends what follows the coefficient of @term, such as “ × requests”. */
void plumb_formula_term_append (const PlumbFormulaTerm *self,
                                GString *text,
                                const PlumbTable *table,
                                PlumbNameFunc append_name,
                                gconstpointer data);

/* When the latest period began, as in “since 2026-09-07 14:00”. NULL if the relation never shifted.
 */
char *plumb_relation_format_start (const PlumbRelation *self, const PlumbTable *table);

/* Adds the members "since", "pole" and "calendar" to an object, where there are such terms. */
void plumb_relation_write_parts_json (const PlumbRelation *self, PlumbJsonWriter *json);

/* Adds the relation to an array, as an object with its exact coefficients. */
void plumb_relation_write_json (const PlumbRelation *self,
                                const PlumbTable *table,
                                PlumbJsonWriter *json);
