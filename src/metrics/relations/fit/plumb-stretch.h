/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit-rows.h"
#include "stats/plumb-resistant-line.h"

/* A sample of consecutive rows, and the line that takes their fitted values to their real ones. The
 * fitted value stands for the load. */
typedef struct
{
  guint first, end; /* Indices of the basis's rows. */
  guint n_blocks;   /* At least one. */
  gboolean is_long;
  PlumbResistantLine line;
  double low, high; /* The usual range of the load. */
  double wander;    /* The deviation of the blocks' median errors. */

  guint n_points;
  guint indices[PLUMB_MAX_RESISTANT_POINTS];
  double loads[PLUMB_MAX_RESISTANT_POINTS];
  double values[PLUMB_MAX_RESISTANT_POINTS];
} PlumbStretch;

typedef struct
{
  gboolean has_common_load; /* If not, the earlier line was extended to the later load. */
  guint typical;            /* The index of a later row with about the load that was compared. */
  double before, after;
  double nearby_change; /* By the rows near that load alone, where the lines go by all. */
} PlumbComparison;

/* Free it with g_free(). */
PlumbStretch *plumb_stretch_new (const PlumbFitRows *rows,
                                 guint first,
                                 guint end,
                                 guint block_rows);

/* The values of both at one load. They are NaN if either has no values. */
PlumbComparison plumb_stretch_compare (const PlumbStretch *earlier, const PlumbStretch *later);
