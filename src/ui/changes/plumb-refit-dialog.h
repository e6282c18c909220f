/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

/* Fits an invariant to a period, and lets the project use that fit. */
#define PLUMB_TYPE_REFIT_DIALOG (plumb_refit_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbRefitDialog, plumb_refit_dialog, PLUMB, REFIT_DIALOG, AdwWindow)

/* @invariant is one of @network's. It starts from the selected period. */
void plumb_refit_dialog_present (PlumbView *view,
                                 PlumbNetwork *network,
                                 const PlumbRelation *invariant);
