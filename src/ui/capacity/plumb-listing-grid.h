/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/tables/plumb-listing.h"

#include <adwaita.h>

/* A PlumbListing as a grid of labels. A row of empty headings is left out. */
#define PLUMB_TYPE_LISTING_GRID (plumb_listing_grid_get_type ())
G_DECLARE_FINAL_TYPE (PlumbListingGrid, plumb_listing_grid, PLUMB, LISTING_GRID, AdwBin)

/* Every listing of one view has the same columns. */
void plumb_listing_grid_set_listing (PlumbListingGrid *self, const PlumbListing *listing);
