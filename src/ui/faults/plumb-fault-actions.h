/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "metrics/faults/incidents/plumb-detection.h"

/* Each asks for files, and tells the user how it went. */
void plumb_fault_actions_check (GtkWidget *widget);
void plumb_fault_actions_follow (GtkWidget *widget);
void plumb_fault_actions_validate (GtkWidget *widget);

/* Tells the desktop of an incident in followed data. */
void plumb_fault_actions_notify (GtkWidget *widget,
                                 const PlumbDetection *detection,
                                 const PlumbIncident *incident);
