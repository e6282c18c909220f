/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"
#include "present/tables/plumb-listing.h"

/* A row for each service, with how many replicas it has and had. */
PlumbListing *plumb_listing_of_services (PlumbTable *table);
