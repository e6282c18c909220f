/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "present/tables/plumb-listing.h"

/* Both look at every row, so a window calls them in a worker. Once cancelled, they return only some
 * of the rows. */

/* The rows whose texts and times hold all @words, which come from plumb_search_words_new(). */
PlumbListing *plumb_listing_filter (const PlumbListing *self,
                                    GStrv words,
                                    GCancellable *cancellable);

/* In rising order, unknown values come first and "node9" before "node10". Ties keep their order. */
PlumbListing *plumb_listing_sort (const PlumbListing *self,
                                  const PlumbColumn *column,
                                  gboolean is_descending,
                                  GCancellable *cancellable);
