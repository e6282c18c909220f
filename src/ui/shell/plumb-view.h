/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-project.h"
#include "ui/shell/plumb-selection.h"

#include <adwaita.h>

/* One page of the window, or a part of one. Its properties "project" and "selection" are
 * construct-only, so they are there from GObject's constructed() on, and never change. */
#define PLUMB_TYPE_VIEW (plumb_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (PlumbView, plumb_view, PLUMB, VIEW, AdwBin)

struct _PlumbViewClass
{
  AdwBinClass parent_class;

  /* What Ctrl+F does. May be NULL. */
  void (*find) (PlumbView *self);
};

typedef void (*PlumbViewFunc) (PlumbView *self);

PlumbProject *plumb_view_get_project (PlumbView *self);
PlumbSelection *plumb_view_get_selection (PlumbView *self);

/* Calls @update when the view is first shown, and then whenever @part's value or status changes.
 * The part is not computed before that first showing. While the view is hidden, calls are put
 * off. */
void plumb_view_watch (PlumbView *self, const PlumbPart *part, PlumbViewFunc update);

void plumb_view_find (PlumbView *self);
