/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/capacity/plumb-planner.h"
#include "ui/shell/plumb-selection.h"

#include <adwaita.h>

/* Every metric of the plan, the most urgent first. The signal "opened" is emitted when the user
 * clicks or activates a row. */
#define PLUMB_TYPE_RESULT_LIST (plumb_result_list_get_type ())
G_DECLARE_FINAL_TYPE (PlumbResultList, plumb_result_list, PLUMB, RESULT_LIST, AdwBin)

void plumb_result_list_attach (PlumbResultList *self,
                               PlumbPlanner *planner,
                               PlumbSelection *selection);
void plumb_result_list_follow_selection (PlumbResultList *self);
void plumb_result_list_focus_search (PlumbResultList *self);

/* The metric on show: the selected one, or else the first. PLUMB_NO_METRIC if none is
 * listed. The signal "shown" is emitted when it, or the plan, changes. */
guint plumb_result_list_get_shown (PlumbResultList *self);
