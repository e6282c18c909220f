/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

#define PLUMB_TYPE_FLOWS_VIEW (plumb_flows_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbFlowsView, plumb_flows_view, PLUMB, FLOWS_VIEW, PlumbView)
