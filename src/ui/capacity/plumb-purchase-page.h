/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "ui/capacity/plumb-planner.h"

#define PLUMB_TYPE_PURCHASE_PAGE (plumb_purchase_page_get_type ())
G_DECLARE_FINAL_TYPE (PlumbPurchasePage, plumb_purchase_page, PLUMB, PURCHASE_PAGE, AdwBin)

void plumb_purchase_page_set_planner (PlumbPurchasePage *self, PlumbPlanner *planner);
