/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/causes/plumb-causes.h"
#include "jobs/causes/plumb-job-times.h"
#include "present/tables/plumb-listing.h"

/* A row is the index of a cause, of a wait or of a run. */
PlumbListing *plumb_listing_of_causes (const PlumbCauses *causes);
PlumbListing *plumb_listing_of_waits (const PlumbJobTimes *times);
PlumbListing *plumb_listing_of_run_times (const PlumbJobTimes *times);
