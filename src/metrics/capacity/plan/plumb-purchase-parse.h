/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-limits.h"

/* Reads what planners type about buying, the same in the window and on the command line. */

/* Each sets its part of @limit, or clears it if @text is empty. A price is paid once, as in
 * “€1200”, or by time, as in “40 USD/month”. A lead time is in days, weeks or months. */
gboolean plumb_limit_parse_price (PlumbLimit *limit, const char *text, GError **error);
gboolean plumb_limit_parse_lead_time (PlumbLimit *limit, const char *text, GError **error);

/* Sets the capacity to an amount, or to a number of the units that @limit has, as in “64 nodes”. */
gboolean plumb_limit_parse_amount (PlumbLimit *limit,
                                   const PlumbCapacityModel *model,
                                   guint metric,
                                   const char *text,
                                   GError **error);

/* Text for entries, which the functions above read back. */
char *plumb_limit_format_price (const PlumbLimit *limit);
char *plumb_limit_format_lead_time (const PlumbLimit *limit);

/* Gives @metric a capacity of its own in the current scenario: an amount, a number of its units
 * such as “5 replicas”, a multiple of its limit's capacity such as “1.5x”, or an addition to that
 * such as “+1 TiB”. An empty @text takes it away. */
gboolean plumb_planning_parse_capacity (PlumbPlanning *planning,
                                        const PlumbCapacityModel *model,
                                        guint metric,
                                        const char *text,
                                        GError **error);
