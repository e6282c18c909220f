/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-capacity-model.h"

/* Adds sentences on the shape of the metric's fit, its latest shift and its recurring tasks. */
void plumb_describe_fit (const PlumbCapacityModel *model, guint metric, GPtrArray *sentences);
