/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

#define PLUMB_NO_LINK G_MAXUINT

/* What shows that two services move together: an invariant, or loads that are the same. */
typedef struct
{
  guint invariant; /* Or PLUMB_NO_INVARIANT. */
  guint duplicate; /* If so, the load that is the duplicate of the other service's. */
  guint rank;      /* Lower for a more telling kind of evidence. */
  double fitness;
} PlumbLinkEvidence;

/* Two services whose metrics move together. It has no direction, and says nothing of calls. */
typedef struct
{
  guint services[2];
  guint n_invariants;
  PlumbLinkEvidence best;

  /* The main links join all that any link joins, by the strongest. Services that follow one load
   * are all linked to each other, so the other links mostly repeat what these say. */
  gboolean is_main;
} PlumbServiceLink;

/* A network, service by service. The metrics of no service count as one more, after the last. */
typedef struct
{
  PlumbNetwork *network;
  guint n_services;
  guint *n_metrics;    /* For each service, how many vary. */
  guint *n_invariants; /* For each service, how many have a member in it. */

  GArray *links; /* PlumbServiceLink: the main ones first, and otherwise the strongest. */
  guint n_main;

  /*< private >*/
  GHashTable *link_of_pair;
} PlumbServiceLinks;

/* Counts each invariant that @is_shown. */
PlumbServiceLinks *plumb_service_links_new (PlumbNetwork *network, const gboolean *is_shown);
void plumb_service_links_free (PlumbServiceLinks *self);

/* The index of the link between two services, or PLUMB_NO_LINK. */
guint plumb_service_links_find (const PlumbServiceLinks *self, guint a, guint b);

/* Whether at least two services have metrics that vary. */
gboolean plumb_table_has_services (const PlumbTable *table);

/* The service of @metric, as the links count them. */
static inline guint
plumb_table_get_owner (const PlumbTable *table, guint metric)
{
  return MIN (table->metrics[metric].service, table->services->len);
}

/* The services of an invariant's members, each once, and that of its response first. */
PlumbMembers plumb_relation_get_owners (const PlumbRelation *invariant, const PlumbTable *table);

static inline const PlumbServiceLink *
plumb_service_links_get (const PlumbServiceLinks *self, guint index)
{
  return &g_array_index (self->links, PlumbServiceLink, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbServiceLinks, plumb_service_links_free)
