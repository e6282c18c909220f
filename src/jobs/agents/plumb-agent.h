/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-manager.h"

/* One process of a site: some sentinels, or the manager with those that have no server. It keeps
 * nothing that a crash could damage, so any signal may end it. */
typedef struct _PlumbAgent PlumbAgent;

typedef void (*PlumbNoteFunc) (const char *note);

/* A preview is a manager that publishes and stores nothing. @config must outlive the agent. */
PlumbAgent *plumb_agent_new (const PlumbSiteConfig *config, PlumbStreamUse use, PlumbNoteFunc note);
void plumb_agent_free (PlumbAgent *self);

/* Returns once all that the logs hold has been dealt with, or at the first failure. */
gboolean plumb_agent_catch_up (PlumbAgent *self, GError **error);

/* Notes each failure once and tries again. Returns only when a server has refused the agent. */
void plumb_agent_run (PlumbAgent *self, GError **error);

/* NULL for sentinels. */
const PlumbManager *plumb_agent_get_manager (const PlumbAgent *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbAgent, plumb_agent_free)
