/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/tables/plumb-listing.h"

#include <adwaita.h>

/* A PlumbListing as a grid of labels. A row of empty headings is left out. */
#define PLUMB_TYPE_LISTING_VIEW (plumb_listing_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbListingView, plumb_listing_view, PLUMB, LISTING_VIEW, AdwBin)

/* Every listing of one view has the same columns. */
void plumb_listing_view_set_listing (PlumbListingView *self, const PlumbListing *listing);
