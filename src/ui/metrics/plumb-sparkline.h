/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#include <gtk/gtk.h>

/* A small line of the metric's values over its lifetime. It is dim if they do not count. */
void plumb_sparkline_draw (GtkSnapshot *snapshot,
                           const PlumbMetric *metric,
                           const graphene_rect_t *bounds);
