/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

#define PLUMB_TREE_DIMENSIONS 64

/* Of length 1, or 0. A direction and its opposite count as the same. */
typedef struct
{
  float at[PLUMB_TREE_DIMENSIONS];
} PlumbDirection;

/* Divides directions into leaves, so that two close ones are likely to share a leaf. */
typedef struct
{
  guint *order;      /* The indices of the directions, leaf by leaf. */
  GArray *leaf_ends; /* guint, in @order. */
} PlumbRandomTree;

/* The same @seed gives the same tree. Once @monitor is cancelled, leaves are missing. */
void plumb_random_tree_init (PlumbRandomTree *self,
                             const PlumbDirection *directions,
                             guint n_directions,
                             guint max_leaf_size,
                             guint32 seed,
                             const PlumbMonitor *monitor);
void plumb_random_tree_clear (PlumbRandomTree *self);
