/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-exchange.h"
#include "jobs/agents/plumb-sites.h"

#define PLUMB_ROSTER_MAX_SITES 1000

/* What a site publishes: a model file with its interval added. @model may be NULL. */
GBytes *plumb_posting_write (const PlumbModel *model, double interval_seconds);

/* Keeps the latest posting of each site, and their global model. */
typedef struct _PlumbRoster PlumbRoster;

PlumbRoster *plumb_roster_new (void);
void plumb_roster_free (PlumbRoster *self);

/* Sets the posting of the caller's own site, which from then on no exchange overrules. It is read
 * as peers will read it, so that all have the same global model. */
void plumb_roster_set_own (PlumbRoster *self, const char *site, GBytes *posting);

/* Fetches what is new, and forgets the sites that are gone. A bad posting is no failure. */
gboolean plumb_roster_refresh (PlumbRoster *self, PlumbExchange *exchange, GError **error);

/* Merges again only if a model has changed; until then the result has the same global model. */
PlumbSites *plumb_roster_dup_sites (PlumbRoster *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbRoster, plumb_roster_free)
