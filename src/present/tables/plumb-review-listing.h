/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/capacity/review/plumb-review.h"
#include "present/tables/plumb-listing.h"

/* A row for each frozen metric. It borrows its arguments; @names is as in plumb-plan-words.h. */
PlumbListing *plumb_listing_of_review (const PlumbReview *review, const char *const *names);

/* Writes the members of an object that the caller has begun. */
void plumb_review_write_json (const PlumbReview *review, PlumbJsonWriter *json);
