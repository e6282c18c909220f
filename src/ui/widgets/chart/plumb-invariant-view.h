/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"

#include <adwaita.h>

/* One invariant: its formula and fitness over the chart of real against predicted. */
#define PLUMB_TYPE_INVARIANT_VIEW (plumb_invariant_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbInvariantView, plumb_invariant_view, PLUMB, INVARIANT_VIEW, AdwBin)

/* Both may be NULL. */
void plumb_invariant_view_set_invariant (PlumbInvariantView *self,
                                         PlumbTable *table,
                                         const PlumbRelation *invariant);
