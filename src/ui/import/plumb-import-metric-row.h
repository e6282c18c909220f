/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-row-names.h"
#include "ui/import/plumb-import-draft.h"

/* One metric of a preview: whether it is taken, its unit, and whether it is a counter. It writes
 * what the user changes into the draft.
 *
 * Signal: changed, after that. */
#define PLUMB_TYPE_IMPORT_METRIC_ROW (plumb_import_metric_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbImportMetricRow,
                      plumb_import_metric_row,
                      PLUMB,
                      IMPORT_METRIC_ROW,
                      GtkBox)

/* The draft and the preview must last until the next call; a NULL @draft unbinds the row.
 * @names are NULL while they are not known. */
void plumb_import_metric_row_bind (PlumbImportMetricRow *self,
                                   PlumbImportDraft *draft,
                                   const PlumbImportPreview *preview,
                                   guint index,
                                   PlumbRowNames *names);
