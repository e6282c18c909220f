/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-episode.h"

/* What an incident that never mended leaves behind. Plain memory, kept in a GArray. */
typedef struct
{
  double seconds;
  PlumbLead lead;
} PlumbSettlement;

/* Adds one if the incident on @course has lasted long enough, and says whether it has. */
gboolean plumb_settlements_try_add (GArray *self,
                                    const PlumbWatch *watch,
                                    const PlumbCourse *course);

/* Removes one whose check stands where it did before. Returns its metric, or PLUMB_NO_METRIC. */
guint plumb_settlements_pop_returned (GArray *self, const PlumbScorer *scorer);

/* Removes that of @metric, if the latest row has stepped back from @calm by about its factor. */
gboolean plumb_settlements_try_undo (GArray *self,
                                     const PlumbScorer *scorer,
                                     const float *calm,
                                     guint metric);

/* Returns PlumbShift. */
GArray *plumb_settlements_to_shifts (const GArray *self, const PlumbWatch *watch);
