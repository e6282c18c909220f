/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/metrics/plumb-metric-set.h"

#include <adwaita.h>

/* The overview of a service, of its replicas or of one replica: a chart for each role, and the menu
 * that corrects the grouping. */
#define PLUMB_TYPE_SERVICE_PAGE (plumb_service_page_get_type ())
G_DECLARE_FINAL_TYPE (PlumbServicePage, plumb_service_page, PLUMB, SERVICE_PAGE, AdwBin)

/* @index is that of a fold in the outline. */
void plumb_service_page_show (PlumbServicePage *self, const PlumbMetricSet *metrics, guint index);

/* Lets go of the charts. */
void plumb_service_page_clear (PlumbServicePage *self);
