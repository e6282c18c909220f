/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/capacity/plumb-planner.h"

#include <adwaita.h>

/* Confirms, resizes, moves or adds an event of the current scenario. */
#define PLUMB_TYPE_EVENT_DIALOG (plumb_event_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbEventDialog, plumb_event_dialog, PLUMB, EVENT_DIALOG, AdwMessageDialog)

/* Starts from @edit, whose name may be NULL. @index is that of the scenario's edit to replace, or
 * negative. The planner must have a plan. */
void plumb_event_dialog_present (GtkWidget *parent,
                                 PlumbPlanner *planner,
                                 int index,
                                 const PlumbEventEdit *edit);
