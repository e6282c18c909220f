/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-detection.h"
#include "metrics/series/plumb-samples.h"

/* A generated system, row by row five minutes apart. Each service is a chain: its first metric is
 * a workload, and each later one follows the one before, with noise of its own. After the chains
 * come metrics that follow nothing. Metrics are named "s0/m0", and "lone/m0". */
typedef struct
{
  guint n_services, chain_length, n_lone;
  guint n_rows;
  double noise;      /* As a share of each metric's level. */
  double load_swing; /* 0 for steady load. */
  guint32 seed;
} PlumbTestChains;

/* Multiplies a metric over some rows. What is downstream of it follows. */
typedef struct
{
  guint metric;
  guint first_row, n_rows;
  double factor; /* NaN for a gap, which does not spread. */
} PlumbTestFault;

#define PLUMB_TEST_START_SECONDS 1767225600.0
#define PLUMB_TEST_STEP_SECONDS 300.0

static inline double
plumb_test_time (guint row)
{
  return PLUMB_TEST_START_SECONDS + row * PLUMB_TEST_STEP_SECONDS;
}

PlumbTable *plumb_test_chains_run (const PlumbTestChains *self,
                                   const PlumbTestFault *faults,
                                   guint n_faults);

/* Learns from the first @n_rows of @table, with the default options. */
PlumbWatch *plumb_test_watch (const PlumbTable *table, guint n_rows);

/* Some rows as wide CSV. */
char *plumb_test_table_to_csv (const PlumbTable *table,
                               guint first_row,
                               guint n_rows,
                               gboolean with_header);
