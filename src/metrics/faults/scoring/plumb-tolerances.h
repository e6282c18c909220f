/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

/* These complete a watch that is still being built, in this order. */

/* Widens each check's tolerance to what the baseline needs, and notes how it wanders. */
gboolean plumb_watch_learn_tolerances (PlumbWatch *self,
                                       const PlumbMonitor *monitor,
                                       GError **error);

/* Takes what happens in @period for normal too. */
gboolean plumb_watch_accept (PlumbWatch *self,
                             PlumbTable *period,
                             const PlumbMonitor *monitor,
                             GError **error);

/* Scores the baseline, so that new data meets limits that are calibrated from its first row. */
gboolean plumb_watch_gain_experience (PlumbWatch *self,
                                      const PlumbMonitor *monitor,
                                      GError **error);
