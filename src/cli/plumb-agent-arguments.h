/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-command.h"
#include "jobs/agents/plumb-agent.h"

/* Parses @entries and --config, and loads that file. */
PlumbSiteConfig *plumb_agent_arguments_parse (GOptionContext *context,
                                              const GOptionEntry *entries,
                                              GStrv *arguments,

                                              GError **error);

/* An agent whose notes go to standard error. */
PlumbAgent *plumb_agent_arguments_new_agent (const PlumbSiteConfig *config, PlumbStreamUse use);

/* Runs one until it is refused or, if @is_once, has caught up. */
PlumbExit plumb_agent_arguments_run (const PlumbSiteConfig *config,
                                     PlumbStreamUse use,
                                     gboolean is_once,
                                     GError **error);
