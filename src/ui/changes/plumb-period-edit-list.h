/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"
#include "project/plumb-project.h"

#include <adwaita.h>

/* Fills @list with a row for each dismissed shift and each refit, with a button that takes it back.
 * Returns their number. */
guint plumb_period_edit_list_fill (GtkListBox *list,
                                   PlumbProject *project,
                                   const PlumbTable *table);

/* Installs the action that those buttons activate, on the class of a PlumbView around the list. */
void plumb_period_edit_list_install (GtkWidgetClass *view_class);
