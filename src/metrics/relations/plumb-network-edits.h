/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

/* What the user has changed in a network. It names metrics, so it outlasts learning again; an edit
 * whose metrics are gone or set aside is kept, but has no effect. Edit a copy, then leave it be. */
typedef struct
{
  GPtrArray *disabled;        /* GStrv: the members of an invariant, in any order. */
  GPtrArray *added;           /* GStrv: the response, then the inputs. */
  GPtrArray *representatives; /* Names; of two in one subnet, the later counts. */
} PlumbNetworkEdits;

/* A copy of @original, or no edits if it is NULL. */
PlumbNetworkEdits *plumb_network_edits_new (const PlumbNetworkEdits *original);
void plumb_network_edits_unref (PlumbNetworkEdits *self);

/* @invariant refers to @table, as it does in each of these. */
void plumb_network_edits_disable (PlumbNetworkEdits *self,
                                  const PlumbTable *table,
                                  const PlumbRelation *invariant);

/* Only the members count: the weights are fitted whenever the edits are applied. */
void plumb_network_edits_add (PlumbNetworkEdits *self,
                              const PlumbTable *table,
                              const PlumbRelation *invariant);
void plumb_network_edits_choose_representative (PlumbNetworkEdits *self, const char *name);

/* Fits the first of @names on the others, to show how well an invariant would hold before it is
 * added. Fails, with the reason, where no fit is possible. */
PlumbRelation *plumb_relation_fit_names (const PlumbTable *table,
                                         const char *const *names,
                                         GError **error);

PlumbNetwork *plumb_network_edits_apply (const PlumbNetworkEdits *self, const PlumbNetwork *learnt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbNetworkEdits, plumb_network_edits_unref)
