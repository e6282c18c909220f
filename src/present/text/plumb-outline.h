/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/services/plumb-role.h"
#include "present/text/plumb-row-names.h"

#define PLUMB_NO_NODE G_MAXUINT

typedef enum
{
  PLUMB_OUTLINE_METRIC,
  PLUMB_OUTLINE_SERVICE,  /* One more of these holds the metrics of no service. */
  PLUMB_OUTLINE_MORE,     /* The metrics of a service that do not lead it. */
  PLUMB_OUTLINE_REPLICAS, /* The live ones come first, and then the latest to depart. */
  PLUMB_OUTLINE_REPLICA,  /* If it has just one metric, it is that metric and holds nothing. */
} PlumbOutlineKind;

typedef struct
{
  PlumbOutlineKind kind;
  guint parent; /* Or PLUMB_NO_NODE. */
  guint end;    /* The node after the last one inside it, and so its next sibling if it has one. */

  guint service;       /* Or PLUMB_NO_SERVICE. */
  const char *replica; /* Of a replica and its metrics. The table owns the string. */

  guint metric;         /* For a fold, the one that stands for it, or PLUMB_NO_METRIC. */
  PlumbMetricRole role; /* Of that metric. */
  guint n_metrics;
  guint n_replicas;
  guint n_alive;
  guint first_row, end_row; /* The lifetime of a replica. */
} PlumbOutlineNode;

/* A table's metrics as a tree of services. Each service has its load, latency, errors and resources
 * first, then a fold with its other metrics, and one with its replicas. If the table has no
 * services, node i is metric i. Immutable. */
typedef struct
{
  PlumbTable *table;
  PlumbRowNames *names; /* They ignore the user's titles, so that they last as long as the table. */
  GArray *nodes;        /* PlumbOutlineNode, each followed by those inside it. */
  guint *node_of_metric;
} PlumbOutline;

PlumbOutline *plumb_outline_new (PlumbTable *table);
PlumbOutline *plumb_outline_ref (PlumbOutline *self);
void plumb_outline_unref (PlumbOutline *self);

static inline const PlumbOutlineNode *
plumb_outline_get (const PlumbOutline *self, guint node)
{
  return &g_array_index (self->nodes, PlumbOutlineNode, node);
}

static inline gboolean
plumb_outline_is_fold (const PlumbOutline *self, guint node)
{
  return plumb_outline_get (self, node)->end > node + 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbOutline, plumb_outline_unref)
