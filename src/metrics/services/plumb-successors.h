/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* A service's totals are named after it. @before and @after are the same samples under two
 * groupings. Returns, by the name of each metric that only @before has, the name of the one that
 * stands for the same replicas in @after. A total whose replicas have parted has no successor. */
GHashTable *plumb_successors_find (const PlumbTable *before, const PlumbTable *after);
