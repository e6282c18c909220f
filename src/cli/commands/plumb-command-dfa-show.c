/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-model-output.h"
#include "jobs/automata/plumb-model-dot.h"
#include "jobs/automata/plumb-model-file.h"

PlumbExit
plumb_command_dfa_show (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean wants_dot = FALSE;
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "dot", 0, 0, G_OPTION_ARG_NONE, &wants_dot, N_ ("Print the graph in Graphviz’s language") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbModel) model = NULL;
  g_autofree char *dot = NULL;

  if (!plumb_command_parse (context, entries, arguments, 1, 1, error))
    return PLUMB_EXIT_FAILED;

  if (wants_dot && wants_json)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Give either --dot or --json"));
      return PLUMB_EXIT_FAILED;
    }

  model = plumb_model_load ((*arguments)[0], error);
  if (model == NULL)
    return PLUMB_EXIT_FAILED;

  dot = wants_dot ? plumb_model_to_dot (model) : NULL;
  if (dot != NULL)
    plumb_command_print ("%s", dot);
  else if (wants_json)
    plumb_model_print_json (model);
  else
    plumb_model_print_text (model);

  return PLUMB_EXIT_DONE;
}
