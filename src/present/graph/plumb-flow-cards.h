/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-flow-types.h"

/* What the cards of a flow graph say, and how they and their lines look. Each @edges holds the
 * transitions of a step, as guint32. */
typedef struct _PlumbFlowCards PlumbFlowCards;

/* Brings out the steps that need attention in the outline of @flow. Borrows both arguments. */
PlumbFlowCards *plumb_flow_cards_new (PlumbFlowGraph *flow, const PlumbFlowRequest *request);
void plumb_flow_cards_free (PlumbFlowCards *self);

/* Returns the card's node in the graph. */
guint plumb_flow_cards_add (const PlumbFlowCards *self,
                            const GArray *edges,
                            guint owner,
                            guint item);
PlumbLine plumb_flow_cards_get_line (const PlumbFlowCards *self, const GArray *edges);

/* For one of several lines into a card. May return NULL. */
char *plumb_flow_cards_label_line (const PlumbFlowCards *self, const GArray *edges);

/* How often the chosen jobs, or else all, crossed @edges. */
double plumb_flow_cards_count (const PlumbFlowCards *self, const GArray *edges);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFlowCards, plumb_flow_cards_free)
