/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

#include <glib-object.h>

typedef enum
{
  PLUMB_HIGHLIGHT_NONE,
  PLUMB_HIGHLIGHT_ROUTE,  /* How a capacity estimate was reached. */
  PLUMB_HIGHLIGHT_BROKEN, /* The invariants that broke in an incident. */
} PlumbHighlightKind;

/* What the user is looking at, shared by all views of a window. It refers to metrics by name, so
 * that it survives learning again; a name may therefore be missing from the current results.
 *
 * Signals: changed::metric, changed::invariant, changed::highlight and changed::period, each only
 * when that has really changed. */
#define PLUMB_TYPE_SELECTION (plumb_selection_get_type ())
G_DECLARE_FINAL_TYPE (PlumbSelection, plumb_selection, PLUMB, SELECTION, GObject)

PlumbSelection *plumb_selection_new (void);

/* NULL for none. Choosing a metric outside the selected invariant deselects that. */
const char *plumb_selection_get_metric (PlumbSelection *self);
void plumb_selection_set_metric (PlumbSelection *self, const char *name);

/* An invariant, by the names of its members; NULL for none. Unless the selected metric is one of
 * them, the first becomes selected. */
const char *const *plumb_selection_get_invariant (PlumbSelection *self);
void plumb_selection_set_invariant (PlumbSelection *self, const char *const *members);

/* @invariants holds one GStrv of members for each, and is referenced. @title says what they are. */
void plumb_selection_set_highlight (PlumbSelection *self,
                                    PlumbHighlightKind kind,
                                    const char *title,
                                    GPtrArray *invariants);
PlumbHighlightKind plumb_selection_get_highlight_kind (PlumbSelection *self);
const char *plumb_selection_get_highlight_title (PlumbSelection *self);
const GPtrArray *plumb_selection_get_highlight (PlumbSelection *self);

/* Returns whether there is a period. Setting NaN clears it. */
gboolean plumb_selection_get_period (PlumbSelection *self,
                                     double *from_seconds,
                                     double *to_seconds);
void plumb_selection_set_period (PlumbSelection *self, double from_seconds, double to_seconds);

/* The index of the selected invariant in @network, or PLUMB_NO_INVARIANT. */
guint plumb_selection_find_invariant (PlumbSelection *self, const PlumbNetwork *network);
