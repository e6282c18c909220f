/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"

typedef struct
{
  char *name;    /* NULL for the suspects that lack the label. */
  GArray *ranks; /* guint: places among the incident's suspects, rising. */
} PlumbSuspectGroup;

/* Groups the first PLUMB_MAX_SUSPECTS suspects by @label or, if that is NULL, by their service.
 * Those without a service go by their host.
 * Returns PlumbSuspectGroup, in the order of their likeliest members. */
GArray *plumb_group_suspects (const PlumbWatch *watch,
                              const PlumbIncident *incident,
                              const char *label);

/* The labels that those suspects have, in the order met. */
GStrv plumb_list_suspect_labels (const PlumbWatch *watch, const PlumbIncident *incident);
