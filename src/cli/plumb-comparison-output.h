/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-flow-comparison.h"

void plumb_comparison_print_text (const PlumbFlowComparison *self);
void plumb_comparison_print_json (const PlumbFlowComparison *self);
