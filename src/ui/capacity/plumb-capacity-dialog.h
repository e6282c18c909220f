/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "ui/capacity/plumb-planner.h"

#define PLUMB_TYPE_CAPACITY_DIALOG (plumb_capacity_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbCapacityDialog,
                      plumb_capacity_dialog,
                      PLUMB,
                      CAPACITY_DIALOG,
                      AdwMessageDialog)

/* Asks for the capacity of a resource in the current scenario. The planner must have a plan. */
void plumb_capacity_dialog_present (GtkWidget *parent, PlumbPlanner *planner, guint metric);
