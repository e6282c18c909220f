/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Recursive descent over this grammar:
 *
 *   sum     = product { ("+" | "-") product }
 *   product = factor { ("*" | "/") factor }
 *   factor  = number | name | "-" factor | "(" sum ")" | function "(" sum { "," sum } ")"
 *   name    = word [ "{" labels "}" ] | text in quotes, within which that quote is doubled */

#include "config.h"

#include "metrics/services/plumb-expression.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"

#define QUOTES "\"'`"

typedef struct
{
  const char *formula;
  const char *next;
  guint nesting;
  GArray *instructions;
  GError **error;
} Parser;

static const struct
{
  const char *name;
  PlumbOperation operation;
} functions[] = {
  { "abs", PLUMB_OPERATION_ABS }, { "sum", PLUMB_OPERATION_ADD }, { "mean", PLUMB_OPERATION_MEAN },
  { "min", PLUMB_OPERATION_MIN }, { "max", PLUMB_OPERATION_MAX },
};

static gboolean parse_sum (Parser *self);

static guint
get_place (const Parser *self, const char *position)
{
  return g_utf8_pointer_to_offset (self->formula, position) + 1;
}

static gboolean
fail (const Parser *self, const char *position, const char *message)
{
  return plumb_expression_set_error (self->error, get_place (self, position), "%s", message);
}

static void
emit (Parser *self, PlumbInstruction instruction)
{
  g_array_append_val (self->instructions, instruction);
}

/* Takes the next character if it is one of @signs. */
static gboolean
take (Parser *self, const char *signs)
{
  while (g_unichar_isspace (g_utf8_get_char (self->next)))
    self->next = g_utf8_next_char (self->next);

  if (*self->next == '\0' || g_utf8_strchr (signs, -1, g_utf8_get_char (self->next)) == NULL)
    return FALSE;

  self->next = g_utf8_next_char (self->next);
  return TRUE;
}

/* Returns @text if no word begins there. */
static const char *
skip_word (const char *text)
{
  if (*text != '_' && !g_unichar_isalpha (g_utf8_get_char (text)))
    return text;

  while (*text == '_' || *text == '.' || *text == ':' || g_unichar_isalnum (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);

  return text;
}

/* Returns @text if it has no labels, and NULL if they never end. */
static const char *
skip_labels (const char *text)
{
  gboolean is_quoted = FALSE;

  if (*text != '{')
    return text;

  for (; *text != '\0'; text++)
    if (*text == '}' && !is_quoted)
      return text + 1;
    else if (*text == '"')
      is_quoted = !is_quoted;
    else if (*text == '\\' && text[1] != '\0')
      text++;

  return NULL;
}

static gboolean
parse_quoted_name (Parser *self)
{
  const char *quote = self->next - 1;
  g_autoptr (GString) name = g_string_new (NULL);

  for (; *self->next != *quote || self->next[1] == *quote; self->next++)
    {
      if (*self->next == '\0')
        return fail (self, quote, _ ("This quote is never closed"));

      self->next += *self->next == *quote;
      g_string_append_c (name, *self->next);
    }

  self->next++;
  emit (self, (PlumbInstruction){ PLUMB_OPERATION_METRIC, .name = g_strdup (name->str),
                                  .place = get_place (self, quote) });
  return TRUE;
}

static gboolean
parse_number (Parser *self)
{
  const char *start = self->next;
  double number = g_ascii_strtod (start, (char **) &self->next);

  if (self->next == start)
    return fail (self, start, _ ("A metric or a number is missing here"));
  if (!isfinite (number))
    return fail (self, start, _ ("This number is too large"));

  emit (self, (PlumbInstruction){ PLUMB_OPERATION_NUMBER, number });
  return TRUE;
}

static gboolean
close_bracket (Parser *self, const char *bracket)
{
  if (take (self, ")"))
    return TRUE;

  return *self->next == '\0' ? fail (self, bracket, _ ("This bracket is never closed"))
                             : fail (self, self->next, _ ("One of + - * / ) is missing here"));
}

static gboolean
parse_arguments (Parser *self, PlumbOperation operation)
{
  const char *bracket = self->next - 1;
  const guint first = self->instructions->len;
  PlumbInstruction *argument;
  guint n_arguments = 1;

  if (!parse_sum (self))
    return FALSE;

  for (; operation != PLUMB_OPERATION_ABS && take (self, ","); n_arguments++)
    {
      if (!parse_sum (self))
        return FALSE;
      emit (self, (PlumbInstruction){ operation == PLUMB_OPERATION_MEAN ? PLUMB_OPERATION_ADD
                                                                        : operation });
    }

  argument = &g_array_index (self->instructions, PlumbInstruction, first);
  if (operation == PLUMB_OPERATION_ABS)
    emit (self, (PlumbInstruction){ operation });
  else if (self->instructions->len == first + 1 && argument->operation == PLUMB_OPERATION_METRIC)
    argument->operation = operation;
  else if (operation == PLUMB_OPERATION_MEAN)
    {
      emit (self, (PlumbInstruction){ PLUMB_OPERATION_NUMBER, n_arguments });
      emit (self, (PlumbInstruction){ PLUMB_OPERATION_DIVIDE });
    }

  return close_bracket (self, bracket);
}

static gboolean
parse_word (Parser *self)
{
  const char *start = self->next, *labels = skip_word (start), *end = skip_labels (labels);
  g_autofree char *word = NULL;

  if (end == NULL)
    return fail (self, labels, _ ("This bracket is never closed"));

  word = g_strndup (start, end - start);
  self->next = end;
  if (!take (self, "("))
    {
      emit (self, (PlumbInstruction){ PLUMB_OPERATION_METRIC, .name = g_steal_pointer (&word),
                                      .place = get_place (self, start) });
      return TRUE;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    if (g_ascii_strcasecmp (word, functions[i].name) == 0)
      return parse_arguments (self, functions[i].operation);

  return plumb_expression_set_error (
      self->error, get_place (self, start),
      _ ("“%s” is none of the functions abs, sum, mean, min and max. A metric’s name that has "
         "brackets needs quotes"),
      word);
}

static gboolean
parse_operand (Parser *self)
{
  if (take (self, QUOTES))
    return parse_quoted_name (self);

  if (take (self, "("))
    {
      const char *bracket = self->next - 1;

      return parse_sum (self) && close_bracket (self, bracket);
    }

  return skip_word (self->next) > self->next ? parse_word (self) : parse_number (self);
}

static gboolean
parse_factor (Parser *self)
{
  gboolean is_negative = FALSE;

  while (take (self, "-−"))
    is_negative = !is_negative;

  if (self->nesting++ > PLUMB_MAX_FORMULA_NESTING)
    return plumb_expression_set_error (self->error, get_place (self, self->next),
                                       _ ("Brackets may be nested at most %d deep"),
                                       PLUMB_MAX_FORMULA_NESTING);
  if (!parse_operand (self))
    return FALSE;

  self->nesting--;
  if (is_negative)
    emit (self, (PlumbInstruction){ PLUMB_OPERATION_NEGATE });

  return TRUE;
}

static gboolean
parse_product (Parser *self)
{
  gboolean is_sound = parse_factor (self), is_product;

  while (is_sound && ((is_product = take (self, "*×")) || take (self, "/÷")))
    {
      is_sound = parse_factor (self);
      emit (self,
            (PlumbInstruction){ is_product ? PLUMB_OPERATION_MULTIPLY : PLUMB_OPERATION_DIVIDE });
    }

  return is_sound;
}

static gboolean
parse_sum (Parser *self)
{
  gboolean is_sound = parse_product (self), is_sum;

  while (is_sound && ((is_sum = take (self, "+")) || take (self, "-−")))
    {
      is_sound = parse_product (self);
      emit (self, (PlumbInstruction){ is_sum ? PLUMB_OPERATION_ADD : PLUMB_OPERATION_SUBTRACT });
    }

  return is_sound;
}

static void
clear_instruction (PlumbInstruction *instruction)
{
  g_free (instruction->name);
}

GArray *
plumb_expression_parse (const char *formula, GError **error)
{
  g_autoptr (GArray) instructions = g_array_new (FALSE, FALSE, sizeof (PlumbInstruction));
  Parser self = { formula, formula, 0, instructions, error };

  g_array_set_clear_func (instructions, (GDestroyNotify) clear_instruction);
  if (!g_utf8_validate (formula, -1, NULL))
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("The formula is not valid UTF-8"));
  else if (g_utf8_strlen (formula, -1) > PLUMB_MAX_FORMULA_CHARS)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("A formula may have at most %d characters"), PLUMB_MAX_FORMULA_CHARS);
  else if (!parse_sum (&self))
    return NULL;
  else if (*self.next == ')')
    fail (&self, self.next, _ ("This bracket was never opened"));
  else if (*self.next != '\0')
    fail (&self, self.next,
          _ ("One of + - * / is missing here. A metric’s name that has blanks or signs needs "
             "quotes"));
  else
    return g_steal_pointer (&instructions);

  return NULL;
}

