/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-project.h"

#include <adwaita.h>

/* Shows what a project is busy with, and a Cancel button, once the work has taken a noticeable
 * time. */
#define PLUMB_TYPE_ACTIVITY (plumb_activity_get_type ())
G_DECLARE_FINAL_TYPE (PlumbActivity, plumb_activity, PLUMB, ACTIVITY, AdwBin)

void plumb_activity_set_project (PlumbActivity *self, PlumbProject *project);
