/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A stack machine whose values are whole columns. Takes O(rows) time for each instruction and for
 * each match of a pattern, and the stack holds a few columns for each level of brackets. */

#include "config.h"

#include "metrics/services/plumb-evaluation.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/services/plumb-expression.h"
#include "metrics/services/plumb-replica-match.h"
#include "metrics/services/plumb-replica-sum.h"

typedef struct
{
  double *values;
  const char *unit;
  gboolean is_number; /* It takes the unit of what it is added to. */
} Column;

typedef struct
{
  const PlumbTable *table;
  guint n_metrics;
  GArray *stack; /* Column */
  GArray *sources;
  gboolean *is_source;
} Machine;

static void
clear_column (Column *column)
{
  g_free (column->values);
}

static Column *
peek (const Machine *self, guint depth)
{
  return &g_array_index (self->stack, Column, self->stack->len - 1 - depth);
}

static double *
push (Machine *self, double value, const char *unit)
{
  const Column column = { g_new (double, self->table->n_rows), unit };

  for (guint row = 0; row < self->table->n_rows; row++)
    column.values[row] = value;
  g_array_append_val (self->stack, column);

  return column.values;
}

static gboolean
report_unknown (const Machine *self, const PlumbInstruction *instruction, GError **error)
{
  const char *name = instruction->name;

  if (plumb_table_find (self->table, name) != PLUMB_NO_METRIC)
    return plumb_expression_set_error (
        error, instruction->place, _ ("“%s” is this formula or a later one, so it cannot be used"),
        name);

  for (guint i = 0; i < self->n_metrics && *name != '\0'; i++)
    if (strcasestr (self->table->metrics[i].name, name) != NULL)
      {
        g_autofree char *spelling = plumb_expression_quote (self->table->metrics[i].name);

        return plumb_expression_set_error (error, instruction->place,
                                           _ ("No metric is called “%s”. Did you mean %s?"), name,
                                           spelling);
      }

  return plumb_expression_set_error (error, instruction->place, _ ("No metric is called “%s”"),
                                     name);
}

/* Replicas come and go, so each row is made of those that have a value in it. */
static void
combine_matches (double *values, const PlumbTable *table, const GArray *matches, PlumbOperation how)
{
  g_autofree guint *counts = g_new0 (guint, table->n_rows);

  for (guint i = 0; i < matches->len; i++)
    {
      const PlumbSpan *span = &table->metrics[g_array_index (matches, guint, i)].span;

      for (guint row = span->first_row; row < span->first_row + span->n_rows; row++)
        {
          double value = plumb_span_get (span, row);

          if (isnan (value))
            continue;

          if (counts[row]++ == 0)
            values[row] = value;
          else if (how == PLUMB_OPERATION_MEAN)
            values[row] += (value - values[row]) / counts[row];
          else
            values[row] = (how == PLUMB_OPERATION_MIN ? fmin : fmax) (values[row], value);
        }
    }
}

static GArray *
find_metrics (const Machine *self, const PlumbInstruction *instruction)
{
  guint metric = plumb_table_find (self->table, instruction->name);

  if (instruction->operation != PLUMB_OPERATION_METRIC)
    return plumb_match_replicas (self->table, self->n_metrics, instruction->name);

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &metric,
                              metric < self->n_metrics);
}

static gboolean
push_metrics (Machine *self, const PlumbInstruction *instruction, GError **error)
{
  g_autoptr (GArray) matches = find_metrics (self, instruction);
  const guint *metrics = (const guint *) matches->data;
  const char *unit;
  double *values;

  if (matches->len == 0)
    return report_unknown (self, instruction, error);

  unit = self->table->metrics[metrics[0]].unit;
  for (guint i = 0; i < matches->len; i++)
    {
      if (g_strcmp0 (unit, self->table->metrics[metrics[i]].unit) != 0)
        unit = NULL;
      if (!self->is_source[metrics[i]])
        g_array_append_val (self->sources, metrics[i]);
      self->is_source[metrics[i]] = TRUE;
    }

  values = push (self, NAN, unit);
  if (instruction->operation == PLUMB_OPERATION_ADD)
    {
      g_auto (PlumbReplicaSum) sum = plumb_replica_sum_compute (self->table, metrics, matches->len);

      memcpy (values, sum.values, self->table->n_rows * sizeof (double));
    }
  else
    combine_matches (values, self->table, matches, instruction->operation);

  return TRUE;
}

