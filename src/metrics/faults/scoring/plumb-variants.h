/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

/* Makes @watch, which is still being built, take what happens in @period for normal too. */
gboolean plumb_variants_learn (PlumbWatch *watch,
                               const PlumbTable *period,
                               const PlumbMonitor *monitor,
                               GError **error);
