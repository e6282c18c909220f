/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-agent-arguments.h"
#include "cli/plumb-commands.h"

static gboolean
admit (const PlumbSiteConfig *config, GStrv sites, gboolean is_admitted, GError **error)
{
  if (config->model_server.address == NULL)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("The configuration has no server under [Models]"));
      return FALSE;
    }

  for (char **site = sites; site != NULL && *site != NULL; site++)
    if (!plumb_nats_models_admit (&config->model_server, *site, is_admitted, error))
      {
        g_prefix_error (error, "%s: ", *site);
        return FALSE;
      }

  return TRUE;
}

PlumbExit
plumb_command_agent_manager (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean is_once = FALSE;
  g_auto (GStrv) admitted = NULL;
  g_auto (GStrv) dismissed = NULL;
  const GOptionEntry entries[] = {
    { "once", 0, 0, G_OPTION_ARG_NONE, &is_once, N_ ("Learn, publish and merge once, and stop") },
    { "admit", 0, 0, G_OPTION_ARG_STRING_ARRAY, &admitted,
      N_ ("As the server’s operator, make room for a site’s model, and stop"), N_ ("SITE") },
    { "dismiss", 0, 0, G_OPTION_ARG_STRING_ARRAY, &dismissed,
      N_ ("As the server’s operator, remove a site’s model, and stop"), N_ ("SITE") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbSiteConfig) config =
      plumb_agent_arguments_parse (context, entries, arguments, error);

  if (config == NULL)
    return PLUMB_EXIT_FAILED;
  if (admitted == NULL && dismissed == NULL)
    return plumb_agent_arguments_run (config, PLUMB_STREAM_MANAGE, is_once, error);

  return admit (config, dismissed, FALSE, error) && admit (config, admitted, TRUE, error)
             ? PLUMB_EXIT_DONE
             : PLUMB_EXIT_FAILED;
}
