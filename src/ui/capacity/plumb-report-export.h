/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/report/plumb-report.h"
#include "ui/capacity/plumb-planner.h"

#include <gtk/gtk.h>

/* Asks where to save the planner's plan, and writes it in a worker. */
void plumb_report_export (GtkWidget *widget, PlumbPlanner *planner, PlumbReportFormat format);
