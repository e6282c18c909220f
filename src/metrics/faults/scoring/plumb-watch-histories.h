/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

/* Describes each metric, and makes the checks that come before the relations. */
gboolean plumb_watch_learn_histories (PlumbWatch *self,
                                      const PlumbMutes *mutes,
                                      const PlumbMonitor *monitor,
                                      GError **error);
