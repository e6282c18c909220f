/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-event-stream.h"
#include "jobs/agents/plumb-site-config.h"

/* The events that a site's sentinels have sent within the window of time. */
typedef struct _PlumbSquad PlumbSquad;

typedef struct
{
  guint32 n_jobs;        /* Includes the jobs that are still under way. */
  PlumbModel *local;     /* Private. NULL until there is a whole job. */
  PlumbModel *shareable; /* NULL while all is withheld. Its revision is zero. */
} PlumbSquadModels;

/* @config must outlive it. */
PlumbSquad *plumb_squad_new (const PlumbSiteConfig *config);
void plumb_squad_free (PlumbSquad *self);

/* Catches up with @stream, which must always be the same one. A batch that cannot be read is
 * counted and passed over. */
gboolean plumb_squad_receive (PlumbSquad *self, PlumbEventStream *stream, GError **error);

/* Whether learning would give other models than last time. */
gboolean plumb_squad_has_news (const PlumbSquad *self);

gboolean plumb_squad_learn (PlumbSquad *self, PlumbSquadModels *models, GError **error);
void plumb_squad_models_clear (PlumbSquadModels *self);

/* Adds the members "sentinels" and "unreadable_batches" to the open object. */
void plumb_squad_write_status (const PlumbSquad *self, PlumbJsonWriter *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSquad, plumb_squad_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbSquadModels, plumb_squad_models_clear)
