/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-formula-arguments.h"
#include "project/metrics/plumb-metric-edits-json.h"
#include "project/plumb-metric-parts.h"

static gboolean
forget (PlumbMetricEdits *edits, GStrv names, GError **error)
{
  for (char **name = names; name != NULL && *name != NULL; name++)
    {
      guint index;

      if (plumb_metric_edits_find_formula (edits, *name) != NULL)
        plumb_metric_edits_remove_formula (edits, *name);
      else if (g_ptr_array_find_with_equal_func (edits->negated, *name, g_str_equal, &index))
        g_ptr_array_remove_index (edits->negated, index);
      else
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("--forget: “%s” is neither a formula nor turned round"), *name);
          return FALSE;
        }
    }

  return TRUE;
}

/* The project is saved only if every edit takes effect. */
static gboolean
edit (PlumbFaultArguments *input, const PlumbFormulaArguments *typed, GStrv forgets, GError **error)
{
  PlumbPrepareOptions *options =
      plumb_prepare_options_new (plumb_state_get (input->state, &plumb_part_prepare_options));
  const PlumbTable *table;

  if (!forget (options->edits, forgets, error)
      || !plumb_formula_arguments_apply (typed, options->edits, error))
    {
      plumb_prepare_options_unref (options);
      return FALSE;
    }

  plumb_state_take (input->state, &plumb_part_prepare_options, options);
  table = plumb_fault_arguments_settle (input, &plumb_part_table, error);

  return table != NULL && plumb_metric_edits_check (options->edits, table, error)
         && plumb_fault_arguments_settle (input, &plumb_part_network, error) != NULL
         && plumb_fault_arguments_save (input, error);
}

static void
print_json (const PlumbMetricEdits *edits)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_metric_edits_save (edits, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_text (const PlumbMetricEdits *edits)
{
  for (guint i = 0; i < edits->formulas->len; i++)
    {
      const PlumbNamedFormula *formula = &g_array_index (edits->formulas, PlumbNamedFormula, i);

      plumb_command_print ("%s = %s\n", formula->name, formula->formula);
    }

  for (guint i = 0; i < edits->negated->len; i++)
    plumb_command_print (_ ("Turned round: %s\n"), (const char *) edits->negated->pdata[i]);

  if (plumb_metric_edits_are_empty (edits))
    plumb_command_print ("%s\n", _ ("There are no formulas, and no sign is turned round."));
}

PlumbExit
plumb_command_formulas (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbFormulaArguments) typed = { NULL };
  g_auto (GStrv) forgets = NULL;
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "forget", 0, 0, G_OPTION_ARG_STRING_ARRAY, &forgets,
      N_ ("Remove this formula, or turn these signs back"), N_ ("NAME") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print one JSON object") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbFaultArguments) input = NULL;
  g_autoptr (PlumbPrepareOptions) options = NULL;

  plumb_formula_arguments_add (&typed, context);
  input = plumb_fault_arguments_open (context, entries, arguments, error);
  if (input == NULL
      || ((typed.formulas != NULL || typed.negated != NULL || forgets != NULL)
          && !edit (input, &typed, forgets, error)))
    return PLUMB_EXIT_FAILED;

  options = plumb_prepare_options_new (plumb_state_get (input->state, &plumb_part_prepare_options));
  (wants_json ? print_json : print_text) (options->edits);

  return PLUMB_EXIT_DONE;
}
