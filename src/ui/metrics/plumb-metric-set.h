/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/notes/plumb-notes.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-project.h"

/* The metrics on show and what is known of them. Whoever holds one owns its references. */
typedef struct
{
  PlumbTable *table;     /* NULL while there is none. */
  PlumbNetwork *network; /* Learnt from that very table, or NULL. */
  PlumbNotes *notes;     /* May be NULL. */
} PlumbMetricSet;

/* Takes the project's latest results, and returns whether anything has changed. */
gboolean plumb_metric_set_update (PlumbMetricSet *self, PlumbProject *project);
void plumb_metric_set_clear (PlumbMetricSet *self);

/* Indices into the network, the fittest first. A duplicate has those of its twin. */
const guint *plumb_metric_set_get_invariants (const PlumbMetricSet *self,
                                              guint metric,
                                              guint *n_invariants);

/* The title that the user gave to @metric, or else its name. */
const char *plumb_metric_set_get_name (const PlumbMetricSet *self, guint metric);

/* A long name in two lines: a Prometheus series' family, and its labels. @detail may be empty. */
void plumb_metric_set_split_name (const PlumbMetricSet *self,
                                  guint metric,
                                  char **heading,
                                  char **detail);

/* The metric to begin with: one that shows well what an invariant is. */
guint plumb_metric_set_suggest (const PlumbMetricSet *self);
