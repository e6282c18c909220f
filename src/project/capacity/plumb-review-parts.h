/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/review/plumb-review.h"
#include "project/plumb-part.h"

extern const PlumbPart plumb_part_frozen_plan; /* PlumbFrozenPlan */
extern const PlumbPart plumb_part_plan_review; /* PlumbReview, computed */
