/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* How the replicas of a metric become one series. */
typedef enum
{
  PLUMB_COMBINE_RATES,   /* A counter: the sum of the replicas' rates. */
  PLUMB_COMBINE_SUM,     /* An amount. */
  PLUMB_COMBINE_MEAN,    /* A ratio, a duration or the like, whose sum means nothing. */
  PLUMB_COMBINE_NOTHING, /* A timestamp, whose mean says nothing either. */
} PlumbCombining;

/* Goes by the metric's name, and by @unit unless it is NULL. @kind is what the server declares or,
 * if @is_guessed, what the name and the shape suggest. */
PlumbCombining plumb_combining_choose (const char *metric,
                                       const char *unit,
                                       PlumbKind kind,
                                       gboolean is_guessed);
