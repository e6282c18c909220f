/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-moments.h"
#include "metrics/relations/search/plumb-tile.h"

/* A PlumbPairSums for each metric of a tile's columns, as y, with one of its rows, as x. The values
 * are standardised. */
typedef struct
{
  double count[PLUMB_TILE_SIDE], x[PLUMB_TILE_SIDE], y[PLUMB_TILE_SIDE];
  double xx[PLUMB_TILE_SIDE], xy[PLUMB_TILE_SIDE], yy[PLUMB_TILE_SIDE];
} PlumbStripSums;

/* Adds @weight times the first @n sums of @other. */
void plumb_strip_sums_add (PlumbStripSums *self,
                           const PlumbStripSums *other,
                           double weight,
                           gsize n);

/* One thread's space for the sums of all pairs of a tile, in double precision, in each of
 * PLUMB_N_FOLDS blocks of rows. */
typedef struct _PlumbTileSums PlumbTileSums;

PlumbTileSums *plumb_tile_sums_new (const PlumbTable *table, const PlumbMonitor *monitor);
void plumb_tile_sums_free (PlumbTileSums *self);

/* Fails only when cancelled. */
gboolean plumb_tile_sums_measure (PlumbTileSums *self,
                                  const PlumbTileSide *rows,
                                  const PlumbTileSide *columns);

/* The sums of metric @i of the rows, in blocks that are the same for all pairs. */
void plumb_tile_sums_get (const PlumbTileSums *self, guint i, PlumbStripSums *blocks);

/* Moves rows between those @blocks until each pair has its complete rows cut evenly, as
 * plumb_design_cut() does it. @n_complete has their number for each pair, or 0 to leave it alone.
 */
void plumb_tile_sums_even_out (const PlumbTileSums *self,
                               guint i,
                               const guint *n_complete,
                               PlumbStripSums *blocks);
