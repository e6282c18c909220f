/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-state.h"

/* The data of the built-in example. */
PlumbState *plumb_example_read (const PlumbMonitor *monitor, GError **error);

/* Two generated years of a shop, with a forecast, limits and prices. */
PlumbState *plumb_example_read_plan (const PlumbMonitor *monitor, GError **error);
