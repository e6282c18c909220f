/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-proposals.h"

/* The search for the overlays of one response at a time. It advances by one row of correlations a
 * step, so that the rows for many searches can be computed together. */
typedef struct _PlumbResponseSearch PlumbResponseSearch;

PlumbResponseSearch *plumb_response_search_new (const PlumbOverlayContext *context);
void plumb_response_search_free (PlumbResponseSearch *self);

/* The first row wanted is the response's own. */
void plumb_response_search_start (PlumbResponseSearch *self, guint response);
guint plumb_response_search_get_response (const PlumbResponseSearch *self);
guint plumb_response_search_get_wanted (const PlumbResponseSearch *self);

/* Takes the wanted column's row. Returns NULL while the search goes on, and then its invariants. */
GArray *plumb_response_search_advance (PlumbResponseSearch *self, const float *row);
