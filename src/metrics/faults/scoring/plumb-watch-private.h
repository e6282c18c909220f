/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

/* No scale is less than these shares. */
#define PLUMB_FLOOR_OF_LEVEL 0.01
#define PLUMB_FLOOR_OF_SPREAD 0.002

/* A limit is at least this multiple of the largest residuals that were usual in the baseline. */
#define PLUMB_PEAK_MARGIN 1.5

/* No residual below @least_move is ever out. */
void plumb_watch_set_check (PlumbWatch *self,
                            guint index,
                            double scale,
                            PlumbExcursion peak,
                            double least_move);
