/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-members.h"

/* In rows. */
#define PLUMB_MAX_LAG 16

/* Project files hold these numbers. */
typedef enum
{
  PLUMB_RELATION_PAIRWISE, /* Of two metrics, which it puts in one subnet. */
  PLUMB_RELATION_OVERLAY,  /* Between subnets. */
} PlumbRelationKind;

/* A formula that predicts one metric, the response, from others. It refers to metrics by their
 * indices in a table, which the caller keeps. Reference-counted, and immutable once shared.
 *
 * Beside linear terms with lags, it may have the response's own past, calendar terms, a queueing
 * term and a knee. Shifts divide it into periods, each with its own weights. What is said of a
 * relation is said of its latest period.
 *
 * plumb-prediction.h evaluates it, plumb-formula.h writes it out, and plumb-relation-store.h saves
 * it. Only this folder knows what it is made of. */
typedef struct _PlumbRelation PlumbRelation;

/* response = intercept + slope × input. Its fitness is not known until it is set. */
PlumbRelation *plumb_relation_new_line (guint response,
                                        guint input,
                                        double intercept,
                                        double slope);
void plumb_relation_set_quality (PlumbRelation *self, double fitness, double residual_deviation);

PlumbRelation *plumb_relation_ref (const PlumbRelation *self);
void plumb_relation_unref (PlumbRelation *self);

/* An empty array that owns the relations put in it. */
GPtrArray *plumb_relation_array_new (void);

PlumbRelationKind plumb_relation_get_kind (const PlumbRelation *self);

/* The kind as JSON and CSV spell it. */
const char *plumb_relation_get_kind_name (const PlumbRelation *self);

guint plumb_relation_get_response (const PlumbRelation *self);
PlumbMembers plumb_relation_get_members (const PlumbRelation *self);

/* The members' names, in the same order. */
GStrv plumb_relation_name_members (const PlumbRelation *self, const PlumbTable *table);

/* 1 − |residual| / |response − its mean|, on the rows that it was fitted to. */
double plumb_relation_get_fitness (const PlumbRelation *self);

/* The standard deviation of the residual on those rows, in the response's unit. */
double plumb_relation_get_residual_deviation (const PlumbRelation *self);

/* By how much the prediction rises when @metric rises by one and stays there. For a curve, it
 * is the slope at the start. */
double plumb_relation_get_sensitivity (const PlumbRelation *self, guint metric);

/* The relation as it was before its latest shift, or NULL if it never shifted. */
const PlumbRelation *plumb_relation_get_earlier (const PlumbRelation *self);

/* When the latest period began, or −∞ if the relation never shifted. */
double plumb_relation_get_start (const PlumbRelation *self);

/* The period that holds at a time, as a relation that holds at all times. */
PlumbRelation *plumb_relation_dup_period (const PlumbRelation *self, double seconds);

/* The same relation with @metric as its response. It is rearranged and not fitted again, so its
 * fitness stays that of the original. Where the present value of @metric does not follow from the
 * others, as when it acts with a lag or through a curve, the result is @self. Returns a reference
 * in either case. */
PlumbRelation *plumb_relation_solve_for (const PlumbRelation *self, guint metric);

/* The same relation among the metrics of @to that have the names of its members in @from, or NULL
 * if @to lacks one. */
PlumbRelation *plumb_relation_renumber (const PlumbRelation *self,
                                        const PlumbTable *from,
                                        const PlumbTable *to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbRelation, plumb_relation_unref)
