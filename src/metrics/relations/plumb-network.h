/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-shift.h"

#define PLUMB_NO_INVARIANT G_MAXUINT

/* Metrics joined by pairwise invariants. An active metric with none is a subnet of its own. */
typedef struct
{
  guint representative;
  guint n_members;
  const guint *members;
  guint64 n_pairs; /* All pairwise invariants that hold, of which the network keeps a few. */
} PlumbSubnet;

/* The invariants of a table. Immutable. */
typedef struct
{
  PlumbTable *table;

  guint n_invariants;
  const PlumbRelation **invariants; /* The pairwise ones come first. */
  guint n_pairwise;

  guint n_subnets;
  PlumbSubnet *subnets; /* The largest come first. */

  guint *degrees; /* For each metric, how many pairwise invariants it is in, kept or not. */

  /* Relations that fall short of an invariant but have shifts. */
  GPtrArray *weaker;

  guint n_shifts;
  PlumbShift *shifts;  /* Of the invariants and the weaker relations, by time. */
  GArray *shift_edits; /* PlumbShiftEdit: those that the relations and plans obey. */

  /*< private >*/
  guint *cohort_of_metric;
  guint *subnet_of_metric;
  guint *members;
  guint *first_incidence;
  guint *incidences;
} PlumbNetwork;

/* @invariants holds PlumbRelation, which the network shares. @degrees says for each metric in how
 * many pairwise invariants it is, kept or not, and @is_representative marks one metric of each
 * subnet. Where they are NULL, they are worked out from the invariants given. */
PlumbNetwork *plumb_network_new (PlumbTable *table,
                                 const GPtrArray *invariants,
                                 const guint *degrees,
                                 const gboolean *is_representative);

/* Completes a network before it is shared. It takes references to the arrays, which may be NULL. */
void plumb_network_set_shifts (PlumbNetwork *self, GPtrArray *weaker, GArray *shift_edits);

PlumbNetwork *plumb_network_ref (PlumbNetwork *self);
void plumb_network_unref (PlumbNetwork *self);

/* A duplicate is in its twin's subnet, though not listed among the members. NULL for a metric that
 * was set aside. */
const PlumbSubnet *plumb_network_get_subnet (const PlumbNetwork *self, guint metric);

/* The indices of the invariants that @metric is a member of, the fittest first. A duplicate is in
 * none: ask for its twin. */
const guint *plumb_network_get_invariants_of (const PlumbNetwork *self,
                                              guint metric,
                                              guint *n_invariants);

/* The index of the invariant that has just these @members, or PLUMB_NO_INVARIANT. */
guint plumb_network_find_invariant (const PlumbNetwork *self, const PlumbMembers *members);

/* Whether pairwise invariants that never shifted join the two metrics. Such a cohort shifts as one,
 * and a shift is listed under only one of its members. A metric is in its own cohort. */
gboolean plumb_network_shift_together (const PlumbNetwork *self, guint metric, guint other);

/* The network's shift edits that concern @metric: those of what it is computed from and, refits
 * aside, of its cohort. @table begins with the network's metrics. The edits borrow their strings.
 */
GArray *plumb_network_list_shift_edits (const PlumbNetwork *self,
                                        const PlumbTable *table,
                                        guint metric);

/* The number of metrics in the largest part that pairwise and overlay invariants connect. */
guint plumb_network_measure_largest_part (const PlumbNetwork *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbNetwork, plumb_network_unref)
