/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-locale.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "metrics/faults/scoring/plumb-validation.h"
#include "metrics/relations/plumb-formula.h"

static char *
describe_failure (const PlumbValidation *validation, guint index)
{
  const PlumbNetwork *network = validation->network;

  return plumb_relation_to_string (
      network->invariants[g_array_index (validation->failed, guint, index)], network->table);
}

static void
print_json (const PlumbValidation *validation)
{
  g_autoptr (PlumbPlainLocale) locale = plumb_plain_locale_enter ();
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, "held", validation->n_held);
  plumb_json_add_int (json, "untested", validation->n_untested);

  plumb_json_begin_array (json, "failed");
  for (guint i = 0; i < validation->failed->len; i++)
    {
      g_autofree char *formula = describe_failure (validation, i);

      plumb_json_add_string (json, NULL, formula);
    }
  plumb_json_end_array (json);

  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_text (const PlumbValidation *validation)
{
  g_autofree char *summary = plumb_validation_describe (validation);

  for (guint i = 0; i < validation->failed->len; i++)
    {
      g_autofree char *formula = describe_failure (validation, i);

      plumb_command_print (_ ("Failed: %s\n"), formula);
    }

  plumb_command_print ("%s\n", summary);
}

static gboolean
retire (PlumbFaultArguments *input, const PlumbValidation *validation, GError **error)
{
  const PlumbNetworkEdits *edits = plumb_state_get (input->state, &plumb_part_network_edits);

  plumb_state_take (input->state, &plumb_part_network_edits,
                    plumb_validation_retire (validation, edits));
  if (!plumb_fault_arguments_save (input, error))
    return FALSE;

  plumb_command_note (
      _ ("The invariants that failed are retired; “baseline --restore” brings them back."));

  return TRUE;
}

PlumbExit
plumb_command_validate (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean as_json = FALSE, is_dry_run = FALSE;
  const GOptionEntry entries[] = {
    { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &is_dry_run, N_ ("Leave the project as it is"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };
  g_autoptr (PlumbFaultArguments) input =
      plumb_fault_arguments_new (context, entries, arguments, TRUE, error);
  PlumbNetwork *network = input != NULL && plumb_fault_arguments_load (input, error)
                              ? plumb_fault_arguments_settle (input, &plumb_part_network, error)
                              : NULL;
  g_autoptr (PlumbTable) table =
      network != NULL ? plumb_fault_arguments_prepare (input, error) : NULL;
  g_autoptr (PlumbValidation) validation = NULL;

  if (table == NULL)
    return PLUMB_EXIT_FAILED;

  validation =
      plumb_validate (network, table, plumb_state_get (input->state, &plumb_part_learn_options),
                      plumb_command_get_monitor (), error);
  if (validation == NULL)
    {
      g_prefix_error (error, "%s: ", input->files[0]);
      return PLUMB_EXIT_FAILED;
    }

  if (!is_dry_run && validation->failed->len > 0 && !retire (input, validation, error))
    return PLUMB_EXIT_FAILED;

  (as_json ? print_json : print_text) (validation);

  return PLUMB_EXIT_DONE;
}
