/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#define PLUMB_N_SAMPLED_CHANGES 128

/* Pairs of rows spread over a table. A shift or an outage lies between the rows of few pairs, so
 * the changes within pairs correlate where whole columns no longer do. */
typedef struct
{
  const PlumbTable *table;
  guint from[PLUMB_N_SAMPLED_CHANGES], to[PLUMB_N_SAMPLED_CHANGES];
} PlumbChangesSample;

/* @table must have at least four rows. */
void plumb_changes_sample_init (PlumbChangesSample *self, const PlumbTable *table);

/* Writes the metric's changes, clipped and with a norm of 1, or else zeros. For a stock they are
 * the changes of its growth. Returns their typical size, as a share of the metric's deviation. */
double plumb_changes_sample_take (const PlumbChangesSample *self, guint metric, double *changes);

/* The share of the variance that the levels of two metrics have in common. */
double plumb_changes_sample_compare_levels (const PlumbChangesSample *self, guint a, guint b);
