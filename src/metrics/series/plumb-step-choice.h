/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-samples.h"

/* The distance between the rows of a table of @samples, in seconds. */
double plumb_step_choose (const PlumbSamples *samples, const PlumbMonitor *monitor);
