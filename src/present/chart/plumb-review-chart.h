/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/review/plumb-review.h"
#include "present/chart/plumb-chart.h"

/* The frozen forecast of the metric at @position, over what was observed shortly before and since.
 */
PlumbChart *plumb_review_chart_new (const PlumbReview *review, guint position);
