/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-planning.h"
#include "project/plumb-part.h"

/* Choices that are NULL stand for the defaults. A plan is no part: it is made from the model and
 * the planning whenever one is wanted. */
extern const PlumbPart plumb_part_capacity_setup;    /* PlumbSetup */
extern const PlumbPart plumb_part_capacity_planning; /* PlumbPlanning */
extern const PlumbPart plumb_part_capacity_model;    /* PlumbCapacityModel, computed */
extern const PlumbPart plumb_part_backtest;          /* PlumbBacktest, computed */
extern const PlumbPart plumb_part_suggestion;        /* PlumbSetup: likely workloads, computed */
