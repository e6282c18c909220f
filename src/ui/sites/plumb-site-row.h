/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "jobs/agents/plumb-sites.h"

/* A site with its number of jobs and its freshness. */
#define PLUMB_TYPE_SITE_ROW (plumb_site_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbSiteRow, plumb_site_row, PLUMB, SITE_ROW, AdwActionRow)

void plumb_site_row_set_site (PlumbSiteRow *self, const PlumbSite *site);
