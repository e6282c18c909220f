/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-part.h"

#define PLUMB_GROUP_BY_SERVICE "service" /* Or by subnet, in data without services. */
#define PLUMB_GROUP_BY_SUBNET "subnet"
#define PLUMB_GROUP_BY_HOST "host"
#define PLUMB_GROUP_BY_LABEL "label:" /* The label's name follows. */

/* How the network is drawn. Immutable; NULL is the default. */
typedef struct
{
  const char *grouping; /* One of the above. */

  /* Leaves out pairs of metrics that are related only to each other. They are mostly one quantity,
   * reported twice. */
  gboolean hides_lone_pairs;

  gboolean shows_restatements;
} PlumbNetworkLook;

extern const PlumbPart plumb_part_network_look;

gboolean plumb_network_look_knows_grouping (const char *grouping);

PlumbNetworkLook *plumb_network_look_new (PlumbNetworkLook look);
void plumb_network_look_unref (PlumbNetworkLook *self);

static inline PlumbNetworkLook
plumb_network_look_or_default (const PlumbNetworkLook *self)
{
  return self != NULL ? *self : (PlumbNetworkLook){ PLUMB_GROUP_BY_SERVICE };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbNetworkLook, plumb_network_look_unref)
