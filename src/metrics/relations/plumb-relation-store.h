/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"

/* Packs relations into the two blocks that a project file holds them in. */
void plumb_relations_store (const PlumbRelation *const *relations,
                            guint n_relations,
                            GBytes **records,
                            GBytes **terms);

/* The PlumbRelation in those blocks, which must be aligned for doubles. NULL if they are damaged,
 * or name a metric that is not an active one of @table. */
GPtrArray *plumb_relations_load (GBytes *records, GBytes *terms, const PlumbTable *table);
