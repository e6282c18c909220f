/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a relation is made of. Only src/metrics/relations/ and tests may include this. */

#pragma once

#include "metrics/relations/plumb-relation.h"

typedef struct
{
  guint metric;
  guint lag; /* In rows before the response's. */
  double weight;
} PlumbTerm;

/* response = intercept + the sum of weight × input. Most relations are pairs and a network can have
 * hundreds of thousands, so each is allocated with room for its own inputs only. */
struct _PlumbRelation
{
  gatomicrefcount ref_count;
  PlumbRelationKind kind;
  guint response;
  guint n_inputs; /* At least 1. */
  double intercept;
  double fitness;
  double residual_deviation;
  PlumbTerm inputs[];
};

/* A relation that is still being fitted. The search tries millions and keeps few, so a draft lives
 * on the stack and is changed in place. */
typedef struct
{
  PlumbRelationKind kind;
  guint response;
  guint n_inputs;
  PlumbTerm inputs[PLUMB_MAX_INPUTS];
  double intercept;
  double fitness;
  double residual_deviation;
} PlumbRelationDraft;

PlumbRelation *plumb_relation_new (const PlumbRelationDraft *draft);
