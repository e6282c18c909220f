/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* What an empty window shows: the ways to bring data in, and the recent projects. */
#define PLUMB_TYPE_WELCOME_PAGE (plumb_welcome_page_get_type ())
G_DECLARE_FINAL_TYPE (PlumbWelcomePage, plumb_welcome_page, PLUMB, WELCOME_PAGE, AdwBin)
