/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-geometry.h"

typedef struct
{
  PlumbPoint centre;
  double radius;
} PlumbDisc;

/* Scales and turns the centres of @discs so that they lie snugly and wider than high, then moves
 * each as little as it takes to overlap no other. Returns their bounds. */
PlumbBox plumb_pack_discs (PlumbDisc *discs, guint n_discs);

/* Moves @points onto rings around the first, which goes to the origin, at least @pitch apart. They
 * keep their order by distance and, within a ring, by angle. The whole is turned so that a pair
 * lies level. Returns the outer ring's radius. */
double plumb_pack_rings (PlumbPoint *points, guint n_points, double pitch);

/* Finds for each of @boxes the offset that puts it beside the earlier ones, in a whole of about the
 * shape of a window. */
void plumb_pack_boxes (const PlumbBox *boxes, guint n_boxes, PlumbPoint *offsets);
