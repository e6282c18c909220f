/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-period-edits.h"
#include "project/plumb-part.h"

extern const PlumbPart plumb_part_period_edits; /* PlumbPeriodEdits */
