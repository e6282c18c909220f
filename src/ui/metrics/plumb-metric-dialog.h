/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"
#include "project/plumb-project.h"

#include <adwaita.h>

/* Edits what a metric is called, its unit and its kind. */
#define PLUMB_TYPE_METRIC_DIALOG (plumb_metric_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbMetricDialog,
                      plumb_metric_dialog,
                      PLUMB,
                      METRIC_DIALOG,
                      AdwMessageDialog)

void plumb_metric_dialog_present (GtkWidget *parent,
                                  PlumbProject *project,
                                  const PlumbMetric *metric,
                                  const char *caption);
