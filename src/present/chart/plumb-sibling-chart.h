/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/chart/plumb-chart.h"
#include "project/notes/plumb-notes.h"

/* Several @metrics in one unit, such as a total's replicas: a line for each if they are few, and
 * otherwise their mean within their range. The lines go by @labels or, if that is NULL, by their
 * replicas.
 *
 * @subject heads the chart, by its name in @notes, which may be NULL. If it is a replica's, it
 * stands out among the others, and the chart covers its lifetime. */
PlumbChart *plumb_chart_new_for_siblings (const PlumbTable *table,
                                          guint subject,
                                          const GArray *metrics,
                                          const char *const *labels,
                                          const PlumbNotes *notes);
