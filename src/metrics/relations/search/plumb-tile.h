/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-table.h"

/* Searches over all pairs go through square tiles of this many metrics a side, so that no n × n
 * matrix is ever held. */
#define PLUMB_TILE_SIDE 256

typedef struct
{
  const guint *metrics; /* All active. */
  guint n_metrics;      /* At most PLUMB_TILE_SIDE. */
} PlumbTileSide;

/* One thread's space for computing correlations. */
typedef struct _PlumbTile PlumbTile;

/* Once @monitor is cancelled, the answers come at once and mean nothing. */
PlumbTile *plumb_tile_new (const PlumbTable *table, const PlumbMonitor *monitor);
void plumb_tile_free (PlumbTile *self);

/* The correlation of each of @rows with each of @columns, over the table's rows where both have a
 * value; 0 where it is undefined. Valid until the next call, with PLUMB_TILE_SIDE numbers a row. */
const float *plumb_tile_correlate (PlumbTile *self,
                                   const PlumbTileSide *rows,
                                   const PlumbTileSide *columns);

/* Likewise, what the size of each correlation cannot exceed, judging by one row in @stride. */
const float *plumb_tile_bound (PlumbTile *self,
                               const PlumbTileSide *rows,
                               const PlumbTileSide *columns,
                               guint stride);
