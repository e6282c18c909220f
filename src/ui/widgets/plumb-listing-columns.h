/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/tables/plumb-listing.h"
#include "ui/widgets/plumb-row-list.h"

#define PLUMB_NO_COLUMN G_MAXUINT

/* Gives @view, whose model is @list, a column for each of those of *@listing. Their cells always
 * come from the listing that @listing points to at the time. */
void plumb_listing_columns_add (GtkColumnView *view,
                                PlumbRowList *list,
                                PlumbListing *const *listing);

/* The index of the column by which the user wants to sort, or PLUMB_NO_COLUMN. */
guint plumb_listing_columns_get_order (GtkColumnView *view, gboolean *is_descending);
