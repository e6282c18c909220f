/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

#define PLUMB_TYPE_CAPACITY_VIEW (plumb_capacity_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbCapacityView, plumb_capacity_view, PLUMB, CAPACITY_VIEW, PlumbView)
