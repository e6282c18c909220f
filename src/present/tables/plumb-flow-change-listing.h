/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-flow-comparison.h"
#include "present/tables/plumb-listing.h"

/* Whether it is for the better or the worse. Plain where that depends on the jobs. */
PlumbTone plumb_flow_change_get_tone (const PlumbFlowChange *self);

/* A row is an index into its changes. */
PlumbListing *plumb_listing_of_flow_changes (const PlumbFlowComparison *comparison);
