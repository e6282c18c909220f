/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-state.h"

/* The data of the built-in example. */
PlumbState *plumb_example_read (const PlumbMonitor *monitor, GError **error);
