/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "ui/capacity/plumb-planner.h"

#define PLUMB_TYPE_REVIEW_PAGE (plumb_review_page_get_type ())
G_DECLARE_FINAL_TYPE (PlumbReviewPage, plumb_review_page, PLUMB, REVIEW_PAGE, AdwBin)

void plumb_review_page_set_planner (PlumbReviewPage *self, PlumbPlanner *planner);
