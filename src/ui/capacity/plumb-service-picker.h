/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#include <adwaita.h>

/* A row in which to choose a service and one of its resources, in place of typing a pattern. It is
 * hidden if there are no services.
 *
 * Signal: picked (const char *pattern, const char *pool), when the user has chosen. The name for a
 * pool is empty where none is called for. */
#define PLUMB_TYPE_SERVICE_PICKER (plumb_service_picker_get_type ())
G_DECLARE_FINAL_TYPE (PlumbServicePicker,
                      plumb_service_picker,
                      PLUMB,
                      SERVICE_PICKER,
                      GtkListBoxRow)

void plumb_service_picker_set_table (PlumbServicePicker *self, PlumbTable *table);

/* Shows the choice that gives @pattern, or none, without a signal. */
void plumb_service_picker_follow (PlumbServicePicker *self, const char *pattern);
