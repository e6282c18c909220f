/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

#define PLUMB_TYPE_METRICS_VIEW (plumb_metrics_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbMetricsView, plumb_metrics_view, PLUMB, METRICS_VIEW, PlumbView)
