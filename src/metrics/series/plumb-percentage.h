/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* Whether its unit or its name says that it is in per cent. */
gboolean plumb_metric_is_named_percentage (const PlumbMetric *metric);

/* Whether it is a share of a whole in per cent, so that 100 is all there is. */
gboolean plumb_metric_is_percentage (const PlumbMetric *metric);
