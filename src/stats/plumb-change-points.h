/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Replaces each of the @values, which have no gaps, by the median of the five around it. That keeps
 * steps and removes every excursion of one or two values. */
void plumb_smooth_by_medians (const double *values, guint n_values, double *smooth);

/* Divides @values, which have no gaps, into the runs that have the least sum of squares about their
 * means, counting @penalty for each run. The penalty is raised until there are at most @max_changes
 * changes. Writes where each run but the first starts to @starts, and returns how many that is. */
guint plumb_find_change_points (const double *values,
                                guint n_values,
                                double penalty,
                                guint max_changes,
                                guint *starts);
