/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-server.h"
#include "jobs/agents/plumb-sites.h"
#include "project/plumb-project.h"
#include "options/plumb-option-set.h"

/* Where the sites' models were last fetched from. Immutable. */
typedef struct
{
  char *place; /* A server's address, or the absolute path of a folder. */
  char *user;  /* May be NULL, as may the two files. */
  char *ca_file;
  char *credentials_file;
} PlumbSiteSource;

extern const PlumbOptionSet plumb_site_source_set;

/* An empty text counts as none. */
PlumbSiteSource *plumb_site_source_new (const char *place,
                                        const char *user,
                                        const char *ca_file,
                                        const char *credentials_file);
void plumb_site_source_unref (PlumbSiteSource *self);
gboolean plumb_site_source_equal (const PlumbSiteSource *self, const PlumbSiteSource *other);

/* The user's choices: a PlumbSiteSource, and the name of their own site. */
extern const PlumbPart plumb_part_site_source;
extern const PlumbPart plumb_part_own_site;

/* PlumbSites: fed while connected, whenever a model changes, and never stored. */
extern const PlumbPart plumb_part_sites;

/* Makes an undoable change. @name may be NULL. */
void plumb_sites_set_own (PlumbProject *project, const char *name);

/* Both may be NULL, and so may the result. */
PlumbModel *plumb_sites_get_own_model (const PlumbSites *sites, const char *own_site);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSiteSource, plumb_site_source_unref)
