/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* An invariant has at most so many inputs. A plan's relations have one for each workload. */
#define PLUMB_MAX_INPUTS 8
#define PLUMB_MAX_WORKLOADS 24
#define PLUMB_MAX_MEMBERS (PLUMB_MAX_WORKLOADS + 1)

/* The distinct metrics of a relation, the response first, by their indices in a table. They
 * identify it: a relation stays the same one when it is refitted, or solved for another member. */
typedef struct
{
  guint len;
  guint metrics[PLUMB_MAX_MEMBERS];
} PlumbMembers;

gboolean plumb_members_contain (const PlumbMembers *self, guint metric);

/* Appends @metric, unless it is a member already. */
void plumb_members_add (PlumbMembers *self, guint metric);

/* Sets @self to the metrics with these @names. Fails if @table lacks one, or they are too many. */
gboolean plumb_members_find (PlumbMembers *self, const PlumbTable *table, const char *const *names);
GStrv plumb_members_get_names (const PlumbMembers *self, const PlumbTable *table);

/* For hash tables of PlumbMembers. The order of the members does not count. */
guint plumb_members_hash (gconstpointer self);
gboolean plumb_members_equal (gconstpointer a, gconstpointer b);
