/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"
#include "ui/widgets/chart/plumb-chart-view.h"

/* Shows @invariant or, if that is NULL, @metric alone, with the project's names, annotations and
 * periods left out. The chart is built in a worker, and the previous one stays until then. */
void plumb_chart_view_show_metric (PlumbChartView *self,
                                   PlumbTable *table,
                                   guint metric,
                                   const PlumbRelation *invariant);

/* The same for the chart of plumb_chart_new_for_siblings(). It takes over @labels. */
void plumb_chart_view_show_siblings (PlumbChartView *self,
                                     PlumbTable *table,
                                     guint subject,
                                     GArray *metrics,
                                     GStrv labels);
