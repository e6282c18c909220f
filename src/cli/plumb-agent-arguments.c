/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-agent-arguments.h"

#include <glib/gi18n.h>

PlumbSiteConfig *
plumb_agent_arguments_parse (GOptionContext *context,
                             const GOptionEntry *entries,
                             GStrv *arguments,

                             GError **error)
{
  g_autofree char *path = NULL;
  const GOptionEntry common[] = {
    { "config", 0, 0, G_OPTION_ARG_FILENAME, &path, N_ ("The site’s configuration"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);
  if (!plumb_command_parse (context, entries, arguments, 0, 0, error))
    return NULL;
  if (path != NULL)
    return plumb_site_config_load (path, error);

  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("Name the site’s configuration with --config"));
  return NULL;
}

static void
print_note (const char *note)
{
  plumb_command_note ("%s", note);
}

PlumbAgent *
plumb_agent_arguments_new_agent (const PlumbSiteConfig *config, PlumbStreamUse use)
{
  return plumb_agent_new (config, use, print_note);
}

PlumbExit
plumb_agent_arguments_run (const PlumbSiteConfig *config,
                           PlumbStreamUse use,
                           gboolean is_once,
                           GError **error)
{
  g_autoptr (PlumbAgent) agent = plumb_agent_arguments_new_agent (config, use);

  if (is_once)
    return plumb_agent_catch_up (agent, error) ? PLUMB_EXIT_DONE : PLUMB_EXIT_FAILED;

  plumb_agent_run (agent, error);
  return PLUMB_EXIT_FAILED;
}
