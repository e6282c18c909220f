/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-parallel.h"

/* Like plumb_parallel_for(), for a short loop that is run again and again. Each thread tends to get
 * the same items every time, whose data is then still in its core's cache. */
void plumb_parallel_for_static (gsize n_items, PlumbParallelFunc func, gpointer user_data);
