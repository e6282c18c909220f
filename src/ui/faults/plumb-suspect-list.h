/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/faults/plumb-incident-details.h"

#include <adwaita.h>

/* An incident's suspects, by rank or grouped by host or label.
 *
 * Signal: suspect-selected (guint rank), also when another incident selects its first. */
#define PLUMB_TYPE_SUSPECT_LIST (plumb_suspect_list_get_type ())
G_DECLARE_FINAL_TYPE (PlumbSuspectList, plumb_suspect_list, PLUMB, SUSPECT_LIST, AdwBin)

void plumb_suspect_list_set_details (PlumbSuspectList *self, PlumbIncidentDetails *details);

/* Does nothing unless the metric called @name, which may be NULL, is a suspect. */
void plumb_suspect_list_select (PlumbSuspectList *self, const char *name);
