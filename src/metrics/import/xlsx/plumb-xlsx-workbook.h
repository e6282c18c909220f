/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

#define PLUMB_XLSX_WORKBOOK_PATH "xl/workbook.xml"

/* What a cell's number means, which only its format tells. */
typedef enum
{
  PLUMB_XLSX_PLAIN,
  PLUMB_XLSX_PERCENT,
  PLUMB_XLSX_TIME, /* A date, a time of day, or both. */
  PLUMB_XLSX_ELAPSED,
} PlumbXlsxFormat;

/* What the sheets of a workbook share. */
typedef struct
{
  GBytes *package;
  gboolean counts_from_1904;
  GPtrArray *sheet_names; /* Of the visible worksheets. */
  GPtrArray *sheet_paths;
  GPtrArray *strings;
  GArray *formats; /* PlumbXlsxFormat, by a cell's style. */
} PlumbXlsxWorkbook;

PlumbXlsxWorkbook *plumb_xlsx_workbook_open (GBytes *package,
                                             const PlumbMonitor *monitor,
                                             GError **error);
void plumb_xlsx_workbook_free (PlumbXlsxWorkbook *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbXlsxWorkbook, plumb_xlsx_workbook_free)
