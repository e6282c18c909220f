/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

#include <adwaita.h>

/* One file, and how it is read.
 *
 * Signal: chosen (const PlumbOption *option, const char *value), when the user has corrected
 * something. The value is NULL for an option that is left open. */
#define PLUMB_TYPE_IMPORT_FILE_ROW (plumb_import_file_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbImportFileRow,
                      plumb_import_file_row,
                      PLUMB,
                      IMPORT_FILE_ROW,
                      AdwExpanderRow)

PlumbImportFileRow *plumb_import_file_row_new (const char *path);
const char *plumb_import_file_row_get_path (PlumbImportFileRow *self);
void plumb_import_file_row_show_reading (PlumbImportFileRow *self, const PlumbReading *reading);

/* Marks the rows of the options that @error carries, which may be NULL. */
void plumb_import_file_row_point_at (PlumbImportFileRow *self, const GError *error);
