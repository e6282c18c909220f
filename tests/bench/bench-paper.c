/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The experiments of the overlay paper.
 *
 * Usage: bench-paper [METRICS-FILE]
 *
 * Table I runs on generated data. Table III and Figures 7 and 8 need real data, of which they learn
 * from the first half of the rows; the default is the example. */

#include "config.h"

#include <math.h>
#include <stdio.h>

#include "base/plumb-init.h"
#include "base/plumb-partition.h"
#include "metrics/import/plumb-import.h"
#include "metrics/prepare/plumb-prepare.h"
#include "metrics/relations/search/plumb-correlations.h"
#include "metrics/relations/search/plumb-learn.h"
#include "metrics/relations/search/plumb-overlay.h"
#include "support/plumb-test-system.h"
#include "support/plumb-test-table.h"

#define N_SEEDS 10

static const PlumbMethod methods[] = { PLUMB_METHOD_LAR, PLUMB_METHOD_MRLR, PLUMB_METHOD_AUTO };

typedef struct
{
  guint n_found;
  guint n_correct;
} Tally;

/* As in the paper, only the sums are responses. */
static void
search_sums (const PlumbTable *table,
             const PlumbMembers *sums,
             guint n_candidates,
             PlumbMethod method,
             Tally *tally)
{
  g_autoptr (PlumbVerifier) verifier =
      plumb_verifier_new (table, plumb_learn_options_get_defaults ()->threshold, NULL, NULL);
  PlumbLearnOptions options = *plumb_learn_options_get_defaults ();

  options.method = method;
  for (guint i = 0; i < PLUMB_TEST_N_SUMS; i++)
    {
      g_autofree guint *metrics = plumb_partition_new (table->n_metrics);
      g_autoptr (GPtrArray) found = NULL;

      /* The response goes first, and the base metric that it displaces goes after the others. */
      metrics[sums[i].metrics[0]] = PLUMB_TEST_N_BASE;
      metrics[PLUMB_TEST_N_BASE] = 0;
      metrics[0] = sums[i].metrics[0];

      found = plumb_overlay_search (
          verifier,
          &(PlumbOverlayCandidates){ metrics, n_candidates + 1, 1, PLUMB_MAX_HELD_COLUMNS },
          &options, NULL, NULL);
      tally->n_found += found->len;
      tally->n_correct +=
          plumb_test_count_correct ((const PlumbRelation *const *) found->pdata, found->len, sums);
    }
}

static void
print_table_one (const char *title, guint n_candidates)
{
  printf ("\nTable I, %s: precision, recall and F1 over %d seeds\n", title, N_SEEDS);
  printf ("%-12s %-17s %-17s %s\n", "correlation", "lar", "mrlr", "auto");

  for (guint tenths = 0; tenths <= 9; tenths += 3)
    {
      Tally tallies[G_N_ELEMENTS (methods)] = { 0 };

      for (guint32 seed = 0; seed < N_SEEDS; seed++)
        {
          g_autoptr (PlumbTestSystem) system = plumb_test_system_new (seed, PLUMB_TEST_PAPER_ROWS);
          g_autoptr (PlumbTable) table = NULL;
          PlumbMembers sums[PLUMB_TEST_N_SUMS];

          plumb_test_system_add_paper_set (system, tenths / 10.0, sums);
          table = plumb_test_system_to_table (system);
          for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
            search_sums (table, sums, n_candidates, methods[i], &tallies[i]);
        }

      printf ("%-12.1f", tenths / 10.0);
      for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
        {
          double n_correct = tallies[i].n_correct, n_true = N_SEEDS * PLUMB_TEST_N_SUMS;

          printf (" %.2f %.2f %.2f   ", n_correct / tallies[i].n_found, n_correct / n_true,
                  2 * n_correct / (tallies[i].n_found + n_true));
        }
      printf ("\n");
    }
}

static void
print_run (PlumbTable *seen, const PlumbTable *unseen, const PlumbLearnOptions *options)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (PlumbNetwork) network = plumb_learn (seen, options, NULL, NULL);
  double milliseconds = (g_get_monotonic_time () - start) / 1000.0;
  guint n_overlays = network->n_invariants - network->n_pairwise, n_good = 0;

  for (guint i = network->n_pairwise; i < network->n_invariants; i++)
    n_good += plumb_test_measure_fitness (network->invariants[i], unseen) > options->threshold;

  printf ("%-6s %-5s %4u %9u %9u %9u %6u %6.0f%% %8.1f\n", plumb_method_names[options->method],
          plumb_keep_names[options->keep], options->runs, network->subnets[0].n_members,
          plumb_network_measure_largest_part (network), n_overlays, n_good,
          100.0 * n_good / MAX (n_overlays, 1), milliseconds);
}

static void
print_real_data (const PlumbTable *table)
{
  static const guint runs[] = { 1, 5, 10 };
  const guint half = table->n_rows / 2;
  g_autoptr (PlumbTable) seen = plumb_test_table_slice (table, 0, half);
  g_autoptr (PlumbTable) unseen = plumb_test_table_slice (table, half, table->n_rows - half);
  PlumbLearnOptions options = *plumb_learn_options_get_defaults ();

  printf (
      "\nTable III (largest part) and Figures 7 and 8 (overlays that hold later): %u metrics, %u + %u rows\n",
      table->n_metrics, seen->n_rows, unseen->n_rows);
  printf ("method keep  runs  pairwise  overlaid  overlays   hold   share       ms\n");

  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
    for (options.keep = PLUMB_KEEP_BEST; options.keep <= PLUMB_KEEP_ALL; options.keep++)
      for (gsize j = 0; j < G_N_ELEMENTS (runs); j++)
        {
          options.method = methods[i];
          options.runs = runs[j];
          print_run (seen, unseen, &options);
        }
}

int
main (int argc, char **argv)
{
  g_autofree char *example =
      g_build_filename (g_getenv ("G_TEST_SRCDIR") != NULL ? g_getenv ("G_TEST_SRCDIR") : "tests",
                        "..", "data", "examples", "shop-normal.csv.xz", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples = NULL;
  g_autoptr (PlumbRecipe) recipe = NULL;
  g_autoptr (PlumbTable) table = NULL;

  plumb_init ();
  print_table_one ("with the 100 base metrics as candidates", PLUMB_TEST_N_BASE);
  print_table_one ("with the other sums as candidates too",
                   PLUMB_TEST_N_BASE + PLUMB_TEST_N_SUMS - 1);

  samples =
      plumb_import ((const char *[]){ argc > 1 ? argv[1] : example, NULL }, NULL, NULL, &error);
  g_assert_no_error (error);
  recipe = plumb_recipe_choose (samples, NULL, NULL, &error);
  g_assert_no_error (error);
  table = plumb_prepare (samples, recipe, -INFINITY, INFINITY, NULL, &error);
  g_assert_no_error (error);
  print_real_data (table);

  return 0;
}
