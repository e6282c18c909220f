/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/relations/plumb-network.h"

/* How `learn` and `show` describe a network. */
void plumb_network_print_summary (const PlumbNetwork *network);
void plumb_network_add_summary (const PlumbNetwork *network, PlumbJsonWriter *json);

/* Notes how the table was prepared, and prints the summary as text or as a JSON object. */
void plumb_network_report_learning (const PlumbNetwork *network, gboolean wants_json);
