/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/capacity/plumb-planner.h"
#include "ui/shell/plumb-selection.h"

#include <adwaita.h>

/* Everything about one metric of the plan. */
#define PLUMB_TYPE_RESULT_PAGE (plumb_result_page_get_type ())
G_DECLARE_FINAL_TYPE (PlumbResultPage, plumb_result_page, PLUMB, RESULT_PAGE, AdwBin)

/* While @leaflet is folded, the page has a button for the action capacity.back. */
void plumb_result_page_attach (PlumbResultPage *self,
                               PlumbPlanner *planner,
                               PlumbSelection *selection,
                               AdwLeaflet *leaflet);

/* @metric is one of the planner's plan, or PLUMB_NO_METRIC. */
void plumb_result_page_show (PlumbResultPage *self, guint metric);
