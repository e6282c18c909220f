/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-command.h"
#include "cli/plumb-incident-output.h"
#include "metrics/faults/following/plumb-feed.h"
#include "metrics/faults/following/plumb-follower.h"

/* Prints a line of JSON for each event, until @feed ends or the process is told to stop. */
PlumbExit plumb_detect_follow (PlumbFeed *feed,
                               PlumbWatch *watch,
                               PlumbRecipe *recipe,
                               const PlumbIncidentOutput *output,
                               GError **error);
