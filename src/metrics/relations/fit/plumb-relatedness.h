/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit-rows.h"

/* Whether the kept values of @rows follow their fit by more than chance. @doubt is set to the share
 * by which their changes contradict the fitted slope. */
gboolean plumb_test_relatedness (const PlumbFitRows *rows,
                                 guint n_periods,
                                 gboolean has_tasks,
                                 double *doubt);
