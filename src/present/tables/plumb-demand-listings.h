/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/capacity/plan/plumb-plan.h"
#include "present/tables/plumb-listing.h"

/* Each is about the workload at @position, and borrows @plan. */

/* The peak of each month up to the horizon. */
PlumbListing *plumb_listing_of_months (const PlumbPlan *plan, guint position);
PlumbListing *plumb_listing_of_coming_events (const PlumbPlan *plan, guint position);

/* The horizons at which the trend was tested, which may be none. */
PlumbListing *plumb_listing_of_trend_backtest (const PlumbPlan *plan, guint position);

/* Adds all three to the open object. */
void plumb_demand_write_json (const PlumbPlan *plan, guint position, PlumbJsonWriter *json);
