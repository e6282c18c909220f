/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#define PLUMB_PROFILE_BINS 48

/* How far a metric usually is from its centre, in each half hour of the day. */
typedef struct
{
  double offsets[PLUMB_PROFILE_BINS];
} PlumbProfile;

/* By UTC, so that a project gives the same answers everywhere. */
guint plumb_profile_get_bin (double seconds);

/* A time of day, between the middles of two bins. */
typedef struct
{
  guint earlier, later;
  double share; /* Of the later one. */
} PlumbProfilePlace;

PlumbProfilePlace plumb_profile_locate (double seconds);

static inline double
plumb_profile_read (const PlumbProfile *self, PlumbProfilePlace place)
{
  return (1 - place.share) * self->offsets[place.earlier]
         + place.share * self->offsets[place.later];
}

/* The number of days that @table covers, or 0 if they are too few for a profile. */
guint plumb_profile_count_days (const PlumbTable *table);

/* Learns the profile of @residuals, which has a value for each row of @table, and takes it out of
 * them. @bins has each row's bin. */
void plumb_profile_extract (PlumbProfile *self,
                            const PlumbTable *table,
                            const guint8 *bins,
                            double *residuals);
