/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"
#include "ui/shell/plumb-view.h"

/* Lets the user choose the members of an invariant, shows how well it would hold, and adds it. */
#define PLUMB_TYPE_ADD_INVARIANT_DIALOG (plumb_add_invariant_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbAddInvariantDialog,
                      plumb_add_invariant_dialog,
                      PLUMB,
                      ADD_INVARIANT_DIALOG,
                      AdwWindow)

/* @response, the metric to explain, may be NULL. */
void plumb_add_invariant_dialog_present (PlumbView *view, PlumbTable *table, const char *response);
