/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A 2×2 table: how often something happened in a group, and among the others. */
typedef struct
{
  guint32 trials;
  guint32 hits;
  guint32 other_trials;
  guint32 other_hits;
} PlumbContingency;

/* The natural logarithm of the chance of at least so many hits in the group, summed over the
 * @tables of all strata, if the group is like the others in each. With one table, that is Fisher's
 * one-sided test. Below the range of doubles it is an upper bound, which still orders the results.
 */
double plumb_exact_test (const PlumbContingency *tables, gsize n_tables);

/* The group's odds of a hit over the others' odds, after Mantel and Haenszel. It may be infinite,
 * and is NaN where no table tells the two apart. */
double plumb_common_odds_ratio (const PlumbContingency *tables, gsize n_tables);

/* Holm's corrected value for the test of @rank among @n_tests, counting from zero in rising order
 * of @log_p. @previous is the corrected value of the rank before, or zero. */
double plumb_holm_correct (double log_p, guint rank, guint n_tests, double previous);
