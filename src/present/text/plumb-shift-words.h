/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

/* @names has what people read for each metric of the table, as plumb_name_metrics() gives it. */

/* "Since 7 Sep, a request costs 60% more CPU on web" */
char *plumb_shift_describe (const PlumbShift *shift,
                            const PlumbTable *table,
                            const char *const *names);

/* Sentences with the values before and after, and what else the reader should know. @shift is one
 * of @network's. */
char *plumb_shift_explain (const PlumbShift *shift,
                           const PlumbNetwork *network,
                           const char *const *names);

/* "+60%", "−35%" or "2.4×", and without a factor the difference. */
char *plumb_shift_format_size (const PlumbShift *shift, const PlumbTable *table);

/* "31% → 49%" */
char *plumb_shift_format_values (const PlumbShift *shift, const PlumbTable *table);

/* As exact as the length of the data calls for: "7 Sep 2025", "7 Sep", "7 Sep 14:05", "row 120". */
char *plumb_shift_format_time (const PlumbTable *table, double seconds);
