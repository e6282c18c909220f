/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/tables/plumb-listing.h"

/* In aligned columns, with a row's details on a second line. The column of names comes last, so
 * that one long name does not push the others off the screen. */
char *plumb_listing_to_text (const PlumbListing *self);

/* The columns that have a key, with exact numbers and with times in RFC 3339. */
char *plumb_listing_to_csv (const PlumbListing *self);
