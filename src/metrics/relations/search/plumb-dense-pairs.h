/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-edges.h"
#include "metrics/relations/search/plumb-tile.h"
#include "metrics/relations/search/plumb-verify.h"

/* One thread's space for verifying all pairs of a tile at once. Where many of them need it, this is
 * far faster than verifying each. */
typedef struct _PlumbDensePairs PlumbDensePairs;

PlumbDensePairs *plumb_dense_pairs_new (const PlumbVerifier *verifier, const PlumbMonitor *monitor);
void plumb_dense_pairs_free (PlumbDensePairs *self);

/* Writes the pairs that hold to @edges, which has room for the whole tile, and counts them. Once
 * cancelled, it finds none. */
guint plumb_dense_pairs_verify (PlumbDensePairs *self,
                                const PlumbTileSide *rows,
                                const PlumbTileSide *columns,
                                PlumbPairEdge *edges);
