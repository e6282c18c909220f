/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-tile.h"

#define PLUMB_MAX_SEGMENTS 512

/* Short stand-ins for metrics, which rule out most pairs and never one that holds. */
typedef struct _PlumbSketch PlumbSketch;

/* The sketches of one side of a tile. */
typedef struct
{
  guint n_metrics;
  float limits[PLUMB_TILE_SIDE];
  float directions[PLUMB_TILE_SIDE * PLUMB_MAX_SEGMENTS];
} PlumbSketchSide;

/* @metrics must be in rising order of their number of gaps. Only the first of them are sketched:
 * as many as have most of the rows in common. */
PlumbSketch *plumb_sketch_new (const PlumbTable *table,
                               const guint *metrics,
                               guint n_metrics,
                               double max_residual_share,
                               const PlumbMonitor *monitor,
                               GError **error);
void plumb_sketch_free (PlumbSketch *self);
guint plumb_sketch_get_n_metrics (const PlumbSketch *self);
guint plumb_sketch_get_n_segments (const PlumbSketch *self);

/* Fails unless all of @side are sketched. */
gboolean plumb_sketch_gather (const PlumbSketch *self,
                              const PlumbTileSide *side,
                              PlumbSketchSide *gathered);

/* A pair can hold only if the square of its cosine reaches the limits of both its members.
 * @cosines has PLUMB_TILE_SIDE numbers a row. */
void plumb_sketch_compare (const PlumbSketch *self,
                           const PlumbSketchSide *rows,
                           const PlumbSketchSide *columns,
                           float *cosines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSketch, plumb_sketch_free)
