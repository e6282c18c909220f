/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network-edits.h"
#include "metrics/relations/search/plumb-learn.h"

/* How a network's invariants fared on further healthy data. */
typedef struct
{
  PlumbNetwork *network;
  guint n_held;
  guint n_untested; /* Their members have too few rows in common there. */
  GArray *failed;   /* guint: the indices of the rest. */
} PlumbValidation;

/* @table must have been prepared like the network's; @options, or NULL for the defaults, are
 * those it was learnt with. Fails if no invariant can be tested. */
PlumbValidation *plumb_validate (PlumbNetwork *network,
                                 const PlumbTable *table,
                                 const PlumbLearnOptions *options,
                                 const PlumbMonitor *monitor,
                                 GError **error);
void plumb_validation_free (PlumbValidation *self);

/* A copy of @edits, which may be NULL, with the invariants that failed switched off. */
PlumbNetworkEdits *plumb_validation_retire (const PlumbValidation *self,
                                            const PlumbNetworkEdits *edits);

/* One sentence. */
char *plumb_validation_describe (const PlumbValidation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbValidation, plumb_validation_free)
