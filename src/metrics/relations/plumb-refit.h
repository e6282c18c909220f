/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

/* The same members and kinds of term, fitted to the rows from @from_seconds to @to_seconds alone.
 * The result has one period, and its fitness is that on those rows. Fails if they are too few. */
PlumbRelation *plumb_relation_refit (const PlumbRelation *self,
                                     const PlumbTable *table,
                                     double from_seconds,
                                     double to_seconds,
                                     GError **error);

/* The network with the relations of the metrics that @edits name fitted again. It keeps a reference
 * to @edits, an array from plumb_shift_edits_new(), which must not change afterwards. An edit whose
 * metric is gone, or whose time is outside the data, has no effect. */
PlumbNetwork *plumb_network_apply_shift_edits (const PlumbNetwork *self, GArray *edits);
