/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "metrics/faults/incidents/plumb-incident.h"
#include "present/text/plumb-row-names.h"

/* A line for an incident or a suspect. */
#define PLUMB_TYPE_FINDING_ROW (plumb_finding_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbFindingRow, plumb_finding_row, PLUMB, FINDING_ROW, GtkListBoxRow)

/* The row at @index of @list, which is added if the list ends there. Rows are filled in again
 * rather than replaced, so that focus and scrolling survive each batch of followed data. */
PlumbFindingRow *plumb_finding_row_obtain (GtkListBox *list, guint index);
void plumb_finding_row_remove_from (GtkListBox *list, guint index);

/* Selects @row, which may be NULL, and scrolls to it unless it was selected already. */
void plumb_finding_row_select (GtkListBox *list, GtkListBoxRow *row);

/* A @number of zero is not shown. */
void plumb_finding_row_set_finding (PlumbFindingRow *self,
                                    guint number,
                                    PlumbRowNames *names,
                                    const PlumbSuspect *suspect,
                                    const char *full_name,
                                    const char *subtitle);
void plumb_finding_row_set_severity (PlumbFindingRow *self, PlumbSeverity severity);
void plumb_finding_row_set_level (PlumbFindingRow *self, double level);
void plumb_finding_row_set_has_note (PlumbFindingRow *self, gboolean has_note);
