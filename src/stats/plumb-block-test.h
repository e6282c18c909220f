/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_N_TEST_BLOCKS 20

/* Observations in order of time, summed in consecutive blocks. Some blocks may be empty. */
typedef struct
{
  double sums[PLUMB_N_TEST_BLOCKS];
  double counts[PLUMB_N_TEST_BLOCKS];
} PlumbBlockSums;

/* How far the dependence between observations reaches. */
typedef enum
{
  PLUMB_MEMORY_SHORT, /* Bursts within a block. */
  PLUMB_MEMORY_LONG,  /* Swings over several blocks, as a queue's backlog makes. */
} PlumbMemory;

double plumb_block_sums_count (const PlumbBlockSums *self);

/* NaN without observations. */
double plumb_block_sums_get_mean (const PlumbBlockSums *self);

/* The two-sided p-value for equal means, or NaN if either has too few blocks to tell. @variance is
 * that of one observation: they are never taken to be steadier than independent ones. */
double plumb_block_test (const PlumbBlockSums *a,
                         const PlumbBlockSums *b,
                         double variance,
                         PlumbMemory memory);

/* The chance that Student's t exceeds @t in size. It is accurate down to about 1e-14. */
double plumb_student_tail (double t, guint degrees);
