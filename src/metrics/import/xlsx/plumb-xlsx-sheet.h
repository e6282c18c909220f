/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"
#include "metrics/import/xlsx/plumb-xlsx-workbook.h"

/* Reads the sheet numbered @index among the workbook's visible ones as a table. */
gboolean plumb_xlsx_sheet_read (const PlumbXlsxWorkbook *workbook,
                                guint index,
                                PlumbReading *reading,
                                GError **error);
