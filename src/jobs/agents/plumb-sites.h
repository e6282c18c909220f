/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* What one site last published. */
typedef struct
{
  char *name;
  gint64 time; /* Microseconds since the Unix epoch. */
  double interval_seconds;
  PlumbModel *model; /* NULL while it has nothing to share, and if there is a problem. */
  char *problem;     /* Why its model was refused, or NULL. */
} PlumbSite;

/* All sites at one moment. Immutable once handed on. */
typedef struct
{
  GArray *sites;      /* PlumbSite, by name. */
  PlumbModel *global; /* The merge of their models, or NULL if there are none. */
  char *problem;      /* Says that there were too many to list, or is NULL. */
} PlumbSites;

PlumbSites *plumb_sites_new (void);
PlumbSites *plumb_sites_ref (const PlumbSites *self);
void plumb_sites_unref (PlumbSites *self);

/* NULL if there is no such site. */
const PlumbSite *plumb_sites_find (const PlumbSites *self, const char *name);

void plumb_site_clear (PlumbSite *self);

/* Whether an agent that was last heard at @time has missed three signs of life. */
gboolean plumb_is_stale (gint64 time, double interval_seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSites, plumb_sites_unref)
