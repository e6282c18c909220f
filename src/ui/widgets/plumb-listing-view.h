/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "present/tables/plumb-listing.h"
#include "ui/widgets/plumb-row-list.h"

/* A listing of any length in a column view, to sort, choose from and copy. Ctrl+C copies the chosen
 * row as CSV, and Shift+Ctrl+C all. Shift+F10 offers the columns to sort by. Filtering, sorting and
 * copying are done in a worker.
 *
 * Properties: title, its accessible name; placeholder, shown while there are no rows;
 *             single-click-activate.
 * Signals:    row-chosen (guint row) and row-activated (guint row), by the user. */
#define PLUMB_TYPE_LISTING_VIEW (plumb_listing_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbListingView, plumb_listing_view, PLUMB, LISTING_VIEW, AdwBin)

/* Takes a reference to @listing, which may be NULL and must not borrow its data. All listings of
 * one view must have the same columns. The selection stays if this one shares the last one's data.
 */
void plumb_listing_view_set_listing (PlumbListingView *self, const PlumbListing *listing);

/* Shows only the rows whose texts hold all the words of @text. */
void plumb_listing_view_set_filter (PlumbListingView *self, const char *text);

/* Selects @row and scrolls to it, without a signal. It may be PLUMB_NO_ROW, or not be shown. */
void plumb_listing_view_select (PlumbListingView *self, guint row);

/* Asks where to save the rows as CSV. */
void plumb_listing_view_export (PlumbListingView *self, const char *file_name);
void plumb_listing_view_copy_all (PlumbListingView *self);
