/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a relation is made of. Only src/metrics/relations/ and tests may include this. */

#pragma once

#include "metrics/relations/plumb-calendar.h"
#include "metrics/relations/plumb-relation.h"

typedef struct
{
  guint metric; /* With a lag, it may be the response itself. */
  guint lag;    /* In rows before the response's. */
  double weight;
} PlumbTerm;

/* How a period begins, and how it compares with the one before at a load that both saw. */
typedef struct
{
  double seconds;
  double load;          /* The first input's value there. */
  double before, after; /* The response's. */
  gboolean is_gradual, is_brief, is_added;
} PlumbOnset;

/* The terms that few relations have. */
typedef struct
{
  /* The relation as it was up to the onset, or NULL if it never shifted. It has the same members.
   */
  PlumbRelation *earlier;
  PlumbOnset onset;

  /* Unless this is 0, the first input x enters as 1 / (1 − x / pole). */
  double pole;

  /* Adds knee_weight × max (x − knee, 0), for the first input x. */
  double knee, knee_weight;

  GTimeZone *zone; /* NULL is UTC. */
  guint n_calendar_terms;
  PlumbCalendarTerm calendar_terms[PLUMB_MAX_CALENDAR_TERMS];
} PlumbRelationParts;

/* response = intercept + the sum of weight × input + any further parts. Most relations are plain
 * pairs and a network can have hundreds of thousands, so each has room for its own inputs only. */
struct _PlumbRelation
{
  gatomicrefcount ref_count;
  PlumbRelationKind kind;
  guint response;
  guint n_inputs; /* At least 1. */
  double intercept;
  double fitness;
  double residual_deviation;
  PlumbRelationParts *parts; /* NULL for a plain one. */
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

/* A relation whose numbers and inputs are all zero, to be filled in before it is shared. */
PlumbRelation *plumb_relation_allocate (PlumbRelationKind kind, guint response, guint n_inputs);

/* A copy to change before it is shared. The earlier periods are shared with @self. */
PlumbRelation *plumb_relation_copy (const PlumbRelation *self);

PlumbRelationParts *plumb_relation_ensure_parts (PlumbRelation *self);

/* Never NULL: those of a plain relation are all zero. */
const PlumbRelationParts *plumb_relation_get_parts (const PlumbRelation *self);
