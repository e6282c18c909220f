/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/tables/plumb-listing.h"
#include "present/text/plumb-outline.h"

/* The replicas that have these @metrics, the live ones first. A row is a metric. */
PlumbListing *plumb_listing_of_siblings (PlumbOutline *outline, const GArray *metrics);
