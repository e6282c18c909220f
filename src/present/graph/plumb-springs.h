/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "present/drawing/plumb-geometry.h"

/* Joins two points, given by their indices. */
typedef struct
{
  guint tail, head;
} PlumbSpring;

/* Sets @points so that those that @springs, an array of PlumbSpring, join are about one unit apart.
 * The same graph and @attempt always give the same places; each attempt starts from other ones, and
 * may end in another local optimum. Once cancelled, it leaves them unfinished. */
void plumb_springs_place (PlumbPoint *points,
                          guint n_points,
                          const GArray *springs,
                          guint attempt,
                          GCancellable *cancellable);
