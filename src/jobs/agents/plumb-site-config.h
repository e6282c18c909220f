/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-server.h"
#include "jobs/automata/plumb-model-share.h"
#include "jobs/logs/plumb-log-reader.h"

#define PLUMB_SITE_DEFAULT_INTERVAL_SECONDS 60

/* A log for a sentinel to follow. */
typedef struct
{
  char *name;
  char *path; /* With wildcards, a series of files that follow each other in order of name. */
  PlumbLogOptions options;
} PlumbLogConfig;

/* How the steps at gateways meet those in the batch system. */
typedef enum
{
  PLUMB_STITCH_JOBS,   /* Job by job, through their ids. */
  PLUMB_STITCH_MODELS, /* By a complementary merge of a model of each. */
} PlumbStitch;

/* The configuration file of a site's agents. */
typedef struct
{
  char *name;
  char *state_folder;
  double window_seconds;
  double interval_seconds; /* Between signs of life. */
  PlumbStitch stitch;
  PlumbSharePolicy policy;
  PlumbServer event_server; /* Without an address, the manager follows the logs itself. */
  PlumbServer model_server; /* It may have no address either. */
  char *model_folder;       /* May be NULL. */
  GArray *logs;             /* PlumbLogConfig */
} PlumbSiteConfig;

/* The keys of the group "Site", and those that go with a server's address. */
extern const PlumbOptionSet plumb_site_option_set;
extern const PlumbOptionSet plumb_server_option_set;

PlumbSiteConfig *plumb_site_config_load (const char *path, GError **error);
void plumb_site_config_free (PlumbSiteConfig *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSiteConfig, plumb_site_config_free)
