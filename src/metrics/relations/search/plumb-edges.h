/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* How many of its fittest edges each metric keeps. */
#define PLUMB_BEST_EDGES 3

typedef struct
{
  guint a, b; /* a < b */
  double fitness;
} PlumbPairEdge;

/* Takes in any number of verified pairs, from any thread and in any order, and remembers just what
 * the network keeps of them: a subnet of k metrics can have k² / 2. */
typedef struct _PlumbEdges PlumbEdges;

PlumbEdges *plumb_edges_new (guint n_metrics);
void plumb_edges_free (PlumbEdges *self);

/* Each pair must come once. Of all the edges added, the spanning ones must connect whatever all of
 * them connect, and must not depend on the timing of threads. */
void plumb_edges_add (PlumbEdges *self, const PlumbPairEdge *edges, guint n_edges);
void plumb_edges_add_spanning (PlumbEdges *self, const PlumbPairEdge *edges, guint n_edges);

const guint *plumb_edges_get_degrees (const PlumbEdges *self);

/* For each metric, the member of its subnet whose edges have the greatest sum of fitness. */
guint *plumb_edges_choose_representatives (const PlumbEdges *self, const PlumbTable *table);

/* Each metric's best edges, as many more as keep each subnet connected, and those in @wanted; in
 * the order of their metrics. */
GArray *plumb_edges_select (PlumbEdges *self, const GArray *wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbEdges, plumb_edges_free)