char *
plumb_expression_quote (const char *name)
{
  const char *labels = skip_word (name), *end = skip_labels (labels);
  const char *quote = strchr (name, '"') == NULL ? "\"" : "`";
  g_autofree char *doubled = g_strconcat (quote, quote, NULL);
  g_autoptr (GString) text = g_string_new (name);

  if (labels > name && end != NULL && *end == '\0')
    return g_strdup (name);

  g_string_replace (text, quote, doubled, 0);
  return g_strconcat (quote, text->str, quote, NULL);
}

/* The end of the name that a valid formula has at @start. */
static const char *
skip_name (const char *start)
{
  const char *end = start + 1;

  if (strchr (QUOTES, *start) == NULL)
    return skip_labels (skip_word (start));

  while (*end != *start || end[1] == *start)
    end += *end == *start ? 2 : 1;

  return end + 1;
}

char *
plumb_expression_rename (const char *formula, GHashTable *names)
{
  g_autoptr (GArray) instructions = plumb_expression_parse (formula, NULL);
  GString *text = g_string_new (NULL);
  const char *rest = formula;

  for (guint i = 0; instructions != NULL && i < instructions->len; i++)
    {
      const PlumbInstruction *instruction = &g_array_index (instructions, PlumbInstruction, i);
      const char *name =
          instruction->name != NULL ? g_hash_table_lookup (names, instruction->name) : NULL;

      if (name != NULL)
        {
          const char *start = g_utf8_offset_to_pointer (formula, instruction->place - 1);
          g_autofree char *quoted = plumb_expression_quote (name);

          g_string_append (g_string_append_len (text, rest, start - rest), quoted);
          rest = skip_name (start);
        }
    }

  return g_string_free (g_string_append (text, rest), FALSE);
}

gboolean
plumb_expression_set_error (GError **error, guint place, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* Translators: a place in a formula, and what is wrong there. */
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("Character %u: %s"), place, cause);
  return FALSE;
}
