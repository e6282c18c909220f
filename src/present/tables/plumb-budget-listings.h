/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-budget.h"
#include "present/tables/plumb-listing.h"

/* As in plumb-plan-listings.h, these only borrow their arguments. */

/* What to buy, when, for how much and why. The replicas of a service share a row. */
PlumbListing *plumb_listing_of_purchases (const PlumbPlan *plan, const char *const *names);

/* A row for each of @plans: how it fares, and what it costs. */
PlumbListing *plumb_listing_of_totals (const PlumbPlan *const *plans, guint n_plans);

/* The total of a plan, with how much of it the scenario has bought as the detail. */
PlumbCell plumb_cell_of_total (const PlumbPlan *plan);
