/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-agent-arguments.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-model-output.h"
#include "jobs/automata/plumb-model-share.h"

static void
print_preview (const PlumbSiteConfig *config, const PlumbSquadModels *models, gsize size)
{
  g_autofree char *fields = plumb_fields_to_string (config->policy.fields);
  g_autofree char *size_text = g_format_size (size);

  plumb_command_print (_ ("Allowed fields: %s\n"), fields);
  plumb_command_print (_ ("Fewest jobs on a shared path: %u\n"), config->policy.min_jobs);
  plumb_command_print (_ ("Jobs shared: %.0f of %u, in %s\n"),
                       models->shareable != NULL ? plumb_model_get_n_jobs (models->shareable) : 0,
                       models->n_jobs, size_text);

  if (models->shareable != NULL)
    {
      g_autofree char *names = plumb_model_describe_withheld_names (models->shareable);

      if (names != NULL)
        plumb_command_print ("%s\n", names);
      plumb_command_print ("\n");
      plumb_model_print_text (models->shareable);
    }
}

PlumbExit
plumb_command_agent_preview (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbSiteConfig) config =
      plumb_agent_arguments_parse (context, entries, arguments, error);
  g_autoptr (PlumbAgent) agent =
      config != NULL ? plumb_agent_arguments_new_agent (config, PLUMB_STREAM_PREVIEW) : NULL;
  const char *posting;
  gsize size;

  if (agent == NULL || !plumb_agent_catch_up (agent, error))
    return PLUMB_EXIT_FAILED;

  posting = g_bytes_get_data (plumb_manager_get_posting (plumb_agent_get_manager (agent)), &size);
  if (wants_json)
    plumb_command_print ("%.*s\n", (int) size, posting);
  else
    print_preview (config, plumb_manager_get_models (plumb_agent_get_manager (agent)), size);

  return PLUMB_EXIT_DONE;
}
