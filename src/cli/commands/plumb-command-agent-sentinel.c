/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-agent-arguments.h"
#include "cli/plumb-commands.h"

static gboolean
choose_logs (PlumbSiteConfig *config, const char *name, GError **error)
{
  for (guint i = config->logs->len; name != NULL && i > 0; i--)
    if (!g_str_equal (g_array_index (config->logs, PlumbLogConfig, i - 1).name, name))
      g_array_remove_index (config->logs, i - 1);

  if (config->event_server.address == NULL)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("The configuration has no server under [Events]. "
                            "Without one, “agent manager” follows the logs itself"));
  else if (config->logs->len == 0 && name != NULL)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("The configuration has no group [Log %s]"), name);
  else if (config->logs->len == 0)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("The configuration names no log. Add a group such as [Log head]"));
  else
    return TRUE;

  return FALSE;
}

PlumbExit
plumb_command_agent_sentinel (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autofree char *log = NULL;
  gboolean is_once = FALSE;
  const GOptionEntry entries[] = {
    { "log", 0, 0, G_OPTION_ARG_STRING, &log, N_ ("Follow only this log of the configuration"),
      N_ ("NAME") },
    { "once", 0, 0, G_OPTION_ARG_NONE, &is_once, N_ ("Send what the logs hold now, and stop") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbSiteConfig) config =
      plumb_agent_arguments_parse (context, entries, arguments, error);

  if (config == NULL || !choose_logs (config, log, error))
    return PLUMB_EXIT_FAILED;

  return plumb_agent_arguments_run (config, PLUMB_STREAM_SEND, is_once, error);
}
