/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-formula-arguments.h"

#include <glib/gi18n.h>
#include <string.h>

void
plumb_formula_arguments_add (PlumbFormulaArguments *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "formula", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->formulas,
      N_ ("Add a metric that is computed from others"), N_ ("NAME=FORMULA") },
    { "negate", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->negated,
      N_ ("Turn the sign of these metrics round"), N_ ("PATTERN") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
plumb_formula_arguments_clear (PlumbFormulaArguments *self)
{
  g_strfreev (self->formulas);
  g_strfreev (self->negated);
}

/* Labels hold signs of equality too, in the name as well as in the formula. So this is the first
 * that comes after the name's labels. */
static const char *
find_assignment (const char *text)
{
  const char *sign = strchr (text, '='), *labels = strchr (text, '{');
  const char *labels_end =
      labels != NULL && sign != NULL && labels < sign ? strstr (labels, "\"}") : NULL;

  return labels_end != NULL ? strchr (labels_end, '=') : sign;
}

gboolean
plumb_formula_arguments_apply (const PlumbFormulaArguments *self,
                               PlumbMetricEdits *edits,
                               GError **error)
{
  for (char **pattern = self->negated; pattern != NULL && *pattern != NULL; pattern++)
    if (!g_ptr_array_find_with_equal_func (edits->negated, *pattern, g_str_equal, NULL))
      g_ptr_array_add (edits->negated, g_strdup (*pattern));

  for (char **text = self->formulas; text != NULL && *text != NULL; text++)
    {
      const char *sign = find_assignment (*text);
      g_autofree char *name = g_strstrip (g_strndup (*text, sign != NULL ? sign - *text : 0));

      if (sign == NULL || *name == '\0')
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("--formula: “%s” is not of the form NAME=FORMULA"), *text);
          return FALSE;
        }

      plumb_metric_edits_set_formula (edits, name, name, sign + 1 + strspn (sign + 1, " "));
    }

  return TRUE;
}
