/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-outline.h"
#include "project/notes/plumb-notes.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-project.h"

/* The metrics on show and what is known of them. Whoever holds one owns its references. */
typedef struct
{
  PlumbOutline *outline; /* NULL while there is none. */
  PlumbTable *table;     /* The outline's. */
  PlumbNetwork *network; /* Learnt from that very table, or NULL. */
  PlumbNotes *notes;     /* May be NULL. */
} PlumbMetricSet;

/* In the order of the list. */
typedef enum
{
  PLUMB_GROUP_RELATED = 1 << 0,
  PLUMB_GROUP_UNRELATED = 1 << 1,
  PLUMB_GROUP_SET_ASIDE = 1 << 2,
} PlumbMetricGroups;

/* The table to show, or NULL. While learning runs, it is the one that the old invariants are of. */
PlumbTable *plumb_metric_set_choose_table (PlumbProject *project);

/* Takes that table's @outline and the project's latest results, and returns whether anything has
 * changed. */
gboolean plumb_metric_set_update (PlumbMetricSet *self,
                                  PlumbOutline *outline,
                                  PlumbProject *project);
void plumb_metric_set_clear (PlumbMetricSet *self);

/* Indices into the network, the fittest first. A duplicate has those of its twin. */
const guint *plumb_metric_set_get_invariants (const PlumbMetricSet *self,
                                              guint metric,
                                              guint *n_invariants);

/* The title that the user gave to @metric, or else its name. */
const char *plumb_metric_set_get_name (const PlumbMetricSet *self, guint metric);

/* The indices of the metrics in @groups whose name, title or service holds every word of @search.
 */
GArray *plumb_metric_set_search (const PlumbMetricSet *self,
                                 PlumbMetricGroups groups,
                                 const char *search);

/* The node to begin with: a service, or else a metric that shows well what an invariant is. */
guint plumb_metric_set_suggest (const PlumbMetricSet *self);
