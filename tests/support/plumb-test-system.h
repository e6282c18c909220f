/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"
#include "metrics/relations/plumb-relation-private.h"

/* Builds a table of generated metrics, named m0, m1 and so on, whose relations are known. */
typedef struct
{
  GRand *rand;
  guint n_rows;
  GPtrArray *columns;
} PlumbTestSystem;

PlumbTestSystem *plumb_test_system_new (guint32 seed, guint n_rows);
void plumb_test_system_free (PlumbTestSystem *self);

double plumb_test_system_draw_normal (PlumbTestSystem *self);
double *plumb_test_system_get (const PlumbTestSystem *self, guint metric);

/* Each returns the new metric's index. A wandering metric has unit variance about @mean, and
 * @memory is its correlation with the row before; at 1 it is a random walk. */
guint plumb_test_system_add_wander (PlumbTestSystem *self, double mean, double memory);

/* The weighted sum of @terms, with white noise of @noise_share times its deviation. */
guint plumb_test_system_add_sum (PlumbTestSystem *self,
                                 const PlumbTerm *terms,
                                 guint n_terms,
                                 double noise_share);

/* The synthetic set of the overlay paper: 100 metrics with the given correlation, and then 30 sums
 * of 2, 3 and 4 of them, whose members are written to @sums. */
#define PLUMB_TEST_N_BASE 100
#define PLUMB_TEST_N_SUMS 30
#define PLUMB_TEST_PAPER_ROWS 125
void plumb_test_system_add_paper_set (PlumbTestSystem *self,
                                      double correlation,
                                      PlumbMembers sums[PLUMB_TEST_N_SUMS]);

/* How many of @found have just the members of one of @sums. */
guint plumb_test_count_correct (const PlumbRelation *const *found,
                                guint n_found,
                                const PlumbMembers sums[PLUMB_TEST_N_SUMS]);

/* From the rows of @table, which need not be the one learnt from. NaN where it cannot be told. */
double plumb_test_measure_fitness (const PlumbRelation *invariant, const PlumbTable *table);

PlumbTable *plumb_test_system_to_table (const PlumbTestSystem *self);

/* With a row a minute. */
PlumbSamples *plumb_test_system_to_samples (const PlumbTestSystem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTestSystem, plumb_test_system_free)
