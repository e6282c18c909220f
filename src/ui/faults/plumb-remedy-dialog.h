/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/faults/plumb-incident-details.h"

#include <adwaita.h>

/* Asks for an incident's cause and remedy, and stores them in the project. */
#define PLUMB_TYPE_REMEDY_DIALOG (plumb_remedy_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbRemedyDialog,
                      plumb_remedy_dialog,
                      PLUMB,
                      REMEDY_DIALOG,
                      AdwMessageDialog)

void plumb_remedy_dialog_present (GtkWidget *parent, PlumbIncidentDetails *details);
