/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

/* Follows the replicas behind the totals that have a check of their siblings. */
typedef struct _PlumbOutliers PlumbOutliers;

typedef struct
{
  const PlumbMetric *replica; /* The farthest from the others, or NULL if too few can be judged. */
  double value;               /* Its value, or NaN. */
  double expected;            /* The median of the others. */
  gboolean is_restless;       /* Some replica has come or gone of late. */
  gboolean is_turning_over;   /* So many have come or gone of late that the total says nothing. */
} PlumbOutlier;

/* @watch must outlive it. */
PlumbOutliers *plumb_outliers_new (const PlumbWatch *watch);
void plumb_outliers_free (PlumbOutliers *self);

/* @table must stay until the next is set. Replicas keep their ages from one table to the next. */
void plumb_outliers_set_table (PlumbOutliers *self, const PlumbTable *table);

/* To be called once for each row and check. */
PlumbOutlier plumb_outliers_find (PlumbOutliers *self, guint check, guint row);
