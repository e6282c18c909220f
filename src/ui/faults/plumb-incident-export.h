/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/faults/plumb-incident-details.h"

/* Asks where to save the incident's report, suggesting a file with @extension. */
void plumb_incident_export (GtkWidget *widget,
                            PlumbIncidentDetails *details,
                            const char *extension);

/* Puts its text on the clipboard. */
void plumb_incident_copy (GtkWidget *widget, const PlumbIncidentDetails *details);
