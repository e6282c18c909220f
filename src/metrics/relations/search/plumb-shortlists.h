/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-proposals.h"

#define PLUMB_MAX_SHORTLIST 160

/* A response and the few candidates that are most likely to be its inputs, in rising order, as
 * positions among the metrics of a PlumbCorrelations. */
typedef struct
{
  guint len;
  guint candidates[PLUMB_MAX_SHORTLIST];
  guint response; /* Its place in this list. */
} PlumbShortlist;

/* Draws up shortlists where candidates are too many to try all on each response. Immutable. */
typedef struct _PlumbShortlists PlumbShortlists;

/* NULL when cancelled. */
PlumbShortlists *plumb_shortlists_new (const PlumbOverlayContext *context, GError **error);
void plumb_shortlists_free (PlumbShortlists *self);

/* For @n_responses from @first_response on. One call for many is faster than a call for each. */
void plumb_shortlists_draw_up (const PlumbShortlists *self,
                               guint first_response,
                               guint n_responses,
                               PlumbShortlist *lists);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbShortlists, plumb_shortlists_free)
