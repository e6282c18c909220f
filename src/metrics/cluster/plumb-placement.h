/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/cluster/plumb-ledger.h"

/* The nodes of each place, as numbers from 0. */
typedef struct
{
  guint n_nodes;
  GArray *nodes; /* guint32, one place after the other. */
  guint *firsts; /* For each place, and one more. */
} PlumbPlacement;

PlumbPlacement *plumb_placement_new (const PlumbLedger *ledger);
void plumb_placement_free (PlumbPlacement *self);

static inline guint
plumb_placement_count (const PlumbPlacement *self, const PlumbBooking *booking)
{
  return self->firsts[booking->place + 1] - self->firsts[booking->place];
}

static inline guint32
plumb_placement_get (const PlumbPlacement *self, const PlumbBooking *booking, guint index)
{
  return g_array_index (self->nodes, guint32, self->firsts[booking->place] + index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPlacement, plumb_placement_free)
