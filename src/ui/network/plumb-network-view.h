/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

#define PLUMB_TYPE_NETWORK_VIEW (plumb_network_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbNetworkView, plumb_network_view, PLUMB, NETWORK_VIEW, PlumbView)
