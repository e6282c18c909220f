/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"
#include "present/chart/plumb-chart.h"
#include "project/notes/plumb-notes.h"

/* @shift is one of @network's. @notes, which may be NULL, has the names that the user gave. */

/* The metric against what the relation before the shift predicts, over the difference. */
PlumbChart *plumb_chart_new_for_shift (const PlumbNetwork *network,
                                       const PlumbShift *shift,
                                       const PlumbNotes *notes);

/* The stretch of that chart in which the shift shows best. */
PlumbRange plumb_shift_find_surroundings (const PlumbNetwork *network, const PlumbShift *shift);

/* The metric against its load, in one colour before the shift and in another after it. */
PlumbChart *plumb_chart_new_for_shift_scatter (const PlumbNetwork *network,
                                               const PlumbShift *shift,
                                               const PlumbNotes *notes);

/* Marks the shifts of @metric, and of the metrics that it shifts together with. Their names are
 * annotations, and come with those. */
void plumb_chart_mark_shifts (PlumbChart *chart, const PlumbNetwork *network, guint metric);
