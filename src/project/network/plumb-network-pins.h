/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-part.h"

typedef struct
{
  /* A metric's name, or those of an overlay invariant's members, one a line. The last line is the
   * grouping, unless that is by subnet. */
  char *key;
  double x, y;
} PlumbPin;

/* Where the user has put nodes of the network, oldest first. Immutable; NULL is the empty list. */
typedef struct
{
  GArray *items; /* PlumbPin */
} PlumbNetworkPins;

extern const PlumbPart plumb_part_network_pins;

/* A new list, in which @key has this place and no other. */
PlumbNetworkPins *plumb_network_pins_add (const PlumbNetworkPins *self,
                                          const char *key,
                                          double x,
                                          double y);
PlumbNetworkPins *plumb_network_pins_remove (const PlumbNetworkPins *self, const char *key);
gboolean plumb_network_pins_contain (const PlumbNetworkPins *self, const char *key);
PlumbNetworkPins *plumb_network_pins_ref (PlumbNetworkPins *self);
void plumb_network_pins_unref (PlumbNetworkPins *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbNetworkPins, plumb_network_pins_unref)