static double
apply (PlumbOperation operation, double left, double right)
{
  if (isunordered (left, right))
    return NAN;

  switch (operation)
    {
    case PLUMB_OPERATION_ADD:
      return left + right;
    case PLUMB_OPERATION_SUBTRACT:
      return left - right;
    case PLUMB_OPERATION_MULTIPLY:
      return left * right;
    case PLUMB_OPERATION_DIVIDE:
      return left / right;
    case PLUMB_OPERATION_MIN:
      return fmin (left, right);
    default:
      return fmax (left, right);
    }
}

/* A factor may convert between units, as 8 does from bytes to bits, so a product has none. */
static const char *
combine_units (PlumbOperation operation, const Column *left, const Column *right)
{
  if (operation == PLUMB_OPERATION_MULTIPLY || operation == PLUMB_OPERATION_DIVIDE)
    return NULL;
  if (left->is_number)
    return right->unit;

  return right->is_number || g_strcmp0 (left->unit, right->unit) == 0 ? left->unit : NULL;
}

static void
combine_top (Machine *self, PlumbOperation operation)
{
  Column *left = peek (self, 1);
  const Column *right = peek (self, 0);

  for (guint row = 0; row < self->table->n_rows; row++)
    {
      double value = apply (operation, left->values[row], right->values[row]);

      left->values[row] = isfinite (value) ? value : NAN;
    }

  left->unit = combine_units (operation, left, right);
  left->is_number &= right->is_number;
  g_array_set_size (self->stack, self->stack->len - 1);
}

static gboolean
execute (Machine *self, const PlumbInstruction *instruction, GError **error)
{
  const PlumbOperation operation = instruction->operation;

  if (instruction->name != NULL)
    return push_metrics (self, instruction, error);

  if (operation == PLUMB_OPERATION_NUMBER)
    {
      push (self, instruction->number, NULL);
      peek (self, 0)->is_number = TRUE;
    }
  else if (operation == PLUMB_OPERATION_NEGATE || operation == PLUMB_OPERATION_ABS)
    {
      double *values = peek (self, 0)->values;

      for (guint row = 0; row < self->table->n_rows; row++)
        values[row] = operation == PLUMB_OPERATION_ABS ? fabs (values[row]) : 0 - values[row];
    }
  else
    combine_top (self, operation);

  return TRUE;
}

PlumbEvaluation *
plumb_evaluation_new (const char *formula,
                      const PlumbTable *table,
                      guint n_metrics,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autoptr (GArray) instructions = plumb_expression_parse (formula, error);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Column));
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree gboolean *is_source = g_new0 (gboolean, n_metrics);
  Machine machine = { table, n_metrics, stack, sources, is_source };
  PlumbEvaluation *self;

  if (instructions == NULL)
    return NULL;

  g_array_set_clear_func (stack, (GDestroyNotify) clear_column);
  for (guint i = 0; i < instructions->len; i++)
    if (!plumb_monitor_check (monitor, error)
        || !execute (&machine, &g_array_index (instructions, PlumbInstruction, i), error))
      return NULL;

  if (sources->len == 0)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("The formula uses no metric"));
      return NULL;
    }

  self = g_new (PlumbEvaluation, 1);
  self->values = g_bytes_new_take (g_steal_pointer (&peek (&machine, 0)->values),
                                   table->n_rows * sizeof (double));
  self->sources = g_steal_pointer (&sources);
  self->unit = g_strdup (peek (&machine, 0)->unit);

  return self;
}

void
plumb_evaluation_free (PlumbEvaluation *self)
{
  g_bytes_unref (self->values);
  g_array_unref (self->sources);
  g_free (self->unit);
  g_free (self);
}
