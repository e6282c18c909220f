/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"

/* The metrics and relations that the user wants no findings from. Immutable. A mute is a set of
 * metric names: one name mutes that metric, or those that it matches with * and ?, and several mute
 * the relation among exactly those. Every function takes NULL for no mutes. */
typedef struct
{
  GPtrArray *mutes; /* GStrv, each sorted, in the order of muting. */

  /*< private >*/
  GHashTable *index;
  GPtrArray *patterns; /* GPatternSpec */
} PlumbMutes;

/* @mutes holds GStrv. */
PlumbMutes *plumb_mutes_new (const GPtrArray *mutes);
void plumb_mutes_unref (PlumbMutes *self);

/* A copy in which @names is muted, or no longer is. */
PlumbMutes *plumb_mutes_change (const PlumbMutes *self, const char *const *names, gboolean muted);

gboolean plumb_mutes_cover_metric (const PlumbMutes *self, const char *name);

/* How many metrics of @table the mute of the one name @pattern covers. */
guint plumb_mutes_count_matches (const char *pattern, const PlumbTable *table);

/* Whether @relation is muted, or any of its members. */
gboolean plumb_mutes_cover_relation (const PlumbMutes *self,
                                     const PlumbRelation *relation,
                                     const PlumbTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbMutes, plumb_mutes_unref)
