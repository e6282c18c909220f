/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-network-graph.h"
#include "ui/shell/plumb-view.h"

/* Gives @view the actions that change the project's network, each an undoable edit:
 * invariants.disable and invariants.represent on what is selected, invariants.add,
 * invariants.enable-all, invariants.discard-edits, invariants.hide-pairs and invariants.group-by.
 */
void plumb_network_editing_install (PlumbView *view);

/* Fills @menu with an item for each label by which the metrics of @graph can be grouped. */
void plumb_network_editing_list_labels (const PlumbNetworkGraph *graph, GMenu *menu);
