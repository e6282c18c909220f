/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "project/plumb-metric-parts.h"
#include "project/plumb-project.h"

/* The project's options to edit, with any correction that is still being made. */
PlumbPrepareOptions *plumb_regroup_task_copy_options (PlumbProject *project);

/* Groups the replicas by the rules of @options, which it takes over. Once the new totals are known,
 * that and all that follows their names is one undo step, named @label. @toast may be NULL. */
void plumb_regroup_task_start (GtkWidget *widget,
                               PlumbPrepareOptions *options,
                               const char *label,
                               const char *toast);
