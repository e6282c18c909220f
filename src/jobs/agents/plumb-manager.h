/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-roster.h"
#include "jobs/agents/plumb-squad.h"

/* The squad manager: learns a site's models, exchanges them, and keeps them in the state folder. */
typedef struct _PlumbManager PlumbManager;

/* @config must outlive it. */
PlumbManager *plumb_manager_new (const PlumbSiteConfig *config);
void plumb_manager_free (PlumbManager *self);

/* Catches up with the site's events, and learns if there are new ones. After a failure it starts
 * from the beginning of the stream, which may then be another. */
gboolean plumb_manager_learn (PlumbManager *self, PlumbEventStream *stream, GError **error);

/* Both are empty until it has learnt. The posting is exactly what would leave the site. */
const PlumbSquadModels *plumb_manager_get_models (const PlumbManager *self);
GBytes *plumb_manager_get_posting (const PlumbManager *self);

/* Publishes the posting if it has changed or the interval is over, and fetches the peers'. */
gboolean plumb_manager_exchange (PlumbManager *self, PlumbExchange *exchange, GError **error);

/* Merges, and writes what has changed of local.json, global.json and status.json. */
gboolean plumb_manager_save (PlumbManager *self, GError **error);

/* The sites as of the last saving. */
const PlumbSites *plumb_manager_get_sites (const PlumbManager *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbManager, plumb_manager_free)
