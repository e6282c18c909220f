/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-paths.h"

/* The chance of naming any node at all when none is worse than the others. */
#define PLUMB_BLACK_HOLE_SIGNIFICANCE 0.01

typedef struct
{
  char *node;
  char *site;       /* May be empty. */
  guint32 starts;   /* Those whose end is in the logs. */
  guint32 failures; /* The starts that ended in a failure or a requeue. */
  double site_rate; /* The share of failures on the site's other nodes. */
  double p_value;   /* Corrected for the number of nodes. */
  double log_p;     /* Not corrected, but finite where the value underflows. */
} PlumbBlackHole;

typedef struct
{
  GArray *nodes; /* PlumbBlackHole, worst first. */
  guint32 n_tested_nodes;
} PlumbBlackHoles;

PlumbBlackHoles *plumb_black_holes_find (const PlumbJobs *jobs,
                                         const PlumbPathOptions *options,
                                         const PlumbMonitor *monitor,
                                         GError **error);
void plumb_black_holes_unref (PlumbBlackHoles *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbBlackHoles, plumb_black_holes_unref)
