/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/metrics/plumb-metric-set.h"

#include <gtk/gtk.h>

/* One small chart of a service's overview, under a button that leads to its metric. */
#define PLUMB_TYPE_METRIC_CARD (plumb_metric_card_get_type ())
G_DECLARE_FINAL_TYPE (PlumbMetricCard, plumb_metric_card, PLUMB, METRIC_CARD, GtkBox)

/* Shows the metric of the node at @index among its replicas if @by_replica and it has any.
 * Otherwise it is among the other parts of its family, such as the other types of request. */
void plumb_metric_card_show (PlumbMetricCard *self,
                             const PlumbMetricSet *metrics,
                             guint index,
                             gboolean by_replica);
