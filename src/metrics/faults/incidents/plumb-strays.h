/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* A few rows whose times lie apart from all others come from a wrong clock, not from the future. */
#define PLUMB_MIN_CREDIBLE_ROWS 5

/* Where the data ends, nothing comes later to tell a wrong clock from the end of an outage. There,
 * only a long jump makes rows stray. */
#define PLUMB_MIN_FINAL_JUMP_SECONDS (6 * 3600.0)

/* Some rows without a jump in time between them. */
typedef struct
{
  double first_seconds, last_seconds;
  gsize n_rows;
} PlumbStretch;

/* The distance between two rows, @step_seconds apart as a rule, beyond which time has jumped. */
double plumb_strays_get_jump (double step_seconds);

/* The PlumbStretch of the samples after @after_seconds, in order. */
GArray *plumb_samples_list_stretches (const PlumbSamples *samples,
                                      double after_seconds,
                                      double jump_seconds);

/* Counts @stretch among the rows that @strays stands for, which starts as all zeros. */
void plumb_strays_add (PlumbStretch *strays, const PlumbStretch *stretch);

/* @samples without the few rows that lie hours before or after all others. Those are added to
 * @strays. */
PlumbSamples *plumb_strays_trim (const PlumbSamples *samples,
                                 double step_seconds,
                                 PlumbStretch *strays);

/* A sentence, or NULL if there are none. */
char *plumb_strays_describe (const PlumbStretch *strays);
