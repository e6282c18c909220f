/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/capacity/plan/plumb-plan.h"

/* Writes the member "cluster", if the plan is for one. */
void plumb_cluster_write_json (const PlumbPlan *plan, PlumbJsonWriter *json);
