/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-traces.h"

/* The distinct traces that shape a model, as borrowed PlumbTrace pointers: the examples that run
 * from the start without a gap. Their tails may be cut. */
GPtrArray *plumb_sample_choose (const PlumbTraces *traces);
