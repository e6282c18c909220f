/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-flow-comparison.h"
#include "jobs/automata/plumb-stays.h"
#include "jobs/causes/plumb-causes.h"
#include "present/graph/plumb-flow-outline.h"
#include "present/graph/plumb-graph-marks.h"
#include "present/tables/plumb-flow-deviations.h"

/* What to draw. All but the model may be zero. */
typedef struct
{
  PlumbModel *model;
  PlumbFlowOptions options;
  gboolean shows_sites;
  PlumbCheck *check; /* Made against @model. */
  PlumbCauses *causes;
  PlumbFlowComparison *comparison; /* Of the jobs that @model was learnt from. */
  PlumbTraces *chosen;             /* Some of those jobs, to count on each card. */
} PlumbFlowRequest;

typedef enum
{
  PLUMB_FLOW_NOTHING,
  PLUMB_FLOW_STATE,
  PLUMB_FLOW_TRANSITIONS,
  PLUMB_FLOW_DEVIATION,
  PLUMB_FLOW_CUTS,   /* The jobs that still wait or run when the logs end. */
  PLUMB_FLOW_CHOSEN, /* The chosen jobs, wherever they go. */
} PlumbFlowKind;

/* What a node or an edge of the drawing stands for. */
typedef struct
{
  PlumbFlowKind kind;
  guint32 index; /* Of the state or the deviation, or the PlumbStayKind of the cuts' states. */
  GArray *edges; /* The transitions, as rising guint32. */
} PlumbFlowItem;

/* A model as a diagram. States are circles, and each step is a card on the way to its state.
 * Immutable. */
typedef struct
{
  PlumbModel *model;
  PlumbFlowOutline *outline;
  PlumbStays *stays;
  PlumbCheck *check;
  GArray *deviations; /* PlumbDeviation. The commonest are drawn. */
  PlumbFlowComparison *comparison;
  PlumbTraces *chosen;
  double *chosen_counts; /* By the automaton's slots. */
  PlumbGraph *graph;
  GArray *items; /* PlumbFlowItem, by the items of nodes and edges. */
  char *notice;  /* What the user should know about the layout, or NULL. */
} PlumbFlowGraph;
