/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* How a series moves from one value to the next. */
typedef struct
{
  gsize n_rises;
  gsize n_falls;
  gsize n_resets; /* Falls to below half. */
  gboolean has_fractions;
  gboolean is_in_blocks; /* All values are multiples of a disk block's size. */
  gboolean is_ruled_out; /* It cannot be a counter, and the counts may have stopped early. */
} PlumbSeriesShape;

/* Whether a series is a gauge or a counter, by what its source says, its name and its shape. */
PlumbKind plumb_kind_judge (const PlumbSeries *series);

/* The same for a series whose samples are not at hand. */
PlumbKind plumb_kind_judge_shape (const PlumbSeries *series, const PlumbSeriesShape *shape);

/* Whether it rises steadily, and neither its source nor a word in its name says what it is. */
gboolean plumb_kind_is_in_doubt (const PlumbSeries *series);

/* The lower-case words of a name, without its labels. "MemoryUsage(Mi)" has three. */
GStrv plumb_kind_split_words (const char *name);

/* The unit of the prepared values: the source's or the one in the name, per second for a counter.
 * NULL where it is unknown. */
char *plumb_kind_get_unit (const PlumbSeries *series, PlumbKind kind);
