/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/capacity/plumb-planner.h"

#include <adwaita.h>

/* One of the current plan's events, with buttons to change it. */
#define PLUMB_TYPE_EVENT_ROW (plumb_event_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbEventRow, plumb_event_row, PLUMB, EVENT_ROW, AdwActionRow)

/* The row always stands for the event at @index, whichever that is. */
GtkWidget *plumb_event_row_new (PlumbPlanner *planner, guint index);

/* Shows the event as it is in the workload at @position. */
void plumb_event_row_refresh (PlumbEventRow *self, guint position);

/* Makes an undo step that puts @edit in place of what the planner has said of @event. */
void plumb_event_commit (GtkWidget *widget,
                         PlumbPlanner *planner,
                         const char *label,
                         const PlumbPlanEvent *event,
                         PlumbEventEdit edit);
