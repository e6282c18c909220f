/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "metrics/relations/plumb-service-links.h"
#include "present/graph/plumb-graph-marks.h"
#include "present/graph/plumb-network-places.h"
#include "present/text/plumb-row-names.h"
#include "project/network/plumb-network-look.h"
#include "project/notes/plumb-notes.h"

typedef struct _PlumbNetworkGraph PlumbNetworkGraph;

typedef struct
{
  PlumbNetwork *network;
  PlumbNotes *notes;      /* For the names that the user has given. May be NULL. */
  PlumbNetworkLook *look; /* May be NULL. */

  /* May be NULL. Where the network has only lost a few of its invariants, nothing moves. */
  PlumbNetworkGraph *earlier;

  /* Where the look groups by service: the name of the one to open, or NULL for all from outside. */
  const char *service;

  /* Draws all metrics and restatements, whatever the look says, so that any can be marked. */
  gboolean is_whole;
} PlumbNetworkRequest;

/* A network as a map. Each subnet is a group around its representative, unless the look groups by
 * host or label. Each overlay invariant is a diamond with a bridge to every member. Metrics without
 * an invariant are left out.
 *
 * The item of a diamond and of an edge is the index of its invariant; that of any other node is
 * the index of its metric.
 *
 * An overview has the cards and links of plumb_service_graph_new() instead, and each metric has its
 * service's node. An opened service is a map of the invariants that it has a part in.
 * Immutable. */
struct _PlumbNetworkGraph
{
  PlumbNetwork *network;
  PlumbGraph *graph;
  PlumbRowNames *names;
  guint *node_of_metric; /* PLUMB_GRAPH_NONE where it is left out; a duplicate has its twin's. */
  guint *first_edges;    /* Invariant i has the edges from [i] up to [i + 1]. */
  guint n_metrics_drawn;
  guint n_subnets_drawn;
  char *grouping; /* As in PlumbNetworkLook, and by service only if the data has services. */

  PlumbServiceLinks *links; /* NULL unless it is an overview. */
  guint service;            /* The one that is opened, or PLUMB_NO_SERVICE. */
  gboolean *is_shown;       /* For each invariant. */
  gboolean *restates;       /* Likewise. */
  guint n_restatements;     /* Of the opened service, or else of all. */
  char *caveat;             /* Why little can be seen, or NULL. */

  gboolean has_earlier_places;
  GStrv keys; /* For each node, how a PlumbPin names it. Each grouping has its own. */
  PlumbNetworkPlaces *places;
};

/* Lays the map out, which takes too long for the main loop. Fails only when cancelled. */
PlumbNetworkGraph *plumb_network_graph_new (const PlumbNetworkRequest *request,
                                            GCancellable *cancellable,
                                            GError **error);
PlumbNetworkGraph *plumb_network_graph_ref (const PlumbNetworkGraph *self);
void plumb_network_graph_unref (PlumbNetworkGraph *self);

void plumb_network_graph_mark_invariant (const PlumbNetworkGraph *self,
                                         PlumbGraphMarks *marks,
                                         guint invariant,
                                         PlumbMark mark);

/* Selects @metric, and lights its invariants and their other members. */
void plumb_network_graph_mark_neighbours (const PlumbNetworkGraph *self,
                                          PlumbGraphMarks *marks,
                                          guint metric);

/* Marks the invariant that has just these @members. Failing that, it marks the members alone. */
void plumb_network_graph_mark_like (const PlumbNetworkGraph *self,
                                    PlumbGraphMarks *marks,
                                    const PlumbMembers *members,
                                    PlumbMark mark);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbNetworkGraph, plumb_network_graph_unref)
