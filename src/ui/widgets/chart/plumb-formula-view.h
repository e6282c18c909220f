/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-relation.h"

#include <adwaita.h>

/* The right side of an invariant's formula, one term a line, so that long names stay readable.
 *
 * Signal: metric-activated (const char *name), when the user follows a name. */
#define PLUMB_TYPE_FORMULA_VIEW (plumb_formula_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbFormulaView, plumb_formula_view, PLUMB, FORMULA_VIEW, AdwBin)

void plumb_formula_view_set_invariant (PlumbFormulaView *self,
                                       const PlumbTable *table,
                                       const PlumbRelation *invariant);

/* "Overlay invariant, fitness 99.2%" */
char *plumb_describe_invariant (const PlumbRelation *invariant);
