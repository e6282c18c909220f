/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-theme.h"
#include "present/tables/plumb-listing.h"

/* A listing fitted to a width, to be drawn line by line. Its headings are line 0. */
typedef struct _PlumbListingLayout PlumbListingLayout;

/* In a compact layout a cell's detail follows its text on the same line. */
PlumbListingLayout *plumb_listing_layout_new (const PlumbListing *listing,
                                              double width,
                                              gboolean is_compact);
void plumb_listing_layout_free (PlumbListingLayout *self);

guint plumb_listing_layout_get_n_lines (const PlumbListingLayout *self);

/* Returns the height of @line, and draws it at @x and @y unless @cr is NULL. */
double plumb_listing_layout_draw_line (const PlumbListingLayout *self,
                                       cairo_t *cr,
                                       guint line,
                                       double x,
                                       double y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbListingLayout, plumb_listing_layout_free)
