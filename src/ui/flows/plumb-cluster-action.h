/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-project.h"

#include <gtk/gtk.h>

gboolean plumb_cluster_action_is_possible (PlumbProject *project);

/* Adds the metrics of the project's logs to it, as one step to undo, and shows them in Capacity. */
void plumb_cluster_action_run (GtkWidget *parent, PlumbProject *project);
