/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/faults/plumb-incident-details.h"

#include <adwaita.h>

/* The network with the relations that were broken at one moment of an incident.
 *
 * Signals: scrubbed (double seconds), with NaN when it is hidden
 *          check-selected (guint check) */
#define PLUMB_TYPE_BROKEN_MAP (plumb_broken_map_get_type ())
G_DECLARE_FINAL_TYPE (PlumbBrokenMap, plumb_broken_map, PLUMB, BROKEN_MAP, AdwBin)

void plumb_broken_map_set_details (PlumbBrokenMap *self, PlumbIncidentDetails *details);
