/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"

/* The blocks that a project file holds relations in. They must be aligned for doubles. */
typedef struct
{
  GBytes *records;
  GBytes *terms;
  GBytes *parts; /* May be NULL in place of an empty one. */
} PlumbStoredRelations;

PlumbStoredRelations plumb_relations_store (const PlumbRelation *const *relations,
                                            guint n_relations);
void plumb_stored_relations_clear (PlumbStoredRelations *self);

/* The PlumbRelation in those blocks. NULL if they are damaged, or name a metric that is not an
 * active one of @table. */
GPtrArray *plumb_relations_load (const PlumbStoredRelations *stored, const PlumbTable *table);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbStoredRelations, plumb_stored_relations_clear)
