/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/network/plumb-invariant-table.h"
#include "ui/network/plumb-network-map.h"

/* Asks for a file, and saves the picture, the graph or the table in it, as @extension calls for. */
void plumb_network_export (PlumbNetworkMap *map, PlumbInvariantTable *table, const char *extension);
