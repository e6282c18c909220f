/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_MAX_FORMULA_CHARS 4000
#define PLUMB_MAX_FORMULA_NESTING 32

typedef enum
{
  PLUMB_OPERATION_NUMBER,
  PLUMB_OPERATION_METRIC,
  PLUMB_OPERATION_NEGATE,
  PLUMB_OPERATION_ABS,
  PLUMB_OPERATION_ADD,
  PLUMB_OPERATION_SUBTRACT,
  PLUMB_OPERATION_MULTIPLY,
  PLUMB_OPERATION_DIVIDE,
  PLUMB_OPERATION_MIN,
  PLUMB_OPERATION_MAX,
  PLUMB_OPERATION_MEAN, /* Only over a pattern. */
} PlumbOperation;

typedef struct
{
  PlumbOperation operation;
  double number;

  /* A metric's name. With any other operation it is a pattern, over whose matches that runs. */
  char *name;
  guint place; /* Of the name in the formula, in characters from 1. */
} PlumbInstruction;

/* Reads a user's formula, such as `100 * errors / sum("web*_requests")`, as PlumbInstructions for a
 * stack. An error begins with the place in the formula. */
GArray *plumb_expression_parse (const char *formula, GError **error);

/* @name as a formula has to spell it. */
char *plumb_expression_quote (const char *name);

/* @formula with each name that is a key of @names replaced by its value. */
char *plumb_expression_rename (const char *formula, GHashTable *names);

/* Sets an error about the character at @place. Returns FALSE. */
gboolean plumb_expression_set_error (GError **error, guint place, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
