/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-layout.h"

/* Places linked nodes near each other, about one unit apart, without Graphviz. The same graph
 * always gets the same places. Once cancelled, it leaves them unfinished. */
void plumb_springs_place (PlumbLayout *layout, GCancellable *cancellable);
